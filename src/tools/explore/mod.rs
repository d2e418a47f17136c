//! The analysts' tools, which read the release's public database.

pub mod describe_table;
pub mod execute_query;
pub mod generate_chart;
pub mod get_table_data;
pub mod get_table_stats;
pub mod read_schema;
