//! What a reply or a refusal tells its reader, with a next step that each interface puts in its own words.

use std::fmt;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

#[derive(Debug, Clone, JsonSchema)]
#[schemars(with = "String", inline)]
pub struct Note {
    // True for any reader, so it names no tool.
    pub text: String,
    next: Option<NextStep>,
}

/// What a program does by calling a tool, and a person does with a command or on a page.
#[derive(Debug, Clone)]
pub enum NextStep {
    ChooseJob { argument: &'static str, choices: String },
    PickPeriod,
    AskForDates,
    SeeNamesake { code_system: &'static str },
    CheckCode,
    DescribeDuties,
    GiveOwnDuties,
    ShortenTitle,
    ChooseOccupation,
    TryRelatedOccupation,
    CopyQuote,
    ReadSchema,
}

impl NextStep {
    pub fn after(self, text: impl Into<String>) -> Note {
        Note { text: text.into(), next: Some(self) }
    }

    fn for_programs(&self) -> String {
        match self {
            Self::ChooseJob { argument, choices } => return format!("Give `{argument}`: {choices}."),
            Self::SeeNamesake { code_system } => return format!("Give `code_system` {code_system} to see it."),
            Self::PickPeriod => "Its rows hold for the years that they show: give `as_of` to pick one.",
            Self::AskForDates => "Ask for the dates of service, and give `as_of`.",
            Self::CheckCode => "Check it against the DD-214, or describe the duties to match_occupations.",
            Self::DescribeDuties => "Describe the duties to match_occupations for leads.",
            Self::GiveOwnDuties => "They are not recorded links, and the veteran's own duties, given as `duty`, will find closer ones.",
            Self::ShortenTitle => "Try a shorter one, or describe the work to match_occupations.",
            Self::ChooseOccupation => "Ask again with one of their codes.",
            Self::TryRelatedOccupation => "Drop a filter, or try a related occupation from get_occupation.",
            Self::CopyQuote => "Copy one word for word from get_case or check_evidence.",
            Self::ReadSchema => "read_schema lists the tables and columns.",
        }
        .into()
    }
}

impl Note {
    /// With its next step in an interface's words. A step that has none there is left out.
    pub fn worded(&self, word: fn(&NextStep) -> String) -> String {
        match self.next.as_ref().map(word).filter(|step| !step.is_empty()) {
            Some(step) => format!("{} {step}", self.text),
            None => self.text.clone(),
        }
    }
}

impl<Text: Into<String>> From<Text> for Note {
    fn from(text: Text) -> Self {
        Self { text: text.into(), next: None }
    }
}

/// As programs read it.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(NextStep::for_programs))
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
