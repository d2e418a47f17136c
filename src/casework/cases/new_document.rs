//! What a counselor says of a document when adding it.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

use super::{Content, Draft};
use crate::app::Context;
use crate::documents::Basis;
use crate::records::CaseControl;
use crate::{Error, Result};

#[derive(clap::Args, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDocument {
    /// The file's name, unless given.
    #[arg(long)]
    pub name: Option<String>,
    /// In place of a file.
    #[arg(skip)]
    pub text: Option<String>,
    /// self_reported, rater_attested, service_record or standard_description.
    #[arg(long)]
    pub basis: Basis,
    /// The passages to leave out, numbered as in the preview, as in 2,5.
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    #[serde(default, deserialize_with = "numbers")]
    #[schemars(with = "Option<OrText<Vec<u32>>>")]
    pub drop: Vec<u32>,
    /// Keep all of it from agents, models and worksheets.
    #[arg(long)]
    #[serde(default, deserialize_with = "switch")]
    #[schemars(with = "Option<OrText<bool>>")]
    pub private: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum OrText<T> {
    Value(T),
    /// As a form sends it.
    Text(String),
}

impl NewDocument {
    /// What would be stored of the file, or else of `text`.
    pub fn draft(
        &self,
        context: &Context,
        case: &CaseControl,
        file: Option<Content>,
    ) -> Result<Draft> {
        let content = file.xor(self.text.as_deref().map(Content::Pasted));
        let content = content.ok_or_else(|| Error::invalid("Send either `text` or a file."))?;
        let name = self.name.as_deref().unwrap_or(content.name());
        let draft = Draft::read(context, case, name, self.basis, content)?;
        draft.private_if(self.private).without(&self.drop)
    }
}

fn numbers<'de, D: Deserializer<'de>>(sent: D) -> Result<Vec<u32>, D::Error> {
    let parse =
        |text: &str| text.replace(',', " ").split_whitespace().map(|n| n.parse().ok()).collect();
    or_text(sent, parse, "`drop` takes passage numbers, as in 2,5")
}

fn switch<'de, D: Deserializer<'de>>(sent: D) -> Result<bool, D::Error> {
    or_text(sent, |text| text.parse().ok(), "`private` takes true or false")
}

fn or_text<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    sent: D,
    parse: fn(&str) -> Option<T>,
    advice: &str,
) -> Result<T, D::Error> {
    let read = Option::deserialize(sent).ok().and_then(|sent| match sent {
        None => Some(T::default()),
        Some(OrText::Value(value)) => Some(value),
        Some(OrText::Text(text)) => parse(&text),
    });
    read.ok_or_else(|| de::Error::custom(advice))
}
