//! Military titles: comparing them, and finding rows by them.

use std::collections::BTreeSet;

use rusqlite::Connection;

use super::vocabulary::Kind;
use super::{Crosswalk, CrosswalkRow};
use crate::Result;

/// No real title has more telling words.
pub(super) const ANY_LENGTH: usize = 1_000;

/// The words that tell a title from others: upper case, singular, in order, and without the likes of "Specialist".
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Title {
    pub(super) words: Vec<String>,
}

impl Title {
    pub fn new(title: &str) -> Self {
        let mut words = all_words(title);
        words.retain(|word| !Kind::Generic.has(word));
        let mut seen = BTreeSet::new();
        words.retain(|word| seen.insert(word.clone()));
        Self { words }
    }

    /// Whether two official titles name one job: two thirds of the longer one's words are in both.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let shared = self.words.iter().filter(|word| other.words.contains(word)).count();
        3 * shared >= 2 * self.words.len().max(other.words.len())
    }

    pub fn shares_word_with(&self, other: &Self) -> bool {
        self.words.iter().any(|word| other.words.contains(word))
    }

    /// Whether words typed beside a code, which forms cut short, are mostly from this official title.
    pub fn points_to(&self, official: &Self) -> bool {
        let is_in_title = |typed: &&String| {
            official
                .words
                .iter()
                .any(|word| word == *typed || typed.len() > 2 && word.starts_with(*typed))
        };
        2 * self.words.iter().filter(is_in_title).count() > self.words.len()
    }
}

/// With the generic words, and so with an Air Force title's skill level.
pub(super) fn all_words(title: &str) -> Vec<String> {
    let title = title.to_uppercase().replace(['\'', '’'], "");
    let words = title.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty() && !Kind::Connective.has(word)).map(singular).collect()
}

fn singular(word: &str) -> String {
    match (word.strip_suffix("MEN"), word.strip_suffix('S')) {
        (Some(stem), _) if stem.len() > 2 => format!("{stem}MAN"),
        (_, Some(stem)) if stem.len() > 2 && !stem.ends_with('S') => stem.into(),
        _ => word.into(),
    }
}

/// Indexes the titles of all rows.
pub(super) fn index(db: &Connection) -> Result<()> {
    let mut postings = Vec::new();
    let mut titles = db.prepare("SELECT row_id, military_title FROM crosswalk")?;
    for row in titles.query_map([], |row| <(i64, String)>::try_from(row))? {
        let (row_id, title) = row?;
        let words = Title::new(&title).words;
        let count = words.len() as i64;
        postings.extend(words.into_iter().map(|word| (word, count, row_id)));
    }
    postings.sort_unstable();
    db.execute_batch("DELETE FROM crosswalk_title_words")?;
    let mut insert = db.prepare("INSERT INTO crosswalk_title_words VALUES (?, ?, ?)")?;
    postings.into_iter().try_for_each(|posting| Ok(insert.execute(posting).map(drop)?))
}

/// Which titles to find.
pub(super) struct TitleSearch<'a> {
    /// A title must have all its words.
    pub title: &'a Title,
    /// Whether the last word is still being typed.
    pub unfinished: bool,
    pub max_words: usize,
    pub max_rows: usize,
}

impl Crosswalk<'_> {
    /// The rows with such titles, the shortest first.
    pub(super) fn titled(&self, search: &TitleSearch) -> Result<Vec<CrosswalkRow>> {
        let words = &search.title.words;
        let last_of = |place: usize, word: &str| {
            format!(
                "{word}{}",
                if search.unfinished && place + 1 == words.len() { "~" } else { "" }
            )
        };
        let sql = "SELECT title_words, row_id FROM crosswalk_title_words WHERE word BETWEEN ? AND ? AND title_words <= ?";
        let mut common: Option<BTreeSet<(i64, i64)>> = None;
        for (place, word) in words.iter().enumerate() {
            let params = (word, last_of(place, word), search.max_words as i64);
            let postings = self.db.rows(sql, params, |row| row.try_into())?.into_iter();
            let kept = postings
                .filter(|posting| common.as_ref().is_none_or(|common| common.contains(posting)));
            if common.insert(kept.collect()).is_empty() {
                break;
            }
        }
        let mut rows: Vec<CrosswalkRow> = self
            .local_rows(|local| {
                let own = Title::new(&local.military_title).words;
                let has = |(place, word): (usize, &String)| {
                    own.iter().any(|own| (word..=&last_of(place, word)).contains(&own))
                };
                !words.is_empty()
                    && own.len() <= search.max_words
                    && words.iter().enumerate().all(has)
            })
            .collect();
        for (_, row_id) in common.into_iter().flatten().take(search.max_rows) {
            rows.extend(self.row(row_id)?);
        }
        Ok(rows)
    }

    /// The words of titles that begin as this one does.
    pub(super) fn title_words_starting(&self, start: &str) -> Result<Vec<String>> {
        let sql =
            "SELECT DISTINCT word FROM crosswalk_title_words WHERE word >= ?1 AND word < ?1 || '~'";
        self.db.rows(sql, [start], |row| row.get(0))
    }
}
