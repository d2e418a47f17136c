//! What was typed onto a PDF: its fields' values and its typewriter annotations.
//!
//! PDFium gives neither a field's description nor an XFA form's data, so these are read from the file's objects.

use std::cell::LazyCell;

use lopdf::{Dictionary, Document, Object, ObjectId, decode_text_string};

use super::pdf_words::Frame;
use crate::base::text;
use crate::documents::layout::{Area, Cell, Sheet, Style};

/// The flags of an annotation that is hidden, or never shown on a screen.
const UNSEEN: i64 = 0b10 | 0b10_0000;
const PUSH_BUTTON: i64 = 1 << 16;
const MAX_ANCESTORS: usize = 16;

type Objects = Option<(Document, Vec<ObjectId>)>;

pub struct Entries<'a> {
    /// With the pages. Most files have no annotations, and are never parsed.
    objects: LazyCell<Objects, Box<dyn FnOnce() -> Objects + 'a>>,
    unread: usize,
}

impl<'a> Entries<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let parse = || {
            let pdf = Document::load_mem(bytes).ok()?;
            let pages = pdf.page_iter().collect();
            Some((pdf, pages))
        };
        Self { objects: LazyCell::new(Box::new(parse)), unread: 0 }
    }

    pub fn add_to(&mut self, sheet: &mut Sheet, number: u32, frame: &Frame) {
        let page = self.objects.as_ref().and_then(|(pdf, pages)| {
            Some((pdf, pdf.get_dictionary(*pages.get(number as usize - 1)?).ok()?))
        });
        let Some((pdf, page)) = page else { return self.unread += 1 };
        for mark in annotations(pdf, page) {
            let corners: Vec<f32> = list(pdf, mark, "Rect")
                .iter()
                .filter_map(|corner| pdf.dereference(corner).ok()?.1.as_float().ok())
                .collect();
            let [x1, y1, x2, y2] = corners[..] else { continue };
            let area = frame.area(Area::between((x1, y1), (x2, y2)));
            let contents = entry(pdf, mark, "Contents").map(string).unwrap_or_default();
            let (name, text) = match name_of(entry(pdf, mark, "Subtype")) {
                b"Widget" => match value(pdf, mark) {
                    Some(value) => (description(pdf, mark), value),
                    None => continue,
                },
                b"FreeText" => (String::new(), contents),
                b"Link" | b"Popup" => continue,
                kind => {
                    self.unread += usize::from(
                        !contents.is_empty()
                            || matches!(kind, b"Ink" | b"Stamp" | b"FileAttachment"),
                    );
                    continue;
                }
            };
            // A box is drawn with some room around its text, and may overlap its own label.
            let (inset, size) = (0.2 * area.height().min(14.0), area.height().clamp(6.0, 10.0));
            let area = Area {
                left: area.left + 1.0,
                top: area.top + inset,
                right: area.right - 1.0,
                bottom: area.bottom - inset,
            };
            sheet
                .entries
                .push(Cell::new(&text, area, Style { size, ..Style::default() }).with_field(name));
        }
    }

    pub fn notes(&self) -> Option<String> {
        let count = self.unread;
        (count > 0)
            .then(|| format!("Comments, stamps, drawings or attachments ({count}) were not read."))
    }

    /// Whether its pages are laid out only when it is opened.
    pub fn is_dynamic(&self) -> bool {
        let Some((pdf, _)) = &*self.objects else { return false };
        self.form().is_some_and(|form| form.has(b"XFA")) && self.widgets(pdf).next().is_none()
    }

    /// An XFA form's data, unless the fields on its pages hold the same. It is in one stream, or in a list of named ones.
    pub fn form_data(&self) -> Option<String> {
        let (pdf, _) = self.objects.as_ref()?;
        let is_typed = |value: String| value.contains(char::is_alphanumeric);
        if self.widgets(pdf).filter_map(|widget| value(pdf, widget)).any(is_typed) {
            return None;
        }
        let packet = match entry(pdf, self.form()?, "XFA")? {
            Object::Array(packets) => {
                packets.windows(2).find(|pair| string(&pair[0]) == "datasets").map(|pair| &pair[1])
            }
            whole => Some(whole),
        };
        Some(
            packet
                .and_then(|packet| pdf.dereference(packet).ok())
                .map(|(_, packet)| string(packet))
                .unwrap_or_default(),
        )
    }

    fn form(&self) -> Option<&Dictionary> {
        let (pdf, _) = self.objects.as_ref()?;
        entry(pdf, pdf.catalog().ok()?, "AcroForm")?.as_dict().ok()
    }

    fn widgets<'p>(&self, pdf: &'p Document) -> impl Iterator<Item = &'p Dictionary> + use<'p> {
        let pages = pdf.page_iter().filter_map(|page| pdf.get_dictionary(page).ok());
        pages
            .flat_map(|page| annotations(pdf, page))
            .filter(|mark| name_of(entry(pdf, mark, "Subtype")) == b"Widget")
    }
}

