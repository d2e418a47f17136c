//! The counselor's workbench: pages rendered on the server.

use std::sync::Arc;

use crate::Result;
use crate::app::App;

pub fn routes() -> axum::Router<Arc<App>> {
    axum::Router::new()
}

/// The path of the one-time link that creates the first account, while there is none.
pub fn first_account_path(_app: &App) -> Result<Option<String>> {
    Ok(None)
}
