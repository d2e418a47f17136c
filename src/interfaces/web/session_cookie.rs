//! The cookie that holds a login. It has no expiry date, so closing the browser ends it too.

use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderName};
use cookie::{Cookie, CookieBuilder, SameSite};

use crate::app::config::ServerSettings;

pub fn read(server: &ServerSettings, headers: &HeaderMap) -> Option<String> {
    let lines =
        headers.get_all(COOKIE).into_iter().filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    let ours =
        lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name(server));
    ours.map(|cookie| cookie.value().into())
}

pub fn set(server: &ServerSettings, secret: &str) -> [(HeaderName, String); 1] {
    [(SET_COOKIE, build(server, secret).to_string())]
}

pub fn remove(server: &ServerSettings) -> [(HeaderName, String); 1] {
    [(SET_COOKIE, build(server, "").removal().to_string())]
}

fn build<'a>(server: &ServerSettings, value: &'a str) -> CookieBuilder<'a> {
    Cookie::build((name(server), value))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_https(server))
}

/// The prefix keeps a sibling host from planting the cookie, and browsers take it only over HTTPS.
fn name(server: &ServerSettings) -> &'static str {
    if is_https(server) { "__Host-dutyref" } else { "dutyref" }
}

fn is_https(server: &ServerSettings) -> bool {
    server.public_url.as_ref().is_some_and(|url| url.starts_with("https://"))
}
