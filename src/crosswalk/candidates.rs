//! The rows that a typed code may stand for: its readings, checked against the table.

use super::entries::Entry;
use super::grammar::{self, Part, Reading, Standing};
use super::{Crosswalk, CrosswalkRow, Filter, Title};
use crate::Result;

#[derive(Debug, Default)]
pub struct Candidates {
    /// Of every date, in no order.
    pub rows: Vec<CrosswalkRow>,
    /// Qualifiers and civilian series that are only spelled like the occupation.
    pub namesakes: Vec<CrosswalkRow>,
    /// Whether the words beside the code are its title.
    pub is_titled: bool,
}

impl Crosswalk<'_> {
    /// Whether an upper-case word reads as the code of some occupation, of any date.
    pub fn is_occupation(&self, code: &str, filter: &Filter) -> Result<bool> {
        let found = self.read(code, filter, &|row| filter.admits(row))?;
        Ok(found.rows.iter().any(|row| row.code_system.names_occupations()))
    }

    /// Believes the words around the code as far as any row bears them out.
    pub(super) fn candidates(&self, entry: &Entry, filter: &Filter) -> Result<Candidates> {
        let mut found = Candidates::default();
        let mut hints =
            vec![(entry.service, &entry.systems[..]), (entry.service, &[]), (None, &[])];
        hints.dedup();
        for (service, systems) in hints {
            found = self.read(&entry.code, filter, &|row| {
                filter.admits(row)
                    && (service.is_none() || row.service == service)
                    && (systems.is_empty() || systems.contains(&row.code_system))
            })?;
            if !found.rows.is_empty() {
                break;
            }
        }
        if !entry.title.is_empty() {
            let typed = Title::new(&entry.title);
            let agrees = |row: &CrosswalkRow| typed.points_to(&Title::new(&row.military_title));
            if found.rows.iter().any(|row| filter.covers(row) && agrees(row)) {
                found.rows.retain(agrees);
                return Ok(Candidates { is_titled: true, ..found });
            }
        }
        Ok(if entry.doubtful { Candidates::default() } else { found })
    }

    fn read(
        &self,
        code: &str,
        filter: &Filter,
        wanted: &dyn Fn(&CrosswalkRow) -> bool,
    ) -> Result<Candidates> {
        let (mut found, readings) = (Candidates::default(), grammar::readings(code));
        for standing in [Standing::Usual, Standing::Unusual, Standing::LastResort] {
            for reading in readings.iter().filter(|reading| reading.standing == standing) {
                let is_new = |row: &CrosswalkRow| {
                    row.row_id.is_none()
                        || found.rows.iter().all(|other| other.row_id != row.row_id)
                };
                let mut rows = self.rows_read_by(reading, filter, wanted)?;
                rows.retain(is_new);
                for mut row in rows {
                    row.read_as = self.say(reading, &row, filter)?;
                    let list = if row.code_system.names_occupations() {
                        &mut found.rows
                    } else {
                        &mut found.namesakes
                    };
                    list.push(row);
                }
            }
            if found.rows.iter().any(|row| standing > Standing::Usual || row.in_force(filter.as_of))
            {
                return Ok(found);
            }
        }
        Ok(Candidates { rows: found.namesakes, ..Candidates::default() })
    }

    fn rows_read_by(
        &self,
        reading: &Reading,
        filter: &Filter,
        wanted: &dyn Fn(&CrosswalkRow) -> bool,
    ) -> Result<Vec<CrosswalkRow>> {
        let pattern = reading.code.as_str();
        let rows_of = |code: &str| {
            let mut rows = self.rows_of(code)?;
            rows.retain(|row| reading.only.admits(row) && wanted(row));
            Ok(rows)
        };
        if !reading.with_shreds && !pattern.contains('?') {
            return rows_of(pattern);
        }
        let mut rows = Vec::<CrosswalkRow>::new();
        for code in self.codes_starting(pattern.split('?').next().unwrap_or_default())? {
            let Some((base, shred)) = code.split_at_checked(pattern.len()) else { continue };
            let in_family =
                base.chars().zip(pattern.chars()).all(|(c, wanted)| c == wanted || wanted == '?');
            if !in_family || !shred.is_empty() && !reading.with_shreds {
                continue;
            }
            // Codes come in order, so a base's rows are there before its shredouts are read.
            let of_base = rows.iter().filter(|row| row.military_code == base);
            let base_in_force = of_base.map(|row| row.in_force(filter.as_of)).max();
            if base_in_force != Some(true) {
                let found = rows_of(&code)?.into_iter();
                rows.extend(
                    found.filter(|row| base_in_force.is_none() || row.in_force(filter.as_of)),
                );
            }
        }
        Ok(rows)
    }

    /// Such as `11B, skill level 2, parachutist (SQI P)`.
    fn say(&self, reading: &Reading, row: &CrosswalkRow, filter: &Filter) -> Result<String> {
        let mut said = row.military_code.clone();
        // In `19K10 M1 ARMOR CREWMAN`, M1 begins the title and is no ASI.
        let begins_title = |part: &Part| matches!(part, Part::Qualifier(_, code) if row.military_title.split(' ').next() == Some(code));
        for part in reading.parts.iter().filter(|part| !begins_title(part)) {
            said += ", ";
            match part {
                Part::Said(words) => said += words,
                Part::Qualifier(system, code) => {
                    let own = Filter {
                        service: row.service,
                        personnel_category: Some(row.personnel_category),
                        code_system: Some(*system),
                        as_of: filter.as_of,
                    };
                    let named = self
                        .rows_of(code)?
                        .into_iter()
                        .filter(|qualifier| own.admits(qualifier) && own.covers(qualifier));
                    let label = system.label();
                    said += &match named.min_by(super::verdict::likeliest_first) {
                        Some(named) => {
                            format!("{} ({label} {code})", in_running_text(&named.military_title))
                        }
                        None => format!("{label} {code} (not recorded)"),
                    };
                }
            }
        }
        Ok(said)
    }
}

/// The title in lower case, but for its acronyms.
fn in_running_text(title: &str) -> String {
    let is_acronym =
        |word: &str| word.chars().filter(|c| c.is_uppercase() || c.is_numeric()).count() > 1;
    title
        .split(' ')
        .map(|word| if is_acronym(word) { word.into() } else { word.to_lowercase() })
        .collect::<Vec<_>>()
        .join(" ")
}
