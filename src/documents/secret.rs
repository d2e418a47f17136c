//! The kinds of thing that are masked.

use std::ops::Range;

use crate::base::named::named_enum;

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Private {
        SocialSecurityNumber = "social_security_number",
        DodId = "dod_id",
        ClaimNumber = "claim_number",
        BirthDate = "birth_date",
        Name = "name",
        Relative = "relative",
        Address = "address",
        Phone = "phone",
        Email = "email",
        CharacterOfService = "character_of_service",
        Separation = "separation",
        TimeLost = "time_lost",
    }
}

/// Bytes of a text that are to be masked, and why.
pub type Secret = (Range<usize>, Private);
