//! Request bodies, whose faults are problems that name the cause.

use axum::body::Bytes;
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;

use crate::documents::MAX_FILE_BYTES;
use crate::{Error, Result};

/// A hundred pages of text take a fifth of this.
pub const MAX_JSON_BYTES: usize = 2 << 20;

/// A request's body, whatever its `Content-Type` says. An empty one reads as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let too_large = |_| {
            Error::TooLarge(format!(
                "The body was cut off, or is larger than {} MiB.",
                MAX_JSON_BYTES >> 20
            ))
        };
        let bytes =
            axum::body::to_bytes(request.into_body(), MAX_JSON_BYTES).await.map_err(too_large)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        let parsed = axum::Json::from_bytes(if json.is_empty() { b"{}" } else { json });
        parsed.map(|axum::Json(body)| Self(body)).map_err(|cause| Error::invalid(cause.body_text()))
    }
}

/// A JSON body, or a multipart form whose part `file` is a file and whose other parts are the same fields.
pub struct Upload<T> {
    pub fields: T,
    pub file: Option<File>,
}

pub struct File {
    pub name: String,
    pub bytes: Bytes,
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequest<S> for Upload<T> {
    type Rejection = Error;

    async fn from_request(mut request: Request, state: &S) -> Result<Self> {
        if !request
            .headers()
            .get(CONTENT_TYPE)
            .is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"))
        {
            return Ok(Self { fields: Body::from_request(request, state).await?.0, file: None });
        }
        DefaultBodyLimit::max(MAX_FILE_BYTES + MAX_JSON_BYTES).apply(&mut request);
        let mut form = Multipart::from_request(request, state)
            .await
            .map_err(|cause| Error::invalid(cause.body_text()))?;
        let (mut fields, mut file) = (serde_json::Map::new(), None);
        while let Some(part) = form.next_field().await.map_err(bad_form)? {
            match (part.name().unwrap_or_default().to_owned(), part.file_name().map(String::from)) {
                (_, Some(_)) if file.is_some() => {
                    return Err(Error::invalid("Send one file at a time."));
                }
                (_, Some(name)) => {
                    file = Some(File { name, bytes: part.bytes().await.map_err(bad_form)? })
                }
                (name, None) => {
                    drop(fields.insert(name, part.text().await.map_err(bad_form)?.into()))
                }
            }
        }
        let fields = serde_path_to_error::deserialize(serde_json::Value::Object(fields));
        Ok(Self {
            fields: fields.map_err(|cause| {
                Error::invalid(format!("The form is not as expected: {cause}."))
            })?,
            file,
        })
    }
}

fn bad_form(cause: MultipartError) -> Error {
    match cause.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Error::TooLarge(format!(
            "The file is larger than {} MB. Paste its text instead.",
            MAX_FILE_BYTES >> 20
        )),
        _ => Error::invalid(format!("The form can't be read: {}.", cause.body_text())),
    }
}

/// A reply that is JSON already.
pub struct RawJson<T>(pub T);

impl<T: IntoResponse> IntoResponse for RawJson<T> {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, axum::http::HeaderValue::from_static("application/json"))], self.0)
            .into_response()
    }
}
