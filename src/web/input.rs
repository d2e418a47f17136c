//! What a browser sent: the route's parameters, and a query or a form.

use std::fmt::Display;
use std::str::FromStr;

use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, RawPathParams, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::{Form, RequestExt};

use crate::{Error, Result};

#[derive(Default)]
pub struct Input {
    /// The route's parameters come first, so that no field can stand in for one.
    fields: Vec<(String, String)>,
    pub files: Vec<Upload>,
}

pub struct Upload {
    pub name: String,
    pub bytes: Bytes,
}

impl Input {
    pub async fn read(mut request: Request) -> Result<Self> {
        let mut input = Self::default();
        let parameters: RawPathParams = request.extract_parts().await.map_err(|_| no_page())?;
        input.fields.extend(parameters.iter().map(|(name, value)| (name.into(), value.into())));
        let media_type = request.headers().get(CONTENT_TYPE);
        if media_type.is_some_and(|media_type| media_type.as_bytes().starts_with(b"multipart/")) {
            input.read_parts(request).await?;
        } else {
            let form = Form::<Vec<(String, String)>>::from_request(request, &()).await;
            input.fields.extend(form.map_err(|cause| unreadable(cause.status()))?.0);
        }
        // Browsers send every line break as CRLF.
        input.fields.iter_mut().for_each(|(_, value)| *value = value.replace("\r\n", "\n"));
        Ok(input)
    }

    async fn read_parts(&mut self, request: Request) -> Result<()> {
        let mut parts = Multipart::from_request(request, &())
            .await
            .map_err(|cause| unreadable(cause.status()))?;
        let broken = |cause: axum::extract::multipart::MultipartError| unreadable(cause.status());
        while let Some(part) = parts.next_field().await.map_err(broken)? {
            let field = part.name().unwrap_or_default().to_owned();
            match part.file_name().map(str::to_owned) {
                None => self.fields.push((field, part.text().await.map_err(broken)?)),
                // A file field in which nothing was chosen.
                Some(name) if name.is_empty() => {}
                Some(name) => {
                    self.files.push(Upload { name, bytes: part.bytes().await.map_err(broken)? })
                }
            }
        }
        Ok(())
    }

    /// Every value of a field, exactly as it was sent.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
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

    /// Refuses unless the box beside a deletion was ticked.
    pub fn require_certainty(&self) -> Result<()> {
        (self.text("certain") == "yes")
            .then_some(())
            .ok_or_else(|| Error::invalid("Tick the box to delete it for good."))
    }

    pub fn each<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>> {
        self.all(name).map(|text| parse(name, text)).collect()
    }
}

pub fn no_page() -> Error {
    Error::NotFound("There is no page at this address.".into())
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T> {
    let name = name.replace('_', " ");
    text.parse().map_err(|cause| Error::invalid(format!("The {name} can't be read: {cause}.")))
}

fn unreadable(status: StatusCode) -> Error {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => Error::TooLarge(
            "That is more than this form takes. Send fewer files at a time, or paste the text."
                .into(),
        ),
        _ => Error::invalid("The form was cut off or malformed. Go back and send it again."),
    }
}
