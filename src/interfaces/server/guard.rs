//! Refusing requests that another site makes a browser send: DNS rebinding by Host, forgery by Origin.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::{Authority, Uri};

use crate::app::config::ServerSettings;
use crate::{Error, Result};

pub struct Guard {
    /// The host names that the configuration gives.
    names: Vec<String>,
    loopback_only: bool,
}

impl Guard {
    pub fn new(settings: &ServerSettings) -> Self {
        let configured = settings.public_url.iter().chain(&settings.hosts);
        let names = configured
            .filter_map(|name| Some(name.parse::<Uri>().ok()?.host()?.to_owned()))
            .collect();
        Self { names, loopback_only: settings.address.is_loopback() }
    }

    pub fn check(&self, headers: &HeaderMap) -> Result<()> {
        let host = headers
            .get(HOST)
            .and_then(|host| Authority::try_from(host.as_bytes()).ok())
            .filter(|host| self.is_ours(host.host()));
        let Some(host) = host else {
            return Err(Error::Forbidden("The Host header is not one of this server's names. Set server.public_url or server.hosts.".into()));
        };
        let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
        let origin =
            Uri::try_from(origin.as_bytes()).ok().filter(|origin| origin.scheme().is_some());
        match origin.as_ref().and_then(Uri::authority) {
            Some(origin) if *origin == host || self.is_configured(origin.host()) => Ok(()),
            _ => Err(Error::Forbidden("Requests from another site's pages are refused.".into())),
        }
    }

    /// An address can't be rebound, as a name can.
    fn is_ours(&self, host: &str) -> bool {
        let is_our_address = host
            .trim_matches(['[', ']'])
            .parse()
            .is_ok_and(|address: IpAddr| address.is_loopback() || !self.loopback_only);
        is_our_address || host.eq_ignore_ascii_case("localhost") || self.is_configured(host)
    }

    fn is_configured(&self, host: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(host))
    }
}
