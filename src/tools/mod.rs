//! The tools, one a file. HTTP, OpenAPI, the commands, MCP and the vendors' formats are all served from the registry.

mod arguments;
pub mod ask;
pub mod check_evidence;
pub mod explore;
pub mod formats;
pub mod get_case;
pub mod get_occupation;
pub mod leads;
pub mod list_military_codes;
pub mod lookup_crosswalk;
pub mod match_occupations;
pub mod named_jobs;
pub mod one_box;
pub mod propose_evidence;
pub mod queries;
pub mod routing;
pub mod search_references;
mod tool;

use std::sync::LazyLock;

pub use tool::{AnyReply, Command, Entry, ReplyOf, Tool, call};

use crate::records::Access;
use crate::{Error, Result};

pub static REGISTRY: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    vec![
        Entry::of::<lookup_crosswalk::LookupCrosswalk>(),
        Entry::of::<list_military_codes::ListMilitaryCodes>(),
        Entry::of::<get_occupation::GetOccupation>(),
        Entry::of::<search_references::SearchReferences>(),
        Entry::of::<match_occupations::MatchOccupations>(),
        Entry::of::<ask::Ask>(),
        Entry::of::<check_evidence::CheckEvidence>(),
        Entry::of::<get_case::GetCase>(),
        Entry::of::<propose_evidence::ProposeEvidence>(),
        Entry::of::<explore::read_schema::ReadSchema>(),
        Entry::of::<explore::describe_table::DescribeTable>(),
        Entry::of::<explore::get_table_data::GetTableData>(),
        Entry::of::<explore::get_table_stats::GetTableStats>(),
        Entry::of::<explore::execute_query::ExecuteQuery>(),
        Entry::of::<explore::generate_chart::GenerateChart>(),
    ]
});

pub fn find(name: &str) -> Result<&'static Entry> {
    REGISTRY.iter().find(|tool| tool.name == name).ok_or_else(|| {
        let public =
            REGISTRY.iter().filter(|tool| tool.access == Access::Public).map(|tool| tool.name);
        Error::NotFound(format!(
            "There is no such tool. The public ones are {}.",
            public.collect::<Vec<_>>().join(", ")
        ))
    })
}
