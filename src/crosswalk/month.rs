//! The crosswalk's unit of time.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// A month, held as `YYYYMM`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[schemars(with = "String")]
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
        if !(1700..=9999).contains(&year) || !(1..=12).contains(&month) {
            return Err("a month is written as 202407 or 2024-07".into());
        }
        Ok(Self(year * 100 + month))
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.year(), self.0 % 100)
    }
}

impl Serialize for Month {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Month {
    pub fn year(self) -> u32 {
        self.0 / 100
    }

    /// Negative where the other is the later one.
    pub fn months_after(self, other: Self) -> i64 {
        let count = |month: Self| i64::from(month.year() * 12 + month.0 % 100);
        count(self) - count(other)
    }
}

/// The year or the month that a look-up asks about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct AsOf {
    pub first: Month,
    pub last: Month,
}

impl From<Month> for AsOf {
    fn from(month: Month) -> Self {
        Self { first: month, last: month }
    }
}

impl FromStr for AsOf {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        let read = match typed.parse::<u32>() {
            Ok(year @ 1700..) if typed.len() == 4 => {
                Some(Self { first: Month(year * 100 + 1), last: Month(year * 100 + 12) })
            }
            _ => typed.parse::<Month>().ok().map(Self::from),
        };
        read.ok_or_else(|| "it should be a year or a month, as in 1995 or 1995-06".into())
    }
}

impl TryFrom<String> for AsOf {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        typed.parse()
    }
}

impl fmt::Display for AsOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { self.first.year().fmt(f) }
    }
}

impl Serialize for AsOf {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
