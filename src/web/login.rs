//! Logging in and out, and the one-time link that creates the first account.

use askama::Template;
use axum::response::{IntoResponse, Response};

use super::session_cookie;
use super::visit::{Visit, redirect, render};
use crate::app::App;
use crate::{Error, Result};

#[derive(Template)]
#[template(path = "login.html")]
struct LoginPage<'a> {
    visit: &'a Visit,
    has_no_accounts: bool,
}

#[derive(Template)]
#[template(path = "first-account.html")]
struct FirstAccountPage<'a> {
    visit: &'a Visit,
}

pub fn show(visit: &Visit) -> Result<Response> {
    render(&LoginPage { visit, has_no_accounts: visit.records().first_account_secret()?.is_some() })
}

pub fn log_in(visit: &Visit) -> Result<Response> {
    let next = Some(visit.input.text("next")).filter(|next| is_local_path(next));
    start_session(
        visit,
        visit.input.text("name"),
        visit.input.exact("password"),
        next.unwrap_or("/"),
    )
}

pub fn log_out(visit: &Visit) -> Result<Response> {
    if let Some(session) = &visit.session {
        visit.records().log_out(session)?;
    }
    let cookie = session_cookie::remove(&visit.context.app.config.server);
    // The browser keeps search results for its Back button.
    Ok((cookie, [("clear-site-data", "\"cache\"")], redirect("/login?done=logged-out")?)
        .into_response())
}

/// The path of the one-time link that creates the first account, while there is none.
pub fn first_account_path(app: &App) -> Result<Option<String>> {
    Ok(app.records.first_account_secret()?.map(|secret| format!("/first-account/{secret}")))
}

pub fn show_first_account(visit: &Visit) -> Result<Response> {
    visit.records().check_first_account_secret(visit.input.text("secret"))?;
    render(&FirstAccountPage { visit })
}

pub fn add_first_account(visit: &Visit) -> Result<Response> {
    let (input, password) = (&visit.input, new_password(visit)?);
    let user =
        visit.records().add_first_account(input.text("secret"), input.text("name"), password)?;
    start_session(visit, &user.name, password, "/?done=first-account")
}

/// The password that was typed twice.
pub fn new_password(visit: &Visit) -> Result<&str> {
    let password = visit.input.exact("new_password");
    if password != visit.input.exact("repeated_password") {
        return Err(Error::invalid("The two new passwords differ. Type them again."));
    }
    Ok(password)
}

pub fn start_session(visit: &Visit, name: &str, password: &str, next: &str) -> Result<Response> {
    let server = &visit.context.app.config.server;
    let address = visit.peer.and_then(|peer| server.client_address(peer));
    let session = visit.records().log_in(name, password, address)?;
    Ok((session_cookie::set(server, &session.secret), redirect(next)?).into_response())
}

/// Browsers read `//host` and `/\host` as another site.
fn is_local_path(path: &str) -> bool {
    path.starts_with('/')
        && !path.starts_with("//")
        && path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
}
