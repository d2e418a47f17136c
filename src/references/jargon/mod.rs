//! Reading military wording as plain English: a glossary, abbreviations that the references define, and spelling repair.

mod definitions;
mod glossary;
mod local_term;
mod reader;
mod reading;
mod spelling;
mod words;

pub use local_term::LocalTerm;
pub use reader::Jargon;
pub use reading::{Basis, Reading, Rewording};
