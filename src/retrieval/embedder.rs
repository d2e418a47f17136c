//! Turning a text into a unit vector.

use std::path::Path;

use anyhow::{Context, anyhow};
use fastembed::TextEmbedding;

use super::model::Model;
use super::prepared::prepare;
use super::{ModelSettings, normalize, runtime, session};
use crate::Result;
use crate::base::parallel;
use crate::base::pool::Pool;
use crate::base::progress::Progress;

/// Embeds one text a call: the model is quantized dynamically, so in a batch a text's vector would
/// depend on its neighbours.
pub struct Embedder {
    sessions: Pool<TextEmbedding>,
    fingerprint: String,
    max_tokens: usize,
}

impl Embedder {
    /// Fetches into `cache` whatever is missing of the runtime and the model.
    pub fn load(settings: &ModelSettings, cache: &Path, progress: &dyn Progress) -> Result<Self> {
        let runtime = runtime::load(settings, cache, progress)?;
        let mut model = Model::fetch(settings, &runtime, cache, progress)?;
        let fingerprint = model.fingerprint.clone();
        // With a read-only cache, the model as it came gives the same vectors, a little slower.
        let stock = &model.graph;
        let prepared = prepare(&fingerprint, &runtime, cache, |mut builder| {
            Ok(builder.commit_from_file(stock)?)
        });
        model.graph = prepared.unwrap_or(model.graph);
        let (settings, max_tokens) = (settings.clone(), settings.max_tokens);
        let sessions = Pool::with_capacity(settings.session_count(), move |number| {
            session::open(model.read()?, &model.graph, &settings, &runtime, number)
        });
        sessions.lease()?;
        Ok(Self { sessions, fingerprint, max_tokens })
    }

    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// How many texts can be embedded at once.
    pub fn session_count(&self) -> usize {
        self.sessions.capacity()
    }

    /// A text past the model's token limit is embedded in pieces, which count by their length.
    pub fn embed(&self, text: &str) -> Result<Vec<f32>> {
        let (mut rest, mut sum) = (text, Vec::new());
        loop {
            // Leased for each piece, so that a short text can pass a long one.
            let mut session = self.sessions.lease()?;
            let (piece, after) = rest.split_at(self.fitting_bytes(&session, rest)?);
            let vector = session.embed([piece], None).context("embedding failed")?.swap_remove(0);
            if piece.len() == text.len() {
                return Ok(vector);
            }
            sum.resize(vector.len(), 0.0);
            sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += value * piece.len() as f32);
            rest = after;
            if rest.is_empty() {
                return Ok(normalize(sum));
            }
        }
    }

    /// Embeds on all sessions at once.
    pub fn embed_each(&self, texts: &[impl AsRef<str> + Sync]) -> Result<Vec<Vec<f32>>> {
        parallel::map(texts, self.session_count(), |text| self.embed(text.as_ref()))
    }

    /// The whole lower-case words of the model's vocabulary: a list of common English.
    pub fn common_words(&self) -> Result<Vec<String>> {
        let vocabulary = self.sessions.lease()?.tokenizer.get_vocab(false);
        let mut words: Vec<String> = vocabulary
            .into_keys()
            .filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
            .collect();
        words.sort_unstable();
        Ok(words)
    }

    /// How much of the text's start the model takes without cutting it.
    fn fitting_bytes(&self, session: &TextEmbedding, text: &str) -> Result<usize> {
        // A token takes at least a byte, and the model adds two of its own.
        if text.len() + 2 <= self.max_tokens {
            return Ok(text.len());
        }
        let window = &text[..text.ceil_char_boundary(self.max_tokens * 8)];
        let tokens = session.tokenizer.encode(window, true).map_err(|cause| anyhow!(cause))?;
        let taken = tokens
            .get_offsets()
            .iter()
            .map(|&(_, end)| end)
            .max()
            .filter(|&end| end > 0 && tokens.len() >= self.max_tokens);
        Ok(taken.map_or(window.len(), |end| window.ceil_char_boundary(end)))
    }
}
