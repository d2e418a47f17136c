//! `match_occupations`, how it reads military wording, and `dutyref fit`.

mod fitting;
mod leads;
mod pastes;
mod ranking;
mod wording;

use std::sync::LazyLock;

use dutyref::app::Context;
use dutyref::tools;
use serde_json::{Value, json};

use crate::support::Home;

const DIESEL_MECHANICS: &str = "49-3031.00";
const COOKS: &str = "35-2012.00";

static SAMPLE: LazyLock<Context> = LazyLock::new(|| Home::shared().context());

fn try_match(arguments: Value) -> dutyref::Result<Value> {
    Ok(serde_json::from_str(&(tools::find("match_occupations")?.call)(&SAMPLE, arguments)?.json)?)
}

#[track_caller]
fn match_with(arguments: Value) -> Value {
    try_match(arguments).unwrap()
}

#[track_caller]
fn match_duty(duty: &str) -> Value {
    match_with(json!({"duty": duty}))
}
