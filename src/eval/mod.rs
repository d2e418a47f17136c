//! Scoring rankings against judged queries.
