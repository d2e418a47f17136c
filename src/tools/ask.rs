//! One box for any question.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::check_evidence::CheckEvidence;
use super::get_occupation::GetOccupation;
use super::list_military_codes::ListMilitaryCodes;
use super::lookup_crosswalk::{LookupCrosswalk, crosswalk};
use super::match_occupations::{self, MatchOccupations};
use super::search_references::SearchReferences;
use super::{Command, Tool};
use crate::Result;
use crate::app::Context;
use crate::crosswalk::{CrosswalkRow, Filter};
use crate::matching::OccupationMatch;
use crate::release::sample;
use crate::reply::{Nothing, Outcome, Reply};
use crate::routing::{self, Decision, Request, Route};
use crate::workers::Cost;

const LEADS: usize = 5;

pub struct Ask;

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Arguments {
    /// A military code, an occupation, a duty, or a question about any of them or about the veteran.
    #[schemars(length(min = 1, max = 20_000))]
    pub question: String,
}

/// A result of the tool that was chosen, in its own layer.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Answer {
    Crosswalk(CrosswalkRow),
    Occupation(Box<<GetOccupation as Tool>::Item>),
    Passage(<SearchReferences as Tool>::Item),
    Evidence(<CheckEvidence as Tool>::Item),
}

/// What the chosen tool puts beside its results.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Beside {
    Lookup(<LookupCrosswalk as Tool>::Extra),
    ReverseLookup(<ListMilitaryCodes as Tool>::Extra),
    Search(<SearchReferences as Tool>::Extra),
    Evidence(<CheckEvidence as Tool>::Extra),
    Nothing(Nothing),
}

#[derive(Serialize, JsonSchema)]
pub struct Extra {
    pub route: Route,
    pub why: &'static str,
    /// The tool that answers this route, and the arguments picked out of the question for it.
    pub tool: &'static str,
    pub arguments: Map<String, Value>,
    #[serde(flatten)]
    pub beside: Beside,
    /// Occupations that match_occupations suggests for a duty, or for a code that leads nowhere. They are no recorded links.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leads: Vec<OccupationMatch>,
}

impl Tool for Ask {
    const NAME: &str = "ask";
    const DESCRIPTION: &str = "Use when you have a counselor's question as it was typed, and don't know which other tool fits.\n\
        Routes it by rules to lookup_crosswalk, get_occupation, search_references or check_evidence, runs that tool, \
        and says which route it took and why.";
    const COST: Cost = Cost::Computing;
    const COMMAND: Option<Command> = Some(Command {
        name: "ask",
        positional: "question",
        about: "Answer a question with whichever tool fits it",
    });

    type Arguments = Arguments;
    type Item = Answer;
    type Extra = Extra;

    fn answer(context: &Context, arguments: Arguments) -> Result<Reply<Answer, Extra>> {
        let decision =
            routing::decide(&arguments.question, &context.release.db, crosswalk(context))?;
        let routed = Routed { context, decision: &decision };
        match &decision.request {
            Request::Lookup { military_code, filter } => routed.look_up(military_code, filter),
            Request::ReverseLookup { occupation, service } => {
                let arguments = json!({"occupation": occupation, "service": service});
                routed.call::<ListMilitaryCodes>(
                    arguments,
                    Answer::Crosswalk,
                    Beside::ReverseLookup,
                )
            }
            Request::Occupation { occupation } => {
                let boxed = |occupation| Answer::Occupation(Box::new(occupation));
                routed.call::<GetOccupation>(
                    json!({"occupation": occupation}),
                    boxed,
                    Beside::Nothing,
                )
            }
            Request::Search { query, military_code } => {
                let mut reply = routed.call::<SearchReferences>(
                    json!({"query": query}),
                    Answer::Passage,
                    Beside::Search,
                )?;
                if reply.outcome != Outcome::NotFound {
                    let (duty, military_code) = (Some(query.clone()), military_code.clone());
                    reply.extra.leads = routed.leads(match_occupations::Arguments {
                        duty,
                        military_code,
                        ..Default::default()
                    })?;
                }
                Ok(reply)
            }
            Request::Evidence { duty } if context.caller.case().is_some() => routed
                .call::<CheckEvidence>(json!({"duty": duty}), Answer::Evidence, Beside::Evidence),
            Request::Evidence { duty } => {
                let extra = routed
                    .extra::<CheckEvidence>(json!({"duty": duty}), Beside::Nothing(Nothing {}));
                Ok(Reply::new(Outcome::CaseRequired, Vec::new(), extra).with_note(
                    "Only a veteran's own documents can answer that. Ask again from within their case, or with its case token.",
                ))
            }
        }
    }
}

struct Routed<'a> {
    context: &'a Context,
    decision: &'a Decision,
}

impl Routed<'_> {
    fn call<T: Tool>(
        &self,
        arguments: Value,
        answer: fn(T::Item) -> Answer,
        beside: fn(T::Extra) -> Beside,
    ) -> Result<Reply<Answer, Extra>> {
        let Reply { outcome, truncated, mut notes, results, extra, .. } =
            super::call::<T>(self.context, arguments.clone())?;
        // This tool's own reply is given the notice too.
        notes.retain(|note| note != sample::NOTICE);
        let reply = Reply::new(
            outcome,
            results.into_iter().map(answer).collect(),
            self.extra::<T>(arguments, beside(extra)),
        );
        Ok(Reply { truncated, notes, ..reply })
    }

    fn extra<T: Tool>(&self, arguments: Value, beside: Beside) -> Extra {
        let mut arguments = arguments.as_object().cloned().unwrap_or_default();
        arguments.retain(|_, value| !value.is_null());
        let Decision { request, why } = self.decision;
        Extra { route: request.route(), why, tool: T::NAME, arguments, beside, leads: Vec::new() }
    }

    fn look_up(&self, military_code: &str, filter: &Filter) -> Result<Reply<Answer, Extra>> {
        let Filter { service, personnel_category, as_of, .. } = filter;
        let arguments = json!({"military_code": military_code, "service": service, "personnel_category": personnel_category, "as_of": as_of});
        let mut reply =
            self.call::<LookupCrosswalk>(arguments, Answer::Crosswalk, Beside::Lookup)?;
        if let Some(Answer::Crosswalk(first)) = reply.results.first()
            && reply.outcome != Outcome::Ambiguous
            && !first.leads_anywhere()
        {
            // With its title, a reused code means this row's job.
            let military_code = Some(format!("{} {}", first.military_code, first.military_title));
            reply.extra.leads = self.leads(match_occupations::Arguments {
                military_code,
                service: first.service,
                ..Default::default()
            })?;
        }
        Ok(reply)
    }

    fn leads(&self, arguments: match_occupations::Arguments) -> Result<Vec<OccupationMatch>> {
        let arguments = match_occupations::Arguments { limit: Some(LEADS), ..arguments };
        Ok(super::run::<MatchOccupations>(self.context, arguments)?.results)
    }
}
