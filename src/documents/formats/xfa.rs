//! The values of an XFA form, which has names for its fields but no places.

use roxmltree::{Document, Node};

use super::package::child;
use crate::documents::block::{Block, Reading};
use crate::documents::fold;
use crate::documents::labels::Label;
use crate::documents::layout::wrapping;

/// A rich text's value is XHTML inside the field's element.
const MARKUP: [&str; 10] = ["body", "p", "br", "span", "b", "i", "u", "ul", "ol", "li"];

pub fn read(xml: &str) -> Reading {
    let Ok(packet) = Document::parse(xml.trim_start()) else { return Reading::default() };
    let datasets = packet.descendants().find(|node| node.tag_name().name() == "datasets");
    let data = datasets.and_then(|datasets| child(datasets, "data"));
    let is_markup = |node: &Node| MARKUP.contains(&node.tag_name().name());
    let is_field = |node: &Node| {
        node.is_element()
            && !is_markup(node)
            && node.children().filter(Node::is_element).all(|part| is_markup(&part))
    };
    let blocks = data.iter().flat_map(Node::descendants).filter(is_field).filter_map(|field| {
        let parts = field.descendants().map(|part| match part.tag_name().name() {
            "p" | "br" | "li" => "\n",
            _ => part.text().filter(|_| part.is_text()).unwrap_or_default(),
        });
        let text = wrapping::rejoin(&fold(&parts.collect::<String>()));
        let label = Label::of_field(field.tag_name().name());
        is_typed(&text).then(|| Block { page: 1, text, label, ..Block::default() })
    });
    let notes = vec![
        "This form is laid out only as it opens, so only what was typed into its fields was read."
            .into(),
    ];
    Reading { blocks: blocks.collect(), scans: Vec::new(), notes }
}

/// A blank form still holds the state of its tick boxes, and may hold pictures in base 64.
fn is_typed(value: &str) -> bool {
    let is_state = value == "Off" || (value.len() <= 2 && !value.contains(char::is_alphabetic));
    !is_state && (value.len() < 200 || value.contains(' '))
}
