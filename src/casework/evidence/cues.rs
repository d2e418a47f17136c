//! The wording in `data/evidence/cues.toml`, which says what each pattern is for.

use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::patterns::{Parts, Pattern};

#[derive(Deserialize)]
pub(super) struct Cue<P> {
    patterns: P,
    unless: Option<P>,
    #[serde(default)]
    pub resumable: bool,
    #[serde(default)]
    pub whole_clause: bool,
    #[serde(default)]
    pub watching: bool,
}

/// Declares the file's layout and its compiled form from one list of its keys.
macro_rules! wording {
    (each: $($list:ident),*; any: $($key:ident),*) => {
        #[derive(Deserialize)]
        struct WordingFile {
            parts: Parts,
            cue: Vec<Cue<Vec<String>>>,
            $($list: Vec<String>,)*
            $($key: Vec<String>,)*
        }

        pub(super) struct Wording {
            pub cues: Vec<Cue<Pattern>>,
            $(pub $list: Vec<Pattern>,)*
            $(pub $key: Pattern,)*
        }

        impl WordingFile {
            fn compile(&self) -> Wording {
                Wording {
                    cues: self.cue.iter().map(|cue| cue.compile(&self.parts)).collect(),
                    $($list: self.parts.compile_each(&self.$list),)*
                    $($key: self.parts.compile_any(&self.$key),)*
                }
            }
        }
    };
}

wording! {
    each: harmless, breaks;
    any: resumes, deed, scene, refused, retraction, question, affirmation, heading_of_plans, post, posting, work, watchful_duty
}

pub(super) static WORDING: LazyLock<Wording> = LazyLock::new(|| {
    let file = toml::from_str::<WordingFile>(include_str!("../../../data/evidence/cues.toml"));
    file.expect("the built-in cues are valid").compile()
});

impl Cue<Vec<String>> {
    fn compile(&self, parts: &Parts) -> Cue<Pattern> {
        let Self { resumable, whole_clause, watching, .. } = *self;
        let unless = self.unless.as_ref().map(|unless| parts.compile_any(unless));
        Cue {
            patterns: parts.compile_any(&self.patterns),
            unless,
            resumable,
            whole_clause,
            watching,
        }
    }
}

impl Cue<Pattern> {
    /// Where the cue first stands in a clause.
    pub fn find(&self, clause: &str) -> Option<Range<usize>> {
        let span = self.patterns.spans(clause).next()?;
        self.unless.as_ref().is_none_or(|unless| !unless.is_in(clause)).then_some(span)
    }
}
