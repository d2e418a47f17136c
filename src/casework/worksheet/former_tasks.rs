//! Confirmed tasks that the release in use no longer lists for an occupation.

use super::Requirement;
use crate::base::onet_code::OnetCode;
use crate::base::reply::{ReferenceLayer, Source};
use crate::casework::cases::{Finding, FindingStatus, ListedTask};
use crate::references::occupation::Occupation;
use crate::references::requirements::Task;

const DROPPED: &str = "The O*NET data now in use does not list this task for this occupation. It stays because a counselor confirmed it.";
const UNPLACED: &str = "The O*NET data now in use does not list this task, and its occupation was not recorded, so it may belong to another. It stays because a counselor confirmed it.";

pub(super) struct FormerTask {
    pub requirement: Requirement,
    pub note: &'static str,
}

/// Each once, in the order of their findings. `listed` are the occupation's tasks today.
pub(super) fn of(code: &OnetCode, listed: &[Requirement], findings: &[Finding]) -> Vec<FormerTask> {
    let mut former = Vec::<FormerTask>::new();
    for finding in findings.iter().filter(|finding| finding.status == FindingStatus::Confirmed) {
        let mut shown = listed.iter().chain(former.iter().map(|task| &task.requirement));
        if !shown.any(|task| task.duty().is(&finding.duty)) {
            former.extend(former_task(code, finding));
        }
    }
    former
}

/// An occupation that the release in use lacks altogether, as the case's findings remember it.
pub(super) fn occupation(code: &OnetCode, findings: &[Finding]) -> Option<Occupation> {
    let listed = findings.iter().find_map(|finding| listed_under(code, finding))?;
    Some(Occupation {
        layer: ReferenceLayer::default(),
        source: source(listed),
        onet_code: code.clone(),
        title: listed.occupation.clone(),
        text: String::new(),
        requirements: None,
    })
}

fn former_task(code: &OnetCode, finding: &Finding) -> Option<FormerTask> {
    let (task_id, core, source, note) = match listed_under(code, finding) {
        Some(listed) => (listed.task_id, listed.core, source(listed), DROPPED),
        // On every worksheet, rather than on none.
        None if finding.tasks.as_ref().is_some_and(Vec::is_empty) => {
            (finding.duty.task_id?, true, Source::new("O*NET", "an earlier version"), UNPLACED)
        }
        None => return None,
    };
    let task = Task { task_id, text: finding.duty.text.clone(), core };
    Some(FormerTask { requirement: Requirement::of_task(task, source), note })
}

fn listed_under<'a>(code: &OnetCode, finding: &'a Finding) -> Option<&'a ListedTask> {
    finding.tasks.iter().flatten().find(|listed| listed.onet_code == *code)
}

fn source(listed: &ListedTask) -> Source {
    Source::new(&listed.source_name, &listed.source_version)
}
