//! Joining a checklist's answers to their questions, so that "Operated cranes | No" is read as one.

use std::sync::LazyLock;

use regex::Regex;

use super::{Area, Cell, grid};

const TICKS: [&str; 9] = ["x", "☒", "☑", "✓", "✔", "✗", "✘", "[x]", "(x)"];
const BLANKS: [&str; 4] = ["☐", "□", "[ ]", "( )"];
const ANSWERS: [&str; 9] = ["yes", "no", "y", "n", "n/a", "na", "never", "none", "not yet"];

/// A box with its answer, as in "☐ Yes ☒ No".
static CHOICE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"(?i)[\s:]*(?:([☒☑✓✔✗✘]|\[x\]|\(x\)|_+x_+)|[☐□]|\[ ?\]|\( ?\)|_{2,})\s*(yes|no|n/a)\b";
    Regex::new(pattern).expect("a valid pattern")
});

pub fn join_answers(cells: &mut Vec<Cell>) {
    grid::sort(cells);
    // Where the columns headed Yes and No are.
    let mut columns: Vec<(Area, String)> = Vec::new();
    let mut is_joined = vec![false; cells.len()];
    for at in 0..cells.len() {
        let text = cells[at].text.to_lowercase();
        if is_joined[at] || !is_reply(&text) {
            continue;
        }
        let row = grid::row(cells, at);
        let is_other_answer = |&other: &usize| {
            let other = cells[other].text.to_lowercase();
            matches!(
                (&*text, &*other),
                ("yes" | "n/a", "no") | ("no", "yes") | ("y", "n") | ("n", "y")
            )
        };
        let has_box = row.iter().any(|&other| is_box(&cells[other].text.to_lowercase()));
        if !has_box && row.iter().any(is_other_answer) {
            columns.retain(|(area, _)| area.shared_width(&cells[at].area) <= 0.0);
            columns.push((cells[at].area, cells[at].text.clone()));
            continue;
        }
        let (x, _) = cells[at].area.centre();
        let distance = |area: &Area| (area.centre().0 - x).abs();
        let heading = columns.iter().min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)));
        let heading = heading.filter(|(area, _)| distance(area) < 30.0 + area.width() / 2.0);
        let reply = match heading.filter(|_| is_box(&text)) {
            Some((_, answer)) if TICKS.contains(&&*text) => format!(": {answer}"),
            Some(_) => String::new(),
            None if ANSWERS.contains(&&*text) && !has_box => format!(": {}", cells[at].text),
            None => format!(" {}", cells[at].text),
        };
        let (left, right): (Vec<_>, Vec<_>) =
            row.into_iter().partition(|&other| cells[other].area.left < cells[at].area.left);
        let is_question = |other: &usize| {
            let cell = &cells[*other];
            cell.text.contains(' ') && !cell.is_label() && !is_reply(&cell.text.to_lowercase())
        };
        if let Some(question) = left.iter().copied().rfind(is_question) {
            let question = &mut cells[question].text;
            question.truncate(question.trim_end_matches([':', '.', '?']).len());
            question.push_str(&reply);
            is_joined[at] = true;
        } else if let Some(item) = right.first().copied().filter(is_question) {
            let mark = if TICKS.contains(&&*text) || text.starts_with('y') { '☒' } else { '☐' };
            cells[item].text.insert_str(0, &format!("{mark} "));
            is_joined[at] = true;
        }
    }
    let mut is_joined = is_joined.into_iter();
    cells.retain(|cell| is_joined.next() == Some(false) && !matches!(&*cell.text, "☐" | "☒"));
    for cell in cells.iter_mut().filter(|cell| CHOICE.is_match(&cell.text)) {
        cell.text = cell.text.lines().map(chosen).collect::<Vec<_>>().join("\n");
    }
}

fn is_box(text: &str) -> bool {
    TICKS.contains(&text) || BLANKS.contains(&text)
}

fn is_reply(text: &str) -> bool {
    text.len() < 30
        && (is_box(text)
            || ANSWERS.contains(&text)
            || (!text.is_empty() && CHOICE.replace_all(text, "").is_empty()))
}

/// The question with only the answer that is ticked. With none, it stays a question.
fn chosen(line: &str) -> String {
    if !CHOICE.is_match(line) {
        return line.into();
    }
    let answer = CHOICE.captures_iter(line).find(|choice| choice.get(1).is_some());
    let question = CHOICE.replace_all(line, "");
    let question = question.trim_end_matches(['?', '.']);
    answer.map_or_else(|| format!("{question}?"), |choice| format!("{question}: {}", &choice[2]))
}
