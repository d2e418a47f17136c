//! The tools in each model vendor's format.
