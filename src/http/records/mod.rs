//! The routes for accounts and cases.

use super::Api;

pub(super) fn routes(api: Api) -> Api {
    api
}
