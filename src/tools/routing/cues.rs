//! The phrasings that decide a question's route, from `cues.toml`.

use std::sync::LazyLock;

use crate::base::patterns::Named;

pub static CUES: LazyLock<Named> =
    LazyLock::new(|| Named::read(include_str!("cues.toml")).in_ascii());

pub fn says(name: &str, text: &str) -> bool {
    CUES[name].is_match(text)
}
