//! What a browser sent: the route's parameters, and a query or a form.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, RawPathParams, Request};
use axum::http::StatusCode;
use axum::{Form, RequestExt};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::recent::Key;
use crate::documents::MAX_PASSAGES;
use crate::interfaces::http::upload::{File, Parts, is_multipart};
use crate::{Error, Result};

/// A document's page has a box for each passage.
const MAX_FIELDS: usize = 2 * MAX_PASSAGES;

#[derive(Clone, Default)]
pub struct Input {
    /// The route's parameters come first, so that no field can stand in for one.
    fields: Arc<[(String, String)]>,
    parameter_count: usize,
    pub files: Arc<[File]>,
}

impl Input {
    pub async fn read(mut request: Request) -> Result<Self> {
        let parameters: RawPathParams = request.extract_parts().await.map_err(|_| no_page())?;
        let Parts { fields: sent, files } = if is_multipart(&request) {
            Parts::read(request).await?
        } else {
            Parts { fields: read_fields(request).await?, files: Vec::new() }
        };
        let parameter_count = parameters.iter().count();
        let parameters = parameters.iter().map(|(name, value)| (name.into(), value.into()));
        // Browsers send every line break as CRLF.
        let sent = sent.into_iter().map(|(name, value)| (name, value.replace("\r\n", "\n")));
        Ok(Self { fields: parameters.chain(sent).collect(), parameter_count, files: files.into() })
    }

    /// The fields of the form or query.
    pub fn sent(&self) -> &[(String, String)] {
        &self.fields[self.parameter_count..]
    }

    pub fn without_files(&self) -> Self {
        Self { files: Arc::default(), ..self.clone() }
    }

    /// The same for two sendings of one form. Files count by name and size.
    pub fn fingerprint(&self, context: &[&str]) -> Key {
        let mut digest = Sha256::new();
        let mut add = |text: &str, size: usize| {
            digest.update([text.len(), size].map(usize::to_le_bytes).as_flattened());
            digest.update(text);
        };
        let fields = self.fields.iter().flat_map(|(name, value)| [name.as_str(), value]);
        context.iter().copied().chain(fields).for_each(|text| add(text, 0));
        self.files.iter().for_each(|file| add(&file.name, file.bytes.len()));
        digest.finalize().into()
    }

    /// Whether one of a group of boxes was ticked.
    pub fn includes(&self, name: &str, value: impl ToString) -> bool {
        self.all(name).any(|sent| sent == value.to_string())
    }

    /// Every value of a field, exactly as it was sent.
    fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(field, _)| field == name).map(|(_, value)| value.as_str())
    }

    /// Empty where the field is missing.
    pub fn exact<'a>(&'a self, name: &'a str) -> &'a str {
        self.all(name).next().unwrap_or_default()
    }

    /// Without the blanks around it.
    pub fn text<'a>(&'a self, name: &'a str) -> &'a str {
        self.exact(name).trim()
    }

    pub fn holds(&self, name: &str, value: impl ToString) -> bool {
        self.text(name) == value.to_string()
    }

    /// `None` where the field is missing or blank.
    pub fn optional<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        Some(self.text(name))
            .filter(|text| !text.is_empty())
            .map(|text| parse(name, text))
            .transpose()
    }

    pub fn required<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        parse(name, self.text(name))
    }

    pub fn each<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>> {
        self.all(name).map(|text| parse(name, text)).collect()
    }

    /// The form as an operation's input type. A blank box is left out, and a list may be typed in one box.
    /// `renamed` pairs a field with the name of its box, where the two differ.
    pub fn form<T: DeserializeOwned + JsonSchema>(&self, renamed: &[(&str, &str)]) -> Result<T> {
        let box_of = |field: &str| {
            renamed.iter().find(|pair| pair.0 == field).map_or(field, |pair| pair.1).to_owned()
        };
        // The form also holds fields that the type would refuse, such as the CSRF token.
        let (schema, mut fields) = (schemars::schema_for!(T).to_value(), Vec::new());
        for (field, property) in schema["properties"].as_object().into_iter().flatten() {
            let (name, is_list) = (box_of(field), property["type"] == "array");
            let parts = self.text(&name).split(|sign| is_list && ",; ".contains(sign));
            let mut values: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
            let required = schema["required"].as_array();
            if values.is_empty() && required.is_some_and(|all| all.contains(&field.as_str().into()))
            {
                values.push("");
            }
            fields.extend(values.into_iter().map(|value| (field, value.to_owned())));
        }
        let encoded = serde_html_form::to_string(fields).map_err(anyhow::Error::from)?;
        let form = serde_html_form::Deserializer::from_bytes(encoded.as_bytes());
        serde_path_to_error::deserialize(form).map_err(|cause| {
            let field = cause.path().iter().next().map(ToString::to_string).unwrap_or_default();
            refused(&box_of(&field), cause.inner())
        })
    }

    /// Refuses unless the box beside a deletion was ticked.
    pub fn require_certainty(&self) -> Result<()> {
        if !self.holds("certain", "yes") {
            return Err(Error::invalid("Tick the box to delete it for good."));
        }
        Ok(())
    }
}

/// Counts the fields before it parses them, since each then takes far more room than it did.
async fn read_fields(request: Request) -> Result<Vec<(String, String)>> {
    let (head, body) = request.into_parts();
    let bytes = Bytes::from_request(Request::from_parts(head.clone(), body), &()).await;
    let bytes = bytes.map_err(|cause| unreadable(cause.status()))?;
    if bytes.split(|&byte| byte == b'&').count() > MAX_FIELDS {
        return Err(unreadable(StatusCode::PAYLOAD_TOO_LARGE));
    }
    let form = Form::from_request(Request::from_parts(head, bytes.into()), &()).await;
    form.map(|Form(fields)| fields).map_err(|cause| unreadable(cause.status()))
}

pub fn no_page() -> Error {
    Error::NotFound("There is no page at this address.".into())
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|cause| refused(name, cause))
}

fn refused(name: &str, cause: impl Display) -> Error {
    Error::invalid(format!("The {} can't be read: {cause}.", name.replace('_', " ")))
}

fn unreadable(status: StatusCode) -> Error {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => {
            Error::TooLarge("That is more text than this form takes.".into())
        }
        _ => malformed(),
    }
}

pub fn malformed() -> Error {
    Error::invalid("The form was cut off or malformed. Go back and send it again.")
}
