//! A Word file as it would print, with its tracked changes accepted.

use roxmltree::Node;
use rustc_hash::{FxHashMap, FxHashSet};

use super::package::{attribute, child};
use super::{Flow, Package};
use crate::Result;
use crate::documents::kind::Kind;

/// In Word's units, two inches. A smaller picture is a logo or a signature.
const SMALLEST_PICTURE: u64 = 1_828_800;

type ReadEmbedded = fn(Kind, &[u8], &mut Flow) -> Result<()>;

/// Word for the web names the body document2.xml.
pub fn body_of(package: &Package) -> Option<String> {
    package.names("word/document").into_iter().find(|name| name.ends_with(".xml"))
}

pub fn read(
    package: &mut Package,
    body: &str,
    flow: &mut Flow,
    read_embedded: ReadEmbedded,
) -> Result<()> {
    let mut reader = Reader {
        flow,
        read_embedded,
        hidden_styles: FxHashSet::default(),
        parts: FxHashMap::default(),
    };
    package.xml("word/styles.xml", |_, styles| {
        let hidden =
            styles.children().filter(|style| child(*style, "rPr").and_then(hides) == Some(true));
        reader
            .hidden_styles
            .extend(hidden.filter_map(|style| attribute(style, "styleId")).map(String::from));
        Ok(())
    })?;
    package.xml(&format!("{}.rels", body.replace("word/", "word/_rels/")), |_, links| {
        let part = |link| Some((attribute(link, "Id")?.into(), attribute(link, "Target")?.into()));
        reader.parts.extend(links.children().filter_map(part));
        Ok(())
    })?;
    let after =
        ["word/footnotes", "word/endnotes", "word/footer"].map(|start| package.names(start));
    let mut seen = FxHashSet::default();
    for name in package.names("word/header").into_iter().chain([body.into()]).chain(after.concat())
    {
        package.xml(&name, |package, root| {
            // Odd, even and first pages often have the same header.
            let words: String =
                root.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect();
            if seen.insert(words) || name == body {
                reader.children(package, root)?;
                reader.flow.start_section();
            }
            Ok(())
        })?;
    }
    package.xml("word/comments.xml", |_, comments| {
        flow.notes.extend(
            comments.first_element_child().map(|_| "Comments in the margin were not read.".into()),
        );
        Ok(())
    })
}

struct Reader<'a> {
    flow: &'a mut Flow,
    read_embedded: ReadEmbedded,
    hidden_styles: FxHashSet<String>,
    /// The parts that the body refers to, by id.
    parts: FxHashMap<String, String>,
}

impl Reader<'_> {
    fn children(&mut self, package: &mut Package, node: Node) -> Result<()> {
        node.children().filter(Node::is_element).try_for_each(|child| self.element(package, child))
    }

    fn element(&mut self, package: &mut Package, node: Node) -> Result<()> {
        let property = |group, name| child(node, group).and_then(|group| child(group, name));
        match node.tag_name().name() {
            "t" => self.flow.push(node.text().unwrap_or_default()),
            "tab" | "ptab" => self.flow.push("\t"),
            "noBreakHyphen" => self.flow.push("-"),
            "lastRenderedPageBreak" => self.flow.break_page(),
            "br" | "cr" => {
                self.flow.push("\n");
                if attribute(node, "type") == Some("page") {
                    self.flow.break_page();
                }
            }
            "sym" => self.flow.push(match attribute(node, "char").unwrap_or_default() {
                "F0FE" | "F0FD" | "F078" | "F0FC" | "F052" | "F053" | "F054" => "☒",
                "F0A8" | "F06F" | "F0A3" | "F071" => "☐",
                _ => " ",
            }),
            "checkBox" => {
                let state = child(node, "checked").or(child(node, "default"));
                self.flow.push(if state.is_some_and(is_on) { "☒" } else { "☐" });
            }
            "r" if self.is_hidden(node) => self
                .flow
                .leave_out(child(node, "t").and_then(|text| text.text()).unwrap_or_default()),
            "p" => {
                let style = property("pPr", "pStyle").and_then(|style| attribute(style, "val"));
                if property("pPr", "numPr").is_some()
                    || style.is_some_and(|style| style.starts_with("List"))
                {
                    self.flow.start_item();
                }
                self.children(package, node)?;
                self.flow.end_paragraph();
            }
            "tr" if property("trPr", "del").is_some() => {}
            "tr" => {
                self.flow.start_row();
                self.children(package, node)?;
                self.flow.end_row();
            }
            "tc" => {
                self.children(package, node)?;
                let span = property("tcPr", "gridSpan")
                    .and_then(|span| attribute(span, "val")?.parse().ok());
                self.flow.end_cell(span.unwrap_or(1));
            }
            "txbxContent" => {
                self.flow.start_aside();
                self.children(package, node)?;
                self.flow.end_aside();
            }
            "pic" => {
                let width =
                    node.descendants().find_map(|size| attribute(size, "cx")?.parse::<u64>().ok());
                self.flow.pictures +=
                    usize::from(width.is_none_or(|width| width > SMALLEST_PICTURE));
            }
            "altChunk" => self.chunk(package, node)?,
            "OLEObject" => self.flow.notes.push("An embedded object was not read.".into()),
            // A content control that nobody filled in shows its prompt.
            "sdt" if property("sdtPr", "showingPlcHdr").is_some() => {}
            // A text box is stored twice.
            "Fallback" | "moveFrom" | "del" | "pPr" | "rPr" | "sdtPr" => {}
            _ => self.children(package, node)?,
        }
        Ok(())
    }

    fn is_hidden(&self, run: Node) -> bool {
        let has_hidden_style = |holder: Option<Node>, kind| {
            let style = holder.and_then(|holder| attribute(child(holder, kind)?, "val"));
            style.is_some_and(|style| self.hidden_styles.contains(style))
        };
        let paragraph = run.ancestors().find(|node| node.tag_name().name() == "p");
        child(run, "rPr").and_then(hides).unwrap_or_else(|| {
            has_hidden_style(child(run, "rPr"), "rStyle")
                || has_hidden_style(
                    paragraph.and_then(|paragraph| child(paragraph, "pPr")),
                    "pStyle",
                )
        })
    }

    /// Programs that export to Word often embed the text as a file of another kind.
    fn chunk(&mut self, package: &mut Package, node: Node) -> Result<()> {
        let Some(target) = attribute(node, "id").and_then(|id| self.parts.get(id)) else {
            return Ok(());
        };
        let name = target.strip_prefix('/').map_or_else(|| format!("word/{target}"), String::from);
        match package.bytes(&name)? {
            Some(bytes) => (self.read_embedded)(Kind::of(&name, &bytes)?, &bytes, self.flow),
            None => Ok(()),
        }
    }
}

/// Whether a run's properties hide it or strike it out, if they say.
fn hides(properties: Node) -> Option<bool> {
    let switches = ["vanish", "strike", "dstrike"].map(|name| child(properties, name).map(is_on));
    switches.into_iter().flatten().reduce(|a, b| a || b)
}

fn is_on(switch: Node) -> bool {
    !matches!(attribute(switch, "val"), Some("0" | "false" | "off"))
}
