//! The HTTP API. Handlers parse, call the library and encode; none holds domain logic.

mod api;
mod assistant;
pub mod auth;
pub mod body;
mod library;
pub mod problem;
mod records;
mod tools;
mod vendors;

pub use api::{Api, Operation};

/// Every route of the API, with its OpenAPI description.
pub fn api() -> Api {
    let groups =
        [tools::routes, vendors::routes, assistant::routes, records::routes, library::routes];
    groups.into_iter().fold(Api::default(), |api, routes| routes(api))
}
