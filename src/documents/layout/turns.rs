//! Keeping a sentence whole where a column or a page ends inside it.

use super::wrapping::{self, Break};
use crate::documents::block::Block;

/// Running heads, page numbers and footnotes can stand between a sentence's halves.
const MAX_BETWEEN: usize = 5;
/// A longer block at a page's edge is no running head.
const MAX_HEAD_WORDS: usize = 14;

pub fn mend(blocks: Vec<Block>) -> Vec<Block> {
    let mut mended: Vec<Block> = Vec::with_capacity(blocks.len());
    for block in blocks {
        match open_half(&mended, &block) {
            Some(at) => {
                let half = &mut mended[at];
                if block.page > half.last_page() {
                    half.turns.push((half.text.len(), block.page));
                }
                wrapping::append(&mut half.text, &block.text);
                half.is_ocr |= block.is_ocr;
                half.top = block.top;
            }
            None => mended.push(block),
        }
    }
    mended
}

/// The place of the block whose sentence `next` goes on with.
fn open_half(before: &[Block], next: &Block) -> Option<usize> {
    let starts_lower = next.text.starts_with(char::is_lowercase);
    if next.is_form_wording || (is_running_head(next) && !starts_lower) {
        return None;
    }
    let mut passed_text = false;
    for (at, block) in before.iter().enumerate().rev().take(MAX_BETWEEN + 1) {
        let turns_page = block.last_page() < next.page;
        let is_alike = (block.size - next.size).abs() <= 0.2 * next.size;
        let line = block.text.rsplit('\n').next().unwrap_or_default();
        let is_cut_off = at + 1 == before.len() || (starts_lower && wrapping::dangles(line));
        let turns_column = block.top > next.top + block.size && is_cut_off;
        // A page's last line reaches the margin as often as any other, so only the words can tell.
        let line_break = Break { is_at_margin: line.len() > 30, is_spaced: false, hangs: false };
        let is_sure = starts_lower || (wrapping::dangles(line) && !passed_text);
        let is_plausible = is_sure || (turns_page && !passed_text && !is_running_head(block));
        let is_candidate = (turns_page || turns_column) && is_alike && !block.is_form_wording;
        let is_open = !is_running_head(block) || wrapping::dangles(line) || at + 1 == before.len();
        if is_candidate && is_plausible && is_open && !is_page_number(line) {
            let joins = line_break.joins(line, &next.text);
            if joins && (wrapping::dangles(line) || !has_dangling(&before[..at], next)) {
                return Some(at);
            }
        }
        let is_short = block.text.split(' ').nth(MAX_HEAD_WORDS).is_none();
        if !is_short && !block.in_margin {
            return None;
        }
        passed_text |= !is_running_head(block) && !is_page_number(line);
    }
    None
}

/// Whether one of the last few blocks is a likelier first half.
fn has_dangling(before: &[Block], next: &Block) -> bool {
    let near = before.iter().rev().take(2);
    near.into_iter().any(|block| block.last_page() < next.page && wrapping::dangles(&block.text))
}

fn is_running_head(block: &Block) -> bool {
    block.in_margin && block.text.split(' ').nth(MAX_HEAD_WORDS).is_none()
}

fn is_page_number(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let mut words = words.map(str::to_lowercase).peekable();
    line.len() < 60 && (words.peek().is_none() || words.any(|word| word == "page"))
}
