//! The one path that every page and form takes: login, CSRF check, worker thread, refusal.

use std::net::SocketAddr;
use std::sync::Arc;

use askama::Template;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::ACCEPT;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{self, MethodRouter};

use super::input::{Input, no_page};
use super::visit::{Visit, redirect, render, url_part};
use super::{session_cookie, wording};
use crate::app::App;
use crate::http::problem::status_of;
use crate::http::upload;
use crate::records::Caller;
use crate::workers::Cost;
use crate::{Error, Result};

type Handler = fn(&Visit) -> Result<Response>;

/// Who gets as far as the handler. What a user may do there is for the records to decide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Anyone,
    /// Anyone where the references are open, and otherwise users.
    Readers,
    Users,
}

pub enum Admission {
    Admitted(Box<Visit>),
    TurnedAway(Response),
}

#[derive(Clone, Copy)]
pub struct Route {
    audience: Audience,
    cost: Cost,
    handler: Handler,
    form_page: Option<Handler>,
}

impl Audience {
    pub fn to(self, handler: Handler) -> Route {
        Route { audience: self, cost: Cost::Waiting, handler, form_page: None }
    }

    /// Finds the session, and only then reads the form and checks its CSRF token.
    pub async fn admit(self, app: &Arc<App>, request: Request) -> Result<Admission> {
        let mut visit = arrive(app, &request)?;
        let is_form = request.method() == Method::POST;
        let is_welcome = match self {
            Self::Anyone => true,
            Self::Readers => visit.may_read_references(),
            Self::Users => visit.session.is_some(),
        };
        if !is_welcome {
            let wanted = request.uri().path_and_query().filter(|_| !is_form);
            let next = wanted.map(|wanted| format!("?next={}", url_part(wanted.as_str())));
            return redirect(format!("/login{}", next.unwrap_or_default()))
                .map(Admission::TurnedAway);
        }
        let checked = Input::read(request).await.and_then(|input| {
            if is_form && let Some(session) = &visit.session {
                session.check_csrf(input.text("csrf"))?;
            }
            Ok(input)
        });
        match checked {
            Ok(input) => visit.input = input,
            Err(error) => return problem(&visit, &error).map(Admission::TurnedAway),
        }
        Ok(Admission::Admitted(Box::new(visit)))
    }
}

/// For an address that no route takes, where a browser asked for it. A program gets the API's answer.
pub fn missing_page(app: &Arc<App>, request: &Request) -> Option<Response> {
    request.headers().get(ACCEPT).filter(|wanted| wanted.as_bytes().starts_with(b"text/html"))?;
    problem(&arrive(app, request).ok()?, &no_page()).ok().map(super::with_policies)
}

fn arrive(app: &Arc<App>, request: &Request) -> Result<Visit> {
    let cookie = session_cookie::read(&app.config.server, request.headers());
    let session = cookie.map(|cookie| app.records.session(&cookie)).transpose()?.flatten();
    let caller = session.as_ref().map_or(Caller::Anonymous, |session| session.caller.clone());
    Ok(Visit {
        context: app.context(caller)?,
        session,
        input: Input::default(),
        path: request.uri().path().into(),
        peer: request.extensions().get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip()),
        refusal: None,
    })
}

impl Route {
    /// For a handler that searches.
    pub fn computing(self) -> Self {
        Self { cost: Cost::Computing, ..self }
    }

    pub fn get(self) -> MethodRouter<Arc<App>> {
        routing::get(move |State(app), request| self.serve(app, request))
    }

    /// Where the form is refused, `form_page` is shown again with the cause and what was typed.
    pub fn post(self, form_page: Handler) -> MethodRouter<Arc<App>> {
        let route = Self { form_page: Some(form_page), ..self };
        routing::post(move |State(app), request| route.serve(app, request))
    }

    /// As `post`, for a form that takes files.
    pub fn upload(self, form_page: Handler) -> MethodRouter<Arc<App>> {
        self.post(form_page).layer(upload::SIZE_LIMIT)
    }

    async fn serve(self, app: Arc<App>, request: Request) -> Result<Response> {
        match self.audience.admit(&app, request).await? {
            Admission::Admitted(visit) => {
                app.workers.run(self.cost, move || self.answer(*visit)).await
            }
            Admission::TurnedAway(response) => Ok(response),
        }
    }

    fn answer(self, mut visit: Visit) -> Result<Response> {
        (self.handler)(&visit).or_else(|error| {
            let Some(form_page) = self.form_page else { return problem(&visit, &error) };
            visit.refusal = Some(wording::refusal(&error));
            let page = form_page(&visit).map(|page| (status_of(&error), page).into_response());
            visit.refusal = None;
            page.or_else(|error| problem(&visit, &error))
        })
    }
}

#[derive(Template)]
#[template(path = "problem.html")]
struct ProblemPage<'a> {
    visit: &'a Visit,
    heading: &'static str,
    message: String,
}

fn problem(visit: &Visit, error: &Error) -> Result<Response> {
    let status = status_of(error);
    let heading = match status {
        StatusCode::NOT_FOUND => "Not found",
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => "Not allowed",
        _ => "That didn’t work",
    };
    let message = wording::refusal(error);
    Ok((status, render(&ProblemPage { visit, heading, message })?).into_response())
}
