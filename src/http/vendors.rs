//! The routes that speak the model vendors' formats.

use super::Api;

pub(super) fn routes(api: Api) -> Api {
    api
}
