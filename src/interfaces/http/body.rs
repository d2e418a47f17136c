//! JSON bodies. A request's faults are problems that name the cause.

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;

use crate::base::text;
use crate::{Error, Result};

/// A hundred pages of text take a fifth of this.
pub const MAX_JSON_BYTES: usize = 2 << 20;
/// Parsed, each takes up to a few hundred bytes, however short it was written.
const MAX_JSON_VALUES: usize = 2_000;

/// A request's body, whatever its `Content-Type` says. An empty one reads as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read_json(request.into_body()).await?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        let parsed = axum::Json::from_bytes(if json.is_empty() { b"{}" } else { json });
        parsed.map(|axum::Json(body)| Self(body)).map_err(|cause| Error::invalid(cause.body_text()))
    }
}

/// The bytes of a body that is within the limits of JSON.
pub async fn read_json(body: axum::body::Body) -> Result<Bytes> {
    let bytes = axum::body::to_bytes(body, MAX_JSON_BYTES).await.map_err(|_| {
        let most = MAX_JSON_BYTES >> 20;
        Error::TooLarge(format!("The body was cut off, or is larger than {most} MiB."))
    })?;
    if count_values(&bytes) > MAX_JSON_VALUES {
        let most = text::thousands(MAX_JSON_VALUES);
        return Err(Error::invalid(format!("The body holds more than {most} JSON values.")));
    }
    Ok(bytes)
}

/// Every value but the outermost follows a bracket or a comma.
fn count_values(json: &[u8]) -> usize {
    let (mut bytes, mut in_string, mut count) = (json.iter(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' | b',' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}

/// A reply that is JSON already.
pub struct RawJson<T>(pub T);

impl<T: IntoResponse> IntoResponse for RawJson<T> {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], self.0).into_response()
    }
}
