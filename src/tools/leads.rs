//! The occupations that search suggests for a military job, to stand beside its recorded links.

use super::Tool;
use super::match_occupations::{Arguments, MatchOccupations};
use crate::Result;
use crate::app::Context;
use crate::crosswalk::CrosswalkRow;
use crate::references::matching::OccupationMatch;

/// Up to `count` occupations, none of which is recorded for the row.
pub fn for_row(
    context: &Context,
    row: &CrosswalkRow,
    count: usize,
) -> Result<Vec<OccupationMatch>> {
    let limit = Some(count + row.occupations.len());
    // With its title, a reused code means this row's job.
    let military_code = Some(format!("{} {}", row.military_code, row.military_title));
    let by_code = Arguments { military_code, service: row.service, limit, ..Default::default() };
    let mut reply = MatchOccupations::answer(context, by_code)?;
    // A qualifier or a civilian series is passed over for an occupation of the same spelling.
    let job = reply.extra.military_job.as_ref();
    if job.is_none_or(|job| job.military_title != row.military_title) {
        let duty = Some(row.military_title.clone());
        reply = MatchOccupations::answer(context, Arguments { duty, limit, ..Default::default() })?;
    }
    let is_new = |lead: &OccupationMatch| {
        row.occupations.iter().all(|linked| linked.onet_code != lead.onet_code)
    };
    Ok(reply.results.into_iter().filter(is_new).take(count).collect())
}
