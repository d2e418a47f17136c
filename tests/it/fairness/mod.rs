//! That no caller keeps the others waiting.

mod connections;
mod workers;
