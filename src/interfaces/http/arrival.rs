//! What the server knows of a request before its credential is read, and who it then turns out to be from.

use std::net::IpAddr;
use std::sync::{Arc, OnceLock};

use axum::http::Extensions;

use crate::Result;
use crate::app::workers::{Party, Requester};
use crate::app::{App, Context};
use crate::records::Caller;

/// The server puts one among each request's extensions.
pub struct Arrival {
    /// The route's pattern.
    pub route: Arc<str>,
    /// `None` behind a proxy.
    pub address: Option<IpAddr>,
    pub is_multipart: bool,
    /// Set once a credential has been found sound.
    pub account: OnceLock<Party>,
}

impl Arrival {
    /// Only someone who has logged in can upload, and so gets an upload's time.
    pub fn is_upload(&self) -> bool {
        self.is_multipart && self.account.get().is_some()
    }

    /// From here on the request takes this caller's shares.
    pub fn requester(&self, caller: &Caller) -> Requester {
        let party = Party::of(caller, self.address);
        if !party.is_anonymous() {
            self.account.get_or_init(|| party.clone());
        }
        Requester { party, route: self.route.clone(), is_upload: self.is_upload() }
    }
}

/// The context of a request whose caller is known.
pub fn context(app: &Arc<App>, caller: Caller, request: &Extensions) -> Result<Context> {
    let requester = request.get::<Arc<Arrival>>().expect("set by the server").requester(&caller);
    app.context_for(caller, requester)
}
