//! What was typed into a PDF form. The printed form around it says nothing about anyone.

use pdf_extract::{Dictionary, Document, Object, ObjectId, decode_text_string};
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::Block;
use super::xml::{self, Step};
use crate::text;

/// The filled fields, or `None` if the file is no form. A signature or a tick box alone makes none.
pub(super) fn values(pdf: &Document) -> Option<Vec<Block>> {
    let form = entry(pdf, pdf.catalog().ok()?, "AcroForm")?.as_dict().ok()?;
    let (mut fields, xfa) = (acroform_fields(pdf, form), entry(pdf, form, "XFA"));
    if fields.is_empty() && xfa.is_none() {
        return None;
    }
    let is_filled = |field: &Block| !field.text.trim().is_empty();
    if let Some(xfa) = xfa.filter(|_| !fields.iter().any(is_filled)) {
        fields = xfa_fields(pdf, xfa).unwrap_or_default();
    }
    fields.retain(is_filled);
    fields.sort_by_key(|field| field.page);
    Some(fields)
}

fn acroform_fields(pdf: &Document, form: &Dictionary) -> Vec<Block> {
    let (pages, mut seen, mut fields) = (widget_pages(pdf), FxHashSet::default(), Vec::new());
    // Each field comes with its parent's name and whether its parent takes text.
    let mut pending: Vec<_> =
        list(pdf, form, "Fields").iter().rev().map(|field| (field, String::new(), true)).collect();
    while let Some((object, parent, inherited)) = pending.pop() {
        let Ok((id, Object::Dictionary(field))) = pdf.dereference(object) else { continue };
        if id.is_some_and(|id| !seen.insert(id)) {
            continue;
        }
        let text_of = |key| entry(pdf, field, key).map(string).unwrap_or_default();
        let kind = entry(pdf, field, "FT").and_then(|kind| kind.as_name().ok());
        let takes_text = kind.map_or(inherited, |kind| matches!(kind, b"Tx" | b"Ch"));
        let (name, kids) = (text_of("T"), list(pdf, field, "Kids"));
        if takes_text && (kind.is_some() || field.has(b"V")) {
            let widgets = id.into_iter().chain(kids.iter().flat_map(Object::as_reference));
            fields.push(Block {
                page: widgets.filter_map(|id| pages.get(&id).copied()).min().unwrap_or(1),
                field: Some(format!("{parent} {name} {}", text_of("TU"))),
                text: text_of("V"),
            });
        }
        pending.extend(kids.iter().rev().map(|kid| (kid, name.clone(), takes_text)));
    }
    fields
}

fn widget_pages(pdf: &Document) -> FxHashMap<ObjectId, u32> {
    let pages = (1..).zip(pdf.page_iter());
    let pages = pages.filter_map(|(number, id)| Some((number, pdf.get_dictionary(id).ok()?)));
    pages
        .flat_map(|(number, page)| {
            let widgets = list(pdf, page, "Annots").iter().flat_map(Object::as_reference);
            widgets.map(move |widget| (widget, number))
        })
        .collect()
}

/// An XFA form keeps its values under `datasets/data`, in one stream or in a list of named ones.
fn xfa_fields(pdf: &Document, xfa: &Object) -> Option<Vec<Block>> {
    let packet = match xfa {
        Object::Array(packets) => {
            &packets.windows(2).find(|pair| string(&pair[0]) == "datasets")?[1]
        }
        whole => whole,
    };
    let (mut path, mut fields) = (Vec::<String>::new(), Vec::new());
    let (mut value, mut data_depth) = (String::new(), None);
    xml::walk(&string(pdf.dereference(packet).ok()?.1), |step| match step {
        // Rich text is XHTML inside the field's element.
        Step::Close("p" | "br" | "li") => value.push('\n'),
        Step::Open(name, _) | Step::Close(name) if is_markup(name) => {}
        Step::Open(name, _) => {
            if name == "data" && path.last().is_some_and(|parent| parent == "datasets") {
                data_depth = Some(path.len());
            }
            path.push(name.into());
            value.clear();
        }
        Step::Text(text) if data_depth.is_some() => value.push_str(text),
        Step::Text(_) => {}
        Step::Close(_) => {
            let text = std::mem::take(&mut value);
            if is_typed(text.trim()) {
                let field = Some(path[path.len().saturating_sub(2)..].join(" "));
                fields.push(Block { page: 1, field, text });
            }
            path.pop();
            data_depth.take_if(|depth| *depth == path.len());
        }
    })
    .ok()?;
    Some(fields)
}

fn is_markup(name: &str) -> bool {
    matches!(name, "body" | "p" | "br" | "span" | "b" | "i" | "u" | "ul" | "ol" | "li")
}

/// A blank XFA form still holds the state of its tick boxes, and may hold pictures in base 64.
fn is_typed(value: &str) -> bool {
    !matches!(value, "" | "0" | "1" | "Off") && (value.len() < 200 || value.contains(' '))
}

fn entry<'a>(pdf: &'a Document, dictionary: &'a Dictionary, key: &str) -> Option<&'a Object> {
    dictionary.get_deref(key.as_bytes(), pdf).ok()
}

fn list<'a>(pdf: &'a Document, dictionary: &'a Dictionary, key: &str) -> &'a [Object] {
    entry(pdf, dictionary, key).and_then(|list| list.as_array().ok()).map_or(&[], Vec::as_slice)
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
