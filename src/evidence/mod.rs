//! Whether a passage about a person supports a duty. Knows nothing of where passages are stored.
