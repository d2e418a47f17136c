//! Scoring rankings against judged queries. `docs/evaluation.md` gives the formats and the methods.

mod dataset;
mod metrics;
mod text_file;

pub use dataset::{Dataset, DatasetFiles, Entry, JudgedQuery, TopicField, read_corpus};
pub use metrics::{Grades, Metric};
pub use text_file::{Origin, TextFile};
