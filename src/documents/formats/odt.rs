//! An OpenDocument text as it would print, with its tracked changes accepted.

use roxmltree::Node;
use rustc_hash::FxHashSet;

use super::package::{attribute, child};
use super::{Flow, Package};
use crate::{Error, Result};

pub fn read(package: &mut Package, flow: &mut Flow) -> Result<()> {
    package.xml("META-INF/manifest.xml", |_, manifest| {
        let is_encrypted =
            manifest.descendants().any(|node| node.tag_name().name() == "encryption-data");
        if is_encrypted { Err(Error::invalid("The file is encrypted.")) } else { Ok(()) }
    })?;
    let mut reader = Reader { flow, hidden_styles: FxHashSet::default() };
    // Headers and footers belong to the page styles.
    for (part, holder) in [("styles.xml", "master-styles"), ("content.xml", "body")] {
        package.xml(part, |_, root| {
            reader.learn_styles(root);
            child(root, holder).into_iter().for_each(|holder| reader.children(holder));
            reader.flow.start_section();
            Ok(())
        })?;
    }
    Ok(())
}

struct Reader<'a> {
    flow: &'a mut Flow,
    hidden_styles: FxHashSet<String>,
}

impl Reader<'_> {
    fn learn_styles(&mut self, root: Node) {
        for style in root.descendants().filter(|node| node.tag_name().name() == "style") {
            let property = |name| attribute(child(style, "text-properties")?, name);
            let inherits = attribute(style, "parent-style-name")
                .is_some_and(|parent| self.hidden_styles.contains(parent));
            let is_struck =
                property("text-line-through-style").map_or(inherits, |line| line != "none");
            let Some(name) = attribute(style, "name") else { continue };
            if is_struck || property("display") == Some("none") {
                self.hidden_styles.insert(name.into());
            } else {
                self.hidden_styles.remove(name);
            }
        }
    }

    fn children(&mut self, node: Node) {
        node.children().for_each(|child| self.node(child));
    }

    fn node(&mut self, node: Node) {
        let is_hidden = attribute(node, "style-name")
            .is_some_and(|style| self.hidden_styles.contains(style))
            || attribute(node, "display") == Some("none");
        let count = |name| attribute(node, name).and_then(|count| count.parse().ok()).unwrap_or(1);
        match node.tag_name().name() {
            "" if node.is_text() => {
                self.flow.push(&node.text().unwrap_or_default().replace(['\n', '\t'], " "))
            }
            _ if is_hidden => self.flow.hidden_runs += 1,
            "s" => self.flow.push(" "),
            "tab" => self.flow.push("\t"),
            "line-break" => self.flow.push("\n"),
            "soft-page-break" => self.flow.break_page(),
            "p" | "h" => {
                self.children(node);
                self.flow.end_paragraph();
            }
            "list-item" => {
                self.flow.start_item();
                self.children(node);
            }
            "table-row" => {
                self.flow.start_row();
                self.children(node);
                self.flow.end_row();
            }
            "table-cell" | "covered-table-cell" => {
                self.children(node);
                self.flow.end_cell(count("number-columns-repeated"));
            }
            "text-box" | "custom-shape" | "note-body" => {
                self.flow.start_aside();
                self.children(node);
                self.flow.end_aside();
            }
            "image" => self.flow.pictures += 1,
            "annotation" => self.flow.notes.push("Comments in the margin were not read.".into()),
            "tracked-changes" | "hidden-text" | "note-citation" | "placeholder" | "title"
            | "desc" => {}
            _ => self.children(node),
        }
    }
}
