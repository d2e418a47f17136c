//! The assistant's route.

use super::Api;

pub(super) fn routes(api: Api) -> Api {
    api
}
