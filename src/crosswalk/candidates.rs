//! The rows that a typed code may stand for: its readings, checked against the table.

use super::entries::Entry;
use super::grammar::{self, Reading, Standing};
use super::{CodeFilter, Crosswalk, CrosswalkRow, Title};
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
    pub fn is_occupation(&self, code: &str, filter: &CodeFilter) -> Result<bool> {
        let found = self.read(code, filter, &|row| filter.admits_kind(row))?;
        Ok(found.rows.iter().any(|row| row.code_system.names_occupations()))
    }

    /// Believes the words around the code as far as any row bears them out.
    pub(super) fn candidates(&self, entry: &Entry, filter: &CodeFilter) -> Result<Candidates> {
        let mut found = Candidates::default();
        let mut hints =
            vec![(entry.service, &entry.systems[..]), (entry.service, &[]), (None, &[])];
        hints.dedup();
        for (service, systems) in hints {
            found = self.read(&entry.code, filter, &|row| {
                filter.admits_kind(row)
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
            if found.rows.iter().any(|row| filter.admits_dates(row) && agrees(row)) {
                found.rows.retain(agrees);
                return Ok(Candidates { is_titled: true, ..found });
            }
        }
        Ok(if entry.doubtful { Candidates::default() } else { found })
    }

    fn read(
        &self,
        code: &str,
        filter: &CodeFilter,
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
                    row.read_as = self.read_as(reading, &row, filter)?;
                    let list = if row.code_system.names_occupations() {
                        &mut found.rows
                    } else {
                        &mut found.namesakes
                    };
                    list.push(row);
                }
            }
            let is_enough =
                |row: &CrosswalkRow| standing > Standing::Usual || row.in_force(filter.as_of);
            if found.rows.iter().any(is_enough) {
                return Ok(found);
            }
        }
        Ok(Candidates { rows: found.namesakes, ..Candidates::default() })
    }

    fn rows_read_by(
        &self,
        reading: &Reading,
        filter: &CodeFilter,
        wanted: &dyn Fn(&CrosswalkRow) -> bool,
    ) -> Result<Vec<CrosswalkRow>> {
        let pattern = reading.code.as_str();
        let rows_of = |code: &str| -> Result<_> {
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
            if !in_family || (!shred.is_empty() && !reading.with_shreds) {
                continue;
            }
            // Codes come in order, so a base's rows are there before its shredouts are read.
            let of_base = rows.iter().filter(|row| row.military_code == base);
            let base_in_force = of_base.map(|row| row.in_force(filter.as_of)).max();
            match base_in_force {
                None => rows.extend(rows_of(&code)?),
                Some(false) => {
                    let shreds = rows_of(&code)?.into_iter();
                    rows.extend(shreds.filter(|row| row.in_force(filter.as_of)));
                }
                Some(true) => {}
            }
        }
        Ok(rows)
    }
}
