//! The systems of codes that share the crosswalk's one column.

use super::{PersonnelCategory, Service};
use crate::base::named::named_enum;

named_enum! {
    /// In the order of how likely people are to mean them. One-letter spellings are DMDC's own.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum CodeSystem {
        Mos = "mos" | "m",
        Aoc = "aoc",
        Afsc = "afsc" | "f" | "h" | "sfsc",
        Rating = "rating" | "rate",
        Designator = "designator" | "p",
        Nec = "nec",
        Specialty = "specialty",
        Nobc = "nobc",
        Nebc = "nebc",
        PayCode = "pay_code",
        Asi = "asi" | "j",
        Sqi = "sqi" | "q",
        AfscPrefix = "afsc_prefix" | "prefix" | "x" | "l",
        Sei = "sei" | "y" | "u",
        OfficerActivity = "officer_activity" | "z" | "o",
        Aqd = "aqd" | "v",
        Subspecialty = "subspecialty" | "ssp" | "s",
        OpmSeries = "opm_series" | "opm" | "series" | "gs" | "g",
        Nsps = "nsps" | "k",
        DodOccupation = "dod_occupation" | "dod" | "d",
    }
}

impl CodeSystem {
    /// The system of one of a service's own occupation codes, which shows in its shape.
    pub(super) fn of_occupation(service: Service, category: PersonnelCategory, code: &str) -> Self {
        let enlisted = category == PersonnelCategory::Enlisted;
        let digits = code.bytes().filter(u8::is_ascii_digit).count();
        match service {
            Service::Army if category == PersonnelCategory::Officer => Self::Aoc,
            Service::Army | Service::MarineCorps => Self::Mos,
            Service::AirForce | Service::SpaceForce => Self::Afsc,
            Service::Navy if !enlisted => Self::Nobc,
            Service::Navy if digits == 6 => Self::Nebc,
            // A few NECs are four letters, as no rating is.
            Service::Navy if digits > 0 || code.len() == 4 => Self::Nec,
            Service::CoastGuard if digits == code.len() => Self::PayCode,
            Service::CoastGuard if !enlisted => Self::Specialty,
            Service::Navy | Service::CoastGuard => Self::Rating,
        }
    }

    /// Whether its codes name service members' jobs, and not qualifiers, civilian series or DoD's groups.
    pub fn names_occupations(self) -> bool {
        self < Self::Asi
    }

    /// As it is written in a sentence.
    pub fn label(self) -> String {
        match self {
            Self::Rating | Self::Designator | Self::Specialty | Self::Subspecialty => {
                self.to_string()
            }
            Self::PayCode | Self::OfficerActivity => self.as_str().replace('_', " "),
            Self::AfscPrefix => "prefix".into(),
            Self::OpmSeries => "OPM civilian series".into(),
            Self::Nsps => "NSPS civilian series".into(),
            Self::DodOccupation => "DoD occupation group".into(),
            _ => self.as_str().to_uppercase(),
        }
    }
}
