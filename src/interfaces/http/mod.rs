//! The HTTP API. Handlers parse, call the library and encode; none holds domain logic.

mod api;
pub mod arrival;
mod assistant;
mod auth;
pub mod body;
mod library;
mod parameters;
pub mod problem;
mod records;
pub mod responses;
mod tools;
mod typed;
pub mod upload;
mod vendors;

pub use api::{Api, Operation};

/// Every route of the API, with its OpenAPI description.
pub fn api() -> Api {
    let groups =
        [tools::routes, vendors::routes, assistant::routes, records::routes, library::routes];
    groups.into_iter().fold(Api::default(), |api, routes| routes(api))
}
