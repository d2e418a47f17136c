//! The terms that an organisation adds.

use super::words::{Word, are_one_phrase, base_forms, spaced, words};

/// An organisation's own term, which takes precedence over the built-in glossary.
#[derive(Debug, Clone)]
pub struct LocalTerm {
    pub term: String,
    pub meaning: String,
}

impl LocalTerm {
    /// How many words the term has, if the text's words start with it, in whichever case.
    pub(super) fn length_at(&self, text: &str, typed: &[Word]) -> Option<usize> {
        let initial =
            |word: &str| word.chars().find(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
        if initial(&self.term) != initial(typed.first()?.as_str()) {
            return None;
        }
        let own = words(&self.term);
        let typed = typed
            .get(..own.len())
            .filter(|typed| !typed.is_empty() && are_one_phrase(text, typed))?;
        let term = spaced(&own);
        base_forms(&spaced(typed)).any(|form| form.eq_ignore_ascii_case(&term)).then_some(own.len())
    }
}
