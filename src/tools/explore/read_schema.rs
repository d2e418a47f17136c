//! Which tables does the reference database have?

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::app::Context;
use crate::app::workers::Cost;
use crate::base::reply::{Nothing, Reply};
use crate::records::Access;
use crate::tools::Tool;
use crate::tools::queries::{Schema, Table};

pub struct ReadSchema;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Arguments {
    /// There is only one schema, main.
    pub schema_name: Option<Schema>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Extra {
    pub schema_name: Schema,
    pub tables: Vec<Outline>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Outline {
    pub name: String,
    pub row_count: i64,
    /// Their names, with commas between.
    pub columns: String,
}

impl Tool for ReadSchema {
    const NAME: &str = "read_schema";
    const DESCRIPTION: &str = "Use first when exploring the data with SQL, to list the tables and their columns.\n\
        The database is SQLite, and holds public reference data only.";
    const COST: Cost = Cost::Waiting;
    const ACCESS: Access = Access::Analyst;

    type Arguments = Arguments;
    type Item = Nothing;
    type Extra = Extra;

    fn answer(context: &Context, _: Arguments) -> Result<Reply<Nothing, Extra>> {
        let outline = |table: Table| {
            let names: Vec<String> = table.columns.into_iter().map(|column| column.name).collect();
            Outline { name: table.name, row_count: table.row_count, columns: names.join(", ") }
        };
        let tables = Table::all(&context.release.db)?.into_iter().map(outline).collect();
        Ok(super::beside_results(Extra { schema_name: Schema::Main, tables }))
    }
}
