//! An RTF file as it would print, with its tracked changes accepted.

use encoding_rs::{Encoding, WINDOWS_1252};
use rtf_grimoire::tokenizer::{Token, parse};

use super::Flow;
use crate::{Error, Result};

/// Groups that hold no text of the document.
const UNSEEN: [&str; 13] = [
    "fonttbl",
    "colortbl",
    "stylesheet",
    "info",
    "pict",
    "fldinst",
    "listtable",
    "listoverridetable",
    "revtbl",
    "object",
    "shprslt",
    "nonshppict",
    "sp",
];
/// Groups whose text stands apart from the paragraph around them.
const APART: [&str; 10] = [
    "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf",
    "footnote", "shptxt",
];

/// What a group inherits from the one around it.
#[derive(Clone, Copy, Default)]
struct Group {
    is_unseen: bool,
    is_hidden: bool,
    is_struck: bool,
    is_deleted: bool,
    /// How many characters stand in for each Unicode one, beyond the usual single one.
    extra_fallback: i32,
}

pub fn read(bytes: &[u8], flow: &mut Flow) -> Result<()> {
    let (_, tokens) = parse(bytes).map_err(|_| Error::invalid("The RTF file is damaged."))?;
    let mut reader = Reader {
        flow,
        group: Group::default(),
        encoding: WINDOWS_1252,
        to_skip: 0,
        aside_depths: Vec::new(),
    };
    let (mut outer, mut is_optional) = (Vec::new(), false);
    for token in &tokens {
        match token {
            Token::StartGroup => outer.push(reader.group),
            Token::EndGroup => {
                if reader.aside_depths.pop_if(|depth| *depth == outer.len()).is_some() {
                    reader.flow.end_aside();
                }
                reader.group = outer.pop().unwrap_or_default();
            }
            Token::ControlWord { name, arg } => {
                // A shape's properties hold its text.
                reader.group.is_unseen |= is_optional && name != "shpinst";
                reader.word(name, *arg, outer.len());
            }
            Token::ControlSymbol('\n' | '\r') => reader.word("par", None, outer.len()),
            Token::ControlSymbol('~') => reader.push(" "),
            Token::ControlSymbol('_') => reader.push("-"),
            Token::ControlSymbol(literal @ ('\\' | '{' | '}')) => reader.push(&literal.to_string()),
            Token::Text(bytes) => reader.push_bytes(bytes),
            _ => {}
        }
        is_optional = matches!(token, Token::ControlSymbol('*'));
    }
    flow.end_paragraph();
    Ok(())
}

struct Reader<'a> {
    flow: &'a mut Flow,
    group: Group,
    encoding: &'static Encoding,
    to_skip: usize,
    aside_depths: Vec<usize>,
}

impl Reader<'_> {
    fn word(&mut self, name: &str, number: Option<i32>, depth: usize) {
        let is_on = number != Some(0);
        self.flow.pictures += usize::from(name == "pict" && !self.group.is_unseen);
        self.group.is_unseen |= UNSEEN.contains(&name);
        match name {
            _ if self.group.is_unseen => {}
            _ if APART.contains(&name) => {
                self.aside_depths.push(depth);
                self.flow.start_aside();
            }
            "v" => self.group.is_hidden = is_on,
            "strike" | "striked" => self.group.is_struck = is_on,
            "deleted" => self.group.is_deleted = is_on,
            "plain" => {
                self.group = Group { extra_fallback: self.group.extra_fallback, ..Group::default() }
            }
            "ansicpg" => {
                let label = format!("windows-{}", number.unwrap_or_default());
                self.encoding = Encoding::for_label(label.as_bytes()).unwrap_or(WINDOWS_1252);
            }
            "uc" => self.group.extra_fallback = number.unwrap_or(1).clamp(0, 4) - 1,
            "u" => {
                self.push(&String::from_utf16_lossy(&[number.unwrap_or_default() as u16]));
                self.to_skip = (1 + self.group.extra_fallback) as usize;
            }
            "'" => self.push_bytes(&[number.unwrap_or_default() as u8]),
            "intbl" => self.flow.ensure_row(),
            "cell" => {
                self.flow.ensure_row();
                self.flow.end_cell(1);
            }
            "row" => self.flow.end_row(),
            "par" | "sect" | "nestrow" => self.flow.end_paragraph(),
            "page" => {
                self.flow.push("\n");
                self.flow.break_page();
            }
            "line" => self.push("\n"),
            "tab" | "nestcell" => self.push("\t"),
            "bullet" => self.push("•"),
            "emdash" => self.push("—"),
            "endash" => self.push("-"),
            "lquote" | "rquote" => self.push("'"),
            "ldblquote" | "rdblquote" => self.push("\""),
            "emspace" | "enspace" => self.push(" "),
            _ => {}
        }
    }

    fn push_bytes(&mut self, bytes: &[u8]) {
        let skipped = self.to_skip.min(bytes.len());
        self.to_skip -= skipped;
        self.push(&self.encoding.decode_without_bom_handling(&bytes[skipped..]).0);
    }

    fn push(&mut self, text: &str) {
        let Group { is_unseen, is_hidden, is_struck, is_deleted, .. } = self.group;
        match (is_unseen || is_deleted, is_hidden || is_struck) {
            (true, _) => {}
            (false, true) => self.flow.leave_out(text),
            (false, false) => self.flow.push(text),
        }
    }
}
