//! An admin's pages: users, tokens, releases and the audit log.

use askama::Template;
use axum::response::Response;

use super::account::{self, SecretPage};
use super::input::no_page;
use super::visit::{Visit, redirect, render, url_part};
use super::{unsent, wording};
use crate::Result;
use crate::app::status::HomeStatus;
use crate::records::audit::Entry;
use crate::records::{AccountChange, AuditFilter, NewAccount, Role, Token, User, random_password};

const AUDIT_PAGE: u32 = 50;

#[derive(Template)]
#[template(path = "admin/users.html")]
struct UsersPage<'a> {
    visit: &'a Visit,
    users: Vec<User>,
}

#[derive(Template)]
#[template(path = "admin/user.html")]
struct UserPage<'a> {
    visit: &'a Visit,
    user: User,
    owned_cases: Vec<String>,
    /// Those who could take the cases over.
    counselors: Vec<String>,
}

#[derive(Template)]
#[template(path = "admin/tokens.html")]
struct TokensPage<'a> {
    visit: &'a Visit,
    tokens: Vec<Token>,
}

#[derive(Template)]
#[template(path = "admin/releases.html")]
struct ReleasesPage<'a> {
    visit: &'a Visit,
    status: HomeStatus,
}

#[derive(Template)]
#[template(path = "admin/audit.html")]
struct AuditPage<'a> {
    visit: &'a Visit,
    users: Vec<User>,
    entries: Vec<Entry>,
    /// Where the next page starts, if this one is full.
    before: Option<i64>,
}

pub fn users(visit: &Visit) -> Result<Response> {
    render(&UsersPage { visit, users: visit.records().users(visit.caller())? })
}

/// The account gets a random password, which its holder then changes.
pub fn add_user(visit: &Visit) -> Result<Response> {
    let password = random_password();
    let account = NewAccount {
        name: visit.input.text("name").into(),
        roles: visit.input.each("role")?,
        password: Some(password.clone()),
    };
    show_new_password(visit, &visit.records().add_user(visit.caller(), &account)?.name, password)
}

pub fn user(visit: &Visit) -> Result<Response> {
    let (records, caller, name) = (visit.records(), visit.caller(), visit.input.text("user"));
    let user =
        records.users(caller)?.into_iter().find(|user| user.name == name).ok_or_else(no_page)?;
    let mut counselors = records.counselors(caller)?;
    counselors.retain(|counselor| counselor != name);
    render(&UserPage { visit, user, owned_cases: records.owned_cases(caller, name)?, counselors })
}

pub fn change_roles(visit: &Visit) -> Result<Response> {
    change_user(visit, &AccountChange { roles: Some(visit.input.each("role")?), disabled: None })
}

pub fn change_status(visit: &Visit) -> Result<Response> {
    change_user(
        visit,
        &AccountChange { roles: None, disabled: Some(visit.input.required("disabled")?) },
    )
}

pub fn reset_password(visit: &Visit) -> Result<Response> {
    let name = visit.input.text("user");
    show_new_password(visit, name, visit.records().reset_password(visit.caller(), name, None)?)
}

pub fn issue_token(visit: &Visit) -> Result<Response> {
    let name = visit.input.text("user");
    account::show_token(
        visit,
        visit.records().issue_token(&account::issuer(visit)?, name, None)?,
        user_path(name),
    )
}

pub fn transfer_cases(visit: &Visit) -> Result<Response> {
    let (records, caller, input) = (visit.records(), visit.caller(), &visit.input);
    let (from, to) = (input.text("user"), input.text("to"));
    match input.text("case") {
        "" => {
            let question = || records.transfer_question(caller, from, to);
            if let Some(page) =
                unsent::ask_first(visit, ("Transfer them all", &user_path(from)), question)?
            {
                return Ok(page);
            }
            records.transfer_cases(caller, from, to)?;
        }
        case => records.transfer_case(caller, case, to)?,
    }
    redirect(format!("{}?done=transferred", user_path(from)))
}

pub fn tokens(visit: &Visit) -> Result<Response> {
    visit.caller().require_role(Role::Admin)?;
    render(&TokensPage { visit, tokens: visit.records().tokens(visit.caller())? })
}

pub fn revoke_token(visit: &Visit) -> Result<Response> {
    account::revoke_and_return(visit, "/admin/tokens")
}

pub fn releases(visit: &Visit) -> Result<Response> {
    visit.caller().require_role(Role::Admin)?;
    render(&ReleasesPage { visit, status: HomeStatus::of(&visit.context.app)? })
}

pub fn audit(visit: &Visit) -> Result<Response> {
    let (records, asked) = (visit.records(), visit.input.form(&[("case_id", "case")])?);
    let filter = AuditFilter { limit: Some(AUDIT_PAGE), ..asked };
    let entries = records.audit_log(visit.caller(), &filter)?;
    let before = entries.get(AUDIT_PAGE as usize - 1).map(|last| last.id);
    render(&AuditPage { visit, users: records.users(visit.caller())?, entries, before })
}

fn change_user(visit: &Visit, change: &AccountChange) -> Result<Response> {
    let user = visit.records().change_user(visit.caller(), visit.input.text("user"), change)?;
    redirect(format!("{}?done=saved", user_path(&user.name)))
}

fn show_new_password(visit: &Visit, name: &str, password: String) -> Result<Response> {
    render(&SecretPage {
        visit,
        heading: format!("A password for {name}"),
        secret: password,
        advice: "Pass it on privately. They can change it on their account page.".into(),
        back: "/admin".into(),
    })
}

fn user_path(name: &str) -> String {
    format!("/admin/users/{}", url_part(name))
}
