//! A user's own password and tokens.

use askama::Template;
use axum::response::Response;

use super::login;
use super::visit::{Visit, redirect, render};
use crate::Result;
use crate::records::{Caller, IssuedToken, Notice, Token, User};

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    visit: &'a Visit,
    user: &'a User,
    tokens: Vec<Token>,
    notices: Vec<Notice>,
}

/// Shows a token or a password, which is not stored and so can't be looked up later.
#[derive(Template)]
#[template(path = "secret.html")]
pub struct SecretPage<'a> {
    pub visit: &'a Visit,
    pub heading: String,
    pub secret: String,
    pub advice: String,
    pub back: String,
}

pub fn show(visit: &Visit) -> Result<Response> {
    let user = visit.caller().require_user()?;
    let mut tokens = visit.records().tokens(visit.caller())?;
    tokens.retain(|token| token.user == user.name);
    let notices = visit.records().recent_notices(visit.caller())?;
    render(&AccountPage { visit, user, tokens, notices })
}

pub fn dismiss_notices(visit: &Visit) -> Result<Response> {
    visit.records().dismiss_notices(visit.caller(), visit.input.required("up_to")?)?;
    redirect("/account")
}

/// Who issues a token. With their password, it may outlast their session.
pub fn issuer(visit: &Visit) -> Result<Caller> {
    match visit.input.exact("password") {
        "" => Ok(visit.caller().clone()),
        password => visit.records().with_password(visit.caller(), password),
    }
}

pub fn change_password(visit: &Visit) -> Result<Response> {
    let password = login::new_password(visit)?;
    visit.records().change_password(visit.caller(), visit.input.exact("password"), password)?;
    // The change has ended every session, this one too.
    login::start_session(
        visit,
        &visit.caller().require_user()?.name,
        password,
        "/account?done=password",
    )
}

pub fn issue_token(visit: &Visit) -> Result<Response> {
    let name = &visit.caller().require_user()?.name;
    show_token(visit, visit.records().issue_token(&issuer(visit)?, name, None)?, "/account".into())
}

pub fn revoke_token(visit: &Visit) -> Result<Response> {
    revoke_and_return(visit, "/account")
}

pub fn revoke_and_return(visit: &Visit, page: &str) -> Result<Response> {
    visit.records().revoke_token(visit.caller(), visit.input.text("token"))?;
    redirect(format!("{page}?done=revoked"))
}

pub fn show_token(visit: &Visit, issued: IssuedToken, back: String) -> Result<Response> {
    let Token { user, case_id, expires_at, .. } = issued.details;
    let heading = format!("A token for {}", if case_id.is_some() { "this case" } else { &user });
    let notes = issued.notes.join(" ");
    let advice =
        format!("A program sends it as a bearer token. It lasts until {expires_at}. {notes}");
    render(&SecretPage { visit, heading, secret: issued.token, advice, back })
}
