//! Which civilian occupations do this work?

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Command, Tool};
use crate::app::Context;
use crate::crosswalk::{Service, links};
use crate::matching::{Explanation, Matches, MilitaryJob, OccupationMatch, Ranker};
use crate::reply::{Outcome, Reply};
use crate::workers::Cost;
use crate::{Error, Result};

pub struct MatchOccupations;

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Arguments {
    /// The work, in anyone's words: one duty, an evaluation bullet, or a whole evaluation or resume.
    #[schemars(length(max = 50_000))]
    pub duty: Option<String>,
    /// Alone, gives civilian leads for this code. Beside a duty, it settles close calls.
    #[schemars(length(max = 200))]
    pub military_code: Option<String>,
    /// The service that `military_code` belongs to.
    pub service: Option<Service>,
    /// How many occupations to return. 10 unless given.
    #[schemars(range(min = 1, max = 100))]
    pub limit: Option<usize>,
}

impl Tool for MatchOccupations {
    const NAME: &str = "match_occupations";
    const DESCRIPTION: &str = "Use to rank the civilian occupations that do a described duty, or for leads where a military code has no civilian link.\n\
        Reads military abbreviations, slang and typos, splits a long paste into duties, and quotes the O*NET passages that support each occupation. \
        The results are suggestions: no recorded mapping, and no statement about a veteran.";
    const COST: Cost = Cost::Computing;
    const COMMAND: Option<Command> = Some(Command {
        name: "match",
        positional: "duty",
        about: "Rank the civilian occupations that do a duty",
    });

    type Arguments = Arguments;
    type Item = OccupationMatch;
    type Extra = Explanation;

    fn answer(context: &Context, arguments: Arguments) -> Result<Matches> {
        let Arguments { duty, military_code, service, limit } = arguments;
        if duty.is_none() && military_code.is_none() {
            return Err(Error::invalid("Give a `duty`, a `military_code`, or both."));
        }
        let (job, mut notes) = match &military_code {
            Some(typed) => military_job(context, typed, service)?,
            None => (None, Vec::new()),
        };
        let (ranker, limit) = (ranker(context)?, limit.unwrap_or(10));
        let mut reply = match (&duty, job) {
            (Some(duty), job) => ranker.match_duty(duty, job, limit)?,
            (None, Some(job)) => ranker.leads(job, limit)?,
            (None, None) => Reply::new(Outcome::NotFound, Vec::new(), Explanation::default()),
        };
        notes.extend(
            next_step(reply.outcome, duty.is_some())
                .into_iter()
                .chain(context.embedder().err())
                .map(String::from),
        );
        reply.notes = notes;
        Ok(reply)
    }
}

/// The matcher of the context's release, with the caller's library.
pub fn ranker(context: &Context) -> Result<Ranker<'_>> {
    let indexes = context.release.indexes()?;
    Ok(Ranker {
        db: &context.release.db,
        matcher: &indexes.matcher,
        passages: &indexes.passages,
        jargon: &indexes.jargon,
        local_terms: &context.library.terms,
        embedder: context.embedder().ok(),
        uses_words: true,
    })
}

/// The job that a typed code most likely means, and notes on any doubt.
fn military_job(
    context: &Context,
    typed: &str,
    service: Option<Service>,
) -> Result<(Option<MilitaryJob>, Vec<String>)> {
    let mut links = links::all(&context.release.db)?;
    links.retain(|link| {
        link.active
            && link.military_code.eq_ignore_ascii_case(typed.trim())
            && service.is_none_or(|service| link.service == Some(service))
    });
    let Some(first) = links.first() else {
        return Ok((None, vec!["The crosswalk has no such military code.".into()]));
    };
    let same_job = links.iter().filter(|link| link.military_title == first.military_title);
    let descriptions = crate::reference::dod::of_code(&context.release.db, &first.military_code)?;
    let job = MilitaryJob {
        service: first.service,
        military_code: first.military_code.clone(),
        military_title: first.military_title.clone(),
        description: descriptions
            .into_iter()
            .find(|found| Some(found.service) == first.service)
            .map(|found| found.text),
        recorded: same_job.map(|link| link.onet_code.clone()).collect(),
    };
    Ok((Some(job), Vec::new()))
}

fn next_step(outcome: Outcome, has_duty: bool) -> Option<&'static str> {
    match (outcome, has_duty) {
        (Outcome::NotFound, _) => {
            Some("No occupation was found. Describe the work itself: what was done, and with what.")
        }
        (_, false) => Some(
            "These are leads to explore, drawn from what the job typically involves. They are not recorded links, \
             and the veteran's own duties, given as `duty`, will find closer ones.",
        ),
        (Outcome::WeakMatch, true) => Some(
            "These occupations are only loosely related. More detail about the work may find closer ones.",
        ),
        _ => None,
    }
}
