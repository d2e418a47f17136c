//! A web page's text, as a browser shows it.

use scraper::{ElementRef, Html, Node, Selector};

use super::Flow;

const BLOCKS: [&str; 24] = [
    "p",
    "div",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "li",
    "ul",
    "ol",
    "dt",
    "dd",
    "section",
    "article",
    "header",
    "footer",
    "main",
    "nav",
    "blockquote",
    "address",
    "table",
    "caption",
    "hr",
];
const UNSEEN: [&str; 7] = ["head", "script", "style", "template", "noscript", "svg", "select"];
const STRUCK: [&str; 3] = ["s", "strike", "del"];

pub fn read(html: &str, flow: &mut Flow) {
    let page = Html::parse_document(html);
    let sheets = page
        .root_element()
        .descendent_elements()
        .filter(|element| element.value().name() == "style");
    let hidden =
        sheets.flat_map(|sheet| hiding_selectors(&sheet.text().collect::<String>())).collect();
    Reader { flow, hidden }.element(page.root_element());
    flow.end_paragraph();
}

struct Reader<'a> {
    flow: &'a mut Flow,
    /// What the page's style sheets hide or strike out.
    hidden: Vec<Selector>,
}

impl Reader<'_> {
    fn element(&mut self, element: ElementRef) {
        let name = element.value().name();
        let is_hidden = STRUCK.contains(&name)
            || element.attr("hidden").is_some()
            || element.attr("style").is_some_and(hides)
            || self.hidden.iter().any(|selector| selector.matches(&element));
        let is_floating = element.attr("style").is_some_and(|style| style.contains("float:"));
        match name {
            _ if UNSEEN.contains(&name) => {}
            _ if is_hidden => self.flow.leave_out(&element.text().collect::<String>()),
            "br" => self.flow.push("\n"),
            "img" => {
                let width = element.attr("width").and_then(|width| width.parse::<u32>().ok());
                self.flow.pictures += usize::from(width.is_none_or(|width| width > 200));
            }
            "input" => self.flow.push(match element.attr("type").unwrap_or("text") {
                "checkbox" | "radio" if element.attr("checked").is_some() => " ☒ ",
                "checkbox" | "radio" => " ☐ ",
                "text" | "date" | "number" => element.attr("value").unwrap_or_default(),
                _ => "",
            }),
            "pre" => {
                self.flow.end_paragraph();
                super::plain::read(&element.text().collect::<String>(), self.flow);
            }
            // A table of one column, as in many mails, only frames the page.
            "tr" if element.child_elements().nth(1).is_some() => {
                self.flow.start_row();
                for cell in element.child_elements() {
                    self.element(cell);
                    self.flow.end_cell(
                        cell.attr("colspan").and_then(|span| span.parse().ok()).unwrap_or(1),
                    );
                }
                self.flow.end_row();
            }
            _ if is_floating || name == "aside" => {
                self.flow.start_aside();
                self.children(element);
                self.flow.end_aside();
            }
            _ if BLOCKS.contains(&name) || name == "tr" => {
                self.flow.end_block();
                if name == "li" {
                    self.flow.start_item();
                }
                self.children(element);
                self.flow.end_paragraph();
            }
            _ => self.children(element),
        }
    }

    fn children(&mut self, element: ElementRef) {
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.flow.push(&text.replace(['\n', '\r', '\t'], " ")),
                (_, Some(child)) => self.element(child),
                _ => {}
            }
        }
    }
}

/// Rules inside `@media` apply to some screens only, and their selectors don't parse here.
fn hiding_selectors(sheet: &str) -> Vec<Selector> {
    let sheet = sheet.replace("<!--", "");
    let rules = sheet.split('}').filter_map(|rule| rule.split_once('{'));
    rules
        .filter(|(_, style)| hides(style))
        .filter_map(|(selector, _)| Selector::parse(selector.trim()).ok())
        .collect()
}

fn hides(style: &str) -> bool {
    let style = style.to_lowercase().replace(char::is_whitespace, "");
    ["display:none", "visibility:hidden", "line-through", "mso-hide:all"]
        .iter()
        .any(|rule| style.contains(rule))
}
