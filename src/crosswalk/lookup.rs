//! From what was typed to the recorded rows, an outcome for each code, and notes.

use schemars::JsonSchema;
use serde::Serialize;

use super::candidates::Candidates;
use super::entries::{self, Entry, Typed};
use super::words::starts_with_digit;
use super::{CodeFilter, Crosswalk, CrosswalkRow, Inference, SettledBy, notes, verdict};
use crate::base::note::Note;
use crate::base::reply::Outcome;
use crate::base::text;
use crate::{Error, Result};

/// A full career's DD-214 lists about ten.
const MAX_CODES: usize = 30;
/// For how many of a code's meanings predecessors and successors are offered.
const MAX_TRACED: usize = 3;
/// How much of what was typed is repeated in a reply.
const MAX_SHOWN_CHARS: usize = 40;

#[derive(Debug, Default)]
pub struct Lookup {
    /// Each code's rows in force, likeliest first, and then the older meanings.
    pub rows: Vec<CrosswalkRow>,
    /// How many of the rows decided an outcome.
    deciding: usize,
    has_rival_jobs: bool,
    pub codes: Vec<CodeAnswer>,
    pub inferred: Vec<Inference>,
    pub notes: Vec<Note>,
}

/// The outcome for one of the codes that were typed.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct CodeAnswer {
    pub code: String,
    pub outcome: Outcome,
    /// Where the outcome is `ambiguous`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settled_by: Option<SettledBy>,
}

impl Lookup {
    /// That of the first code that was found.
    pub fn outcome(&self) -> Outcome {
        let mut outcomes = self.codes.iter().map(|code| code.outcome);
        outcomes.find(|outcome| *outcome != Outcome::NotFound).unwrap_or(Outcome::NotFound)
    }

    /// The rows that the outcomes rest on: those in force or, for an obsolete code, all its rows.
    pub fn deciding_rows(&self) -> &[CrosswalkRow] {
        &self.rows[..self.deciding]
    }

    /// Whether each code's deciding rows are one job, so that their occupations can be given without asking more.
    pub fn is_settled(&self) -> bool {
        !self.has_rival_jobs
    }

    fn add_unfound(&mut self, code: &str, notes: impl IntoIterator<Item = Note>) {
        self.codes.push(CodeAnswer {
            code: code.into(),
            outcome: Outcome::NotFound,
            settled_by: None,
        });
        self.notes.extend(notes);
    }
}

