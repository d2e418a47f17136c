//! Embedding a duty once in a request that wants both its passages and its occupations.

use parking_lot::Mutex;

use super::{Embedder, QueryVector};
use crate::Result;

/// The text that one request embedded last, with its vector.
#[derive(Default)]
pub struct LastVector(Mutex<Option<(String, QueryVector)>>);

impl LastVector {
    pub fn or_embed(&self, text: &str, embedder: &Embedder) -> Result<QueryVector> {
        if let Some((_, vector)) = self.0.lock().as_ref().filter(|(last, _)| last == text) {
            return Ok(vector.clone());
        }
        let vector = QueryVector::new(embedder.embed(text)?);
        *self.0.lock() = Some((text.into(), vector.clone()));
        Ok(vector)
    }
}
