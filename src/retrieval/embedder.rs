//! Turning a text into a unit vector.

use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, anyhow};
use fastembed::{InitOptionsUserDefined, TextEmbedding};
use rayon::prelude::*;

use super::model::Model;
use super::{ModelSettings, normalize, runtime};
use crate::pool::Pool;
use crate::progress::Progress;
use crate::{Error, Result, memory};

/// Each session holds a copy of the model, so more than this takes a setting.
const MAX_DEFAULT_SESSIONS: usize = 4;

/// Embeds one text a call, on one thread a session: the model is quantized dynamically,
/// so in a batch a text's vector would depend on its neighbours.
pub struct Embedder {
    sessions: Pool<TextEmbedding>,
    fingerprint: String,
    max_tokens: usize,
}

impl ModelSettings {
    /// How many texts can be embedded at once.
    pub fn session_count(&self) -> usize {
        match self.sessions {
            0 => std::thread::available_parallelism()
                .map_or(1, NonZero::get)
                .min(MAX_DEFAULT_SESSIONS),
            chosen => chosen,
        }
    }
}

impl Embedder {
    /// Fetches into `cache` whatever is missing of the runtime and the model.
    pub fn load(settings: &ModelSettings, cache: &Path, progress: &dyn Progress) -> Result<Self> {
        let environment = runtime::load(settings, cache, progress)?;
        let model = Model::fetch(settings, cache, progress)?;
        let (fingerprint, max_tokens) = (model.fingerprint.clone(), settings.max_tokens);
        let threads = settings.threads.get();
        let sessions = Pool::with_capacity(settings.session_count(), move || {
            let options = InitOptionsUserDefined::new()
                .with_environment(environment.clone())
                .with_intra_threads(threads)
                // Otherwise an idle session's threads would spin against those at work.
                .with_session_config("session.force_spinning_stop", "1")
                .with_max_length(max_tokens)
                // In the runtime's arena, the weights that it repacks would stay allocated.
                .with_session_config("session.use_device_allocator_for_initializers", "1");
            let session = TextEmbedding::try_new_from_user_defined(model.read()?, options);
            memory::trim();
            session.map_err(|cause| {
                Error::Unavailable(format!("could not load the embedding model: {cause}"))
            })
        });
        sessions.lease()?;
        Ok(Self { sessions, fingerprint, max_tokens })
    }

    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// A text past the model's token limit is embedded in pieces, which count by their length.
    pub fn embed(&self, text: &str) -> Result<Vec<f32>> {
        let mut session = self.sessions.lease()?;
        let (mut rest, mut sum) = (text, Vec::new());
        loop {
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
        texts.par_iter().map(|text| self.embed(text.as_ref())).collect()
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
