//! A user's own password and tokens.

use askama::Template;
use axum::response::Response;

use super::login;
use super::visit::{Visit, redirect, render};
use crate::Result;
use crate::records::{IssuedToken, Token, User};

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    visit: &'a Visit,
    user: &'a User,
    tokens: Vec<Token>,
}

/// Shows a token or a password, which is not kept and so can't be shown again.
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
    render(&AccountPage { visit, user, tokens })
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
    show_token(visit, visit.records().issue_token(visit.caller(), name, None)?, "/account".into())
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
    let advice = format!("A program sends it as a bearer token. It lasts until {expires_at}.");
    render(&SecretPage { visit, heading, secret: issued.token, advice, back })
}
