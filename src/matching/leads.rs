//! Civilian leads for a military job, from its title, its official description and the occupations near its recorded ones.

use schemars::JsonSchema;
use serde::Serialize;

use super::Ranker;
use super::blend::Blend;
use crate::Result;
use crate::crosswalk::Service;
use crate::onet_code::OnetCode;
use crate::reference::requirements::related_occupations;
use crate::reply::Outcome;

/// Civilian work that O*NET's military occupations prepare for, since their own descriptions name only the fighting.
const TRANSFERABLE_DUTIES: &str = include_str!("../../data/transferable-duties.tsv");

/// A job leads to several occupations, so its description's shares are spread wider than a duty's.
const SPREAD: f32 = 2.0;
/// How much likelier an occupation is for being related to a recorded one, or in its SOC minor group.
const KINSHIP: f32 = 3.0;
/// Against 1 for the description.
const RECORDED_PART: f32 = 1.0;
const TRANSFERABLE_PART: f32 = 1.5;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct MilitaryJob {
    pub service: Option<Service>,
    pub military_code: String,
    pub military_title: String,
    #[serde(skip)]
    pub description: Option<String>,
    /// The occupations that the crosswalk links it to.
    #[serde(skip)]
    pub recorded: Vec<OnetCode>,
}

impl Ranker<'_> {
    pub(super) fn blend_leads(&self, job: &MilitaryJob) -> Result<Blend> {
        let whole = self.rank(&format!(
            "{}. {}",
            job.military_title,
            job.description.as_deref().unwrap_or_default()
        ))?;
        let mut shares = vec![0.0; self.matcher.occupations.len()];
        whole.add_shares(&mut shares, whole.confidence, SPREAD);
        let kin = self.kin(&job.recorded)?;
        shares
            .iter_mut()
            .zip(kin)
            .filter(|(_, is_kin)| !is_kin)
            .for_each(|(share, _)| *share /= KINSHIP);

        let recorded: Vec<usize> =
            job.recorded.iter().filter_map(|code| self.matcher.place_of(code)).collect();
        recorded
            .iter()
            .for_each(|&occupation| shares[occupation] += RECORDED_PART / recorded.len() as f32);
        let duties = self.rank_each(transferable_duties(&job.recorded))?;
        duties.iter().for_each(|(_, duty)| {
            duty.add_shares(&mut shares, TRANSFERABLE_PART / duties.len() as f32, 1.0)
        });

        let outcome = if recorded.is_empty() && duties.is_empty() {
            whole.outcome()
        } else {
            Outcome::Matched
        };
        Ok(Blend { whole, duties, shares, outcome })
    }

    /// By occupation, whether it is akin to a recorded one.
    fn kin(&self, recorded: &[OnetCode]) -> Result<Vec<bool>> {
        let same_minor_group =
            |code: &OnetCode| recorded.iter().any(|other| other.soc()[..4] == code.soc()[..4]);
        let mut kin: Vec<bool> = self
            .matcher
            .occupations
            .iter()
            .map(|occupation| same_minor_group(&occupation.onet_code))
            .collect();
        for code in recorded {
            related_occupations(self.db, code)?
                .iter()
                .filter_map(|related| self.matcher.place_of(&related.onet_code))
                .for_each(|place| kin[place] = true);
        }
        Ok(kin)
    }
}

fn transferable_duties(recorded: &[OnetCode]) -> Vec<String> {
    let rows = TRANSFERABLE_DUTIES.lines().skip(1).filter_map(|row| row.split_once('\t'));
    rows.filter(|(_, occupations)| recorded.iter().any(|code| occupations.contains(code.soc())))
        .map(|(duty, _)| duty.into())
        .collect()
}
