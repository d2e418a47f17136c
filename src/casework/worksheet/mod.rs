//! A target occupation's tasks beside one case's evidence, after the gap analysis of the Transition Assistance Program.

mod csv;
mod docx;
mod export;
mod former_tasks;
mod sheet;
mod suggestions;

pub use export::{Export, Format, export};
pub use sheet::{Requirement, ResumeLine, Row, RowStatus, Worksheet};
pub use suggestions::{Suggestion, Suggestions, suggest_occupations};

/// Stands on the page and in the Word file.
pub const CAUTION: &str = "A possible match is a quote that no counselor has confirmed yet. \
    Where a row says to ask the veteran, the documents don't say: the veteran may still have done the work.";
