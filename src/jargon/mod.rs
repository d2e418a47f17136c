//! Reading military wording: abbreviations, shorthand, slang and misspellings.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::database::Database;
use crate::reference::passages::Document;
use crate::retrieval::{Embedder, Query};

pub struct Jargon {}

/// An organisation's own term, which takes precedence over the built-in glossary.
#[derive(Debug, Clone)]
pub struct LocalTerm {
    pub term: String,
    pub meaning: String,
}

/// How a text was read.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Reading {
    /// The text in plain words.
    pub text: String,
}

impl Jargon {
    pub fn write(
        folder: &Path,
        _db: &Database,
        _documents: &[Document],
        _embedder: Option<&Embedder>,
    ) -> Result<Self> {
        Self::open(folder)
    }

    pub fn open(_folder: &Path) -> Result<Self> {
        Ok(Self {})
    }

    pub fn read(&self, text: &str, _local_terms: &[LocalTerm]) -> Reading {
        Reading { text: text.into() }
    }
}

impl Reading {
    pub fn query(&self, embedder: Option<&Embedder>) -> Result<Query> {
        Query::new(&self.text, embedder)
    }
}
