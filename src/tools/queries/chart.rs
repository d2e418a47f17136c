//! A query's rows as a Vega-Lite chart.

use serde_json::{Value, json};

use super::Rows;
use crate::base::named::named_enum;
use crate::{Error, Result};

const VEGA_LITE_SCHEMA: &str = "https://vega.github.io/schema/vega-lite/v5.json";

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum ChartType {
        Bar = "bar",
        Line = "line",
        Pie = "pie",
        Scatter = "scatter",
        Area = "area",
        Histogram = "histogram",
    }
}

/// The first column is the category or x, the second the value or y, and a third splits the series.
/// A histogram bins the first.
pub fn vega_lite(chart_type: ChartType, title: &str, rows: &Rows) -> Result<Value> {
    let (mark, encoding) = match chart_type {
        ChartType::Bar => ("bar", axes(rows, unsorted(channel(rows, 0, "nominal")?))?),
        ChartType::Line => ("line", axes(rows, along(rows)?)?),
        ChartType::Area => ("area", axes(rows, along(rows)?)?),
        ChartType::Scatter => ("point", axes(rows, along(rows)?)?),
        ChartType::Pie => {
            ("arc", json!({"theta": amount(rows, 1)?, "color": channel(rows, 0, "nominal")?}))
        }
        ChartType::Histogram => {
            let mut x = amount(rows, 0)?;
            x["bin"] = json!({"maxbins": 30});
            ("bar", json!({"x": x, "y": {"aggregate": "count"}}))
        }
    };
    Ok(json!({
        "$schema": VEGA_LITE_SCHEMA,
        "title": title,
        "mark": {"type": mark, "tooltip": true},
        "encoding": encoding,
        "data": {"values": rows.rows},
    }))
}

fn axes(rows: &Rows, x: Value) -> Result<Value> {
    let mut encoding = json!({"x": x, "y": amount(rows, 1)?});
    if rows.columns.len() > 2 {
        encoding["color"] = channel(rows, 2, "nominal")?;
    }
    Ok(encoding)
}

/// An x axis that is a scale where its values are numbers.
fn along(rows: &Rows) -> Result<Value> {
    let Ok(mut x) = amount(rows, 0) else { return channel(rows, 0, "ordinal").map(unsorted) };
    x["scale"] = json!({"zero": false});
    Ok(x)
}

/// Keeps the order of the query.
fn unsorted(mut channel: Value) -> Value {
    channel["sort"] = Value::Null;
    channel
}

fn amount(rows: &Rows, place: usize) -> Result<Value> {
    let channel = channel(rows, place, "quantitative")?;
    let name = &rows.columns[place];
    if rows.rows.iter().any(|row| row[name].is_string()) {
        return Err(Error::invalid(format!(
            "`data_query`: this chart needs numbers in column {}, but `{name}` holds text.",
            place + 1
        )));
    }
    Ok(channel)
}

fn channel(rows: &Rows, place: usize, measure: &str) -> Result<Value> {
    let name = rows.columns.get(place).ok_or_else(|| {
        Error::invalid(
            "`data_query`: this chart needs two columns, a category or x and then a number.",
        )
    })?;
    // Vega-Lite reads these characters in a field's name as a path.
    let field = ['\\', '.', '[', ']', '\'', '"']
        .iter()
        .fold(name.clone(), |field, special| field.replace(*special, &format!("\\{special}")));
    Ok(json!({"field": field, "type": measure, "title": name}))
}
