//! Tests of assistant.
