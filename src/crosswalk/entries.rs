//! Picking the codes out of what was typed, with the labels, services and titles that stand beside them.

use super::grammar::fits;
use super::vocabulary::{Kind, is_rank};
use super::words::{self, Gap, Word, starts_with_digit};
use super::{AsOf, CodeSystem, Service};
use crate::Result;

/// A typed code.
#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub code: String,
    /// The service and systems that the words around it point to. They are dropped where they fit no row.
    pub service: Option<Service>,
    pub systems: Vec<CodeSystem>,
    /// The words beside it, which may be its title.
    pub title: String,
    /// Whether it may as well be a word or a number, so that it counts only where its title agrees.
    pub doubtful: bool,
}

#[derive(Debug, Default)]
pub struct Typed {
    pub entries: Vec<Entry>,
    /// All that is not a service, a label or a rank.
    pub text: String,
    /// Whether there are words that are neither codes nor known to stand beside them.
    pub has_prose: bool,
    /// Whether it is only a pay grade or rank.
    pub is_rank: bool,
    pub service: Option<Service>,
    pub year: Option<AsOf>,
}

struct Picker<'a> {
    is_occupation: &'a dyn Fn(&str) -> Result<bool>,
    typed: Typed,
    systems: Vec<CodeSystem>,
    years: Vec<AsOf>,
    /// The words since the last code or break.
    prose: String,
    /// Whether a code has been read since the last break.
    in_entry: bool,
}

/// `is_occupation` says whether a word reads as an occupation's code, which tells `HM` from `OF`.
pub fn pick(text: &str, is_occupation: &dyn Fn(&str) -> Result<bool>) -> Result<Typed> {
    let words = words::read(text);
    let mut picker = Picker {
        is_occupation,
        typed: Typed::default(),
        systems: Vec::new(),
        years: Vec::new(),
        prose: String::new(),
        in_entry: false,
    };
    let subjects = subjects(&words);
    let names_rank = |word: &&Word| is_rank(&word.text) || Kind::RankWord.has(&word.text);
    let has_label = words.iter().any(|word| is_qualifier_label(&word.text));
    picker.typed.is_rank = !has_label
        && subjects.iter().all(names_rank)
        && subjects.iter().any(|word| !word.is_number());
    picker.typed.text =
        subjects.iter().map(|word| &text[word.span.clone()]).collect::<Vec<_>>().join(" ");
    let mut place = 0;
    while place < words.len() && !is_course_id(&words) {
        place += picker.take(&words, place)?;
    }
    picker.end_entry();
    let Picker { mut typed, systems, years, .. } = picker;
    // A lone word may be a qualifier, or a code of a shape that no grammar knows.
    if let ([only], []) = (&subjects[..], &typed.entries[..])
        && only.text.len() >= only.span.len()
    {
        typed.entries.push(Entry { code: only.text.clone(), systems, ..Entry::default() });
    }
    for entry in &mut typed.entries {
        entry.service = entry.service.or(typed.service);
    }
    if let ([year], [_]) = (&years[..], &typed.entries[..]) {
        typed.year = Some(*year);
    }
    Ok(typed)
}

/// The words that are no service, label or filler.
fn subjects(words: &[Word]) -> Vec<&Word> {
    let (mut subjects, mut place) = (Vec::new(), 0);
    while let Some(word) = words.get(place) {
        let service = words::service_at(&words[place..]);
        if service.is_none() && !Kind::Label.has(&word.text) && !Kind::Filler.has(&word.text) {
            subjects.push(word);
        }
        place += service.map_or(1, |(_, count)| count);
    }
    if subjects.is_empty() && words.len() == 1 { vec![&words[0]] } else { subjects }
}

fn labelled(word: &str) -> Option<Vec<CodeSystem>> {
    Some(Kind::Label.meaning(word)?.split(' ').filter_map(|system| system.parse().ok()).collect())
}

fn is_qualifier_label(word: &str) -> bool {
    labelled(word).is_some_and(|systems| systems.iter().all(|system| !system.names_occupations()))
}

fn is_course_id(words: &[Word]) -> bool {
    matches!(words, [school, subject, number, ..] if Kind::Course.has(&school.text)
        && [subject, number].iter().all(|part| part.gap == Gap::Hyphen && fits(&part.text, "9999")))
}

fn is_nec(word: &Word) -> bool {
    ["9999", "A99A", "999A", "99AA", "9AAA", "A999"].iter().any(|shape| fits(&word.text, shape))
}

