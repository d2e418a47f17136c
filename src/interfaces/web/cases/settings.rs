//! A case's label, counselors and tokens, and exporting or deleting it.

use askama::Template;
use axum::response::Response;

use super::{control, return_to};
use crate::Result;
use crate::casework::cases::{self, Summary};
use crate::interfaces::http::responses::download;
use crate::interfaces::web::account;
use crate::interfaces::web::visit::{Visit, redirect, render};
use crate::records::{Member, Token};

#[derive(Template)]
#[template(path = "cases/settings.html")]
struct SettingsPage<'a> {
    visit: &'a Visit,
    summary: Summary,
    is_owner: bool,
    members: Vec<Member>,
    /// Counselors who are not on the case.
    colleagues: Vec<String>,
    tokens: Vec<Token>,
}

pub fn show(visit: &Visit) -> Result<Response> {
    let (records, case) = (visit.records(), control(visit)?);
    let members = records.read_case(&case, |db| case.members(db))?;
    let mut colleagues = records.counselors(visit.caller())?;
    colleagues.retain(|name| members.iter().all(|member| member.name != *name));
    let (summary, tokens) = (Summary::read(&visit.context, &case)?, records.case_tokens(&case)?);
    render(&SettingsPage { visit, summary, is_owner: case.is_owner(), members, colleagues, tokens })
}

pub fn rename(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    cases::rename(&visit.context, &case, visit.input.text("label"))?;
    return_to(&case, "/settings?done=saved")
}

pub fn share(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    visit.records().share_case(&case, visit.input.text("name"))?;
    return_to(&case, "/settings?done=saved")
}

pub fn unshare(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    visit.records().unshare_case(&case, visit.input.text("name"))?;
    if case.is_owner() {
        return_to(&case, "/settings?done=saved")
    } else {
        redirect("/cases?done=saved")
    }
}

pub fn issue_token(visit: &Visit) -> Result<Response> {
    let case = visit.records().control_case(&account::issuer(visit)?, visit.input.text("case"))?;
    let issued = visit.records().issue_case_token(&case, None)?;
    account::show_token(visit, issued, format!("/cases/{}/settings", case.id()))
}

pub fn revoke_token(visit: &Visit) -> Result<Response> {
    account::revoke_and_return(visit, &format!("/cases/{}/settings", control(visit)?.id()))
}

pub fn export(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    let json = serde_json::to_vec_pretty(&cases::export(&visit.context, &case)?)?;
    Ok(download(&format!("case-{}.json", case.id()), "application/json", json))
}

pub fn delete(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    visit.input.require_certainty()?;
    cases::delete(&visit.context, &case)?;
    redirect("/cases?done=case-deleted")
}
