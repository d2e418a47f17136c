//! The routes of the organisation's library.

use super::Api;

pub(super) fn routes(api: Api) -> Api {
    api
}
