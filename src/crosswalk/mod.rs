//! The DMDC crosswalk: its rows, reading a typed code, and looking it up.

pub mod dmdc;
mod month;
mod service;

pub use month::Month;
pub use service::{PersonnelCategory, Service};
