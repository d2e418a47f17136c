//! The case evidence that a run has met, each piece under a label that the model can cite.

use serde_json::Value;

use super::item::Item;
use super::patterns::PATTERNS;
use crate::assistant::Citation;

#[derive(Default)]
pub struct Evidence {
    pieces: Vec<Citation>,
}

impl Evidence {
    /// Puts a `cite` label on each piece of evidence in a reply. A piece that is met again keeps its label.
    pub fn label(&mut self, value: &mut Value) {
        match (Item::of(value), value) {
            (Item::Void, _) => {}
            (Item::Evidence, value) => value["cite"] = self.label_of(value).into(),
            (_, Value::Array(items)) => items.iter_mut().for_each(|item| self.label(item)),
            (_, Value::Object(fields)) => fields.values_mut().for_each(|field| self.label(field)),
            _ => {}
        }
    }

    pub fn cited_in(&self, text: &str) -> impl Iterator<Item = &Citation> {
        let brackets = PATTERNS["bracketed_citations"].find_iter(text);
        let labels: Vec<&str> = brackets
            .flat_map(|found| PATTERNS["citation"].find_iter(found.as_str()))
            .map(|label| label.as_str())
            .collect();
        self.pieces.iter().filter(move |piece| labels.contains(&piece.label.as_str()))
    }

    fn label_of(&mut self, evidence: &Value) -> String {
        let known = self.pieces.iter().position(|piece| piece.evidence == *evidence);
        let label = format!("E{}", known.unwrap_or(self.pieces.len()) + 1);
        if known.is_none() {
            self.pieces.push(Citation { label: label.clone(), evidence: evidence.clone() });
        }
        label
    }
}
