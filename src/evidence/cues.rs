//! The wording in `data/evidence/cues.toml`, which says what each pattern is for.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::documents::patterns::{Parts, Pattern};

#[derive(Deserialize)]
pub(super) struct Cue<P> {
    pub patterns: P,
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
    any: resumes, deed, scene, retraction, question, affirmation, heading_of_plans, post, posting, work, watchful_duty
}

pub(super) static WORDING: LazyLock<Wording> = LazyLock::new(|| {
    let file = toml::from_str::<WordingFile>(include_str!("../../data/evidence/cues.toml"));
    file.expect("the built-in cues are valid").compile()
});

impl Cue<Vec<String>> {
    fn compile(&self, parts: &Parts) -> Cue<Pattern> {
        let Self { resumable, whole_clause, watching, .. } = *self;
        Cue { patterns: parts.compile_any(&self.patterns), resumable, whole_clause, watching }
    }
}
