//! Finding the military codes in a sentence, where most things that look like one are not.

use super::cues::says;
use super::sentence::Sentence;
use crate::Result;
use crate::crosswalk::vocabulary::{Kind, is_rank};
use crate::crosswalk::words::{Gap, Word};
use crate::crosswalk::{CodeFilter, Crosswalk, Service, Title};

/// More than any career has. Later ones are left out.
const MAX_MENTIONS: usize = 12;
const MAX_CODE_BYTES: usize = 12;
/// Of a military job.
pub const MAX_TITLE_WORDS: usize = 8;
/// How far back from a code its cues are sought, in bytes.
const LOOK_BACK: usize = 24;

/// The codes that a sentence names.
#[derive(Debug, Default)]
pub struct Mentions {
    /// Each as it was typed, with its label and title.
    pub typed: Vec<String>,
    /// The places of those words.
    pub places: Vec<usize>,
    /// How many content words are left over.
    pub other_words: usize,
}

/// What holds for the whole sentence.
struct Finder<'a> {
    sentence: &'a Sentence<'a>,
    crosswalk: Crosswalk<'a>,
    asks_for_mapping: bool,
    asks_for_civilian: bool,
    is_question: bool,
    is_story: bool,
    has_lower_case: bool,
    content_words: usize,
}

/// A word that may be a code, and what stands around it.
struct Spot<'a> {
    place: usize,
    word: &'a Word,
    next: Option<&'a Word>,
    before: &'a str,
    /// Whether it has a label such as MOS on either side.
    has_label: bool,
    /// Whether it follows a label or a service's name.
    is_announced: bool,
    /// Whether it follows that, another code, or the likes of "was a".
    is_introduced: bool,
    /// Whether the sentence is about nothing else.
    is_alone: bool,
}

pub fn mentions(sentence: &Sentence, crosswalk: Crosswalk) -> Result<Mentions> {
    let (text, words) = (sentence.text, &sentence.words);
    let finder = Finder {
        sentence,
        crosswalk,
        asks_for_mapping: says("mapping", text) || says("seeks_jobs", text),
        asks_for_civilian: says("civilian", text),
        is_question: says("question", text),
        is_story: says("narrative", text),
        has_lower_case: text.contains(char::is_lowercase),
        content_words: sentence.content_places().count(),
    };
    let mut found = Mentions::default();
    for (place, word) in words.iter().enumerate() {
        let last_taken = found.places.last().copied();
        if found.typed.len() == MAX_MENTIONS || last_taken >= Some(place) {
            continue;
        }
        let follows_code = last_taken.is_some_and(|last| last + 1 == place);
        let Some(last) = finder.mention_at(place, follows_code)? else { continue };
        match found.typed.last_mut() {
            // HM-8404 stays together, so that its second half is read as an NEC.
            Some(typed) if follows_code && word.gap <= Gap::Bracket && typed.len() < 100 => {
                *typed += &text[words[place - 1].span.end..words[last].span.end];
            }
            _ => {
                let labels =
                    (0..place).rev().take(4).take_while(|before| sentence.is_label(*before));
                found.typed.push(sentence.span(place - labels.count(), last).into());
            }
        }
        found.places.extend(place..=last);
    }
    found.other_words =
        sentence.content_places().filter(|place| !found.places.contains(place)).count();
    Ok(found)
}

