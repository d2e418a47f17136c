//! The phrasings that decide a question's route, from `cues.txt`.

use std::sync::{LazyLock, OnceLock};

use regex::{Regex, RegexBuilder};

struct Cue {
    name: &'static str,
    pattern: String,
    compiled: OnceLock<Regex>,
}

static CUES: LazyLock<Vec<Cue>> = LazyLock::new(|| {
    let mut cues = Vec::<Cue>::new();
    let lines = include_str!("cues.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let expand = |pattern: &str| {
            cues.iter().fold(pattern.to_owned(), |pattern, earlier| {
                pattern.replace(&format!("{{{}}}", earlier.name), &earlier.pattern)
            })
        };
        if let Some(more) = line.strip_prefix("    ").map(expand) {
            cues.last_mut().expect("a line to continue").pattern += &more;
        } else {
            let (name, pattern) = line.split_once(" = ").expect("a name and a pattern");
            cues.push(Cue { name, pattern: expand(pattern), compiled: OnceLock::new() });
        }
    }
    cues
});

/// Each is compiled on first use.
pub fn cue(name: &str) -> &'static Regex {
    let cue = CUES.iter().find(|cue| cue.name == name).expect("a cue that cues.txt has");
    cue.compiled.get_or_init(|| {
        // The cues are English, and Unicode's classes would make them many times larger and slower.
        let ascii = cue.pattern.replace(r"\b", r"(?-u:\b)").replace(r"\d", "[0-9]");
        let ascii = ascii.replace(r"\w", "[a-z0-9]").replace(r"\W", "[^a-z0-9]");
        RegexBuilder::new(&ascii).case_insensitive(true).build().expect("a valid cue")
    })
}

pub fn says(name: &str, text: &str) -> bool {
    cue(name).is_match(text)
}
