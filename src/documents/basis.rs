//! Whose word a document is.

use crate::base::named::named_enum;

named_enum! {
    /// Whose word a document is.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Basis {
        SelfReported = "self_reported",
        RaterAttested = "rater_attested",
        ServiceRecord = "service_record",
        StandardDescription = "standard_description",
    }
}

impl Basis {
    pub fn label(self) -> &'static str {
        match self {
            Self::SelfReported => "Self-reported",
            Self::RaterAttested => "Attested by a rater",
            Self::ServiceRecord => "Service record",
            Self::StandardDescription => "Standard description of a code",
        }
    }

    /// VMET and JST print what a code's holders do, not what this person did.
    pub fn describes_the_person(self) -> bool {
        self != Self::StandardDescription
    }
}
