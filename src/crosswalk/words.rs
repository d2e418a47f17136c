//! Cutting text into words, and putting together the codes that were spaced out or spoken.

use std::ops::Range;

use super::Service;
use super::grammar::{fits, has_code_shape};
use super::vocabulary::{Kind, is_rank};

/// `sixty eight whiskey two papa B4` is about the longest.
const MAX_PIECES: usize = 8;

/// What parts a word from the one before it, from the closest tie to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Hyphen,
    Blank,
    Slash,
    Bracket,
    Comma,
    /// Between the entries of a form.
    Break,
}

#[derive(Debug, Clone)]
pub struct Word {
    /// In upper case.
    pub text: String,
    pub gap: Gap,
    /// Where it stands in what was typed.
    pub span: Range<usize>,
}

impl Word {
    pub fn has_digit(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn has_code_shape(&self) -> bool {
        has_code_shape(&self.text)
    }

    /// Whether it could be a year of someone's service.
    pub fn is_year(&self) -> bool {
        fits(&self.text, "9999") && ("1940".."2040").contains(&self.text.as_str())
    }

    /// What it stands for when spoken, such as `W` for whiskey.
    fn sound(&self) -> Option<&'static str> {
        Kind::Sound
            .meaning(&self.text)
            .or_else(|| Kind::Sound.meaning(self.text.strip_suffix('S')?))
    }
}

/// The words of a text, where `68 Whiskey` is one word and lengths of service are none.
pub fn read(typed: &str) -> Vec<Word> {
    let words = without_durations(split(typed));
    let (mut joined, mut rest) = (Vec::with_capacity(words.len()), &words[..]);
    while let [first, ..] = rest {
        let (text, count) = join(rest).unwrap_or_else(|| (first.text.clone(), 1));
        joined.push(Word {
            text,
            gap: first.gap,
            span: first.span.start..rest[count - 1].span.end,
        });
        rest = &rest[count..];
    }
    joined
}

/// The service that these words begin by naming, and in how many words.
pub fn service_at(words: &[Word]) -> Option<(Service, usize)> {
    (1..=words.len().min(2)).rev().find_map(|count| {
        let name: String = words[..count].iter().map(|word| word.text.as_str()).collect();
        Some((Kind::Service.meaning(&name)?.parse().ok()?, count))
    })
}

fn split(typed: &str) -> Vec<Word> {
    let (mut words, mut end) = (Vec::<Word>::new(), 0);
    while let Some(skipped) = typed[end..].find(char::is_alphanumeric) {
        let (between, start) = (&typed[end..end + skipped], end + skipped);
        let rest = &typed[start..];
        end = start + rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let text = singular(&typed[start..end]).to_uppercase();
        match words.last_mut() {
            Some(last) if continues(last, between, &text).is_some() => {
                last.text += continues(last, between, &text).unwrap_or_default();
                last.span.end = end;
            }
            _ => words.extend(unglued(Word { text, gap: gap(between), span: start..end })),
        }
    }
    words
}

/// `11Bs` and `0311s`.
fn singular(word: &str) -> &str {
    let is_code =
        |stem: &&str| fits(stem, "9999") || fits(stem, "99A") && *stem == stem.to_uppercase();
    word.strip_suffix('s').filter(is_code).unwrap_or(word)
}

/// What a piece adds to the word before it, as in `U.S.`, `F&S`, `X-ray`, `mate's` and a spreadsheet's `311.0`.
fn continues<'a>(last: &Word, between: &str, piece: &'a str) -> Option<&'a str> {
    match (between, piece) {
        ("'" | "’", "S") => Some(""),
        (".", "0") if last.is_number() => Some(""),
        (".", _)
            if fits(piece, "A")
                && last.span.len() == 2 * last.text.len() - 1
                && !last.has_digit() =>
        {
            Some(piece)
        }
        ("&", "S") if last.text == "F" => Some("&S"),
        ("-" | " ", "RAY") if last.text == "X" => Some(piece),
        _ => None,
    }
}

fn gap(between: &str) -> Gap {
    match between {
        "-" | "_" | "." | "\u{2010}" | "\u{2011}" | "\u{2013}" => Gap::Hyphen,
        _ if between.contains("//") || between.contains([';', '\n', '\r', '|']) => Gap::Break,
        _ if between.contains(['(', '[']) => Gap::Bracket,
        _ if between.contains([',', '.', '&', '+', '?', '!']) => Gap::Comma,
        _ if between.contains(['/', '\\']) => Gap::Slash,
        _ => Gap::Blank,
    }
}

