//! Judged queries, and perhaps a corpus, from a folder in BEIR's or TREC's layout.

mod entries;
mod layout;
mod qrels;
mod topics;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(super) use entries::Entry;
pub use layout::DatasetFiles;
pub use topics::TopicField;

use self::qrels::Judgment;
use super::Grades;
use super::text_file::{Origin, TextFile};
use crate::Result;
use crate::base::text::thousands;

/// As much as `match_occupations` takes.
const MAX_QUERY_CHARS: usize = 50_000;

pub struct Dataset {
    /// In the order of their ids.
    pub queries: Vec<JudgedQuery>,
    pub queries_file: Origin,
    pub qrels_file: Origin,
    pub corpus_path: Option<PathBuf>,
    /// What a reader of the figures should know about the files.
    pub notes: Vec<String>,
    judgments: Vec<Judgment>,
}

pub struct JudgedQuery {
    pub id: String,
    pub text: String,
    pub grades: Grades,
}

impl Dataset {
    /// Keeps the queries that have both a text and a judgment.
    pub fn read(files: DatasetFiles, topic_fields: &[TopicField]) -> Result<Self> {
        let (queries_file, qrels_file) =
            (TextFile::read(&files.queries)?, TextFile::read(&files.qrels)?);
        let entries = entries::distinct(&queries_file, topics::read(&queries_file, topic_fields)?)?;
        let texts: BTreeMap<&str, &Entry> =
            entries.iter().map(|entry| (entry.id.as_str(), entry)).collect();
        // The early TREC topics are numbered 051 and judged as 51.
        let unpadded: BTreeMap<&str, &Entry> =
            texts.iter().map(|(id, entry)| (id.trim_start_matches('0'), *entry)).collect();
        let text_of = |id: &str| texts.get(id).or_else(|| unpadded.get(id));

        let mut judgments = qrels::read(&qrels_file)?;
        let (mut queries, mut textless) = (Vec::new(), Vec::new());
        for (id, grades) in qrels::by_query(&qrels_file, &judgments)? {
            match text_of(&id) {
                Some(entry) if entry.text.trim().is_empty() => {
                    return Err(queries_file.error(entry.line, format!("query {id} has no text")));
                }
                Some(entry) if entry.text.chars().count() > MAX_QUERY_CHARS => {
                    let cause =
                        format!("query {id} is over {} characters", thousands(MAX_QUERY_CHARS));
                    return Err(queries_file.error(entry.line, cause));
                }
                Some(entry) => queries.push(JudgedQuery { id, text: entry.whole_text(), grades }),
                None => textless.push(id),
            }
        }
        if queries.is_empty() {
            let (Judgment { line, query, .. }, path) = (&judgments[0], &queries_file.origin.path);
            let cause = format!("neither query {query} nor any other that is judged is in {path}");
            return Err(qrels_file.error(*line, cause));
        }
        judgments.retain(|judgment| text_of(&judgment.query).is_some());

        let hopeless =
            queries.iter().filter(|query| query.grades.values().all(|&grade| grade <= 0));
        let notes = [
            note_on("Judged queries left out for lack of a text", &textless),
            note_on(
                "Queries that score 0 for lack of a relevant document",
                hopeless.map(|query| &query.id),
            ),
        ];
        Ok(Self {
            notes: notes.into_iter().flatten().collect(),
            queries,
            queries_file: queries_file.origin,
            qrels_file: qrels_file.origin,
            corpus_path: files.corpus,
            judgments,
        })
    }

    pub fn judgment_count(&self) -> usize {
        self.queries.iter().map(|query| query.grades.len()).sum()
    }

    /// A note on the relevant documents that a collection lacks. That it has no judged one at all is an error.
    pub(super) fn check_against(
        &self,
        collection: &str,
        holds: impl Fn(&str) -> bool,
    ) -> Result<Option<String>> {
        if !self.judgments.iter().any(|judgment| holds(&judgment.document)) {
            let Judgment { line, document, .. } = &self.judgments[0];
            let cause = format!("neither {document} nor any other judged id is in {collection}");
            return Err(self.qrels_file.error(*line, cause));
        }
        let lacking = self.judgments.iter().filter(|it| it.grade > 0 && !holds(&it.document));
        Ok(note_on(
            &format!("Judgments that count as missed, since their id is not in {collection}"),
            lacking.map(|judgment| format!("{} on line {}", judgment.document, judgment.line)),
        ))
    }
}

/// The documents of a `corpus.jsonl`, in the order of their ids, so that the file's order breaks no tie.
pub(super) fn read_corpus(path: &Path) -> Result<(Origin, Vec<Entry>)> {
    let file = TextFile::read(path)?;
    let documents = entries::distinct(&file, entries::from_json_lines(&file)?)?;
    if documents.is_empty() {
        return Err(file.origin.holds_no("documents"));
    }
    Ok((file.origin, documents))
}

/// Says how many there are and names the first, unless there are none.
pub(super) fn note_on(
    what: &str,
    items: impl IntoIterator<Item = impl std::fmt::Display>,
) -> Option<String> {
    let mut items = items.into_iter();
    let first = items.next()?;
    Some(format!("{what}: {} (the first is {first}).", thousands(items.count() + 1)))
}
