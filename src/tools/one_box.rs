//! From a routed question to the tools that answer it, for `ask` and for the search page.

use super::ask::Ask;
use super::check_evidence::{self, CheckEvidence};
use super::get_occupation::{self, GetOccupation};
use super::list_military_codes::{self, ListMilitaryCodes};
use super::lookup_crosswalk::{self, LookupCrosswalk};
use super::match_occupations::{self, MatchOccupations};
use super::routing::Request;
use super::search_references::{self, SearchReferences};
use super::tool::{consult, record_use};
use super::{ReplyOf, leads};
use crate::app::Context;
use crate::base::reply::Outcome;
use crate::crosswalk::Service;
use crate::references::matching::{Matches, OccupationMatch};
use crate::{Error, Result};

pub enum Found {
    /// The leads are for the first row.
    Code {
        reply: ReplyOf<LookupCrosswalk>,
        leads: Vec<OccupationMatch>,
    },
    LinkedCodes(ReplyOf<ListMilitaryCodes>),
    Occupation {
        reply: ReplyOf<GetOccupation>,
        codes: Option<ReplyOf<ListMilitaryCodes>>,
    },
    Duty {
        matches: Box<Matches>,
        passages: ReplyOf<SearchReferences>,
    },
    /// `None` for a caller with no case.
    Evidence(Option<ReplyOf<CheckEvidence>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Only the layer that the question is about.
    Answer,
    /// The crosswalk and the references, whichever it is about.
    Overview,
}

/// What the public layers hold on a question. In the audit log, it is one use of `ask`.
pub fn overview(context: &Context, request: &Request) -> Result<Found> {
    record_use::<Ask>(context)?;
    find(context, request, Reach::Overview)
}

pub(super) fn find(context: &Context, request: &Request, reach: Reach) -> Result<Found> {
    let shown = if reach == Reach::Answer { 5 } else { 6 };
    match request {
        Request::Lookup { military_code, filter } => {
            let arguments = lookup_crosswalk::Arguments::new(military_code, *filter);
            let reply = consult::<LookupCrosswalk>(context, arguments)?;
            let row = reply.results.first().filter(|_| reply.outcome != Outcome::Ambiguous);
            let row = row.filter(|row| reach == Reach::Overview || !row.leads_anywhere());
            let leads = row.map(|row| leads::for_row(context, row, shown)).transpose()?;
            Ok(Found::Code { reply, leads: leads.unwrap_or_default() })
        }
        Request::ReverseLookup { occupation, service } => match reach {
            Reach::Answer => {
                linked_codes(context, occupation, *service, None).map(Found::LinkedCodes)
            }
            Reach::Overview => with_codes(context, occupation, *service, shown),
        },
        Request::Occupation { occupation } => match reach {
            Reach::Answer => {
                Ok(Found::Occupation { reply: role(context, occupation, None)?, codes: None })
            }
            Reach::Overview => with_codes(context, occupation, None, shown),
        },
        Request::Search { query, military_code } => {
            work(context, query, military_code.clone(), shown)
        }
        Request::Evidence { duty } if reach == Reach::Overview => work(context, duty, None, shown),
        Request::Evidence { duty } => {
            let arguments = check_evidence::Arguments { duty: duty.clone(), ..Default::default() };
            let reply = context.caller.case().map(|_| consult::<CheckEvidence>(context, arguments));
            reply.transpose().map(Found::Evidence)
        }
    }
}

fn role(context: &Context, typed: &str, limit: Option<usize>) -> Result<ReplyOf<GetOccupation>> {
    consult::<GetOccupation>(context, get_occupation::Arguments { occupation: typed.into(), limit })
}

fn linked_codes(
    context: &Context,
    typed: &str,
    service: Option<Service>,
    limit: Option<usize>,
) -> Result<ReplyOf<ListMilitaryCodes>> {
    let occupation = typed.into();
    let arguments =
        list_military_codes::Arguments { occupation, service, limit, ..Default::default() };
    consult::<ListMilitaryCodes>(context, arguments)
}

fn with_codes(
    context: &Context,
    typed: &str,
    service: Option<Service>,
    shown: usize,
) -> Result<Found> {
    let reply = role(context, typed, Some(2 * shown))?;
    let only = reply.results.first().filter(|_| reply.outcome == Outcome::Matched);
    let codes =
        only.map(|only| linked_codes(context, only.onet_code.as_str(), service, Some(shown)));
    Ok(Found::Occupation { codes: codes.transpose()?, reply })
}

/// The duty is read and embedded once, for its occupations and its passages.
fn work(
    context: &Context,
    duty: &str,
    military_code: Option<String>,
    shown: usize,
) -> Result<Found> {
    let (duty_text, limit) = (Some(duty.into()), Some(shown));
    let arguments =
        match_occupations::Arguments { duty: duty_text, military_code, service: None, limit };
    let mut matches = consult::<MatchOccupations>(context, arguments)?;
    let reading =
        matches.extra.reading.clone().ok_or_else(|| Error::invalid("Describe the work itself."))?;
    let passages = search_references::search(
        context,
        &Default::default(),
        reading,
        matches.extra.vector.take(),
    )?;
    Ok(Found::Duty { matches: Box::new(matches), passages })
}