/// Parts `MOS11B`, `HM8404`, `04YRS` and `68Whiskey`.
fn unglued(word: Word) -> impl Iterator<Item = Word> {
    let text = word.text.as_str();
    let parts_at = |at: &usize| {
        let Some((head, tail)) = text.split_at_checked(*at) else { return false };
        let is_count = fits(head, "9") || fits(head, "99");
        let is_rating = ["AA", "AAA", "AA9", "AAA9"].iter().any(|shape| fits(head, shape))
            && !text.get(..at + 1).is_some_and(|longer| Kind::Label.has(longer));
        is_count && (Kind::Duration.has(tail) || Kind::Sound.has(tail))
            || is_rating && (fits(tail, "9999") || fits(tail, "A99A"))
            || Kind::Label.has(head)
                && tail.starts_with(|c: char| c.is_ascii_digit())
                && tail.len() > 2
    };
    let at = (text.len() > 3 && word.has_digit() && text.len() == word.span.len())
        .then(|| (1..7).find(parts_at))
        .flatten();
    let Some(at) = at else { return [Some(word), None].into_iter().flatten() };
    let middle = word.span.start + at;
    let head = Word { text: text[..at].into(), gap: word.gap, span: word.span.start..middle };
    let tail = Word { text: text[at..].into(), gap: Gap::Hyphen, span: middle..word.span.end };
    [Some(head), Some(tail)].into_iter().flatten()
}

/// Drops `3 YRS 2 MOS`, which ends an entry of a DD-214.
fn without_durations(words: Vec<Word>) -> Vec<Word> {
    let (mut kept, mut ended) = (Vec::<Word>::with_capacity(words.len()), false);
    for mut word in words {
        let is_count = |count: &mut Word| {
            let digits = count.sound().unwrap_or(&count.text);
            fits(digits, "9") || fits(digits, "99")
        };
        if Kind::Duration.has(&word.text)
            && word.gap <= Gap::Blank
            && kept.pop_if(is_count).is_some()
        {
            ended = true;
            continue;
        }
        if std::mem::take(&mut ended) {
            word.gap = Gap::Break;
        }
        kept.push(word);
    }
    kept
}

/// The code or pay grade that the first several words make together, and how many they are.
fn join(words: &[Word]) -> Option<(String, usize)> {
    let [first, second, ..] = words else { return None };
    let pair = format!("{}{}", if first.text == "0" { "O" } else { &first.text }, second.text);
    let letters_first =
        first.sound().is_none() && !first.text.starts_with(|c: char| c.is_ascii_digit());
    if second.gap <= Gap::Blank && second.has_digit() {
        let is_pay_grade =
            is_rank(&pair) && (letters_first || second.gap == Gap::Hyphen && words.len() == 2);
        let is_prefixed =
            second.gap == Gap::Hyphen && fits(&first.text, "A") && second.text.len() > 3;
        let is_graded = first.text.len() > 1 && fits(&second.text, "9") && !first.has_digit();
        if is_pay_grade
            || letters_first
                && (is_prefixed || is_graded)
                && has_code_shape(&pair)
                && !fits(&pair, "A9999")
        {
            return Some((pair, 2));
        }
    }
    if letters_first { None } else { join_from_digit(words) }
}

fn join_from_digit(words: &[Word]) -> Option<(String, usize)> {
    let (mut code, mut longest, mut spoken) = (String::new(), None, false);
    for (place, word) in words.iter().enumerate().take(MAX_PIECES) {
        let was_whole = has_code_shape(&code);
        let stands_alone = word.text.len() > 2
            && word.sound().is_none()
            && (word.has_code_shape() || !word.has_digit());
        let is_pay_grade = is_rank(&word.text) && !word.text.starts_with('W');
        if place > 0
            && (word.gap > Gap::Blank && !was_whole
                || word.gap > Gap::Bracket
                || stands_alone
                || is_pay_grade)
        {
            break;
        }
        let piece = word.sound().unwrap_or(&word.text);
        let after_tens = place > 0
            && words[place - 1].sound().is_some_and(|tens| fits(tens, "90") && tens != "10");
        if after_tens && word.sound().is_some() && fits(piece, "9") {
            code.pop();
        }
        code += piece;
        spoken |= word.sound().is_some();
        // `25B10 IT SPECIALIST` has no language IT, and `2A353 F-16` no shredout F.
        let is_loose = word.sound().is_none() && (piece.len() == 1 || !word.has_digit());
        let runs_on = words.get(place + 1).is_some_and(|next| next.gap <= Gap::Slash);
        let is_plain_number = fits(&code, "9999") && !spoken && !code.starts_with('0');
        let is_code = code.starts_with(|c: char| c.is_ascii_digit())
            && code.len() > 2
            && has_code_shape(&code);
        let only_digits = code.len() > 4 && code.bytes().all(|byte| byte.is_ascii_digit());
        if place > 0
            && is_code
            && !is_plain_number
            && !only_digits
            && !(was_whole && is_loose && runs_on)
        {
            longest = Some((code.clone(), place + 1));
        }
    }
    longest
}
