//! The analysts' tools, which read the release's public database.

pub mod describe_table;
pub mod execute_query;
pub mod generate_chart;
pub mod get_table_data;
pub mod get_table_stats;
pub mod read_schema;

use crate::base::reply::{Nothing, Outcome, Reply};
use crate::tools::queries::Rows;

const DEFAULT_ROWS: usize = 100;

/// What an analyst reads belongs to no layer, so it stands beside an empty `results`.
fn beside_results<Extra>(extra: Extra) -> Reply<Nothing, Extra> {
    Reply::new(Outcome::Matched, Vec::new(), extra).with_note(
        "This is table data for analysis. It is no recorded mapping: lookup_crosswalk gives those.",
    )
}

/// A reply that shows something made of a query's rows, and says where there were none, or more.
fn from_rows<Extra>(rows: Rows, show: impl FnOnce(Rows) -> Extra) -> Reply<Nothing, Extra> {
    let (truncated, found) = (rows.is_cut(), rows.row_count > 0);
    let reply = Reply { truncated, ..beside_results(show(rows)) };
    if found {
        return reply;
    }
    Reply { outcome: Outcome::NotFound, ..reply }
        .with_note("There are no such rows. get_table_stats shows what a table holds.")
}
