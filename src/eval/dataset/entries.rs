//! Texts with ids: queries and documents, and the JSON lines in which BEIR keeps both.

use serde::Deserialize;
use serde_json::Value;

use crate::Result;
use crate::eval::text_file::TextFile;

pub struct Entry {
    pub line: usize,
    pub id: String,
    pub title: String,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `_id` and `text`")]
struct JsonEntry {
    #[serde(rename = "_id", alias = "id", alias = "qid", alias = "query_id")]
    #[serde(alias = "docid", alias = "doc_id")]
    id: Value,
    title: Option<String>,
    #[serde(alias = "contents", alias = "query")]
    text: String,
}

impl Entry {
    pub fn untitled(line: usize, id: String, text: &str) -> Self {
        Self { line, id, title: String::new(), text: text.into() }
    }

    pub fn whole_text(&self) -> String {
        format!("{} {}", self.title.trim(), self.text.trim()).trim().into()
    }
}

pub(super) fn from_json_lines(file: &TextFile) -> Result<Vec<Entry>> {
    let read = |(line, json): (usize, &str)| {
        let JsonEntry { id, title, text } = serde_json::from_str(json).map_err(|cause| {
            let cause = cause.to_string().replace(" at line 1 column", " at column");
            file.error(line, format!("{cause}; each line should be one JSON object"))
        })?;
        let id = match id {
            Value::String(id) => file.id(line, &id)?,
            Value::Number(id) if !id.is_f64() => id.to_string(),
            _ => return Err(file.error(line, "`_id` should be a string or a whole number")),
        };
        Ok(Entry { line, id, title: title.unwrap_or_default(), text })
    };
    file.lines().map(read).collect()
}

/// Sorts by id, and drops exact repeats. Two texts under one id are an error.
pub(super) fn distinct(file: &TextFile, mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
    entries.sort_by(|a, b| a.id.cmp(&b.id));
    entries.dedup_by(|a, b| (&a.id, &a.title, &a.text) == (&b.id, &b.title, &b.text));
    if let Some([first, second]) = entries.array_windows().find(|[a, b]| a.id == b.id) {
        let cause = format!("the id {} has another text on line {}", second.id, first.line);
        return Err(file.error(second.line, cause));
    }
    Ok(entries)
}