impl Finder<'_> {
    /// Where a code stands here, the place of its last word: its own, or its title's.
    fn mention_at(&self, place: usize, follows_code: bool) -> Result<Option<usize>> {
        let (spot, words) = (self.spot(place, follows_code), &self.sentence.words);
        let word = spot.word;
        // The 64D of AH-64D.
        let is_glued = word.gap == Gap::Hyphen
            && place > 0
            && !follows_code
            && !spot.is_announced
            && words[place - 1].text != "EX";
        let is_year = word.is_year() && !spot.has_label && !follows_code && words.len() > 1;
        let is_other = is_rank(&word.text)
            || self.sentence.is_label(place)
            || word.text.len() > MAX_CODE_BYTES;
        if is_glued
            || is_year
            || is_other
            || !self.is_plausible(&spot)?
            || !follows_code && is_quantity(&spot)
        {
            return Ok(None);
        }
        // A code that the crosswalk lacks is still looked up, for the note that says so.
        let is_shaped = word.has_code_shape() && !word.is_number();
        let is_meant = word.has_digit()
            && (spot.has_label || is_shaped && (spot.is_alone || self.asks_for_civilian));
        if !is_meant && !self.is_known(word)? {
            return Ok(None);
        }
        let runs_on = |after: &usize| {
            self.sentence.is_content(*after)
                && !words[*after].has_digit()
                && words[*after].gap != Gap::Break
        };
        let Some(last) = (place + 1..words.len()).take(MAX_TITLE_WORDS).take_while(runs_on).last()
        else {
            // The MK of "MK 19".
            let names_equipment = spot.next.is_some_and(|next| {
                next.gap <= Gap::Blank
                    && next.is_number()
                    && next.text.len() < 3
                    && !word.has_digit()
            });
            return Ok((!names_equipment).then_some(place));
        };
        let title = Title::new(self.sentence.span(place + 1, last));
        let rows = self.crosswalk.look_up(&word.text, &CodeFilter::default())?.rows;
        if (word.has_digit() || spot.is_announced)
            && rows.iter().any(|row| title.points_to(&Title::new(&row.military_title)))
        {
            return Ok(Some(last));
        }
        // Before a noun, as in "2100 line items" or "a 10K forklift", it is a quantity or a model.
        let stands_free = words[place + 1].gap > Gap::Blank || self.is_known(&words[place + 1])?;
        Ok((stands_free || self.is_unmistakable(&spot)).then_some(place))
    }

    fn spot(&self, place: usize, follows_code: bool) -> Spot<'_> {
        let Sentence { text, words, .. } = self.sentence;
        let (word, next) = (&words[place], words.get(place + 1));
        let before = &text
            [text.floor_char_boundary(word.span.start.saturating_sub(LOOK_BACK))..word.span.start];
        let is_announced = place > 0 && self.sentence.is_label(place - 1);
        let has_label = is_announced && Kind::Label.has(&words[place - 1].text)
            || next.is_some_and(|next| next.gap == Gap::Blank && Kind::Label.has(&next.text));
        let is_introduced = has_label || is_announced || follows_code || says("was_a", before);
        let is_alone = words.len() == 1
            || self.content_words == 1 && self.sentence.is_content(place) && !self.is_story;
        Spot { place, word, next, before, has_label, is_announced, is_introduced, is_alone }
    }

    fn is_known(&self, word: &Word) -> Result<bool> {
        self.crosswalk.is_occupation(&word.text, &CodeFilter::default())
    }

    /// Letters alone are mostly words, and digits alone mostly numbers, so those need more to go on.
    fn is_plausible(&self, spot: &Spot) -> Result<bool> {
        let (word, sentence) = (spot.word, self.sentence);
        let is_asked = spot.is_introduced || spot.is_alone || self.asks_for_mapping;
        if word.is_number() {
            let may_lack_zero = sentence.services.contains(&Service::MarineCorps) && is_asked;
            return Ok(match word.text.len() {
                ..3 => false,
                3 => spot.has_label || sentence.words.len() == 1 || may_lack_zero,
                _ => is_asked || spot.place == 0 || self.is_question && word.text.starts_with('0'),
            });
        }
        if word.has_digit() || sentence.words.len() == 1 {
            return Ok(word.text.len() > 2 || !word.has_digit());
        }
        let is_english = !sentence.is_content(spot.place);
        let is_shouted = sentence.span(spot.place, spot.place) == word.text
            && (self.has_lower_case || !is_english)
            && word.text != "SOC";
        let between_labels =
            spot.is_announced && spot.next.is_some_and(|next| Kind::Label.has(&next.text));
        let is_marked = is_shouted
            || between_labels
            || !is_english && (spot.is_announced || spot.has_label || spot.is_alone);
        let is_naval = sentence
            .services
            .iter()
            .any(|service| matches!(service, Service::Navy | Service::CoastGuard));
        // The 8404 of HM-8404.
        let is_nec = |next: &&Word| {
            matches!(next.gap, Gap::Hyphen | Gap::Slash) && next.text.len() == 4 && next.has_digit()
        };
        match spot.next.filter(is_nec) {
            Some(nec) => self.is_known(nec),
            None => Ok(is_marked && (is_asked || (is_naval && self.is_question))),
        }
    }

    /// Whether it is a code even before a noun.
    fn is_unmistakable(&self, spot: &Spot) -> bool {
        let word = spot.word;
        let is_brief_question =
            self.content_words <= 3 && (self.is_question || self.asks_for_mapping);
        spot.has_label
            || match (word.has_digit(), word.is_number()) {
                (true, false) => word.text.len() > 4 || spot.is_introduced || is_brief_question,
                (true, true) => {
                    spot.is_announced && self.asks_for_mapping
                        || spot.is_introduced && word.text.starts_with('0')
                }
                (false, _) => word.text.len() > 3,
            }
    }
}

/// `$25M`, `at 0600`, `since 2311`, `worked in IT`, `operating a 60K`.
fn is_quantity(spot: &Spot) -> bool {
    let is_bare = !spot.word.has_digit() || spot.word.is_number();
    says("amount", spot.before)
        || says("handled", spot.before)
        || is_bare && says("preposition", spot.before)
}
