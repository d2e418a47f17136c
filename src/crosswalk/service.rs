//! The armed services and their personnel categories.

use crate::base::named::named_enum;

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Service {
        Army = "army" | "usa" | "usarmy" | "unitedstatesarmy" | "armyreserve" | "armynationalguard" | "arng" | "usar",
        Navy = "navy" | "usn" | "usnavy" | "unitedstatesnavy" | "navyreserve" | "usnr",
        AirForce = "air_force" | "usaf" | "af" | "usairforce" | "unitedstatesairforce" | "airforcereserve" | "airnationalguard" | "ang",
        MarineCorps = "marine_corps" | "usmc" | "marines" | "marine" | "usmarinecorps" | "usmarines" | "unitedstatesmarinecorps" | "marinecorp" | "usmcr",
        CoastGuard = "coast_guard" | "uscg" | "cg" | "uscoastguard" | "unitedstatescoastguard",
        SpaceForce = "space_force" | "ussf" | "usspaceforce" | "unitedstatesspaceforce",
    }
}

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum PersonnelCategory {
        Enlisted = "enlisted" | "e",
        Officer = "officer" | "o" | "commissionedofficer",
        WarrantOfficer = "warrant_officer" | "w" | "warrant" | "wo" | "cwo",
        Civilian = "civilian",
    }
}

impl Service {
    /// As it is written in a sentence.
    pub fn label(self) -> &'static str {
        match self {
            Self::Army => "Army",
            Self::Navy => "Navy",
            Self::AirForce => "Air Force",
            Self::MarineCorps => "Marine Corps",
            Self::CoastGuard => "Coast Guard",
            Self::SpaceForce => "Space Force",
        }
    }
}
