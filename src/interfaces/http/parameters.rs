//! What a request's address holds. Unlike axum's own extractors, these refuse with a problem.

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// The path's last parameter.
pub struct Named(pub String);

pub struct Query<T>(pub T);

impl<S: Sync> FromRequestParts<S> for Named {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Ok(Self(path_values(parts).await?.pop().unwrap_or_default()))
    }
}

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        Ok(Self(query.map_err(|cause| Error::invalid(cause.body_text()))?.0))
    }
}

pub async fn path_values(parts: &mut Parts) -> Result<Vec<String>> {
    let parameters = RawPathParams::from_request_parts(parts, &()).await;
    let parameters = parameters.map_err(|cause| Error::invalid(cause.body_text()))?;
    Ok(parameters.iter().map(|(_, value)| value.to_owned()).collect())
}
