//! The words of a PDF's page, from where its letters stand. The order in which they are drawn says little.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use pdfium_render::prelude::*;
use rustc_hash::FxBuildHasher;

use super::pdf_paint::{Paint, area_of};
use crate::documents::layout::{Area, Rules, Sheet, Style, Word, median};
use crate::documents::lexicon;

/// In font sizes: how much more than the usual gap between its letters ends a word.
const WORD_GAP: f32 = 0.14;
/// A picture on less of the page than this is a seal or a photograph.
const SMALLEST_SCAN: f32 = 0.12;
/// With more words than this printed over it, a picture is a background.
const MAX_WORDS_ON_SCAN: usize = 40;

/// Turns a page's coordinates so that its text runs from left to right, and down.
#[derive(Clone, Copy)]
pub struct Frame {
    cos: f32,
    sin: f32,
    origin: (f32, f32),
}

pub struct PageText {
    words: Vec<Word>,
    pub frame: Frame,
    page: Area,
    /// Text at other angles, such as a watermark or a note up the margin.
    pub sideways: Vec<Sheet>,
    /// How many words can't be seen.
    pub hidden: usize,
    /// Whether a scanner has laid its own reading under the picture.
    has_ocr_layer: bool,
    is_garbled: bool,
}

struct Letter {
    index: PdfPageTextCharIndex,
    character: char,
    left: f32,
    right: f32,
    baseline: f32,
    size: f32,
}

impl Frame {
    fn turned(degrees: i32) -> Self {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        Self { cos, sin, origin: (0.0, 0.0) }
    }

    /// As the page is rendered, from its top left corner.
    pub fn as_shown(page: &PdfPage, scale: f32) -> Self {
        let turned =
            Self::turned(page.rotation().map_or(0, |rotation| rotation.as_degrees() as i32));
        let scaled = Self { cos: turned.cos * scale, sin: turned.sin * scale, ..turned };
        let shown = scaled.area(extent(page));
        Self { origin: (shown.left, shown.top), ..scaled }
    }

    fn point(&self, (x, y): (f32, f32)) -> (f32, f32) {
        (x * self.cos + y * self.sin - self.origin.0, x * self.sin - y * self.cos - self.origin.1)
    }

    pub fn area(&self, area: Area) -> Area {
        Area::between(self.point((area.left, area.top)), self.point((area.right, area.bottom)))
    }
}

impl PageText {
    pub fn of(page: &PdfPage, paint: &Paint) -> Result<Self, PdfiumError> {
        let (text, extent) = (page.text()?, extent(page));
        let characters = text.chars();
        let (mut by_angle, mut unreadable) = (BTreeMap::<i32, Vec<Letter>>::new(), 0);
        for character in
            characters.iter().filter(|character| !character.is_generated().unwrap_or(true))
        {
            let Some((angle, letter)) = Letter::of(&character) else { continue };
            let is_unmapped = letter.character.is_control()
                || matches!(letter.character, '\u{e000}'..='\u{f8ff}' | '\u{fffd}');
            unreadable += usize::from(is_unmapped);
            by_angle.entry(angle).or_default().push(letter);
        }
        let count: usize = by_angle.values().map(Vec::len).sum();
        let shown = page.rotation().map_or(0, |rotation| rotation.as_degrees() as i32);
        let main = by_angle
            .iter()
            .max_by_key(|(_, letters)| letters.len())
            .map_or(shown, |(angle, _)| *angle);
        let frame = Frame::turned(main);
        let is_garbled = unreadable * 3 > count;
        let mut read = Self {
            words: Vec::new(),
            frame,
            page: frame.area(extent),
            sideways: Vec::new(),
            hidden: 0,
            has_ocr_layer: false,
            is_garbled,
        };
        for (angle, letters) in by_angle {
            let mut words = Vec::new();
            for spelled in letters.chunk_by(Letter::is_followed_by).flat_map(words_of_run) {
                let middle = characters.get(spelled[spelled.len() / 2].index)?;
                let centre = area_of(middle.loose_bounds()?).centre();
                let is_invisible =
                    middle.render_mode().is_ok_and(|mode| mode == PdfPageTextRenderMode::Invisible);
                let is_on_picture = paint.pictures.iter().any(|picture| picture.holds(centre));
                read.has_ocr_layer |= is_invisible && is_on_picture;
                if !extent.holds(centre)
                    || (is_invisible && !is_on_picture)
                    || (!is_invisible && paint.hides(&middle, centre))
                {
                    read.hidden += 1;
                } else {
                    words.push(word(&spelled, &middle.font_name(), is_invisible));
                }
            }
            if angle == main {
                read.words = words;
            } else {
                read.sideways.push(Sheet { words, ..Sheet::default() });
            }
        }
        read.is_garbled |= is_gibberish(&read.words);
        Ok(read)
    }

    pub fn needs_ocr(&self, paint: &Paint) -> bool {
        let pictures: Vec<Area> =
            paint.pictures.iter().map(|picture| self.frame.area(*picture)).collect();
        let page = self.page.width() * self.page.height();
        let covered: f32 = pictures.iter().map(|picture| picture.width() * picture.height()).sum();
        let is_over =
            |word: &&Word| pictures.iter().any(|picture| picture.holds(word.area.centre()));
        let is_scan = covered > SMALLEST_SCAN * page || (covered > 0.0 && self.words.is_empty());
        let is_outlined = self.words.len() < 10 && paint.curved_segments > 500;
        self.is_garbled
            || is_outlined
            || (is_scan
                && !self.has_ocr_layer
                && self.words.iter().filter(is_over).count() <= MAX_WORDS_ON_SCAN)
    }

