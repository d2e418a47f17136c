//! Who is calling over HTTP.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;

use crate::app::{App, Context};
use crate::{Error, Result};

/// The context of the bearer token, or an anonymous one where the references are open.
pub async fn context(app: &Arc<App>, headers: &HeaderMap) -> Result<Context> {
    let token =
        headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    if token.is_none() && !app.config.server.references_are_open() {
        return Err(Error::LoginRequired(
            "This server needs a token, sent as `Authorization: Bearer TOKEN`.".into(),
        ));
    }
    app.context(app.records.authenticate(token)?)
}

impl FromRequestParts<Arc<App>> for Context {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        context(app, &parts.headers).await
    }
}
