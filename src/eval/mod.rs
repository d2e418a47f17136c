//! Scoring rankings against judged queries. `docs/evaluator/evaluation.md` gives the formats and the methods.

mod comparison;
mod corpus;
mod dataset;
mod engine;
pub(crate) mod labelled;
mod metrics;
mod occupations;
mod report;
mod run;
mod statistics;
mod text_file;
mod threshold;

pub use comparison::{Comparison, Move, Standing, Verdict};
pub use dataset::{Dataset, DatasetFiles, JudgedQuery, TopicField};
pub use engine::{CorpusSummary, Ranked, ReleaseSummary, Settings, System, rank};
pub use metrics::{Grades, Metric};
pub use report::{Basis, Report, RunFigures};
pub use run::{Ranking, Run};
pub use statistics::{Estimate, Statistics};
pub use text_file::{Origin, TextFile};
pub use threshold::Threshold;
