//! Tests of crosswalk.
