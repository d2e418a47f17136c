//! Walking an XML file without building its tree.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

/// Names are given without their namespace.
pub(super) enum Step<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// Expands only XML's own entities, so a file can't declare one that grows or points elsewhere.
pub(super) fn walk(xml: &str, mut visit: impl FnMut(Step)) -> quick_xml::Result<()> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event()? {
            Event::Start(tag) => visit(Step::Open(tag.local_name().as_ref(), &tag)),
            Event::End(tag) => visit(Step::Close(tag.local_name().as_ref())),
            Event::Text(text) => visit(Step::Text(&text.xml10_content())),
            Event::CData(text) => visit(Step::Text(&text.xml10_content())),
            Event::GeneralRef(entity) => match entity.resolve_char_ref()? {
                Some(character) => visit(Step::Text(character.encode_utf8(&mut [0; 4]))),
                None => visit(Step::Text(resolve_predefined_entity(&entity).unwrap_or(" "))),
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