    pub fn take_sheet(&mut self, paint: &Paint) -> Sheet {
        Sheet {
            words: std::mem::take(&mut self.words)
                .into_iter()
                .filter(|_| !self.is_garbled)
                .collect(),
            entries: Vec::new(),
            rules: Rules::new(paint.rules.iter().map(|rule| self.frame.area(*rule))),
            page: self.page,
            is_ocr: self.has_ocr_layer,
        }
    }
}

impl Letter {
    /// With the angle of its line, in whole degrees. A slight slope counts as none.
    fn of(character: &PdfPageTextChar) -> Option<(i32, Self)> {
        let matrix = character.matrix().ok()?;
        let degrees = matrix.b().atan2(matrix.a()).to_degrees();
        let square = (degrees / 90.0).round() * 90.0;
        let angle = (if (degrees - square).abs() < 10.0 { square } else { degrees.round() } as i32)
            .rem_euclid(360);
        let frame = Frame::turned(angle);
        let (x, y) = character.origin().ok()?;
        let (left, baseline) = frame.point((x.value, y.value));
        let size = character.unscaled_font_size().value.abs() * matrix.c().hypot(matrix.d());
        let right = match angle % 90 {
            0 => frame.area(area_of(character.loose_bounds().ok()?)).right,
            _ => left + 0.7 * size,
        };
        // The library marks a hyphen at the end of a line so.
        let character_of = |found| if matches!(found, '\u{2}' | '\u{fffe}') { '-' } else { found };
        let letter = Self {
            index: character.index(),
            character: character.unicode_char().map_or('\u{fffd}', character_of),
            left,
            right,
            baseline,
            size,
        };
        (size > 0.5).then_some((angle, letter))
    }

    fn is_followed_by(&self, next: &Self) -> bool {
        (next.baseline - self.baseline).abs() < 0.3 * self.size
            && next.left > self.left - 0.2 * self.size
            && next.left - self.right < self.size
            && (next.size - self.size).abs() < 0.3 * self.size
    }

    /// Bold is sometimes made by drawing each letter twice.
    fn repeats(&self, other: &Self) -> bool {
        self.character == other.character
            && (self.left - other.left).abs() < 0.1 * self.size
            && self.right - self.left < 1.1 * self.size
            && self.left != other.left
    }
}

/// A font that doesn't say what its glyphs are gives letters that make no words.
fn is_gibberish(words: &[Word]) -> bool {
    let worded = words.iter().take(400).map(|word| word.text.trim_end_matches([',', '.', ':']));
    let long: Vec<&str> =
        worded.filter(|word| word.len() > 3 && word.contains(char::is_alphabetic)).collect();
    long.len() > 10
        && long.iter().filter(|word| lexicon::is_ordinary(word)).count() * 25 < long.len()
}

/// Wide letter spacing parts no word, since each gap is held against the run's usual one.
fn words_of_run(run: &[Letter]) -> Vec<Vec<&Letter>> {
    let gap = |left: &Letter, right: &Letter| (right.left - left.right) / left.size;
    let inside =
        run.windows(2).filter(|pair| !pair.iter().any(|letter| letter.character.is_whitespace()));
    let usual = median(inside.map(|pair| gap(&pair[0], &pair[1])))
        .filter(|_| run.len() > 3)
        .unwrap_or_default()
        .max(0.0);
    let mut words: Vec<Vec<&Letter>> = vec![Vec::new()];
    for letter in run {
        let word = words.last_mut().expect("there is one from the start");
        match word.last() {
            _ if letter.character.is_whitespace() => words.push(Vec::new()),
            Some(last) if letter.repeats(last) => {}
            Some(last) if gap(last, letter) > usual + WORD_GAP => words.push(vec![letter]),
            _ => word.push(letter),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn word(letters: &[&Letter], font: &str, is_ocr: bool) -> Word {
    let (first, last) = (letters[0], letters[letters.len() - 1]);
    let (size, font) = (first.size, font.rsplit('+').next().unwrap_or_default().to_lowercase());
    // Names such as Arial-BoldMT and ArialMT share only their start.
    let family: String =
        font.split(['-', ',', ' ']).next().unwrap_or_default().chars().take(5).collect();
    Word {
        text: letters.iter().map(|letter| letter.character).collect(),
        area: Area {
            left: first.left,
            top: first.baseline - 0.75 * size,
            right: last.right,
            bottom: first.baseline + 0.2 * size,
        },
        style: Style {
            size,
            family: if is_ocr { 0 } else { FxBuildHasher.hash_one(family) | 1 },
            is_bold: font.contains("bold"),
        },
    }
}

/// The part of the page that is shown, in its own coordinates.
fn extent(page: &PdfPage) -> Area {
    let boxes = page.boundaries();
    let bounds = boxes.bounding().or_else(|_| boxes.media()).map(|found| found.bounds);
    area_of(bounds.unwrap_or(page.page_size()))
}
