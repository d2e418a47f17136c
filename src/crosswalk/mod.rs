//! The DMDC crosswalk: its rows, reading a typed code, and looking it up.

pub mod dmdc;
pub mod links;
mod month;
mod service;

pub use month::Month;
pub use service::{PersonnelCategory, Service};
