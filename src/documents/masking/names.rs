//! People's names: where one is given away, and finding it again without keeping it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::rules::RULES;
use crate::documents::lexicon::{self, is_ordinary, may_be_name};
use crate::documents::secret::{Private, Secret};

/// Short, so that a guess which matches proves little. A stray match masks one word in millions.
type Fingerprint = [u8; 4];

const MAX_NAME_WORDS: usize = 5;
/// Parts of names that say nothing alone.
const PARTICLES: [&str; 17] = [
    "jr", "sr", "ii", "iii", "iv", "nmn", "nmi", "de", "del", "la", "van", "von", "der", "da",
    "di", "st", "el",
];

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\p{L}[\p{L}\p{M}]*(?:'\p{L}{3,})?").expect("a valid pattern"));

/// The names that are masked throughout one case, as salted hashes of their words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Names {
    salt: String,
    words: BTreeSet<Fingerprint>,
}

impl Names {
    /// Reads what `to_bytes` wrote.
    pub fn from_bytes(salt: &str, bytes: &[u8]) -> Self {
        Self { salt: salt.into(), words: bytes.as_chunks().0.iter().copied().collect() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flatten().copied().collect()
    }

    /// Whether any of them was new.
    pub fn add(&mut self, other: &Self) -> bool {
        let count = self.words.len();
        self.words.extend(&other.words);
        self.words.len() > count
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn learn(&mut self, name: &str) {
        let words = WORD.find_iter(name).map(|word| word.as_str());
        for word in words
            .filter(|word| word.chars().nth(1).is_some() && !is_particle(word) && *word != "masked")
        {
            self.words.insert(self.fingerprint(word));
        }
    }

    /// Each place where a name stands. One that is also a word, such as Cook, counts only where it is used as a name.
    pub(super) fn find(&self, text: &str) -> Vec<Secret> {
        if self.words.is_empty() {
            return Vec::new();
        }
        let mut known = FxHashMap::default();
        let words: Vec<_> = WORD.find_iter(text).collect();
        let is_known: Vec<bool> = words
            .iter()
            .map(|word| {
                *known
                    .entry(word.as_str())
                    .or_insert_with(|| self.words.contains(&self.fingerprint(word.as_str())))
            })
            .collect();
        let adjoins = |left: usize| {
            text[words[left].end()..words[left + 1].start()]
                .trim_matches([' ', ',', '.', '-', '_'])
                .is_empty()
        };
        let mut found = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let before = at > 0 && is_known[at - 1] && adjoins(at - 1);
            let after = is_known.get(at + 1) == Some(&true) && adjoins(at);
            let is_middle = is_initial(word.as_str())
                && before
                && (after || text[word.end()..].starts_with('.'));
            let is_name = is_known[at]
                && (before
                    || after
                    || !is_ordinary(word.as_str())
                    || is_used_as_name(text, word.range()));
            if is_name || is_middle {
                found.push((word.range(), Private::Name));
            }
        }
        found
    }

    /// Case, accents and apostrophes are ignored, since forms and OCR drop them.
    fn fingerprint(&self, word: &str) -> Fingerprint {
        let plain: String =
            word.nfkd().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
        let hash = Sha256::new().chain_update(&self.salt).chain_update(plain).finalize();
        [hash[0], hash[1], hash[2], hash[3]]
    }
}

/// "Cook led the team" names someone, and "Cook meals" and "Line Cook" do not.
fn is_used_as_name(text: &str, word: Range<usize>) -> bool {
    let (before, own, after) = (&text[..word.start], &text[word.clone()], &text[word.end..]);
    let previous = before
        .strip_suffix(' ')
        .and_then(|rest| rest.rsplit([' ', '\n']).next())
        .unwrap_or_default();
    let next = after
        .strip_prefix(' ')
        .and_then(|rest| rest.split([' ', '\n', ',', '.']).next())
        .unwrap_or_default();
    let acts = lexicon::is_past_tense(next)
        || [
            "is", "was", "has", "had", "will", "does", "did", "never", "also", "says", "wants",
            "and",
        ]
        .contains(&&*next.to_lowercase())
        || after.starts_with("'s");
    let is_dated = next.starts_with(char::is_numeric) || previous.ends_with(char::is_numeric);
    let is_title_case = own.starts_with(char::is_uppercase) && own.contains(char::is_lowercase);
    let follows_small = previous.starts_with(char::is_lowercase)
        && !previous.ends_with(['.', ':'])
        && !["a", "an", "as", "the"].contains(&previous);
    let is_in_prose = follows_small
        && own.starts_with(char::is_uppercase)
        && !next.starts_with(char::is_uppercase);
    let is_in_title = previous.starts_with(char::is_uppercase)
        && is_ordinary(previous)
        && !lexicon::is_past_tense(previous);
    let is_adverb_next = is_title_case && next.ends_with("ly");
    let is_alone = previous.is_empty() && next.is_empty() && !own.starts_with(char::is_lowercase);
    let is_capital = own.starts_with(char::is_uppercase);
    !is_dated
        && (is_in_prose || is_alone || (is_capital && !is_in_title && (acts || is_adverb_next)))
}

/// The name with which a name box's value starts, after any rank.
pub(super) fn leading(value: &str) -> Option<Range<usize>> {
    let line = value.trim_start().split('\n').next()?;
    let mut start = value.len() - value.trim_start().len();
    let end_of_line = start + line.len();
    start += RULES
        .rank
        .spans(line)
        .next()
        .filter(|rank| rank.start == 0 && rank.end < line.len())
        .map_or(0, |rank| rank.end);
    let text = &value[start..end_of_line];
    let end =
        RULES.rank.spans(text).map(|rank| rank.start).find(|&rank| rank > 3).unwrap_or(text.len());
    let is_cased = text.contains(char::is_uppercase);
    let words = run(&text[..end], |at, word| {
        let is_capital = !is_cased || word.starts_with(char::is_uppercase);
        is_particle(word) || (is_capital && (at < 2 || is_initial(word) || may_be_name(word)))
    });
    let (first, last) = (words.first()?, words.last()?);
    let is_named = words.iter().any(|word| may_be_name(&text[word.clone()]));
    let is_inverted = words.len() > 1
        && text[first.end..].starts_with(',')
        && !text[last.end..].contains(char::is_alphabetic);
    // "Humvee driver" is no name, though it starts as one.
    let is_cut_short = words.len() == 1
        && text[last.end..].trim_start_matches(' ').starts_with(char::is_lowercase);
    ((is_named || is_inverted) && !is_cut_short).then_some(start + first.start..start + last.end)
}

/// Whether a line is a person's name, with perhaps a title or a credential after it.
pub(super) fn is_heading(line: &str, has_contact: bool) -> bool {
    let end = [" - ", " | ", "—", " • ", " · ", " (", ":"]
        .iter()
        .filter_map(|mark| line.find(mark))
        .min();
    let text = line[..end.unwrap_or(line.len())].trim_end();
    let Some(name) = leading(text) else { return false };
    let words: Vec<&str> =
        text[name.clone()].split([' ', ',', '.']).filter(|word| !word.is_empty()).collect();
    let full = words.iter().filter(|word| !is_initial(word) && !is_particle(word));
    let doubtful = full.clone().filter(|word| !may_be_name(word)).count();
    let rest = text[name.end..].trim_start_matches('.');
    let is_whole = rest.is_empty() || rest.starts_with(',') || rest.eq_ignore_ascii_case(" resume");
    let has_initial = words.iter().any(|word| is_initial(word));
    let has_verb = words.iter().any(|word| lexicon::is_past_tense(word) && !may_be_name(word));
    let is_likely = doubtful == 0 || (doubtful == 1 && !has_verb && (has_contact || has_initial));
    let is_place = RULES.locality.spans(text).any(|place| place.start == 0);
    let is_cased = text.starts_with(char::is_uppercase) || has_contact;
    full.count() >= 2 && is_whole && is_likely && is_cased && !is_place
}

/// Finds each name that follows a rank or a courtesy title, and learns its words.
pub(super) fn learn_after_ranks(text: &str, names: &mut Names) -> Vec<Secret> {
    let mut found = Vec::new();
    for rank in RULES.rank.spans(text) {
        let Some(rest) = text[rank.end..].strip_prefix(' ') else { continue };
        let rest = &rest[..rest.floor_char_boundary(80)];
        let title = &text[rank.clone()];
        let is_small = title.starts_with(char::is_lowercase);
        let is_spelled = title.split(' ').next_back().is_some_and(|word| {
            word.len() > 5
                || is_ordinary(word) && word.contains(char::is_lowercase) && word.len() > 4
        });
        let words = run(rest, |at, word| {
            let is_capital = word.starts_with(char::is_uppercase);
            // "Specialist HVAC" names a trade.
            let is_acronym = is_spelled
                && title.contains(char::is_lowercase)
                && (2..=5).contains(&word.len())
                && !word.contains(char::is_lowercase);
            let is_uncased = is_small && !is_spelled && at == 0 && !is_ordinary(word);
            let is_name = is_initial(word)
                || may_be_name(word)
                || (at == 0 && !is_spelled && is_subject(rest, word));
            is_uncased
                || (at < 4
                    && (is_particle(word)
                        || (is_capital && is_name && !is_acronym && !RULES.rank.is_in(word))))
        });
        let is_full = |word: &&Range<usize>| {
            !is_initial(&rest[(*word).clone()]) && !is_particle(&rest[(*word).clone()])
        };
        let Some(last) = words.iter().rfind(is_full) else { continue };
        let name = &rest[..last.end];
        // After a comma comes a first name only in capitals, as forms write it.
        let name = if name.contains(char::is_lowercase) {
            name.split(',').next().unwrap_or(name)
        } else {
            name
        };
        if RULES.locality.spans(rest).any(|place| place.start == 0) && is_spelled {
            continue;
        }
        names.learn(name);
        found.push((rank.end + 1..rank.end + 1 + name.len(), Private::Name));
    }
    found
}

/// Whether an ordinary word, capitalised after a rank, has a verb or a name after it.
fn is_subject(rest: &str, word: &str) -> bool {
    let after = rest.strip_prefix(word).unwrap_or_default();
    let next = after.split_whitespace().next().unwrap_or_default().trim_end_matches([',', '.']);
    let has_verb =
        lexicon::is_past_tense(next) || ["is", "was", "has", "had", "never"].contains(&next);
    let has_name = next.starts_with(char::is_uppercase)
        && may_be_name(next)
        && next.contains(char::is_lowercase);
    !lexicon::is_past_tense(word)
        && (after.starts_with("'s")
            || (word.contains(char::is_lowercase) && (has_verb || has_name)))
}

/// The words at the start of a text that `accepts` takes, while only what parts a name's words stands between them.
fn run(text: &str, accepts: impl Fn(usize, &str) -> bool) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for word in WORD.find_iter(text).take(MAX_NAME_WORDS + 2) {
        let previous = words.last().cloned().unwrap_or_default();
        let gap = &text[previous.end..word.start()];
        let is_short = previous.len() <= 2;
        let is_joined = gap == "-" && !words.is_empty();
        let follows =
            matches!(gap.trim_matches([' ', '"']), "" | ",") || (gap.trim() == "." && is_short);
        let is_cut = text[word.end()..].starts_with(|c: char| c.is_numeric() || "/:@".contains(c));
        if is_cut || !(is_joined || (follows && accepts(words.len(), word.as_str()))) {
            break;
        }
        words.push(word.range());
    }
    words
}

fn is_initial(word: &str) -> bool {
    word.chars().nth(1).is_none() && word.starts_with(char::is_uppercase)
}

fn is_particle(word: &str) -> bool {
    PARTICLES.iter().any(|particle| word.eq_ignore_ascii_case(particle))
}
