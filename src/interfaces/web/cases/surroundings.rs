//! The passages before and after a quote, which a page shows behind a fold.

use crate::casework::cases::{Document, Quote};

pub struct Surroundings<'a> {
    pub before: &'a str,
    pub after: &'a str,
}

/// `None` for a quote that stands in none of the documents, such as the veteran's answer.
pub fn of<'a>(documents: &'a [Document], quote: &Quote) -> Option<Surroundings<'a>> {
    let id = quote.document_id.as_ref()?;
    let content = &documents.iter().find(|document| document.id == *id)?.content;
    let passages = &content.passages;
    let index = passages.iter().position(|passage| quote.passage == Some(passage.place.number))?;
    let own = passages[index].place;
    let start = passages[index.saturating_sub(1)].place.start;
    let end = passages.get(index + 1).map_or(own.end, |next| next.place.end);
    Some(Surroundings {
        before: &content.text[start..own.start],
        after: &content.text[own.end..end],
    })
}
