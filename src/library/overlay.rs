//! One revision of the approved library, as the tools use it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use arc_swap::ArcSwap;

use super::{Content, Item, Status, reference_passages, review};
use crate::Result;
use crate::crosswalk::LocalRow;
use crate::jargon::LocalTerm;
use crate::records::Records;
use crate::reference::passages::{Kind, Passage, Scope};
use crate::reference::search::{PassageIndex, ScoredPassage};
use crate::reply::ReferenceLayer;
use crate::retrieval::{Embedder, HybridIndex, LexicalIndex, Mode, Query, Vectors};

#[derive(Default)]
pub struct Overlay {
    /// `None` until anything has been approved.
    pub revision: Option<u64>,
    /// The item that made the revision. After a restore, the same number can stand for another library.
    last_change: Option<String>,
    /// The latest first.
    pub terms: Vec<LocalTerm>,
    pub crosswalk: Vec<LocalRow>,
    /// For each reference by its id, all that its passages share.
    references: BTreeMap<String, Passage>,
    /// Without vectors and with them, each built by the first search that needs it.
    indexes: [OnceLock<Index>; 2],
}

struct Index {
    passages: Vec<Passage>,
    index: HybridIndex,
}

#[derive(Default)]
pub struct OverlayCache(ArcSwap<Overlay>);

impl OverlayCache {
    /// Asks for the revision each time, so that another process's approval shows in the very next reply.
    pub fn current(&self, records: &Records) -> Result<Arc<Overlay>> {
        records.read(|db| {
            let (revision, last_change) = review::last_change(db)?.unzip();
            let cached = self.0.load_full();
            if (cached.revision, &cached.last_change) == (revision, &last_change) {
                return Ok(cached);
            }
            let mut overlay = Overlay { revision, last_change, ..Overlay::default() };
            for item in review::with_status(db, Some(Status::Approved))? {
                overlay.add(&item);
            }
            let overlay = Arc::new(overlay);
            self.0.store(overlay.clone());
            Ok(overlay)
        })
    }
}

impl Overlay {
    fn add(&mut self, item: &Item) {
        match &item.content {
            Content::Term(term) => self
                .terms
                .push(LocalTerm { term: term.term.clone(), meaning: term.meaning.clone() }),
            Content::CrosswalkRow(row) => self.crosswalk.push(LocalRow {
                source: item.source(&row.source, None),
                service: row.service,
                personnel_category: row.personnel_category,
                military_code: row.military_code.clone(),
                military_title: row.military_title.clone(),
                start: row.since.as_deref().and_then(|since| since.parse().ok()),
                onet_codes: row.onet_codes.clone(),
            }),
            Content::Reference(reference) => {
                let shared = Passage {
                    layer: ReferenceLayer::default(),
                    source: item.source(&reference.title, reference.version.as_deref()),
                    id: format!("library_reference:{}", item.id),
                    kind: Kind::LibraryReference,
                    text: String::new(),
                    title: reference.title.clone(),
                    onet_code: reference.onet_code.clone(),
                    military_code: None,
                    service: None,
                    occurrences: 1,
                    also_in: Vec::new(),
                };
                self.references.insert(item.id.clone(), shared);
            }
        }
    }

    /// The library's best passages, scored so that they can be merged with the release's.
    pub fn search(
        &self,
        records: &Records,
        embedder: Option<&Embedder>,
        release: &PassageIndex,
        (query, mode, scope): (&Query, Mode, Scope),
        limit: usize,
    ) -> Result<Vec<ScoredPassage>> {
        if self.references.is_empty() {
            return Ok(Vec::new());
        }
        let built = &self.indexes[usize::from(embedder.is_some())];
        if built.get().is_none() {
            built.set(self.build_index(records, embedder)?).ok();
        }
        let Index { passages, index } = built.get().expect("just set");
        let in_scope = |document: u32| {
            scope.holds(Kind::LibraryReference, passages[document as usize].onet_code.as_ref())
        };
        let hits = release.search_beside(index, query, mode, scope, limit, in_scope)?;
        Ok(hits
            .into_iter()
            .map(|hit| ScoredPassage::new(passages[hit.document as usize].clone(), hit))
            .collect())
    }

    /// A text that several references have under one occupation is indexed once.
    fn build_index(&self, records: &Records, embedder: Option<&Embedder>) -> Result<Index> {
        let mut distinct = BTreeMap::<_, (Passage, Option<Vec<f32>>)>::new();
        for (item_id, shared) in &self.references {
            let texts = records.read(|db| reference_passages::texts(db, item_id))?;
            let mut vectors = match embedder {
                Some(embedder) => {
                    reference_passages::vectors(records, embedder, item_id)?.into_iter()
                }
                None => Default::default(),
            };
            for (position, text) in (1..).zip(texts) {
                let id = format!("{}:{position}", shared.id);
                let passage = Passage { id, text: text.clone(), ..shared.clone() };
                distinct
                    .entry((text, shared.onet_code.clone()))
                    .and_modify(|(first, _)| first.occurrences += 1)
                    .or_insert((passage, vectors.next()));
            }
        }
        let (passages, rows): (Vec<Passage>, Vec<_>) = distinct.into_values().unzip();
        let lexical = LexicalIndex::in_memory(passages.iter().map(|passage| &passage.text))?;
        let rows: Option<Vec<_>> = rows.into_iter().collect();
        let vectors = rows.map(Vectors::from_rows).transpose()?;
        Ok(Index { passages, index: HybridIndex { lexical, vectors } })
    }
}
