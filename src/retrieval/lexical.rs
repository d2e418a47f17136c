//! BM25 over a fixed list of documents, each known by its place in that list.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use tantivy::directory::{Directory, MmapDirectory, RamDirectory};
use tantivy::fieldnorm::FieldNormReader;
use tantivy::query::Bm25Weight;
use tantivy::schema::{Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::{Index, InvertedIndexReader, SegmentReader, TantivyDocument, Term};

use super::terms::terms;
use crate::Result;

const TEXT: Field = Field::from_field_id(0);

/// One segment, written once: no deleted document ever counts in its statistics.
pub struct LexicalIndex {
    postings: Arc<InvertedIndexReader>,
    lengths: FieldNormReader,
}

impl LexicalIndex {
    pub fn write<S: AsRef<str>>(
        folder: &Path,
        documents: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        Self::write_terms(folder, documents.into_iter().map(|text| terms(text.as_ref())))
    }

    /// For documents that are already terms, none of which holds a blank.
    pub fn write_terms(
        folder: &Path,
        documents: impl IntoIterator<Item = Vec<String>>,
    ) -> Result<Self> {
        std::fs::create_dir_all(folder)?;
        Self::build(open_folder(folder)?, documents)
    }

    pub fn in_memory<S: AsRef<str>>(documents: impl IntoIterator<Item = S>) -> Result<Self> {
        Self::build(RamDirectory::create(), documents.into_iter().map(|text| terms(text.as_ref())))
    }

    pub fn open(folder: &Path) -> Result<Self> {
        Self::read(&Index::open(open_folder(folder)?)?)
    }

    fn build(
        directory: impl Directory,
        documents: impl IntoIterator<Item = Vec<String>>,
    ) -> Result<Self> {
        let mut schema = Schema::builder();
        let indexing = TextFieldIndexing::default()
            .set_tokenizer("whitespace")
            .set_index_option(IndexRecordOption::WithFreqs);
        schema.add_text_field("text", TextOptions::default().set_indexing_options(indexing));
        let mut writer = Index::builder()
            .schema(schema.build())
            .single_segment_index_writer(directory, 15 << 20)?;
        for terms in documents {
            let mut document = TantivyDocument::new();
            document.add_text(TEXT, terms.join(" "));
            writer.add_document(document)?;
        }
        Self::read(&writer.finalize()?)
    }

    /// Reads the segment itself, since a searcher would want a lock file in a folder that may be read-only.
    fn read(index: &Index) -> Result<Self> {
        let segments = index.searchable_segments()?;
        let segment =
            SegmentReader::open(segments.first().context("the word index has no segment")?)?;
        Ok(Self {
            postings: segment.inverted_index(TEXT)?,
            lengths: segment.get_fieldnorms_reader(TEXT)?,
        })
    }

    pub fn document_count(&self) -> usize {
        self.lengths.num_docs() as usize
    }

    /// How many documents hold a term.
    pub fn document_frequency(&self, term: &str) -> Result<u32> {
        Ok(self.postings.doc_freq(&Term::from_field_text(TEXT, term))?)
    }

    /// Every document's BM25 score. Walking whole posting lists is quicker at this size than a top-k
    /// search, and lets any filter apply before ranking.
    pub fn scores(&self, query: &[(String, f32)]) -> Result<Vec<f32>> {
        self.scores_on_scale_of(self, query)
    }

    /// The scores that these documents would have among those of `scale`, whatever else this index holds.
    pub fn scores_on_scale_of(&self, scale: &Self, query: &[(String, f32)]) -> Result<Vec<f32>> {
        let mut scores = vec![0.0; self.document_count()];
        let count = scale.document_count();
        let mean_length = scale.postings.total_num_tokens() as f32 / count as f32;
        for (term, weight) in query {
            let term = Term::from_field_text(TEXT, term);
            let Some(mut block) =
                self.postings.read_block_postings(&term, IndexRecordOption::WithFreqs)?
            else {
                continue;
            };
            let is_own = std::ptr::eq(self, scale);
            let holding = if is_own { block.doc_freq() } else { scale.postings.doc_freq(&term)? };
            let bm25 =
                Bm25Weight::for_one_term_without_explain(holding.into(), count as u64, mean_length);
            while !block.docs().is_empty() {
                for (&document, &frequency) in block.docs().iter().zip(block.freqs()) {
                    scores[document as usize] +=
                        weight * bm25.score(self.lengths.fieldnorm_id(document), frequency);
                }
                block.advance();
            }
        }
        Ok(scores)
    }
}

fn open_folder(folder: &Path) -> Result<MmapDirectory> {
    Ok(MmapDirectory::open(folder).map_err(tantivy::TantivyError::from)?)
}
