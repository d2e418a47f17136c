//! A form that has not acted, offered again with all that it held: after a login, a question or a fault.
//!
//! It travels in the pages, so the server stores nothing for someone who has not logged in.

use askama::Template;
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::once;
use super::visit::{Visit, is_local_path, render};
use crate::Result;

/// So that it fits in the login form, even where every byte is escaped.
const MAX_BYTES: usize = 500_000;

#[derive(Serialize, Deserialize)]
pub struct Unsent {
    pub path: String,
    pub fields: Vec<(String, String)>,
    /// A page can't hold files, so they are asked for again.
    pub file_names: Vec<String>,
}

#[derive(Template)]
#[template(path = "unsent.html")]
struct UnsentPage<'a> {
    visit: &'a Visit,
    heading: &'a str,
    message: &'a str,
    form: Unsent,
}

impl Unsent {
    /// `None` for a form with a password, which no page may hold, and for one that is no use later.
    pub fn of(visit: &Visit) -> Option<Self> {
        let sent = visit.input.sent();
        let is_password =
            |(name, value): &(String, String)| name.contains("password") && !value.is_empty();
        let bytes: usize = sent.iter().map(|(name, value)| name.len() + value.len()).sum();
        if !visit.is_form
            || visit.is_at("/logout")
            || bytes > MAX_BYTES
            || sent.iter().any(is_password)
        {
            return None;
        }
        let fields = sent.iter().filter(|(name, _)| name != "csrf" && name != once::FIELD);
        Some(Self {
            path: visit.path.clone(),
            fields: fields.cloned().collect(),
            file_names: visit.input.files.iter().map(|file| file.name.clone()).collect(),
        })
    }

    /// As one field of the login form.
    pub fn packed(&self) -> String {
        serde_json::to_string(self).expect("it holds only text")
    }

    pub fn unpack(packed: &str) -> Option<Self> {
        serde_json::from_str(packed).ok().filter(|form: &Self| is_local_path(&form.path))
    }

    pub fn has_prose(&self) -> bool {
        self.fields.iter().any(|(_, value)| Self::is_prose(value))
    }

    /// Words are shown in a box, to edit or copy. Ids and choices are only listed.
    pub fn is_prose(value: &str) -> bool {
        value.trim().contains(char::is_whitespace)
    }

    /// A page whose button sends the form.
    pub fn offer(self, visit: &Visit, heading: &str, message: &str) -> Result<Response> {
        render(&UnsentPage { visit, heading, message, form: self })
    }
}

/// For a step that is hard to undo: the page that asks, unless it has been answered. Cancel leads `back`.
pub fn ask_first(
    visit: &Visit,
    (button, back): (&str, &str),
    question: impl FnOnce() -> Result<String>,
) -> Result<Option<Response>> {
    if visit.input.holds("certain", "yes") {
        return Ok(None);
    }
    let mut form = Unsent::of(visit).ok_or_else(super::input::malformed)?;
    form.fields.insert(0, ("certain".into(), "yes".into()));
    render(&QuestionPage { visit, message: question()?, button, back, form }).map(Some)
}

#[derive(Template)]
#[template(path = "question.html")]
struct QuestionPage<'a> {
    visit: &'a Visit,
    message: String,
    button: &'a str,
    back: &'a str,
    form: Unsent,
}
