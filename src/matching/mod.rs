//! From a duty to the civilian occupations that do that work.

use std::path::Path;

use crate::Result;
use crate::database::Database;
use crate::jargon::Jargon;
use crate::reference::passages::Document;
use crate::reference::search::PassageIndex;
use crate::retrieval::EmbeddingCache;

pub struct Matcher {}

impl Matcher {
    pub fn write(
        _folder: &Path,
        _db: &Database,
        _documents: &[Document],
        _passages: &PassageIndex,
        _jargon: &Jargon,
        _embeddings: Option<&mut EmbeddingCache>,
    ) -> Result<()> {
        Ok(())
    }

    pub fn open(_folder: &Path) -> Result<Self> {
        Ok(Self {})
    }
}
