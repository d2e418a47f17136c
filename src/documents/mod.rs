//! Reading, masking and splitting the documents that people hand in.
