//! Every meaning of one code, on an axis of whole decades.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::visit::Visit;
use crate::Result;
use crate::crosswalk::CrosswalkRow;
use crate::tools::lookup_crosswalk::{Arguments, LookupCrosswalk};

/// A few codes date from the age of sail, and would squeeze all others off the timeline.
const EARLIEST_DRAWN: u32 = 1960;

pub struct Timeline {
    pub rows: Vec<CrosswalkRow>,
    first_year: u32,
    this_year: u32,
}

impl Timeline {
    pub fn of(visit: &Visit, row: &CrosswalkRow) -> Result<Self> {
        let code_system = Some(row.code_system).filter(|system| !system.names_occupations());
        let military_code = row.military_code.clone();
        let arguments =
            Arguments { military_code, code_system, limit: Some(100), ..Arguments::default() };
        let mut rows = visit.call::<LookupCrosswalk>(arguments)?.results;
        rows.retain(|other| other.military_code == row.military_code);
        if rows.is_empty() {
            rows.push(row.clone());
        }
        rows.sort_by_key(|other| (other.service != row.service, other.service, other.start));
        let this_year = TimeZone::UTC.to_datetime(Timestamp::now()).year() as u32;
        let earliest =
            rows.iter().map(|other| other.start.map_or(0, |start| start.year())).min().unwrap_or(0);
        let first_year = earliest.clamp(EARLIEST_DRAWN, this_year - 20) / 10 * 10;
        Ok(Self { rows, first_year, this_year })
    }

    /// In percent of the axis.
    fn place(&self, year: u32) -> f64 {
        let years = year.min(self.this_year).saturating_sub(self.first_year);
        100.0 * f64::from(years) / f64::from(self.this_year - self.first_year)
    }

    /// Where a row's bar starts, and its width.
    pub fn span(&self, row: &CrosswalkRow) -> (f64, f64) {
        let start = self.place(row.start.map_or(0, |start| start.year()));
        let end = self.place(row.end.map_or(self.this_year, |end| end.year()));
        (start.min(99.0), (end - start).max(1.0))
    }

    pub fn decades(&self) -> Vec<(u32, f64)> {
        (self.first_year..self.this_year - 4)
            .step_by(10)
            .map(|year| (year, self.place(year)))
            .collect()
    }
}
