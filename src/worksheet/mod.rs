//! A target occupation's tasks beside one case's evidence.
