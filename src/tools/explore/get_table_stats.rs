//! How are a table's values spread?

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::app::Context;
use crate::app::workers::Cost;
use crate::base::reply::{Nothing, Reply};
use crate::records::Access;
use crate::tools::Tool;
use crate::tools::queries::{self, ColumnStats, Schema, Table};

pub struct GetTableStats;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Arguments {
    /// A table that read_schema lists.
    #[schemars(length(min = 1, max = 200))]
    pub table_name: String,
    /// There is only one schema, main.
    #[expect(dead_code, reason = "its type accepts only that name")]
    pub schema_name: Option<Schema>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Extra {
    pub name: String,
    pub row_count: i64,
    pub columns: Vec<ColumnStats>,
}

impl Tool for GetTableStats {
    const NAME: &str = "get_table_stats";
    const DESCRIPTION: &str = "Use to learn how complete and varied one table's columns are, without writing SQL.\n\
        Returns the number of rows, and each column's nulls, distinct values, minimum, maximum and mean.";
    const COST: Cost = Cost::Waiting;
    const ACCESS: Access = Access::Analyst;

    type Arguments = Arguments;
    type Item = Nothing;
    type Extra = Extra;

    fn answer(context: &Context, arguments: Arguments) -> Result<Reply<Nothing, Extra>> {
        let table = Table::named(&context.release.db, &arguments.table_name)?;
        let columns = queries::column_stats(&context.release.db, &table)?;
        Ok(super::beside_results(Extra { name: table.name, row_count: table.row_count, columns }))
    }
}
