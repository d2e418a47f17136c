//! Logging in and out, and the one-time link that creates the first account.

use askama::Template;
use axum::response::{IntoResponse, Response};

use super::session_cookie;
use super::unsent::Unsent;
use super::visit::{Visit, is_local_path, redirect, render};
use crate::app::App;
use crate::records::Session;
use crate::{Error, Result};

#[derive(Template)]
#[template(path = "login.html")]
struct LoginPage<'a> {
    visit: &'a Visit,
    has_no_accounts: bool,
    /// The form that met an ended session, packed.
    unsent: Option<String>,
}

#[derive(Template)]
#[template(path = "first-account.html")]
struct FirstAccountPage<'a> {
    visit: &'a Visit,
}

pub fn show(visit: &Visit) -> Result<Response> {
    show_with(visit, Unsent::unpack(visit.input.text("unsent")).filter(|_| visit.is_form))
}

pub fn show_with(visit: &Visit, unsent: Option<Unsent>) -> Result<Response> {
    let has_no_accounts = visit.records().first_account_secret()?.is_some();
    render(&LoginPage { visit, has_no_accounts, unsent: unsent.as_ref().map(Unsent::packed) })
}

pub fn log_in(visit: &Visit) -> Result<Response> {
    let (name, password) = (visit.input.text("name"), visit.input.exact("password"));
    let Some(unsent) = Unsent::unpack(visit.input.text("unsent")) else {
        let next = Some(visit.input.text("next")).filter(|next| is_local_path(next));
        return start_session(visit, name, password, next.unwrap_or("/"));
    };
    // It is only offered, since whoever logs in may not be the one who filled it in.
    let (session, mut visit) = (open_session(visit, name, password)?, visit.clone());
    let cookie = session_cookie::set(&visit.context.config().server, &session.secret);
    visit.context.caller = session.caller.clone();
    visit.session = Some(session);
    let page = unsent.offer(
        &visit,
        "Your form is kept",
        "You are logged in. This has not been sent yet.",
    )?;
    Ok((cookie, page).into_response())
}

pub fn log_out(visit: &Visit) -> Result<Response> {
    if let Some(session) = &visit.session {
        visit.records().log_out(session)?;
    }
    let cookie = session_cookie::remove(&visit.context.config().server);
    Ok((cookie, redirect("/login?done=logged-out")?).into_response())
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
    let session = open_session(visit, name, password)?;
    let cookie = session_cookie::set(&visit.context.config().server, &session.secret);
    Ok((cookie, redirect(next)?).into_response())
}

fn open_session(visit: &Visit, name: &str, password: &str) -> Result<Session> {
    let address = visit.peer.and_then(|peer| visit.context.config().server.client_address(peer));
    visit.records().log_in(name, password, address)
}