fn annotations<'a>(
    pdf: &'a Document,
    page: &'a Dictionary,
) -> impl Iterator<Item = &'a Dictionary> {
    let marks = list(pdf, page, "Annots")
        .iter()
        .filter_map(|mark| pdf.dereference(mark).ok()?.1.as_dict().ok());
    marks.filter(|mark| flags(entry(pdf, mark, "F")) & UNSEEN == 0)
}

/// A widget, and the fields from which it inherits.
fn lineage<'a>(pdf: &'a Document, widget: &'a Dictionary) -> impl Iterator<Item = &'a Dictionary> {
    std::iter::successors(Some(widget), |field| entry(pdf, field, "Parent")?.as_dict().ok())
        .take(MAX_ANCESTORS)
}

/// `None` for a signature or a button.
fn value(pdf: &Document, widget: &Dictionary) -> Option<String> {
    let inherited = |key| lineage(pdf, widget).find_map(|field| entry(pdf, field, key));
    match name_of(inherited("FT")) {
        b"Tx" | b"Ch" => Some(inherited("V").map(string).unwrap_or_default()),
        b"Btn" if flags(inherited("Ff")) & PUSH_BUTTON == 0 => {
            let is_off =
                matches!(name_of(entry(pdf, widget, "AS").or(inherited("V"))), b"" | b"Off");
            Some(if is_off { "☐" } else { "☒" }.into())
        }
        _ => None,
    }
}

/// The field's name and its tool tip, a line each.
fn description(pdf: &Document, widget: &Dictionary) -> String {
    let inherited = |key| {
        lineage(pdf, widget)
            .find_map(|field| entry(pdf, field, key))
            .map(string)
            .unwrap_or_default()
    };
    format!("{}\n{}", inherited("T").rsplit('.').next().unwrap_or_default(), inherited("TU"))
}

fn entry<'a>(pdf: &'a Document, dictionary: &'a Dictionary, key: &str) -> Option<&'a Object> {
    dictionary.get_deref(key.as_bytes(), pdf).ok()
}

fn list<'a>(pdf: &'a Document, dictionary: &'a Dictionary, key: &str) -> &'a [Object] {
    entry(pdf, dictionary, key).and_then(|list| list.as_array().ok()).map_or(&[], Vec::as_slice)
}

fn name_of(object: Option<&Object>) -> &[u8] {
    object.and_then(|name| name.as_name().ok()).unwrap_or_default()
}

fn flags(object: Option<&Object>) -> i64 {
    object.and_then(|flags| flags.as_i64().ok()).unwrap_or_default()
}

fn string(object: &Object) -> String {
    match object {
        Object::Stream(stream) => {
            text::decode(&stream.get_plain_content().unwrap_or_default()).into_owned()
        }
        Object::Array(choices) => choices.iter().map(string).collect::<Vec<_>>().join("\n"),
        // The library's table for single-byte strings drops line ends, which part a field's bullets.
        Object::String(bytes, _)
            if !bytes.starts_with(b"\xfe\xff") && !bytes.starts_with(b"\xef") =>
        {
            let decode = |line: &[u8]| decode_text_string(&Object::string_literal(line));
            let lines = bytes.split(|byte| matches!(byte, b'\r' | b'\n'));
            lines.filter(|line| !line.is_empty()).flat_map(decode).collect::<Vec<_>>().join("\n")
        }
        other => decode_text_string(other).unwrap_or_default(),
    }
}
