//! The tools over the Model Context Protocol.

use std::sync::Arc;

use crate::app::App;

pub fn routes(_app: &Arc<App>) -> axum::Router<Arc<App>> {
    axum::Router::new()
}
