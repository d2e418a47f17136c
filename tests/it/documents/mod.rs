//! Reading, masking and splitting documents.

mod files;
mod made;
mod masking;
mod splitting;
