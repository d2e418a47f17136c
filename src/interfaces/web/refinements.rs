//! The clicks that settle which job a code means.

use super::codes::FILTERS;
use super::wording;
use crate::crosswalk::{CodeAnswer, CodeSystem, CrosswalkRow, Service, SettledBy};

/// The field for a choice among codes, which stands in for the code that was typed.
pub const CHOSEN_CODE: &str = "chosen_code";

/// One question, whose answer is sent as an argument of the look-up.
pub struct Refinement {
    pub question: String,
    pub argument: &'static str,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub value: String,
    pub label: String,
    pub title: String,
}

impl Refinement {
    /// Those that earlier clicks may have settled.
    pub fn other_arguments(&self) -> impl Iterator<Item = &'static str> {
        FILTERS.into_iter().chain([CHOSEN_CODE]).filter(|name| *name != self.argument)
    }
}

pub fn of(codes: &[CodeAnswer], rows: &[CrosswalkRow]) -> Vec<Refinement> {
    let ambiguities =
        codes.iter().filter_map(|code| Some(of_ambiguity(&code.code, code.settled_by.as_ref()?)));
    let mut refinements: Vec<Refinement> = ambiguities.collect();
    if refinements.is_empty() && codes.len() == 1 {
        refinements.extend(of_years(rows));
    }
    refinements
}

fn of_ambiguity(code: &str, settled_by: &SettledBy) -> Refinement {
    let label = |value: &str| match settled_by.argument {
        "service" => {
            value.parse().map(|service: Service| service.label().into()).unwrap_or_default()
        }
        "code_system" => value.parse().map(CodeSystem::label).unwrap_or_default(),
        _ => wording::label(value),
    };
    let choices = settled_by.choices.iter().map(|choice| Choice {
        value: choice.value.clone(),
        label: label(&choice.value),
        title: choice.military_title.clone(),
    });
    let argument =
        FILTERS.into_iter().find(|name| *name == settled_by.argument).unwrap_or(CHOSEN_CODE);
    Refinement { question: format!("Which {code}?"), argument, choices: choices.collect() }
}

/// Where the likeliest row's own service has used its code under other titles.
fn of_years(rows: &[CrosswalkRow]) -> Option<Refinement> {
    let holder =
        |row: &CrosswalkRow| (row.service, row.personnel_category, row.military_code.clone());
    let first = rows.first()?;
    let mut periods: Vec<&CrosswalkRow> =
        rows.iter().filter(|row| holder(row) == holder(first)).collect();
    periods.sort_by_key(|row| row.start);
    let choice = |row: &CrosswalkRow| {
        let middle = row
            .start
            .zip(row.end)
            .map(|(start, end)| start.year().midpoint(end.year()).to_string());
        let value = middle
            .or(row.end.map(|end| end.to_string()))
            .or(row.start.map(|_| row.source.version.to_string()))?;
        Some(Choice {
            value,
            label: wording::label(row.years()),
            title: row.military_title.clone(),
        })
    };
    let differ =
        periods.iter().any(|row| row.end.is_some() && row.military_title != first.military_title);
    let choices = periods.into_iter().filter_map(choice).collect();
    differ.then(|| Refinement { question: "When was it held?".into(), argument: "as_of", choices })
}
