//! Output laid out for reading.

mod cards;
mod json;
mod occupation;
mod replies;
mod screen;

pub use replies::reply;
pub use screen::{Screen, Tone, printable};

pub use crate::text::thousands;
