//! The armed services and their personnel categories.

use crate::named::named_enum;

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Service {
        Army = "army" | "usa" | "usarmy",
        Navy = "navy" | "usn" | "usnavy",
        AirForce = "air_force" | "usaf" | "af",
        MarineCorps = "marine_corps" | "usmc" | "marines" | "marine",
        CoastGuard = "coast_guard" | "uscg",
        SpaceForce = "space_force" | "ussf",
    }
}

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum PersonnelCategory {
        Enlisted = "enlisted" | "e",
        Officer = "officer" | "o",
        WarrantOfficer = "warrant_officer" | "w" | "warrant",
        Civilian = "civilian",
    }
}
