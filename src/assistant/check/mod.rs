//! Checking the model's answer against what the tools returned, a sentence at a time.

mod claims;
mod codes;
mod evidence;
mod item;
mod patterns;
mod sentences;

use serde_json::Value;

use self::claims::Claims;
use self::codes::Codes;
pub use self::evidence::Evidence;
use super::{Call, Citation, Withheld};
use crate::Result;
use crate::base::database::Database;

#[derive(Default)]
pub struct Checked {
    pub answer: Option<String>,
    pub withheld: Vec<Withheld>,
    pub citations: Vec<Citation>,
}

/// `typed` is all that the user typed.
pub fn answer(
    draft: &str,
    typed: &str,
    calls: &[Call],
    evidence: &Evidence,
    db: &Database,
) -> Result<Checked> {
    let (codes, claims) = (Codes::new(typed, calls, db)?, Claims::new(typed, calls, evidence));
    let mut withheld = Vec::new();
    let answer = sentences::retain(draft, |sentence| {
        let fault = codes.fault_in(sentence).or_else(|| claims.fault_in(sentence));
        let passes = fault.is_none();
        withheld.extend(fault);
        passes
    });
    let citations = evidence.cited_in(&answer).cloned().collect();
    Ok(Checked { answer: Some(answer).filter(|answer| !answer.is_empty()), withheld, citations })
}

/// Every string and number in a value, each with the name of the field that holds it.
fn leaves(value: &Value) -> Vec<(&str, String)> {
    leaves_under("", value)
}

fn leaves_under<'a>(field: &'a str, value: &'a Value) -> Vec<(&'a str, String)> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(field, value)| leaves_under(field, value)).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| leaves_under(field, item)).collect(),
        Value::String(text) => vec![(field, text.clone())],
        Value::Number(number) => vec![(field, number.to_string())],
        Value::Bool(_) | Value::Null => Vec::new(),
    }
}
