//! The one box, and what it finds.

use askama::Template;
use axum::response::Response;
use serde_json::json;

use super::codes::{self, LinkedCodes};
use super::refinements::{self, Refinement};
use super::visit::{Visit, redirect, render};
use super::{cases, past_searches, wording};
use crate::base::reply::{Outcome, Reply};
use crate::base::text;
use crate::casework::cases::{Document, Folder, Quote, Summary};
use crate::crosswalk::{CodeFilter, CrosswalkRow, Service};
use crate::references::jargon::Rewording;
use crate::references::matching::{Matches, OccupationMatch};
use crate::references::occupation::Occupation;
use crate::references::search::ScoredPassage;
use crate::tools::check_evidence::{self, CheckEvidence};
use crate::tools::get_occupation::GetOccupation;
use crate::tools::list_military_codes::ListMilitaryCodes;
use crate::tools::lookup_crosswalk::{self, LookupCrosswalk, crosswalk};
use crate::tools::match_occupations::MatchOccupations;
use crate::tools::routing::{self, Request, Route, Routing};
use crate::tools::search_references::SearchReferences;
use crate::tools::{leads, named_jobs};
use crate::{Error, Result, tools};

const MAX_QUESTION_CHARS: usize = 20_000;
const MAX_OCCUPATIONS: usize = 6;
const MAX_PASSAGES: usize = 4;
/// How many of a look-up's rows stand outside the fold, unless more codes than that were typed.
const FIRST_ROWS: usize = 4;

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    visit: &'a Visit,
}

#[derive(Template)]
#[template(path = "search/index.html")]
struct ResultsPage<'a> {
    visit: &'a Visit,
    /// Where Back finds these results again.
    address: String,
    route: Route,
    found: Found,
    named: Vec<CrosswalkRow>,
    checked: Option<Checked>,
}

struct Checked {
    case_id: String,
    revision: u32,
    documents: Vec<Document>,
    reply: Reply<Quote, check_evidence::Extra>,
}

enum Found {
    Code(Code),
    Occupation { reply: Reply<Occupation>, codes: Option<LinkedCodes> },
    Duty { matches: Matches, passages: Vec<ScoredPassage> },
}

struct Code {
    reply: Reply<CrosswalkRow, lookup_crosswalk::Extra>,
    refinements: Vec<Refinement>,
    /// For the first row.
    leads: Vec<OccupationMatch>,
}

enum Layer {
    Crosswalk,
    Reference,
    Evidence,
}

pub fn home(visit: &Visit) -> Result<Response> {
    render(&HomePage { visit })
}

pub fn answer(visit: &Visit) -> Result<Response> {
    let question = visit.input.text("question");
    if !(1..=MAX_QUESTION_CHARS).contains(&question.chars().count()) {
        let most = text::thousands(MAX_QUESTION_CHARS);
        return Err(Error::invalid(format!(
            "Type a code, a title or a duty, of up to {most} characters."
        )));
    }
    let Routing { request, .. } =
        routing::decide(question, &visit.context.release.db, crosswalk(&visit.context))?;
    let (found, duty) = match &request {
        Request::Lookup { military_code, filter } => (look_up(visit, military_code, filter)?, None),
        Request::ReverseLookup { occupation, service } => {
            (find_occupation(visit, occupation, *service)?, None)
        }
        Request::Occupation { occupation } => {
            (find_occupation(visit, occupation, None)?, Some(occupation))
        }
        Request::Search { query, military_code } => {
            let one_duty = Some(query).filter(|query| !query.contains('\n'));
            (match_duty(visit, query, military_code.as_deref())?, one_duty)
        }
        Request::Evidence { duty } => (match_duty(visit, duty, None)?, Some(duty)),
    };
    let checked = duty.map(|duty| check(visit, duty)).transpose()?.flatten();
    let named = match found {
        Found::Code(_) | Found::Occupation { codes: Some(_), .. } => Vec::new(),
        _ => named_jobs::in_text(&visit.context, question, FIRST_ROWS)?,
    };
    let address = past_searches::remember(visit);
    render(&ResultsPage { visit, address, route: request.route(), found, named, checked })
}

