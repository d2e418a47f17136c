//! What do a table's columns hold?

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Result;
use crate::app::Context;
use crate::app::workers::Cost;
use crate::base::reply::{Nothing, Reply};
use crate::records::Access;
use crate::tools::Tool;
use crate::tools::queries::{Schema, Table};

pub struct DescribeTable;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Arguments {
    /// A table that read_schema lists.
    #[schemars(length(min = 1, max = 200))]
    pub table_name: String,
    /// There is only one schema, main.
    #[expect(dead_code, reason = "its type accepts only that name")]
    pub schema_name: Option<Schema>,
}

impl Tool for DescribeTable {
    const NAME: &str = "describe_table";
    const DESCRIPTION: &str = "Use before writing SQL against one table, to learn its columns' types and meanings.\n\
        Returns the columns, the number of rows and the table's definition with its comments.";
    const COST: Cost = Cost::Waiting;
    const ACCESS: Access = Access::Analyst;

    type Arguments = Arguments;
    type Item = Nothing;
    type Extra = Table;

    fn answer(context: &Context, arguments: Arguments) -> Result<Reply<Nothing, Table>> {
        Ok(super::beside_results(Table::named(&context.release.db, &arguments.table_name)?))
    }
}
