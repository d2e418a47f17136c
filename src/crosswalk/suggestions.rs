//! What someone may have meant: completions of what they are typing, and near misses.

use std::cmp::Reverse;

use super::title_search::{ANY_LENGTH, TitleSearch};
use super::verdict::likeliest_first;
use super::{CodeFilter, Crosswalk, CrosswalkRow, Title};
use crate::Result;
use crate::base::text;

const MAX_NEAR_MISSES: usize = 4;
/// How many codes or titles are read to choose the best few from.
const MAX_CONSIDERED: usize = 200;

impl Crosswalk<'_> {
    /// Occupations whose code or title begins with what has been typed so far, those in use first.
    pub fn completions(
        &self,
        typed: &str,
        filter: &CodeFilter,
        limit: usize,
    ) -> Result<Vec<CrosswalkRow>> {
        let start = text::squash(typed).to_uppercase();
        if start.is_empty() {
            return Ok(Vec::new());
        }
        let mut codes = self.codes_starting(&start)?;
        codes.sort_by_key(String::len);
        let mut rows = self.rows_of_each(codes.iter().take(MAX_CONSIDERED))?;
        if start.len() > 2 {
            let title = &Title::new(typed);
            rows.extend(self.titled(&TitleSearch {
                title,
                unfinished: true,
                max_words: ANY_LENGTH,
                max_rows: MAX_CONSIDERED,
            })?);
        }
        rows.sort_by_key(|row| {
            (row.military_code != start, row.status, row.code_system, row.service)
        });
        Ok(first_distinct(rows, filter, limit))
    }

    /// Occupations whose code is one slip away from this upper-case one.
    pub(super) fn codes_near(&self, code: &str, filter: &CodeFilter) -> Result<Vec<CrosswalkRow>> {
        if !(3..=12).contains(&code.len()) {
            return Ok(Vec::new());
        }
        let start: String = code.chars().take(2).collect();
        let swapped: String = start.chars().rev().collect();
        let mut near = [self.codes_starting(&start)?, self.codes_starting(&swapped)?].concat();
        near.retain(|other| {
            let is_its_start = other.len() > 2 && code.starts_with(other);
            is_its_start || strsim::osa_distance(code, other) == 1
        });
        let mut rows = self.rows_of_each(near.iter())?;
        let kept_start = |row: &CrosswalkRow| {
            row.military_code.bytes().zip(code.bytes()).take_while(|(a, b)| a == b).count()
        };
        let is_anagram = |row: &CrosswalkRow| {
            row.military_code.len() == code.len()
                && code.chars().all(|c| row.military_code.contains(c))
        };
        rows.sort_by(likeliest_first);
        rows.sort_by_key(|row| (row.status, !is_anagram(row), Reverse(kept_start(row))));
        Ok(first_distinct(rows, filter, MAX_NEAR_MISSES))
    }

    /// Occupations whose title has all these words among others, once their spelling is mended.
    pub(super) fn titles_near(
        &self,
        typed: &str,
        filter: &CodeFilter,
    ) -> Result<Vec<CrosswalkRow>> {
        let mut title = Title::new(typed);
        title.words.truncate(8);
        if title.words.iter().all(|word| word.len() < 3) {
            return Ok(Vec::new());
        }
        for word in title.words.iter_mut().filter(|word| word.len() > 4) {
            let known = self.title_words_starting(&word.chars().take(2).collect::<String>())?;
            let nearest =
                known.into_iter().map(|other| (strsim::osa_distance(word, &other), other)).min();
            if let Some((_, mended)) = nearest.filter(|(slips, _)| *slips <= word.len() / 5) {
                *word = mended;
            }
        }
        let search = TitleSearch {
            title: &title,
            unfinished: false,
            max_words: ANY_LENGTH,
            max_rows: MAX_CONSIDERED,
        };
        let mut rows = self.titled(&search)?;
        rows.sort_by_key(|row| (row.status, row.code_system, row.service));
        Ok(first_distinct(rows, filter, MAX_NEAR_MISSES))
    }

    fn rows_of_each<'c>(
        &self,
        codes: impl Iterator<Item = &'c String>,
    ) -> Result<Vec<CrosswalkRow>> {
        Ok(codes.map(|code| self.rows_of(code)).collect::<Result<Vec<_>>>()?.concat())
    }
}

/// The first occupations that the filter lets through, with one row for a code and title.
fn first_distinct(rows: Vec<CrosswalkRow>, filter: &CodeFilter, limit: usize) -> Vec<CrosswalkRow> {
    let mut kept = Vec::<CrosswalkRow>::new();
    for row in rows {
        let repeats = |other: &CrosswalkRow| {
            (&other.military_code, &other.military_title)
                == (&row.military_code, &row.military_title)
        };
        let is_wanted = row.code_system.names_occupations() && filter.admits(&row);
        if kept.len() < limit && is_wanted && !kept.iter().any(repeats) {
            kept.push(row);
        }
    }
    kept
}
