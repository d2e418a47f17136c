//! What the public references say about roles: O*NET, the DoD duty descriptions and the labor market.

pub mod code_descriptions;
pub mod dod;
pub mod jargon;
pub mod labor_market;
pub mod library;
pub mod matching;
pub mod occupation;
pub mod onet;
pub mod passages;
pub mod renumbering;
pub mod requirements;
pub mod search;
pub mod titles;
