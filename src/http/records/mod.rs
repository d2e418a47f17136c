//! The routes for accounts and cases.

mod accounts;
mod cases;
mod documents;
mod findings;
mod tokens;

use axum::Json;
use axum::http::{Method, StatusCode};

use super::{Api, Operation};
use crate::Result;

type Reply<T> = Result<Json<T>>;
type Created<T> = Result<(StatusCode, Json<T>)>;
type Done = Result<StatusCode>;

pub(super) fn routes(api: Api) -> Api {
    let groups =
        [accounts::routes, tokens::routes, cases::routes, documents::routes, findings::routes];
    groups.into_iter().fold(api, |api, routes| routes(api))
}

fn get(path: &str, id: &str, description: &str) -> Operation {
    Operation::new(Method::GET, path, id, description)
}

fn post(path: &str, id: &str, description: &str) -> Operation {
    Operation::new(Method::POST, path, id, description)
}

fn create(path: &str, id: &str, description: &str) -> Operation {
    post(path, id, description).status(StatusCode::CREATED)
}

fn patch(path: &str, id: &str, description: &str) -> Operation {
    Operation::new(Method::PATCH, path, id, description)
}

fn delete(path: &str, id: &str, description: &str) -> Operation {
    Operation::new(Method::DELETE, path, id, description).status(StatusCode::NO_CONTENT)
}

fn created<T>(value: T) -> (StatusCode, Json<T>) {
    (StatusCode::CREATED, Json(value))
}

fn done((): ()) -> StatusCode {
    StatusCode::NO_CONTENT
}
