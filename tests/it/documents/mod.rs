//! Reading, masking and splitting documents.

mod files;
pub mod made;
mod masking;
mod pages;
mod privacy;
mod sandbox;
mod scans;
mod splitting;
mod uploads;
