//! Bringing look-alike characters to one form, so that none hides a number or a label from the masker.

use unicode_normalization::UnicodeNormalization;

pub const PAGE_BREAK: char = '\x0c';

/// One kind of line end, blank, hyphen and quotation mark, and no invisible characters.
pub fn fold(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let mut folded = String::with_capacity(text.len());
    if text.is_ascii() {
        folded.extend(text.chars().filter_map(plain));
        return folded;
    }
    let mut characters = text.nfc().peekable();
    while let Some(c) = characters.next() {
        let parts_digits = folded.ends_with(char::is_numeric)
            && characters.peek().is_some_and(|next| next.is_numeric());
        match c {
            // Word for Mac writes a hyphen as three characters.
            '\u{2010}' if folded.ends_with('-') => {}
            '—' | '―' if parts_digits => folded.push('-'),
            // Ligatures, full-width forms and mathematical letters
            '\u{fb00}'..='\u{fb06}' | '\u{ff01}'..='\u{ff5e}' | '\u{1d400}'..='\u{1d7ff}' => {
                folded.extend(c.nfkc())
            }
            _ => folded.extend(plain(c)),
        }
    }
    folded
}

fn plain(c: char) -> Option<char> {
    match c {
        '\n' | '\r' | '\x0b' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\t' | PAGE_BREAK => Some(c),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => None,
        '\u{2010}'..='\u{2013}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' => Some('-'),
        '‘' | '’' | '‛' | 'ʼ' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        _ if c.is_whitespace() => Some(' '),
        _ => (!c.is_control()).then_some(c),
    }
}