pub fn answer_again(visit: &Visit) -> Result<Response> {
    past_searches::recall(visit)
        .map_or_else(|| redirect("/?done=search-forgotten"), |visit| answer(&visit))
}

fn look_up(visit: &Visit, typed: &str, filter: &CodeFilter) -> Result<Found> {
    let chosen: Option<String> = visit.input.optional(refinements::CHOSEN_CODE)?;
    let arguments = lookup_crosswalk::arguments_for(chosen.as_deref().unwrap_or(typed), filter);
    let reply = visit.call::<LookupCrosswalk>(codes::filtered(visit, arguments))?;
    let leads = match reply.results.first() {
        Some(row) if reply.outcome != Outcome::Ambiguous => {
            leads::for_row(&visit.context, row, codes::LEADS)?
        }
        _ => Vec::new(),
    };
    let refinements = refinements::of(&reply.extra.codes, &reply.results);
    Ok(Found::Code(Code { reply, refinements, leads }))
}

fn find_occupation(visit: &Visit, typed: &str, service: Option<Service>) -> Result<Found> {
    let reply =
        visit.call::<GetOccupation>(json!({"occupation": typed, "limit": 2 * MAX_OCCUPATIONS}))?;
    let only = reply.results.first().filter(|_| reply.outcome == Outcome::Matched);
    let codes = only.map(|only| {
        let arguments =
            json!({"occupation": only.onet_code, "service": service, "limit": MAX_OCCUPATIONS});
        visit.call::<ListMilitaryCodes>(arguments)
    });
    Ok(Found::Occupation { codes: codes.transpose()?, reply })
}

fn match_duty(visit: &Visit, duty: &str, military_code: Option<&str>) -> Result<Found> {
    let matches = visit.call::<MatchOccupations>(
        json!({"duty": duty, "military_code": military_code, "limit": MAX_OCCUPATIONS}),
    )?;
    let is_one_duty = matches.outcome != Outcome::NotFound && matches.extra.duties.len() < 2;
    let query = json!({"query": duty, "limit": MAX_PASSAGES});
    let passages = is_one_duty.then(|| visit.call::<SearchReferences>(query)).transpose()?;
    Ok(Found::Duty { matches, passages: passages.map(|reply| reply.results).unwrap_or_default() })
}

/// `None` where no case was chosen.
fn check(visit: &Visit, duty: &str) -> Result<Option<Checked>> {
    let Some(context) = cases::chosen_context(visit)? else { return Ok(None) };
    let case = context.caller.require_case()?;
    let revision = Summary::read(&context, case)?.revision;
    let reply = tools::call::<CheckEvidence>(&context, json!({"duty": duty}))?;
    Ok(Some(Checked {
        case_id: case.id().into(),
        revision,
        documents: Folder::read(&context, case)?.documents,
        reply,
    }))
}

fn has_meaning(term: &Rewording) -> bool {
    !term.meaning.is_empty()
}

impl ResultsPage<'_> {
    fn layers(&self) -> [Layer; 3] {
        use Layer::{Crosswalk, Evidence, Reference};
        match (self.route, &self.checked) {
            (Route::Lookup, _) => [Crosswalk, Reference, Evidence],
            (Route::Evidence, _) | (Route::Search, Some(_)) => [Evidence, Reference, Crosswalk],
            _ => [Reference, Crosswalk, Evidence],
        }
    }
}

impl Code {
    fn first_and_rest(&self) -> (&[CrosswalkRow], &[CrosswalkRow]) {
        let rows = &self.reply.results;
        rows.split_at(rows.len().min(FIRST_ROWS.max(2 * self.reply.extra.codes.len())))
    }
}
