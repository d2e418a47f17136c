//! Forms that carry files, for the API and the pages alike.

use axum::body::Bytes;
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::body::{Body, MAX_JSON_BYTES};
use crate::documents::MAX_FILE_BYTES;
use crate::{Error, Result};

/// The largest file, and a form's other fields.
pub const MAX_UPLOAD_BYTES: usize = MAX_FILE_BYTES + MAX_JSON_BYTES;
pub const SIZE_LIMIT: DefaultBodyLimit = DefaultBodyLimit::max(MAX_UPLOAD_BYTES);

pub struct File {
    pub name: String,
    pub bytes: Bytes,
}

/// A multipart form's parts, each kind in the order in which it was sent.
#[derive(Default)]
pub struct Parts {
    pub fields: Vec<(String, String)>,
    pub files: Vec<File>,
}

/// A JSON body, or a multipart form with one file, whose other parts are the same fields.
pub(super) struct Upload<T> {
    pub fields: T,
    pub file: Option<File>,
}

pub fn is_multipart(request: &Request) -> bool {
    let media_type = request.headers().get(CONTENT_TYPE);
    media_type.is_some_and(|media_type| media_type.as_bytes().starts_with(b"multipart/"))
}

impl Parts {
    /// Takes a form as large as `SIZE_LIMIT` only where that has been applied to the request.
    pub async fn read(request: Request) -> Result<Self> {
        let form = Multipart::from_request(request, &()).await;
        let mut form = form.map_err(|cause| Error::invalid(cause.body_text()))?;
        let mut parts = Self::default();
        while let Some(part) = form.next_field().await.map_err(unreadable)? {
            let Some(name) = part.file_name().map(String::from) else {
                let field = part.name().unwrap_or_default().to_owned();
                parts.fields.push((field, part.text().await.map_err(unreadable)?));
                continue;
            };
            let bytes = part.bytes().await.map_err(unreadable)?;
            // A browser sends a file field even where nothing was chosen in it.
            if !(name.is_empty() && bytes.is_empty()) {
                parts.files.push(File { name, bytes });
            }
        }
        Ok(parts)
    }
}

impl<T: DeserializeOwned + Send, S: Sync> FromRequest<S> for Upload<T> {
    type Rejection = Error;

    async fn from_request(mut request: Request, state: &S) -> Result<Self> {
        if !is_multipart(&request) {
            let Body(fields) = Body::from_request(request, state).await?;
            return Ok(Self { fields, file: None });
        }
        SIZE_LIMIT.apply(&mut request);
        let Parts { fields, mut files } = Parts::read(request).await?;
        if files.len() > 1 {
            return Err(Error::invalid("Send one file at a time."));
        }
        let fields = serde_path_to_error::deserialize(Value::from_iter(fields))
            .map_err(|cause| Error::invalid(format!("The form is not as expected: {cause}.")))?;
        Ok(Self { fields, file: files.pop() })
    }
}

fn unreadable(cause: MultipartError) -> Error {
    if cause.status() == StatusCode::PAYLOAD_TOO_LARGE {
        let most = MAX_FILE_BYTES >> 20;
        return Error::TooLarge(format!(
            "An upload may hold {most} MB in all. Send fewer or smaller files, or paste the text."
        ));
    }
    Error::invalid(format!("The form can't be read: {}.", cause.body_text()))
}
