//! The search index over the library's references.
//!
//! It is a list of segments that are never changed. A newly approved reference gets a new segment,
//! and one that has left the library is skipped, so no decision indexes the rest again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::Result;
use crate::base::onet_code::OnetCode;
use crate::records::Records;
use crate::references::passages::{Kind, Passage, Scope};
use crate::references::search::{PassageIndex, ScoredPassage};
use crate::retrieval::{self, Embedder, Hit, HybridIndex, LexicalIndex, Mode, Query, Vectors};

/// For each approved reference by its id, all that its passages share.
pub(super) type References = BTreeMap<String, Passage>;

/// All that have been built, for every revision of the library to draw on.
#[derive(Default)]
pub(super) struct Segments(Mutex<Vec<Arc<Segment>>>);

pub(super) struct Segment {
    item_ids: BTreeSet<String>,
    entries: Vec<Entry>,
    index: HybridIndex,
}

/// A text that several references have under one occupation is indexed once.
struct Entry {
    text: String,
    onet_code: Option<OnetCode>,
    /// Each item that holds it, and its position there.
    places: Vec<(Arc<str>, u32)>,
}

impl Segments {
    /// The segments that hold these references. Only those that none holds yet are indexed.
    pub fn covering(
        &self,
        references: &References,
        records: &Records,
        embedder: Option<&Embedder>,
    ) -> Result<Vec<Arc<Segment>>> {
        let mut segments = self.0.lock();
        segments.retain(|segment| segment.item_ids.iter().any(|id| references.contains_key(id)));
        let held: BTreeSet<_> = segments.iter().flat_map(|segment| &segment.item_ids).collect();
        let new = references.iter().filter(|(id, _)| !held.contains(id));
        let added = Segment::build(new, records, embedder)?;
        segments.extend(added.map(Arc::new));
        Ok(segments.clone())
    }
}

impl Segment {
    fn build<'a>(
        references: impl Iterator<Item = (&'a String, &'a Passage)>,
        records: &Records,
        embedder: Option<&Embedder>,
    ) -> Result<Option<Self>> {
        let (mut item_ids, mut distinct) = (BTreeSet::new(), BTreeMap::new());
        for (id, shared) in references {
            let vectors = embedder.map(|model| vectors_of(records, model, id));
            let vectors = vectors.transpose()?;
            let texts = records.read_library(|tables| tables.texts(id))?;
            if texts.is_empty() || vectors.as_ref().is_some_and(Vec::is_empty) {
                // It has been deleted since the library was read.
                continue;
            }
            item_ids.insert(id.clone());
            let (id, mut vectors) = (Arc::<str>::from(&**id), vectors.into_iter().flatten());
            for (position, text) in (1..).zip(texts) {
                let entry = distinct.entry((text, shared.onet_code.clone()));
                entry.or_insert((Vec::new(), vectors.next())).0.push((id.clone(), position));
            }
        }
        if item_ids.is_empty() {
            return Ok(None);
        }
        let entry = |((text, onet_code), (places, row))| (Entry { text, onet_code, places }, row);
        let (entries, rows): (Vec<Entry>, Vec<_>) = distinct.into_iter().map(entry).unzip();
        let lexical = LexicalIndex::in_memory(entries.iter().map(|entry| &entry.text))?;
        let rows: Option<Vec<_>> = rows.into_iter().collect();
        let vectors = rows.map(Vectors::from_rows).transpose()?;
        tracing::info!(references = item_ids.len(), "indexed library references");
        Ok(Some(Self { item_ids, entries, index: HybridIndex { lexical, vectors } }))
    }
}

/// The best passages of the references, scored so that they can be merged with the release's.
pub(super) fn search(
    segments: &[Arc<Segment>],
    references: &References,
    release: &PassageIndex,
    (query, mode, scope): (&Query, Mode, Scope),
    limit: usize,
) -> Result<Vec<ScoredPassage>> {
    let entry = |segment: usize, document: u32| &segments[segment].entries[document as usize];
    let is_approved = |(id, _): &&(Arc<str>, u32)| references.contains_key(&**id);
    let allowed = |segment, document| {
        let Entry { onet_code, places, .. } = entry(segment, document);
        scope.holds(Kind::LibraryReference, onet_code.as_ref())
            && places.iter().any(|place| is_approved(&place))
    };
    let indexes = segments.iter().map(|segment| &segment.index);
    let mut found = BTreeMap::<_, (Hit, Vec<_>)>::new();
    for (segment, hit) in release.search_beside(indexes, (query, mode, scope), limit, allowed)? {
        let Entry { text, onet_code, places } = entry(segment, hit.document);
        let (_, holders) = found.entry((text, onet_code)).or_insert((hit, Vec::new()));
        holders.extend(places.iter().filter(is_approved));
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_by(|(_, (a, _)), (_, (b, _))| b.score.total_cmp(&a.score));
    let best = found.into_iter().take(limit).filter_map(|((text, _), (hit, places))| {
        let (id, position) = places.iter().min()?;
        let shared = references[&**id].clone();
        let (id, text) = (format!("{}:{position}", shared.id), text.clone());
        let passage = Passage { id, text, occurrences: places.len() as _, ..shared };
        Some(ScoredPassage::new(passage, hit))
    });
    Ok(best.collect())
}

/// A vector for each of the item's passages. If this model has made none yet, they are made and stored.
pub(super) fn vectors_of(
    records: &Records,
    embedder: &Embedder,
    id: &str,
) -> Result<Vec<Vec<f32>>> {
    let model = embedder.fingerprint();
    let stored = records.read_library(|tables| tables.vectors(id, model, retrieval::from_bytes))?;
    if !stored.is_empty() {
        return Ok(stored);
    }
    let vectors = embedder.embed_each(&records.read_library(|tables| tables.texts(id))?)?;
    records.cache_library_vectors(
        id,
        model,
        vectors.iter().map(|vector| retrieval::to_bytes(vector)),
    );
    Ok(vectors)
}
