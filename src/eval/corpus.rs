//! Ranking a dataset's own corpus with the engine that searches the references.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::dataset::{Entry, read_corpus};
use super::{CorpusSummary, Dataset, Origin, Ranking};
use crate::Result;
use crate::app::App;
use crate::base::text;
use crate::retrieval::{Embedder, EmbeddingCache, HybridIndex, LexicalIndex, Mode, Query, Vectors};

/// With a title before it, a passage of this many words fits the model.
const PASSAGE_WORDS: usize = 100;
const CACHE_FOLDER: &str = "corpora";

pub(super) struct Corpus {
    file: Origin,
    documents: Vec<Entry>,
}

pub(super) struct IndexedCorpus<'a> {
    documents: &'a [Entry],
    index: HybridIndex,
    embedder: Option<&'a Embedder>,
}

impl Corpus {
    pub fn read(path: &Path) -> Result<Self> {
        read_corpus(path).map(|(file, documents)| Self { file, documents })
    }

    /// A note on the relevant documents that it lacks.
    pub fn check(&self, dataset: &Dataset) -> Result<Option<String>> {
        let holds = |id: &str| self.documents.binary_search_by(|it| it.id.as_str().cmp(id)).is_ok();
        dataset.check_against("the corpus", holds)
    }

    pub fn summary(&self) -> CorpusSummary {
        let documents = self.documents.len();
        CorpusSummary { file: self.file.clone(), documents, passage_words: PASSAGE_WORDS }
    }

    /// BM25 sees each document whole, and its vector is the centre of its passages'.
    pub fn index<'a>(
        &'a self,
        app: &App,
        embedder: Option<&'a Embedder>,
        notes: &mut Vec<String>,
    ) -> Result<IndexedCorpus<'a>> {
        let lexical = LexicalIndex::in_memory(self.documents.iter().map(Entry::whole_text))?;
        let embed = |embedder| {
            let (passages, rows_of_each) = self.passages();
            let vectors = embed_cached(app, embedder, &passages, notes)?;
            Vectors::from_rows(rows_of_each.iter().map(|rows| vectors.centre(rows)))
        };
        let index = HybridIndex { lexical, vectors: embedder.map(embed).transpose()? };
        Ok(IndexedCorpus { documents: &self.documents, index, embedder })
    }

    /// All passages, and which of them are each document's.
    fn passages(&self) -> (Vec<String>, Vec<Vec<usize>>) {
        let (mut passages, mut rows_of_each) = (Vec::new(), Vec::new());
        for document in &self.documents {
            let (start, title) = (passages.len(), document.title.trim());
            let runs = text::sentence_runs(&document.text, PASSAGE_WORDS);
            if runs.is_empty() || title.split_whitespace().count() > PASSAGE_WORDS {
                passages.push(document.whole_text());
            } else {
                passages.extend(runs.iter().map(|run| format!("{title} {run}").trim().to_owned()));
            }
            rows_of_each.push((start..passages.len()).collect());
        }
        (passages, rows_of_each)
    }
}

impl IndexedCorpus<'_> {
    pub fn rank(&self, query: &str, mode: Mode, depth: usize) -> Result<Ranking> {
        let query = Query::new(query, self.embedder.filter(|_| mode != Mode::Lexical))?;
        let hits = self.index.search(&query, mode, depth, |_| true)?;
        let id = |document: u32| self.documents[document as usize].id.clone();
        Ok(hits.iter().map(|hit| (id(hit.document), hit.score)).collect())
    }
}

/// Keeps the vectors in the user's cache, under the model and the texts' hash.
fn embed_cached(
    app: &App,
    embedder: &Embedder,
    passages: &[String],
    notes: &mut Vec<String>,
) -> Result<Vectors> {
    let hash =
        passages.iter().fold(Sha256::new(), |hash, it| hash.chain_update(it).chain_update([0]));
    let of_model = app.config.cache.join(CACHE_FOLDER).join(embedder.fingerprint());
    let folder = of_model.join(hex::encode(&hash.finalize()[..16]));
    let mut cache = EmbeddingCache::new(embedder, &*app.progress);
    let is_damaged = folder.exists() && cache.reuse(&folder).is_err();
    let vectors = cache.embed("the corpus", passages)?;
    // Written beside its place and then moved, since another run may be reading it.
    let keep = || -> Result<()> {
        if is_damaged {
            std::fs::remove_dir_all(&folder)?;
        }
        std::fs::create_dir_all(&of_model)?;
        let staging = tempfile::tempdir_in(&of_model)?;
        cache.save(staging.path())?;
        Ok(std::fs::rename(staging.path(), &folder)?)
    };
    if (is_damaged || !folder.exists())
        && let Err(cause) = keep()
        && !folder.exists()
    {
        notes.push(format!("The vectors could not be kept in {}: {cause}", of_model.display()));
    }
    Ok(vectors)
}
