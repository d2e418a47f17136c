//! Finding the military codes in a sentence, where most things that look like one are not.

use super::cues::{cue, is_content, says};
use crate::Result;
use crate::crosswalk::vocabulary::{Kind, is_rank};
use crate::crosswalk::words::{self, Gap, Word};
use crate::crosswalk::{AsOf, Crosswalk, Filter, Month, PersonnelCategory, Service, Title};

/// More than any career has. Later ones are left out.
const MAX_MENTIONS: usize = 12;
/// How far back from a code its cues are sought, in bytes.
const LOOK_BACK: usize = 24;
const MONTHS: &str = "janfebmaraprmayjunjulaugsepoctnovdec";

/// The codes that a sentence names.
#[derive(Debug, Default)]
pub struct Mentions {
    /// Each as it was typed, with its label and title.
    pub typed: Vec<String>,
    /// The places of those words.
    places: Vec<usize>,
    /// How many content words are left over.
    pub other_words: usize,
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub words: Vec<Word>,
    /// In order, with repeats.
    services: Vec<Service>,
    /// Whether each word is part of a service's name.
    in_service: Vec<bool>,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str) -> Self {
        let words = words::read(text);
        let (mut services, mut in_service) = (Vec::new(), vec![false; words.len()]);
        for place in 0..words.len() {
            if let Some((service, count)) = words::service_at(&words[place..]) {
                services.push(service);
                in_service[place..place + count].fill(true);
            }
        }
        Self { text, words, services, in_service }
    }

    pub fn is_content(&self, place: usize) -> bool {
        !self.in_service[place] && is_content(&self.words[place])
    }

    /// As typed, from one word to another.
    pub fn span(&self, first: usize, last: usize) -> &'a str {
        &self.text[self.words[first].span.start..self.words[last].span.end]
    }

    /// The one service that it names.
    pub fn service(&self) -> Option<Service> {
        self.services
            .first()
            .copied()
            .filter(|first| self.services.iter().all(|other| other == first))
    }

    pub fn mentions(&self, crosswalk: Crosswalk) -> Result<Mentions> {
        let mut found = Mentions::default();
        let content: Vec<usize> =
            (0..self.words.len()).filter(|place| self.is_content(*place)).collect();
        let setting = Setting {
            asks_for_mapping: says("mapping", self.text) || says("seeks_jobs", self.text),
            is_question: says("question", self.text),
            has_lower_case: self.text.contains(|c: char| c.is_lowercase()),
            content_words: content.len(),
        };
        for place in 0..self.words.len() {
            if found.typed.len() == MAX_MENTIONS || found.places.contains(&place) {
                continue;
            }
            let follows_code = place > 0 && found.places.contains(&(place - 1));
            let Some(last) = self.mention_at(place, follows_code, &setting, crosswalk)? else {
                continue;
            };
            let labels = (0..place)
                .rev()
                .take_while(|before| self.is_label(*before) && !found.places.contains(before))
                .count();
            match found.typed.last_mut() {
                // HM-8404 stays together, so that its second half is read as an NEC.
                Some(typed) if follows_code && self.words[place].gap <= Gap::Bracket => {
                    *typed += &self.text[self.words[place - 1].span.end..self.words[last].span.end];
                }
                _ => found.typed.push(self.span(place - labels, last).into()),
            }
            found.places.extend(place..=last);
        }
        found.other_words = content.iter().filter(|place| !found.places.contains(place)).count();
        Ok(found)
    }

    fn is_label(&self, place: usize) -> bool {
        self.in_service[place] || Kind::Label.has(&self.words[place].text)
    }

    /// Where a code stands here, the place of its last word: its own, or its title's.
    fn mention_at(
        &self,
        place: usize,
        follows_code: bool,
        setting: &Setting,
        crosswalk: Crosswalk,
    ) -> Result<Option<usize>> {
        let (word, next) = (&self.words[place], self.words.get(place + 1));
        let before =
            &self.text[self.text.floor_char_boundary(word.span.start.saturating_sub(LOOK_BACK))
                ..word.span.start];
        let label_before = place > 0 && self.is_label(place - 1);
        let has_label = place > 0 && Kind::Label.has(&self.words[place - 1].text)
            || next.is_some_and(|next| next.gap == Gap::Blank && Kind::Label.has(&next.text));
        let is_glued = word.gap == Gap::Hyphen
            && place > 0
            && !follows_code
            && !label_before
            && self.words[place - 1].text != "EX";
        let is_alone = self.words.len() == 1
            || setting.content_words == 1
                && self.is_content(place)
                && !says("narrative", self.text);
        if is_glued
            || is_rank(&word.text)
            || self.is_label(place)
            || word.text.len() > 12
            || word.is_year() && !has_label && self.words.len() > 1
        {
            return Ok(None);
        }
        let is_introduced = has_label || label_before || follows_code || says("was_a", before);
        let is_plausible = if !word.has_digit() {
            let is_shouted = setting.has_lower_case && self.span(place, place) == word.text;
            let is_english = says("function_word", &word.text) || !is_content(word);
            let is_naval = self
                .services
                .iter()
                .any(|service| matches!(service, Service::Navy | Service::CoastGuard));
            let is_asked = is_introduced
                || is_alone
                || setting.asks_for_mapping
                || is_naval && setting.is_question;
            let is_marked =
                is_shouted && word.text != "SOC" || !is_english && (label_before || is_alone);
            self.words.len() == 1
                || is_asked
                    && (is_marked
                        || has_label
                            && label_before
                            && next.is_some_and(|next| Kind::Label.has(&next.text)))
        } else if word.is_number() {
            let is_marine = self.services.contains(&Service::MarineCorps);
            let is_asked = is_introduced || is_alone || setting.asks_for_mapping;
            word.text.len() > 3 && is_asked
                || word.text.len() == 3
                    && (has_label || self.words.len() == 1 || is_marine && is_asked)
        } else {
            word.text.len() > 2
        };
        let is_quantity = says("quantity", before)
            && (!word.text.starts_with(|c: char| c.is_ascii_digit()) && !word.has_digit()
                || word.is_number() && !word.text.starts_with('0')
                || before.ends_with(['$', '.', ','])
                || before.ends_with("at "));
        if !is_plausible || is_quantity && !follows_code {
            return Ok(None);
        }
        let is_known = crosswalk.is_occupation(&word.text, &Filter::default())?;
        // A code that the crosswalk lacks is still looked up, for the note that says so.
        let is_meant = word.has_digit()
            && (has_label && word.text.len() > 2
                || word.has_code_shape()
                    && !word.is_number()
                    && (is_alone || says("civilian", self.text)));
        if !is_known && !is_meant {
            return Ok(None);
        }
        let run = (place + 1..self.words.len())
            .take(8)
            .take_while(|after| {
                self.is_content(*after)
                    && !self.words[*after].has_digit()
                    && self.words[*after].gap != Gap::Break
            })
            .last();
        let Some(last) = run else {
            let names_equipment = next.is_some_and(|next| {
                next.gap == Gap::Hyphen && next.is_number() && next.text.len() < 3
            });
            return Ok((!names_equipment).then_some(place));
        };
        let title = Title::new(self.span(place + 1, last));
        let rows = crosswalk.look_up(&word.text, &Filter::default())?.rows;
        if rows.iter().any(|row| title.points_to(&Title::new(&row.military_title)))
            && (word.has_digit() || is_introduced && label_before)
        {
            return Ok(Some(last));
        }
        // Before a noun, as in "2100 line items" or "a 10K forklift", it is a quantity or a model.
        let stands_free = self.words[place + 1].gap > Gap::Blank
            || crosswalk.is_occupation(&self.words[place + 1].text, &Filter::default())?;
        let is_mixed = word.has_digit() && !word.is_number();
        let is_unmistakable = is_mixed
            && (word.text.len() > 4
                || is_introduced
                || setting.content_words <= 3 && (setting.is_question || setting.asks_for_mapping));
        let is_marine_code = word.text.starts_with('0') && is_introduced;
        Ok((stands_free
            || has_label
            || label_before && word.has_digit() && setting.asks_for_mapping
            || is_unmistakable
            || is_marine_code)
            .then_some(place))
    }

    /// The service, category and date that it gives. Those that fit none of the codes' rows are about something else.
    pub fn filter(&self, mentions: &Mentions, crosswalk: Crosswalk) -> Result<Filter> {
        let categories = [
            PersonnelCategory::WarrantOfficer,
            PersonnelCategory::Enlisted,
            PersonnelCategory::Officer,
        ];
        let personnel_category =
            categories.into_iter().find(|category| says(category.as_str(), self.text));
        let rows_in_use = |typed: &String, filter: &Filter| {
            Ok::<_, crate::Error>(
                crosswalk.look_up(typed, filter)?.rows.iter().map(|row| row.status).min(),
            )
        };
        let mut filter = Filter::default();
        for narrower in
            [Filter { service: self.service(), ..filter }, Filter { personnel_category, ..filter }]
        {
            let narrower = Filter { service: narrower.service.or(filter.service), ..narrower };
            let mut fits = true;
            for typed in &mentions.typed {
                let best = rows_in_use(typed, &narrower)?;
                fits &= best.is_some()
                    && (narrower.personnel_category.is_none()
                        || best == rows_in_use(typed, &filter)?);
            }
            if fits {
                filter = narrower;
            }
        }
        let is_code =
            |at: usize| mentions.places.iter().any(|place| self.words[*place].span.contains(&at));
        let mut dates = cue("date")
            .captures_iter(self.text)
            .filter(|date| !is_code(date.get_match().end() - 1));
        Ok(Filter { as_of: dates.find_map(|date| read_date(&date)), ..filter })
    }
}

/// What holds for a whole sentence.
struct Setting {
    asks_for_mapping: bool,
    is_question: bool,
    has_lower_case: bool,
    content_words: usize,
}

/// A decade stands for its middle year.
fn read_date(date: &regex::Captures) -> Option<AsOf> {
    let number = |names: &[&str]| {
        names.iter().find_map(|name| date.name(name)?.as_str().parse::<u32>().ok())
    };
    let short = number(&["short", "clipped", "tens"])
        .map(|year| year + if year < 40 { 2000 } else { 1900 });
    let mut year = number(&["year"]).or(short)?;
    if date.name("decade").or(date.name("tens")).is_some() {
        year += 5;
    }
    match date.name("bound").map(|bound| bound.as_str().to_lowercase()).as_deref() {
        Some("before" | "pre") => year -= 1,
        Some(_) => year += 1,
        None => {}
    }
    let named = date.name("month").and_then(|name| MONTHS.find(&name.as_str().to_lowercase()));
    match named.map(|at| at as u32 / 3 + 1).or(number(&["leading", "trailing"])) {
        Some(month) => Some(Month(year * 100 + month).into()),
        None => year.to_string().parse().ok(),
    }
}
