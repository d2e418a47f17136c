//! The wordings in `patterns.toml`, where each is explained.

use std::sync::LazyLock;

use crate::base::patterns::Named;

pub static PATTERNS: LazyLock<Named> = LazyLock::new(|| Named::read(include_str!("patterns.toml")));

/// Words that frame a claim, and need not be in its evidence.
pub const FRAMING: &str = "
    veteran client candidate soldier he she his her they their you your case evidence document record evaluation resume report
    according show state say note indicate mention describe list quote support self reported rater attested service
    yes also still must yet need await confirm review counselor experience perform duty work served";
