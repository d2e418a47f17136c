//! JSON bodies. A request's faults are problems that name the cause.

use axum::extract::{FromRequest, Request};
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// A hundred pages of text take a fifth of this.
pub const MAX_JSON_BYTES: usize = 2 << 20;

/// A request's body, whatever its `Content-Type` says. An empty one reads as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let too_large = |_| {
            let most = MAX_JSON_BYTES >> 20;
            Error::TooLarge(format!("The body was cut off, or is larger than {most} MiB."))
        };
        let bytes =
            axum::body::to_bytes(request.into_body(), MAX_JSON_BYTES).await.map_err(too_large)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        let parsed = axum::Json::from_bytes(if json.is_empty() { b"{}" } else { json });
        parsed.map(|axum::Json(body)| Self(body)).map_err(|cause| Error::invalid(cause.body_text()))
    }
}

/// A reply that is JSON already.
pub struct RawJson<T>(pub T);

impl<T: IntoResponse> IntoResponse for RawJson<T> {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], self.0).into_response()
    }
}
