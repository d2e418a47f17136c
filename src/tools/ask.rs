//! One box for any question.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::arguments::without_nulls;
use super::check_evidence::CheckEvidence;
use super::get_occupation::GetOccupation;
use super::list_military_codes::ListMilitaryCodes;
use super::lookup_crosswalk::{self, LookupCrosswalk, crosswalk};
use super::match_occupations::{self, MatchOccupations};
use super::search_references::SearchReferences;
use super::tool::read_arguments;
use super::{Command, Tool, leads};
use crate::Result;
use crate::app::Context;
use crate::app::workers::Cost;
use crate::base::reply::{Nothing, Outcome, Reply};
use crate::crosswalk::{CodeFilter, CrosswalkRow};
use crate::references::matching::OccupationMatch;
use crate::tools::routing::{self, Request, Route, Routing};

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
    #[schemars(with = "Map<String, Value>")]
    pub arguments: Value,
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
                routed.answer::<ListMilitaryCodes>(
                    arguments,
                    Answer::Crosswalk,
                    Beside::ReverseLookup,
                )
            }
            Request::Occupation { occupation } => {
                let arguments = json!({"occupation": occupation});
                let boxed = |occupation| Answer::Occupation(Box::new(occupation));
                routed.answer::<GetOccupation>(arguments, boxed, Beside::Nothing)
            }
            Request::Search { query, military_code } => {
                routed.search(query, military_code.as_deref())
            }
            Request::Evidence { duty } => routed.check(duty),
        }
    }
}

struct Routed<'a> {
    context: &'a Context,
    decision: &'a Routing,
}

impl Routed<'_> {
    fn look_up(&self, military_code: &str, filter: &CodeFilter) -> Result<Reply<Answer, Extra>> {
        let arguments = lookup_crosswalk::arguments_for(military_code, filter);
        let mut reply =
            self.answer::<LookupCrosswalk>(arguments, Answer::Crosswalk, Beside::Lookup)?;
        if let Some(Answer::Crosswalk(first)) = reply.results.first()
            && reply.outcome != Outcome::Ambiguous
            && !first.leads_anywhere()
        {
            reply.extra.leads = leads::for_row(self.context, first, LEADS)?;
        }
        Ok(reply)
    }

    fn search(&self, query: &str, military_code: Option<&str>) -> Result<Reply<Answer, Extra>> {
        let arguments = json!({"query": query});
        let mut reply =
            self.answer::<SearchReferences>(arguments, Answer::Passage, Beside::Search)?;
        if reply.outcome != Outcome::NotFound {
            let arguments = match_occupations::Arguments {
                duty: Some(query.into()),
                military_code: military_code.map(String::from),
                limit: Some(LEADS),
                ..Default::default()
            };
            reply.extra.leads = MatchOccupations::answer(self.context, arguments)?.results;
        }
        Ok(reply)
    }

    fn check(&self, duty: &str) -> Result<Reply<Answer, Extra>> {
        let arguments = json!({"duty": duty});
        if self.context.caller.case().is_some() {
            return self.answer::<CheckEvidence>(arguments, Answer::Evidence, Beside::Evidence);
        }
        let extra = self.extra::<CheckEvidence>(arguments, Beside::Nothing(Nothing {}));
        Ok(Reply::new(Outcome::CaseRequired, Vec::new(), extra).with_note(
            "Only a veteran's own documents can answer that. Ask again from within their case, or with its case token.",
        ))
    }

    /// The chosen tool's answer as `ask`'s own, so that one question is one entry in the audit log.
    fn answer<T: Tool>(
        &self,
        arguments: Value,
        result: fn(T::Item) -> Answer,
        beside: fn(T::Extra) -> Beside,
    ) -> Result<Reply<Answer, Extra>> {
        let Reply { outcome, truncated, notes, results, extra, .. } =
            T::answer(self.context, read_arguments::<T>(arguments.clone())?)?;
        let results = results.into_iter().map(result).collect();
        let reply = Reply::new(outcome, results, self.extra::<T>(arguments, beside(extra)));
        Ok(Reply { truncated, notes, ..reply })
    }

    fn extra<T: Tool>(&self, arguments: Value, beside: Beside) -> Extra {
        let Routing { request, why } = self.decision;
        let arguments = without_nulls(arguments);
        Extra { route: request.route(), why, tool: T::NAME, arguments, beside, leads: Vec::new() }
    }
}
