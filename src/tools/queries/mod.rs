//! Read-only SQL over a release's public database, within limits.

mod catalog;
mod chart;
mod query;
mod stats;

pub use catalog::{Schema, Table};
pub use chart::{ChartType, vega_lite};
pub use query::{MAX_ROWS, Rows, run_job, select};
pub use stats::{ColumnStats, column_stats};