impl Picker<'_> {
    /// Reads what begins at this word, and returns how many words that took.
    fn take(&mut self, words: &[Word], place: usize) -> Result<usize> {
        let (word, before) = (&words[place], place.checked_sub(1).map(|place| &words[place]));
        let next = words.get(place + 1);
        if word.gap == Gap::Break {
            self.end_entry();
        }
        if let Some((service, count)) = words::service_at(&words[place..]) {
            if self.prose.is_empty() || !self.in_entry {
                self.typed.service = Some(service);
            }
            return Ok(count);
        }
        if let Some(taken) = self.take_label(word, next) {
            return Ok(taken);
        }
        let after_code = self.in_entry && self.prose.is_empty();
        let is_version =
            after_code && word.gap == Gap::Hyphen && word.is_number() && word.text.len() <= 3;
        if is_version || is_rank(&word.text) || Kind::Filler.has(&word.text) {
            return Ok(1);
        }
        let has_title = word.gap >= Gap::Comma
            && next.is_some_and(|next| next.text.len() > 2 && !next.has_digit());
        if word.is_year()
            && !has_title
            && !self.typed.entries.is_empty()
            && before.is_some_and(|before| !Kind::Label.has(&before.text))
        {
            self.years.extend(word.text.parse::<AsOf>());
            return Ok(1);
        }
        if self.is_rating(word, next)? {
            return Ok(self.take_rating(&words[place..]));
        }
        match self.doubt_about(word, before)? {
            Some(doubtful) => self.push(&word.text, self.systems.clone(), doubtful),
            None => {
                self.typed.has_prose = true;
                self.prose += &word.text;
                self.prose.push(' ');
            }
        }
        Ok(1)
    }

    /// How many words the label took, if the word is one.
    fn take_label(&mut self, word: &Word, next: Option<&Word>) -> Option<usize> {
        // GS is also a Navy rating, but never one with a civilian series after it.
        let is_series = word.text == "GS"
            && next.is_some_and(|next| {
                next.is_number() && next.text.len() > 2 && !fits(&next.text, "099")
            });
        let systems = labelled(if is_series { "SERIES" } else { &word.text })?;
        if self.in_title() && word.gap <= Gap::Blank && !next.is_some_and(Word::has_digit) {
            return None;
        }
        if let Some(next) = next
            && next.text.len() <= 4
            && !systems[0].names_occupations()
        {
            self.push(&next.text, systems, false);
            return Some(2);
        }
        // A label at the very end speaks of the codes before it.
        if next.is_none() {
            for entry in self.typed.entries.iter_mut().filter(|entry| entry.systems.is_empty()) {
                entry.systems.clone_from(&systems);
            }
        }
        self.systems = systems;
        Some(1)
    }

    /// Whether the word is a code made of letters, with or without a grade, and not part of a title or a name like MK-19.
    fn is_rating(&self, word: &Word, next: Option<&Word>) -> Result<bool> {
        let letters = word.text.trim_end_matches(['1', '2', '3']);
        let follows_code =
            self.in_entry && self.typed.entries.last().is_some_and(|last| last.code.len() > 3);
        let begins_title = follows_code
            && word.gap == Gap::Blank
            && !word.has_digit()
            && next.is_some_and(|next| !next.has_digit());
        let in_title =
            begins_title || (self.in_title() && !(word.has_digit() && word.gap > Gap::Blank));
        let names_equipment = next.is_some_and(|next| {
            next.gap == Gap::Hyphen && next.has_digit() && !is_nec(next) && !fits(&next.text, "099")
        });
        let is_shaped =
            (2..=6).contains(&letters.len()) && !letters.contains(|c: char| c.is_ascii_digit());
        Ok(is_shaped && !in_title && !names_equipment && (self.is_occupation)(&word.text)?)
    }

    /// A rating, its warfare insignia and its NECs.
    fn take_rating(&mut self, words: &[Word]) -> usize {
        let rating = &words[0];
        let may_have_insignia =
            rating.text.len() > 2 || words.get(1).is_some_and(|next| next.gap == Gap::Bracket);
        let is_insignia = |word: &&Word| {
            may_have_insignia && word.gap < Gap::Comma && Kind::Insignia.has(&word.text)
        };
        let insignia = words[1..].iter().take_while(is_insignia).count();
        let follows = |word: &&Word| {
            is_nec(word)
                && word.gap < Gap::Break
                && (matches!(word.gap, Gap::Hyphen | Gap::Slash) || !word.is_year())
        };
        let necs: Vec<&Word> = words[1 + insignia..].iter().take_while(follows).collect();
        if !necs.is_empty() {
            self.typed.service.get_or_insert(Service::Navy);
        }
        let is_marked = rating.has_digit() || insignia + necs.len() > 0 || !self.systems.is_empty();
        self.push(&rating.text, self.systems.clone(), !is_marked);
        for nec in &necs {
            self.push(&nec.text, vec![CodeSystem::Nec], false);
        }
        1 + insignia + necs.len()
    }

    /// `None` where the word is no code, else whether it is doubtful.
    fn doubt_about(&self, word: &Word, before: Option<&Word>) -> Result<Option<bool>> {
        let in_prose = !self.prose.is_empty();
        let names_equipment = in_prose
            && matches!(word.gap, Gap::Hyphen | Gap::Slash)
            && before.is_some_and(|before| before.text.len() <= 3);
        if !word.has_digit() || word.text.len() < 3 || names_equipment {
            return Ok(None);
        }
        // Such as the LCS-1 that begins a title, or the reenlistment code RE-1.
        let may_be_name = !starts_with_digit(&word.text)
            && ((self.in_entry && word.gap == Gap::Blank) || word.span.len() > word.text.len());
        if !in_prose && !may_be_name {
            return Ok(Some(false));
        }
        let is_listed = word.gap > Gap::Blank
            || before.is_some_and(|before| {
                Kind::Filler.has(&before.text) || Kind::Label.has(&before.text)
            });
        let is_plain = word.is_number() && !word.text.starts_with('0');
        let doubtful = is_plain && (word.text.len() == 3 || (self.in_entry && !is_listed));
        Ok((self.is_occupation)(&word.text)?.then_some(doubtful))
    }

    fn in_title(&self) -> bool {
        self.in_entry && !self.prose.is_empty()
    }

    fn push(&mut self, code: &str, systems: Vec<CodeSystem>, doubtful: bool) {
        if self.in_entry {
            self.end_entry();
        }
        let (service, title) = (self.typed.service, std::mem::take(&mut self.prose));
        self.typed.entries.push(Entry { code: code.into(), service, systems, title, doubtful });
        self.in_entry = true;
    }

    fn end_entry(&mut self) {
        let prose = std::mem::take(&mut self.prose);
        if self.in_entry
            && let Some(entry) = self.typed.entries.last_mut()
        {
            entry.title += &prose;
            entry.doubtful &= !entry.title.is_empty() || starts_with_digit(&entry.code);
        }
        self.in_entry = false;
    }
}
