//! Whether a passage about a person supports a duty. Knows nothing of where passages are stored.
//! `docs/counselor/evidence.md` gives the method and its figures.

mod claim_vectors;
mod cues;
mod dossier;
mod judge;
mod question;
mod stance;
mod support;

pub use claim_vectors::ClaimVectors;
pub use dossier::{Claims, Dossier, Support};
pub use judge::Judge;
pub use question::question;
pub use stance::deeds;
