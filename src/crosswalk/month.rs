//! The crosswalk's unit of time.

use std::fmt;
use std::str::FromStr;

/// A month, held as `YYYYMM`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Month(pub u32);

impl FromStr for Month {
    type Err = String;

    /// Reads `202407`, `2024-07`, `2024-07-01` and `7/2024`.
    fn from_str(typed: &str) -> Result<Self, String> {
        let parts: Option<Vec<u32>> =
            typed.split(['-', '/']).map(|part| part.parse().ok()).collect();
        let (year, month) = match parts.as_deref() {
            Some(&[both]) => (both / 100, both % 100),
            Some(&[year, month] | &[year, month, _]) if year > 12 => (year, month),
            Some(&[month, year]) => (year, month),
            _ => (0, 0),
        };
        let valid = (1700..=9999).contains(&year) && (1..=12).contains(&month);
        valid
            .then(|| Self(year * 100 + month))
            .ok_or_else(|| "a month is written as 202407 or 2024-07".into())
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.0 / 100, self.0 % 100)
    }
}
