//! The one place where errors become statuses and RFC 9457 bodies.

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Error;

pub const MEDIA_TYPE: &str = "application/problem+json";

#[derive(Debug, Serialize, JsonSchema)]
pub struct Problem {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause, and how to mend it.
    detail: String,
}

pub fn status_of(error: &Error) -> StatusCode {
    match error {
        Error::Invalid(_) | Error::Mendable(_) => StatusCode::BAD_REQUEST,
        Error::LoginRequired(_) => StatusCode::UNAUTHORIZED,
        Error::Forbidden(_) => StatusCode::FORBIDDEN,
        Error::NotFound(_) => StatusCode::NOT_FOUND,
        Error::Conflict(_) => StatusCode::CONFLICT,
        Error::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
        Error::TooManyRequests(_) => StatusCode::TOO_MANY_REQUESTS,
        Error::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        Error::Internal(_) => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

pub fn respond(status: StatusCode, detail: impl Into<String>) -> Response {
    let title = status.canonical_reason().unwrap_or_default();
    let problem =
        Problem { r#type: "about:blank", title, status: status.as_u16(), detail: detail.into() };
    let mut response = (status, [(CONTENT_TYPE, MEDIA_TYPE)], axum::Json(problem)).into_response();
    let advice = match status {
        StatusCode::UNAUTHORIZED => Some((WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
        StatusCode::SERVICE_UNAVAILABLE => Some((RETRY_AFTER, HeaderValue::from_static("1"))),
        _ => None,
    };
    response.headers_mut().extend(advice);
    response
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        respond(status_of(&self), self.public_message())
    }
}