impl Crosswalk<'_> {
    /// Looks up a code as people write it, several of them, or a military title. Civilian titles are DMDC's.
    pub fn look_up(&self, text: &str, filter: &CodeFilter) -> Result<Lookup> {
        let (text, mut lookup) = (text.trim(), Lookup::default());
        let typed = self.pick(text)?;
        if typed.entries.len() > MAX_CODES {
            return Err(Error::invalid(format!(
                "One look-up takes at most {MAX_CODES} codes. For more, use `dutyref lookup --file`."
            )));
        }
        let filter = &CodeFilter { as_of: filter.as_of.or(typed.year), ..*filter };
        let shown = text::shorten(&text::tidy(text), MAX_SHOWN_CHARS).into_owned();
        if typed.is_rank && filter.code_system.is_none() {
            lookup.add_unfound(&shown, [notes::RANK.into()]);
            return Ok(lookup);
        }
        let found = self.candidates_of_each(&typed.entries, filter)?;
        let has_sure_code = found.iter().any(|(entry, candidates)| {
            candidates.is_titled || (entry.title.is_empty() && !candidates.rows.is_empty())
        });
        let mut by_title = Candidates::default();
        if typed.has_prose && !has_sure_code {
            by_title.rows = self.named_by_title(&typed.text, typed.service, filter)?;
        }
        if !by_title.rows.is_empty() {
            self.answer(&mut lookup, &shown, by_title, filter)?;
        } else if found.is_empty() {
            lookup.add_unfound(&shown, self.why_unknown(&shown, &typed.text, filter)?);
        } else {
            for (entry, candidates) in found {
                if candidates.rows.is_empty() {
                    lookup.add_unfound(&entry.code, self.why_unfound(entry, filter)?);
                } else {
                    self.answer(&mut lookup, &entry.code, candidates, filter)?;
                }
            }
        }
        lookup.notes.extend(match self.source() {
            Some(source) => filter.as_of.and_then(|as_of| notes::on_late_date(as_of, source)),
            None => Some(notes::NO_CROSSWALK.into()),
        });
        Ok(lookup)
    }

    /// Leaves out repeats, and doubtful entries that no row bears out.
    fn candidates_of_each<'e>(
        &self,
        entries: &'e [Entry],
        filter: &CodeFilter,
    ) -> Result<Vec<(&'e Entry, Candidates)>> {
        let mut found = Vec::<(&Entry, Candidates)>::new();
        for entry in entries {
            if found.iter().any(|(other, _)| other.code == entry.code && other.title == entry.title)
            {
                continue;
            }
            let candidates = self.candidates(entry, filter)?;
            if !entry.doubtful || !candidates.rows.is_empty() {
                found.push((entry, candidates));
            }
        }
        Ok(found)
    }

    fn pick(&self, text: &str) -> Result<Typed> {
        // Most look-ups are one plain code, and a few recorded ones hold punctuation, such as EM(NUC).
        let is_plain = (4..=5).contains(&text.len())
            && starts_with_digit(text)
            && text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
        let is_punctuated = text.contains(['(', '&', '-', '/']) && !text.contains(' ');
        if is_plain || (is_punctuated && !self.rows_of(text)?.is_empty()) {
            let entry = Entry { code: text.to_uppercase(), ..Entry::default() };
            return Ok(Typed { entries: vec![entry], ..Typed::default() });
        }
        entries::pick(text, &|word| self.is_occupation(word, &CodeFilter::default()))
    }

    fn answer(
        &self,
        lookup: &mut Lookup,
        code: &str,
        found: Candidates,
        filter: &CodeFilter,
    ) -> Result<()> {
        let Candidates { mut rows, namesakes, .. } = found;
        rows.sort_by(verdict::likeliest_first);
        if let Some(as_of) = filter.as_of {
            if !rows.iter().any(|row| filter.admits_dates(row)) {
                lookup.add_unfound(code, [notes::on_other_periods(code, as_of, &rows)]);
                return self.trace(lookup, &rows);
            }
            rows.retain(|row| filter.admits_dates(row));
        }
        let in_force = &rows[..rows.partition_point(|row| row.in_force(filter.as_of))];
        let outcome = verdict::outcome(in_force);
        let settled_by =
            (outcome == Outcome::Ambiguous).then(|| verdict::settled_by(in_force)).flatten();
        lookup.notes.extend(notes::on_outcome(code, outcome, in_force, settled_by.as_ref()));
        if filter.as_of.is_none() {
            lookup.notes.extend(notes::on_reuse(&rows));
        }
        lookup.notes.extend(notes::on_namesakes(&namesakes));
        lookup.codes.push(CodeAnswer { code: code.into(), outcome, settled_by });

        let deciding = if in_force.is_empty() { rows.len() } else { in_force.len() };
        lookup.has_rival_jobs |= outcome == Outcome::Ambiguous
            || (outcome == Outcome::ObsoleteOnly && !verdict::is_one_job(rows.iter()));
        self.trace(lookup, &rows[..deciding])?;
        // Every code's deciding rows stand before any code's older meanings.
        lookup.rows.extend(rows.split_off(deciding));
        lookup.rows.splice(lookup.deciding..lookup.deciding, rows);
        lookup.deciding += deciding;
        Ok(())
    }

    /// Adds the likely predecessors and successors of the first few rows.
    fn trace(&self, lookup: &mut Lookup, rows: &[CrosswalkRow]) -> Result<()> {
        for row in rows.iter().take(MAX_TRACED) {
            for inference in self.inferences(row)? {
                let repeats = |other: &Inference| {
                    other.relation == inference.relation
                        && other.military_code == inference.military_code
                };
                if !lookup.inferred.iter().any(repeats) {
                    lookup.inferred.push(inference);
                }
            }
        }
        Ok(())
    }

    fn why_unfound(&self, entry: &Entry, filter: &CodeFilter) -> Result<Vec<Note>> {
        let mut elsewhere = self.candidates(entry, &CodeFilter::default())?.rows;
        if elsewhere.is_empty() {
            let title = if entry.title.is_empty() { &entry.code } else { &entry.title };
            return self.why_unknown(&entry.code, title, filter);
        }
        elsewhere.sort_by(verdict::likeliest_first);
        Ok(vec![notes::on_other_filters(&entry.code, &elsewhere)])
    }

    fn why_unknown(&self, code: &str, title: &str, filter: &CodeFilter) -> Result<Vec<Note>> {
        let Some(source) = self.source() else { return Ok(Vec::new()) };
        let mut near = self.titles_near(title, filter)?;
        if near.is_empty() {
            near = self.codes_near(&text::squash(code).to_uppercase(), filter)?;
        }
        let mut notes = vec![notes::on_unknown(&text::shorten(code, MAX_SHOWN_CHARS), source)];
        notes.extend(notes::on_near_misses(&near));
        Ok(notes)
    }
}
