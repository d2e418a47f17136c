//! One box for any question.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::check_evidence::CheckEvidence;
use super::get_occupation::GetOccupation;
use super::list_military_codes::ListMilitaryCodes;
use super::lookup_crosswalk::{LookupCrosswalk, crosswalk};
use super::one_box::{self, Found, Reach};
use super::search_references::SearchReferences;
use super::{Command, ReplyOf, Tool};
use crate::Result;
use crate::app::Context;
use crate::app::workers::Cost;
use crate::base::reply::{Nothing, Outcome, Reply};
use crate::crosswalk::CrosswalkRow;
use crate::references::matching::OccupationMatch;
use crate::tools::routing::{self, Route, Routing};

pub struct Ask;

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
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
        let routing =
            routing::decide(&arguments.question, &context.release.db, crosswalk(context))?;
        match one_box::find(context, &routing.request, Reach::Answer)? {
            Found::Code { reply, leads } => {
                relay::<LookupCrosswalk>(&routing, reply, Answer::Crosswalk, Beside::Lookup, leads)
            }
            Found::LinkedCodes(reply) => relay::<ListMilitaryCodes>(
                &routing,
                reply,
                Answer::Crosswalk,
                Beside::ReverseLookup,
                vec![],
            ),
            Found::Occupation { reply, .. } => {
                let boxed = |occupation| Answer::Occupation(Box::new(occupation));
                relay::<GetOccupation>(&routing, reply, boxed, Beside::Nothing, vec![])
            }
            Found::Duty { matches, passages } => {
                let leads =
                    if passages.outcome == Outcome::NotFound { vec![] } else { matches.results };
                relay::<SearchReferences>(
                    &routing,
                    passages,
                    Answer::Passage,
                    Beside::Search,
                    leads,
                )
            }
            Found::Evidence(Some(reply)) => {
                relay::<CheckEvidence>(&routing, reply, Answer::Evidence, Beside::Evidence, vec![])
            }
            Found::Evidence(None) => {
                let extra = extra::<CheckEvidence>(&routing, Beside::Nothing(Nothing {}), vec![])?;
                Ok(Reply::new(Outcome::CaseRequired, Vec::new(), extra).with_note(
                    "Only a veteran's own documents can answer that. Ask again from within their case, or with its case token.",
                ))
            }
        }
    }
}

/// The chosen tool's answer as `ask`'s own.
fn relay<T: Tool>(
    routing: &Routing,
    reply: ReplyOf<T>,
    result: fn(T::Item) -> Answer,
    beside: fn(T::Extra) -> Beside,
    leads: Vec<OccupationMatch>,
) -> Result<Reply<Answer, Extra>> {
    let results = reply.results.into_iter().map(result).collect();
    let relayed =
        Reply::new(reply.outcome, results, extra::<T>(routing, beside(reply.extra), leads)?);
    Ok(Reply { truncated: reply.truncated, notes: reply.notes, ..relayed })
}

fn extra<T: Tool>(routing: &Routing, beside: Beside, leads: Vec<OccupationMatch>) -> Result<Extra> {
    let Routing { request, why } = routing;
    let arguments = request.arguments()?;
    Ok(Extra { route: request.route(), why, tool: T::NAME, arguments, beside, leads })
}
