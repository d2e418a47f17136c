//! What the check reads of an item, wherever it stands in any tool's reply.

use serde::Deserialize;
use serde_json::Value;

use crate::base::reply::Layer;
use crate::casework::cases::FindingStatus;
use crate::crosswalk::LinkedOccupation;
use crate::documents::Basis;

pub enum Item {
    Row(Row),
    /// A quote, or an entry of the service history.
    Evidence,
    /// A stock description of a code shows nothing that the veteran did. Nor does a finding that no counselor
    /// has confirmed: the model may have proposed it itself.
    Void,
    /// It may hold others. A whole case or document would seem to support anything, even a duty that it denies.
    Other,
}

#[derive(Deserialize)]
pub struct Row {
    pub military_code: String,
    pub military_title: String,
    pub occupations: Vec<LinkedOccupation>,
}

/// What quotes, documents, findings and the service history may have.
#[derive(Deserialize)]
struct CasePart {
    basis: Option<Basis>,
    status: Option<FindingStatus>,
    text: Option<String>,
    military_code: Option<String>,
}

impl Item {
    pub fn of(value: &Value) -> Self {
        let layer = Layer::of(value);
        if layer == Some(Layer::Crosswalk) {
            return Row::deserialize(value).map_or(Self::Other, Self::Row);
        }
        let Some(Ok(part)) = value.is_object().then(|| CasePart::deserialize(value)) else {
            return Self::Other;
        };
        let is_unconfirmed = part.status.is_some_and(|status| status != FindingStatus::Confirmed);
        match part.text.or(part.military_code) {
            _ if is_unconfirmed || part.basis == Some(Basis::StandardDescription) => Self::Void,
            Some(_) if layer == Some(Layer::Evidence) => Self::Evidence,
            _ => Self::Other,
        }
    }
}
