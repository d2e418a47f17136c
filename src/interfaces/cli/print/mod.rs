//! Output laid out for reading.

mod cards;
pub mod json;
mod occupation;
mod replies;
mod screen;

pub use replies::reply;
pub use screen::{Screen, Tone, printable};
