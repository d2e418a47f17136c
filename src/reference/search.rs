//! The search index over a release's passages.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::passages::{self, Document, Kind, Passage, Scope};
use crate::Result;
use crate::database::Database;
use crate::reply::Outcome;
use crate::retrieval::{
    EmbeddingCache, Hit, HybridIndex, LexicalIndex, Mode, Query, Vectors, terms,
};

const WORDS_FOLDER: &str = "words";
const VECTORS_FILE: &str = "passages.vectors";
const KINDS_FILE: &str = "kinds";

/// A passage that shares words with the query needs this cosine to count as a match,
const NEAR_WITH_WORDS: f32 = 0.45;
/// and one that shares none needs this.
const NEAR_WITHOUT_WORDS: f32 = 0.6;
/// With no vectors, a match holds this share of the query's terms.
const ENOUGH_TERMS: f32 = 0.4;

pub struct PassageIndex {
    pub index: HybridIndex,
    /// For each document, the bits of the kinds that it stands as.
    kinds: Vec<u8>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ScoredPassage {
    #[serde(flatten)]
    pub passage: Passage,
    /// Orders the results of one query. It is no confidence.
    pub score: f32,
    /// BM25.
    pub lexical_score: f32,
    /// Cosine, or null where no vectors were compared.
    pub dense_score: Option<f32>,
}

impl ScoredPassage {
    pub fn new(passage: Passage, hit: Hit) -> Self {
        let round = |score: f32| (score * 1e4).round() / 1e4;
        Self {
            passage,
            score: round(hit.score),
            lexical_score: round(hit.lexical),
            dense_score: hit.dense.map(round),
        }
    }
}

impl PassageIndex {
    pub fn write(
        folder: &Path,
        documents: &[Document],
        embeddings: Option<&mut EmbeddingCache>,
    ) -> Result<Self> {
        let (words, meanings): (Vec<String>, Vec<String>) =
            documents.iter().map(indexed_texts).unzip();
        let lexical = LexicalIndex::write(&folder.join(WORDS_FOLDER), words)?;
        let vectors =
            embeddings.map(|embeddings| embeddings.embed("passages", &meanings)).transpose()?;
        vectors.iter().try_for_each(|vectors| vectors.save(&folder.join(VECTORS_FILE)))?;
        let kinds: Vec<u8> = documents
            .iter()
            .map(|document| document.places.iter().fold(0, |bits, place| bits | place.kind.bit()))
            .collect();
        std::fs::write(folder.join(KINDS_FILE), &kinds)?;
        Ok(Self { index: HybridIndex { lexical, vectors }, kinds })
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let vectors = Some(folder.join(VECTORS_FILE))
            .filter(|path| path.exists())
            .map(|path| Vectors::open(&path))
            .transpose()?;
        let lexical = LexicalIndex::open(&folder.join(WORDS_FOLDER))?;
        Ok(Self {
            index: HybridIndex { lexical, vectors },
            kinds: std::fs::read(folder.join(KINDS_FILE))?,
        })
    }

    /// The best passages within the scope, which applies before ranking.
    pub fn search(
        &self,
        db: &Database,
        query: &Query,
        mode: Mode,
        scope: Scope,
        limit: usize,
    ) -> Result<Vec<ScoredPassage>> {
        let hits = match scope.occupation {
            Some(code) => {
                let mut own = passages::of_occupation(db, code)?;
                own.retain(|&(_, kind)| scope.holds(kind, Some(code)));
                self.index.search(query, mode, limit, |document| {
                    own.binary_search_by_key(&document, |&(own, _)| own).is_ok()
                })?
            }
            None => self.index.search(query, mode, limit, |document| {
                self.kinds[document as usize] & scope.kinds != 0
            })?,
        };
        let read = |hit: Hit| {
            Ok(passages::read(db, hit.document, scope)?
                .map(|passage| ScoredPassage::new(passage, hit)))
        };
        hits.into_iter().map(read).filter_map(Result::transpose).collect()
    }
}

/// The text to index by its words, and to embed. A description is also found by its occupation's title and code.
fn indexed_texts(document: &Document) -> (String, String) {
    let (text, place) = (&document.text, &document.places[0]);
    match (place.kind, &place.onet_code) {
        (Kind::Description, Some(code)) => {
            (format!("{code} {} {text}", place.title), format!("{}. {text}", place.title))
        }
        _ => (text.clone(), text.clone()),
    }
}

/// Judges a ranking by its first result, so that the outcome doesn't depend on the limit.
pub fn judge(query: &Query, results: &[ScoredPassage]) -> Outcome {
    let Some(best) = results.first() else { return Outcome::NotFound };
    let Passage { text, title, onet_code, .. } = &best.passage;
    let held =
        terms(&format!("{text} {title} {}", onet_code.as_ref().map_or("", |code| code.as_str())));
    let shared = query.terms.iter().filter(|(term, _)| held.contains(term)).count() as f32
        / query.terms.len().max(1) as f32;
    match best.dense_score {
        _ if query.terms.is_empty() => Outcome::NotFound,
        _ if shared == 1.0 => Outcome::Matched,
        None if shared >= ENOUGH_TERMS => Outcome::Matched,
        Some(cosine)
            if cosine >= if shared > 0.0 { NEAR_WITH_WORDS } else { NEAR_WITHOUT_WORDS } =>
        {
            Outcome::Matched
        }
        Some(cosine) if cosine < NEAR_WITH_WORDS && best.lexical_score == 0.0 => Outcome::NotFound,
        _ => Outcome::WeakMatch,
    }
}
