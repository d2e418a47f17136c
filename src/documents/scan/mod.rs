//! Reading a picture of a page with Tesseract, which runs inside the sandbox.

mod lighting;
mod ruling;
mod skew;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::Context;
use image::{DynamicImage, GrayImage};
use serde::{Deserialize, Serialize};

use super::layout::{Area, MIN_RULES, Rules, Sheet, Style, Word, median};
use super::lexicon;
use crate::{Error, Result};

/// In pixels: a letter page at 250 dots an inch, which is enough for a form's small print.
pub const LONG_SIDE: u32 = 2750;
/// Every picture is taken to be of a letter page.
pub const PAGE_POINTS: f32 = 792.0;

/// Tesseract's confidence runs from 0 to 100.
const SURE: f32 = 75.0;
const DOUBTFUL: f32 = 55.0;

/// Its page segmentation modes.
const PARAGRAPHS: &str = "3";
const SCATTERED_TEXT: &str = "11";

const INSTALL_COMMAND: &str = if cfg!(target_os = "macos") {
    "brew install tesseract"
} else if cfg!(windows) {
    "winget install UB-Mannheim.TesseractOCR"
} else {
    "sudo apt-get install tesseract-ocr"
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Engine {
    program: PathBuf,
    /// Where its language data is, if not in the usual place.
    data: Option<PathBuf>,
}

/// A word as Tesseract gives it, in pixels.
struct Found {
    text: String,
    area: Area,
    confidence: f32,
    line: [u32; 3],
}

impl Engine {
    /// The one on the `PATH`, or the words that say how to get it.
    pub fn find() -> Result<Self, String> {
        let name = format!("tesseract{}", std::env::consts::EXE_SUFFIX);
        let path = std::env::var_os("PATH").unwrap_or_default();
        let program = std::env::split_paths(&path)
            .map(|folder| folder.join(&name))
            .find(|program| program.is_file());
        let program = program.and_then(|program| program.canonicalize().ok());
        let data = std::env::var_os("TESSDATA_PREFIX").map(PathBuf::from);
        program.map(|program| Self { program, data }).ok_or_else(|| {
            format!("Scans are read by Tesseract, which is not installed. The operator can install it with `{INSTALL_COMMAND}`.")
        })
    }

    /// The program, and the folders of its libraries and its data.
    pub fn files(&self) -> Vec<PathBuf> {
        let prefix = self.program.ancestors().nth(2);
        let folders =
            prefix.into_iter().flat_map(|prefix| ["lib", "share"].map(|name| prefix.join(name)));
        folders.chain(self.data.clone()).chain([self.program.clone()]).collect()
    }

    /// Tries each way up, the likeliest first, until the page reads as words.
    pub fn read(&self, mut picture: GrayImage) -> Result<Sheet> {
        lighting::even_out(&mut picture);
        let slant = skew::measure(&picture);
        let picture = DynamicImage::from(skew::straighten(picture, slant.degrees));
        let turns = if slant.is_sideways { [1, 3, 0, 2] } else { [0, 2, 1, 3] };
        let mut best: Option<(f32, Sheet)> = None;
        for turn in turns {
            let mut page = match turn {
                0 => picture.to_luma8(),
                1 => picture.rotate90().into_luma8(),
                2 => picture.rotate180().into_luma8(),
                _ => picture.rotate270().into_luma8(),
            };
            let rules = ruling::erase(&mut page);
            let header = format!("P5 {} {} 255\n", page.width(), page.height());
            let (found, size) =
                self.run(&[header.as_bytes(), &page].concat(), rules.len() >= MIN_RULES)?;
            let (sure, total) = legibility(&found);
            if best.as_ref().is_none_or(|(most, _)| sure > *most) {
                best = Some((sure, sheet(found, rules, size)));
            }
            if sure > 0.4 * total || total == 0.0 {
                break;
            }
        }
        Ok(best.expect("one way was tried").1)
    }

    /// A picture's file, as it is.
    pub fn read_encoded(&self, file: &[u8]) -> Result<Sheet> {
        let (found, size) = self.run(file, false)?;
        Ok(sheet(found, Vec::new(), size))
    }

    /// The words of the first page, and its box.
    fn run(&self, picture: &[u8], is_form: bool) -> Result<(Vec<Found>, Area)> {
        // On a form, its search for paragraphs passes over lone values.
        let segmentation = if is_form { SCATTERED_TEXT } else { PARAGRAPHS };
        let mut child = Command::new(&self.program)
            .args(["stdin", "stdout", "--psm", segmentation, "--dpi", "250"])
            .args(
                ["tessedit_create_tsv=1", "tessedit_do_invert=0", "tessedit_page_number=0"]
                    .into_iter()
                    .flat_map(|setting| ["-c", setting]),
            )
            // Pages are read side by side instead.
            .env("OMP_THREAD_LIMIT", "1")
            .envs(self.data.iter().map(|folder| ("TESSDATA_PREFIX", folder)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::inherit())
            .spawn()
            .context("could not start Tesseract")?;
        // It reads all of its input before it writes, and its failure is reported below.
        child.stdin.take().expect("it is piped").write_all(picture).ok();
        let output = child.wait_with_output()?;
        if !output.status.success() {
            return Err(Error::invalid(
                "Tesseract could not read the picture, or lacks its English data.",
            ));
        }
        let rows: Vec<Found> =
            String::from_utf8_lossy(&output.stdout).lines().filter_map(Found::of_row).collect();
        let page = rows.first().map(|page| page.area).unwrap_or_default();
        Ok((rows.into_iter().filter(|found| !found.text.is_empty()).collect(), page))
    }
}

impl Found {
    fn of_row(row: &str) -> Option<Self> {
        let fields: Vec<&str> = row.split('\t').collect();
        let numbers = fields
            .get(2..11)?
            .iter()
            .map(|field| field.parse().ok())
            .collect::<Option<Vec<f32>>>()?;
        let [block, paragraph, line, _, left, top, width, height, confidence] = numbers[..] else {
            return None;
        };
        Some(Self {
            text: fields.get(11).map_or("", |text| text.trim()).into(),
            area: Area { left, top, right: left + width, bottom: top + height },
            confidence,
            line: [block, paragraph, line].map(|number| number as u32),
        })
    }

    /// Specks and the edges of boxes are read as short words, with little confidence.
    fn is_noise(&self) -> bool {
        let letters = self.text.chars().filter(|c| c.is_alphanumeric()).count();
        let is_edge = letters == 0 && self.text.contains(['|', '_', '[', ']', '~', '\\']);
        let is_word = letters > 3
            || self.text.contains(char::is_numeric)
            || matches!(&*self.text, "I" | "a")
            || lexicon::is_ordinary(&self.text);
        is_edge || (self.confidence < DOUBTFUL && !is_word)
    }

    /// In font sizes, how far its letters reach above and below the baseline. Signs alone tell nothing.
    fn reach(&self) -> Option<(f32, f32)> {
        let is_tall = self
            .text
            .contains(|c: char| c.is_uppercase() || c.is_numeric() || "bdfhiklt(/)".contains(c));
        let depth = if self.text.contains(['g', 'j', 'p', 'q', 'y', '(', ')', '@']) {
            0.21
        } else if self.text.contains([',', ';', 'Q']) {
            0.13
        } else {
            0.0
        };
        self.text
            .contains(char::is_alphanumeric)
            .then_some((if is_tall { 0.68 } else { 0.48 }, depth))
    }

    /// Its font's size and its baseline.
    fn metrics(&self) -> Option<(f32, f32)> {
        let (height, depth) = self.reach().filter(|_| self.text.len() > 1)?;
        // A box is too tall where a line or the next row touches it, but seldom too wide.
        let breadth = |c: char| {
            if "iljtfrI.,:;'-/()".contains(c) {
                0.28
            } else if c.is_uppercase() || "mw".contains(c) {
                0.62
            } else {
                0.46
            }
        };
        let by_width = self.area.width() / self.text.chars().map(breadth).sum::<f32>();
        let size = (self.area.height() / (height + depth)).min(1.15 * by_width);
        Some((size, self.area.bottom - depth * size))
    }
}

/// How many letters are in words that were read with confidence, and how many there are. Upside down, few are.
fn legibility(found: &[Found]) -> (f32, f32) {
    let words = found.iter().filter(|word| word.text.len() > 2);
    let is_sure = |word: &&Found| {
        let is_known = lexicon::is_ordinary(word.text.trim_matches(|c: char| !c.is_alphabetic()));
        word.confidence >= SURE || is_known
    };
    let letters = |word: &Found| word.text.len() as f32;
    (words.clone().filter(is_sure).map(letters).sum(), words.map(letters).sum())
}

fn sheet(mut found: Vec<Found>, rules: Vec<Area>, page: Area) -> Sheet {
    let scale = PAGE_POINTS / page.width().max(page.height()).max(1.0);
    let scaled = |area: Area| Area {
        left: area.left * scale,
        top: area.top * scale,
        right: area.right * scale,
        bottom: area.bottom * scale,
    };
    found.retain(|word| !word.is_noise());
    let mut words = Vec::new();
    // One word's box says little of its font, so the words that stand close together share their measures.
    let is_close = |a: &Found, b: &Found| {
        a.line == b.line && b.area.left - a.area.right < 1.6 * a.area.height().max(b.area.height())
    };
    for phrase in found.chunk_by(is_close) {
        let metrics = || phrase.iter().filter_map(Found::metrics);
        let size = median(metrics().map(|(size, _)| size))
            .unwrap_or(phrase[0].area.height().max(6.0 / scale) / 0.68);
        let baseline = median(metrics().map(|(_, baseline)| baseline))
            .unwrap_or(phrase[0].area.centre().1 + 0.33 * size);
        words.extend(phrase.iter().map(|word| {
            Word {
                text: word
                    .text
                    .trim_start_matches(['|', '_', '‘', '“', '"', '['])
                    .trim_end_matches(['|', '_'])
                    .into(),
                area: scaled(Area {
                    top: baseline - 0.75 * size,
                    bottom: baseline + 0.2 * size,
                    ..word.area
                }),
                style: Style { size: size * scale, ..Style::default() },
            }
        }));
    }
    let rules = Rules::new(rules.into_iter().map(scaled));
    Sheet { words, entries: Vec::new(), rules, page: scaled(page), is_ocr: true }
}
