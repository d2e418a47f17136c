//! Translates military work into civilian occupations. `ARCHITECTURE.md` maps the folders.

pub mod app;
mod assistant;
pub mod base;
pub mod casework;
pub mod crosswalk;
pub mod documents;
pub mod eval;
pub mod interfaces;
pub mod records;
pub mod references;
pub mod release;
pub mod retrieval;
pub mod tools;

pub use base::error::{Error, Result};
