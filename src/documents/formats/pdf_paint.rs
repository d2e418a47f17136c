//! What a PDF's page draws besides text: ruled lines, pictures, and the fills that can cover words.

use pdfium_render::prelude::*;
use rustc_hash::FxHashMap;

use crate::documents::layout::Area;

/// In points. A thicker bar is no ruled line, and a shorter one is part of a sign.
const THICKEST_RULE: f32 = 3.0;
const SHORTEST_RULE: f32 = 6.0;
/// A taller fill is a background. It may be clipped in ways that are not followed here.
const TALLEST_COVER: f32 = 150.0;
const MAX_NESTING: usize = 12;
/// Past this many, a page is a drawing, and its fills are not checked against its words.
const MAX_FILLS: usize = 2000;

/// Boxes are in the page's own coordinates.
#[derive(Default)]
pub struct Paint {
    pub rules: Vec<Area>,
    pub pictures: Vec<Area>,
    /// Text that was turned into outlines leaves very many.
    pub curved_segments: usize,
    fills: Vec<Fill>,
    /// For each piece of text, how many fills were drawn before it.
    fills_under: FxHashMap<[u32; 2], usize>,
}

struct Fill {
    area: Area,
    /// From 0 to 1, if it is one flat colour.
    lightness: Option<f32>,
}

impl Paint {
    pub fn of(page: &PdfPage) -> Self {
        let mut paint = Self::default();
        page.objects().iter().for_each(|object| paint.add(&object, PdfMatrix::IDENTITY, 0));
        for mark in page.annotations().iter() {
            let is_cover = match mark.annotation_type() {
                PdfPageAnnotationType::Redacted | PdfPageAnnotationType::Strikeout => true,
                PdfPageAnnotationType::Square => mark
                    .fill_color()
                    .is_ok_and(|colour| colour.alpha() == 255 && lightness(colour) < 0.15),
                _ => false,
            };
            let area = mark.bounds().ok().filter(|_| is_cover).map(area_of);
            paint.fills.extend(area.map(|area| Fill { area, lightness: Some(0.0) }));
        }
        paint
    }

    /// Whether a person can't see a letter: it is painted over, or has the colour of what is under it.
    pub fn hides(&self, letter: &PdfPageTextChar, at: (f32, f32)) -> bool {
        if self.fills.len() > MAX_FILLS {
            return false;
        }
        let drawn_before =
            || self.fills_under.get(&key(letter.text_object().ok()?.bounds().ok()?)).copied();
        let mut fills =
            self.fills.iter().enumerate().filter(|(_, fill)| fill.area.holds(at)).peekable();
        let order = fills.peek().and_then(|_| drawn_before()).unwrap_or(usize::MAX);
        let mut ground = Some(1.0);
        for (place, fill) in fills {
            let is_opaque =
                fill.lightness.is_some_and(|lightness| !(0.15..0.97).contains(&lightness));
            if place < order {
                ground = fill.lightness;
            } else if is_opaque && fill.area.height() < TALLEST_COVER {
                return true;
            }
        }
        let ink = letter.fill_color().ok().map(lightness);
        ink.zip(ground)
            .is_some_and(|(ink, ground)| (ink - ground).abs() < 0.04 && !(0.1..0.9).contains(&ink))
    }

    fn add(&mut self, object: &PdfPageObject, outer: PdfMatrix, depth: usize) {
        let Ok(bounds) = object.bounds() else { return };
        let area = area_of(bounds.transform(outer).to_rect());
        let matrix = || object.matrix().unwrap_or(PdfMatrix::IDENTITY).multiply(outer);
        match object {
            PdfPageObject::Text(_) => drop(self.fills_under.insert(key(bounds), self.fills.len())),
            PdfPageObject::Path(path) => self.add_path(path, matrix(), area),
            PdfPageObject::XObjectForm(group) if depth < MAX_NESTING => {
                let parts = group.as_range().filter_map(|at| group.get(at).ok());
                parts.for_each(|part| self.add(&part, matrix(), depth + 1));
            }
            _ => {
                self.pictures.extend(matches!(object, PdfPageObject::Image(_)).then_some(area));
                self.fills.push(Fill { area, lightness: None });
            }
        }
    }

    fn add_path(&mut self, path: &PdfPagePathObject, matrix: PdfMatrix, area: Area) {
        let is_filled = path.fill_mode().is_ok_and(|mode| mode != PdfPathFillMode::None);
        let is_stroked = path.is_stroked().unwrap_or_default();
        let (mut pen, mut edges, mut is_square) = ((0.0, 0.0), Vec::new(), true);
        for segment in path.segments().transform(matrix).iter() {
            let (from, to) = (pen, (segment.x().value, segment.y().value));
            pen = to;
            let edge = Area::between(from, to);
            match segment.segment_type() {
                PdfPathSegmentType::MoveTo => {}
                PdfPathSegmentType::LineTo if edge.width().min(edge.height()) < 1.0 => {
                    edges.push(edge)
                }
                _ => (is_square, self.curved_segments) = (false, self.curved_segments + 1),
            }
        }
        let is_one_box = is_square && edges.len() <= 5;
        let is_thin = area.width().min(area.height()) <= THICKEST_RULE;
        if is_thin && is_one_box {
            edges = vec![area];
        } else if is_filled {
            let colour =
                path.fill_color().ok().filter(|colour| is_one_box && colour.alpha() == 255);
            self.fills.push(Fill { area, lightness: colour.map(lightness) });
        }
        if is_stroked || is_thin || (is_square && !is_one_box) {
            self.rules.extend(
                edges.into_iter().filter(|edge| edge.width().max(edge.height()) >= SHORTEST_RULE),
            );
        }
    }
}

pub fn area_of(rect: PdfRect) -> Area {
    Area::between((rect.left().value, rect.top().value), (rect.right().value, rect.bottom().value))
}

/// The library gives a piece of text no identity but its place.
fn key(bounds: PdfQuadPoints) -> [u32; 2] {
    [bounds.left().value.to_bits(), bounds.top().value.to_bits()]
}

fn lightness(colour: PdfColor) -> f32 {
    (0.3 * f32::from(colour.red())
        + 0.59 * f32::from(colour.green())
        + 0.11 * f32::from(colour.blue()))
        / 255.0
}
