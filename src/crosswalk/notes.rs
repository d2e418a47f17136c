//! What a look-up's outcome means, and what to try next.

use super::verdict::titles_agree;
use super::{AsOf, CrosswalkRow, PersonnelCategory, SettledBy};
use crate::base::reply::{Outcome, Source};

const MAX_LISTED: usize = 5;

pub const NO_CROSSWALK: &str =
    "No crosswalk has been imported. Run `dutyref setup`, or `dutyref import` with DMDC's file.";
pub const RANK: &str = "That is a pay grade or rank, not an occupation code. The code is in block 11 of the DD-214, and on evaluations.";
const DESCRIBE_DUTIES: &str = "Describe the duties to match_occupations for leads.";

pub fn on_outcome(
    code: &str,
    outcome: Outcome,
    deciding: &[CrosswalkRow],
    settled_by: Option<&SettledBy>,
) -> Option<String> {
    Some(match (outcome, settled_by) {
        (Outcome::Ambiguous, Some(SettledBy { argument, choices })) => {
            let choices = choices
                .iter()
                .map(|choice| format!("{} ({})", choice.value, choice.military_title));
            format!("{code} names different jobs. Give `{argument}`: {}.", list(choices))
        }
        (Outcome::Ambiguous, None) => {
            format!("{code} names different jobs. Ask which title the veteran held.")
        }
        (Outcome::ObsoleteOnly, _) => format!(
            "{code} is no longer in use. Its rows hold for the years that they show: give `as_of` to pick one."
        ),
        (Outcome::Unmapped, _) => {
            format!("No civilian occupation is recorded for {code}. {DESCRIBE_DUTIES}")
        }
        (Outcome::MilitaryOnly, _) => {
            format!("Only military occupations are recorded for {code}. {DESCRIBE_DUTIES}")
        }
        _ if deciding.iter().any(CrosswalkRow::leads_anywhere) => return None,
        _ => format!(
            "{code} is recorded only under \"All Other\" or military occupations, which list no tasks. {DESCRIBE_DUTIES}"
        ),
    })
}

/// Where the likeliest row's service once used its code for another job, in the same category or an enlisted one.
pub fn on_reuse(rows: &[CrosswalkRow]) -> Option<String> {
    let (first, rest) = rows.split_first()?;
    let was_other_job = |row: &&CrosswalkRow| {
        (row.service, &row.military_code) == (first.service, &first.military_code)
            && [first.personnel_category, PersonnelCategory::Enlisted]
                .contains(&row.personnel_category)
            && row.end.is_some()
            && !titles_agree(first, row)
    };
    let other_jobs = rest.iter().filter(was_other_job);
    let meanings = list(other_jobs.map(|row| format!("{} ({})", row.military_title, row.years())));
    if meanings.is_empty() {
        return None;
    }
    Some(format!(
        "{} has also meant {meanings}. Ask for the dates of service, and give `as_of`.",
        first.military_code
    ))
}

pub fn on_namesakes(namesakes: &[CrosswalkRow]) -> Option<String> {
    let first = namesakes.iter().min_by_key(|row| (row.status, row.code_system))?;
    Some(format!(
        "Spelled alike, but no military occupation: {}. Give `code_system` {} to see it.",
        first.describe(),
        first.code_system
    ))
}

pub fn on_other_periods(code: &str, as_of: AsOf, rows: &[CrosswalkRow]) -> String {
    let period = |row: &CrosswalkRow| {
        let start = row.start.map_or("an unknown date".into(), |start| start.to_string());
        let end = row.end.map_or("now".into(), |end| end.to_string());
        format!("{} {} ({}, {start} to {end})", row.military_code, row.military_title, row.kind())
    };
    format!("No row for {code} covers {as_of}. Its periods are: {}.", list(rows.iter().map(period)))
}

pub fn on_other_filters(code: &str, rows: &[CrosswalkRow]) -> String {
    format!(
        "{code} is not recorded under that service, category or code system. It is recorded as: {}.",
        list(rows.iter().map(CrosswalkRow::describe))
    )
}

pub fn on_near_misses(rows: &[CrosswalkRow]) -> Option<String> {
    (!rows.is_empty())
        .then(|| format!("Did you mean: {}?", list(rows.iter().map(CrosswalkRow::describe))))
}

pub fn on_unknown(code: &str, source: &Source) -> String {
    format!(
        "{code} is no code or title in the crosswalk of {}, which has no codes newer than that. Check it against the DD-214, or describe the duties to match_occupations.",
        source.version
    )
}

/// Where the date asked about is later than anything that the source can know.
pub fn on_late_date(as_of: AsOf, source: &Source) -> Option<String> {
    (as_of.first > source.version.parse().ok()?).then(|| {
        format!("The crosswalk dates from {}, so any change since then is missing.", source.version)
    })
}

fn list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    items.dedup();
    let more = items.len().saturating_sub(MAX_LISTED);
    items.truncate(MAX_LISTED);
    items.extend((more > 0).then(|| format!("and {more} more")));
    items.join("; ")
}
