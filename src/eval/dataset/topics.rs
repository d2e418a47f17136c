//! A file of queries: JSON lines, TREC's `<top>` markup, or a table.

use std::sync::LazyLock;

use regex::Regex;

use super::entries::{self, Entry};
use super::qrels::QUERY_COLUMN;
use crate::Result;
use crate::base::named::named_enum;
use crate::base::table::Sheet;
use crate::base::text;
use crate::eval::text_file::TextFile;

const TEXT_COLUMN: &str = "text|query|duty|question|title";

/// A tag, and the label that may follow it. Classic topics close few of their tags, so they are not XML.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?i)<(/?[a-z]+)(?:\s+[a-z]+=[^<>]*)?>\s*(?:(?:number|topic|description|narrative)\s*:)?",
    )
    .expect("a valid pattern")
});

named_enum! {
    /// A part of a classic TREC topic.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum TopicField {
        Title = "title",
        Description = "desc" | "description",
        Narrative = "narr" | "narrative",
    }
}

pub(super) fn read(file: &TextFile, fields: &[TopicField]) -> Result<Vec<Entry>> {
    let opens_topic = |(_, line): (usize, &str)| line.trim().to_lowercase().starts_with("<top>");
    match file.lines().next() {
        None => Err(file.origin.holds_no("queries")),
        Some((_, first)) if first.trim().starts_with(['{', '[']) => entries::from_json_lines(file),
        Some(_) if file.lines().any(opens_topic) => from_markup(file, fields),
        Some(_) => from_table(file)?.map_or_else(|| from_pairs(file), Ok),
    }
}

struct Topic<'a> {
    line: usize,
    /// Each tag's lower-case name, and its text.
    parts: Vec<(String, &'a str)>,
}

fn from_markup(file: &TextFile, fields: &[TopicField]) -> Result<Vec<Entry>> {
    let mut topics: Vec<Topic> = Vec::new();
    let (mut line, mut counted_to) = (1, 0);
    for (tag, content) in TAG.captures_iter(&file.text).zip(TAG.split(&file.text).skip(1)) {
        let (name, start) = (tag[1].to_lowercase(), tag.get_match().start());
        line += file.text[counted_to..start].matches('\n').count();
        counted_to = start;
        if name == "top" {
            topics.push(Topic { line, parts: Vec::new() });
        } else if let Some(topic) = topics.last_mut() {
            topic.parts.push((name, content));
        }
    }
    topics.iter().map(|topic| topic.entry(file, fields)).collect()
}

impl Topic<'_> {
    fn entry(&self, file: &TextFile, fields: &[TopicField]) -> Result<Entry> {
        let part = |wanted: &str| {
            let mut named = self.parts.iter().filter(|(name, _)| name == wanted);
            match (named.next(), named.next()) {
                (Some((_, content)), None) => Ok(text::tidy(content)),
                (None, _) => Err(file.error(self.line, format!("the topic has no <{wanted}>"))),
                _ => Err(file.error(self.line, format!("the topic has more than one <{wanted}>"))),
            }
        };
        let id = file.id(self.line, &part("num")?)?;
        let parts: Vec<_> = fields.iter().map(|it| part(it.as_str())).collect::<Result<_>>()?;
        let text = parts.join(" ");
        let element = format!("<t>{}</t>", text.replace('<', "&lt;").replace('>', "&gt;"));
        let xml = roxmltree::Document::parse(&element).ok();
        let unescaped = xml.as_ref().and_then(|xml| xml.root_element().text());
        Ok(Entry::untitled(self.line, id, unescaped.unwrap_or(&text)))
    }
}

/// `None` where the file has no header.
fn from_table(file: &TextFile) -> Result<Option<Vec<Entry>>> {
    let sheets = Sheet::read(&file.origin.path, file.text.as_bytes())?;
    let id_column = format!("{QUERY_COLUMN}|id");
    let Some(table) = sheets.iter().find_map(|sheet| sheet.table(&[&id_column, TEXT_COLUMN]))
    else {
        return Ok(None);
    };
    let [id, text] = table.columns([&id_column, TEXT_COLUMN])?;
    let mut entries = Vec::new();
    table.for_each_row(|row| {
        let line = row.line.number;
        if row.line.cells.iter().any(|cell| cell.contains('\n') && cell.contains('\t')) {
            return Err(file.error(line, "a quote that opens a cell takes in the lines below"));
        }
        let id = file.id(line, &row.required(id)?)?;
        entries.push(Entry::untitled(line, id, &row.value(text).unwrap_or_default()));
        Ok(())
    })?;
    Ok(Some(entries))
}

/// Lines of an id, a tab and a text. Few such files are quoted, so a CSV reader would take a stray quote for syntax.
fn from_pairs(file: &TextFile) -> Result<Vec<Entry>> {
    let read = |(line, pair): (usize, &str)| match pair.split_once('\t') {
        Some((id, text)) if !text.trim().contains('\t') => {
            Ok(Entry::untitled(line, file.id(line, &unquote(id))?, &unquote(text)))
        }
        _ => Err(file.error(
            line,
            "it should be an id, a tab and a text, unless a header names the columns id and text",
        )),
    };
    file.lines().map(read).collect()
}

/// The cell without its quotes, if it is quoted as a spreadsheet would do it.
fn unquote(cell: &str) -> String {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inner = inner.filter(|inner| !inner.replace("\"\"", "").contains('"'));
    inner.map_or_else(|| cell.into(), |inner| inner.replace("\"\"", "\""))
}
