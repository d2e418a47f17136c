//! Read-only SQL over a release's public database, within limits.
