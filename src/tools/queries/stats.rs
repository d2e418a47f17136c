//! A summary of each column of a table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::catalog::quoted;
use super::{MAX_ROWS, Table, select};
use crate::Result;
use crate::base::database::Database;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ColumnStats {
    pub name: String,
    pub nulls: u64,
    pub distinct_values: u64,
    pub min: Value,
    pub max: Value,
    /// Of the values that are numbers.
    pub mean: Option<f64>,
}

pub fn column_stats(db: &Database, table: &Table) -> Result<Vec<ColumnStats>> {
    let summaries = table.columns.iter().map(|column| {
        format!(
            "SELECT '{label}' AS name, count(*) - count({name}) AS \"nulls\", count(DISTINCT {name}) AS distinct_values,
                min({name}) AS min, max({name}) AS max,
                avg({name}) FILTER (WHERE typeof({name}) IN ('integer', 'real')) AS mean
            FROM {table}",
            label = column.name.replace('\'', "''"),
            name = quoted(&column.name),
            table = quoted(&table.name),
        )
    });
    let rows = select(db, &summaries.collect::<Vec<_>>().join(" UNION ALL "), MAX_ROWS)?.rows;
    Ok(serde_json::from_value(rows.into())?)
}
