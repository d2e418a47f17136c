//! Reading, masking and splitting documents.

mod masking;
mod splitting;
