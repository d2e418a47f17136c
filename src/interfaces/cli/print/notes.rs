//! Notes as a person at a terminal reads them.

use crate::base::note::{NextStep, Note};

pub fn note(note: &Note) -> String {
    note.worded(next_step)
}

fn next_step(step: &NextStep) -> String {
    match step {
        NextStep::ChooseJob { argument: "military_code", choices } => {
            return format!("Look up one of them: {choices}.");
        }
        NextStep::ChooseJob { argument, choices } => {
            return format!("Give `--{}`: {choices}.", argument.replace('_', "-"));
        }
        NextStep::SeeNamesake { code_system } => {
            return format!("`dutyref lookup --code-system {code_system}` shows it.");
        }
        NextStep::PickPeriod => {
            "Its rows hold for the years that they show: `dutyref lookup --as-of` picks one."
        }
        NextStep::AskForDates => {
            "Ask for the dates of service, and give them to `dutyref lookup --as-of`."
        }
        NextStep::CheckCode => {
            "Check it against the DD-214, or describe the duties to `dutyref match`."
        }
        NextStep::DescribeDuties => "Describe the duties to `dutyref match` for leads.",
        NextStep::GiveOwnDuties => {
            "They are not recorded links, and the veteran's own duties will find closer ones."
        }
        NextStep::ShortenTitle => "Try a shorter one, or describe the work to `dutyref match`.",
        NextStep::ChooseOccupation => "Ask again with one of their codes.",
        NextStep::TryRelatedOccupation => {
            "Drop a filter, or try a related occupation from `dutyref occupation`."
        }
        NextStep::CopyQuote => "Copy one word for word from `dutyref case check`.",
        NextStep::ReadSchema => "",
    }
    .into()
}
