//! The one test binary, a module a topic.

mod agents;
mod assistant;
mod crosswalk;
mod documents;
mod eval;
mod evidence;
mod matching;
mod records;
pub mod support;
mod web;
