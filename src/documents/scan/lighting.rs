//! Making a photograph's paper white, whatever light fell on it.

use image::imageops::FilterType;
use image::{DynamicImage, GrayImage, Luma};

/// In pixels. Larger than a letter, so that every tile shows some paper.
const TILE: u32 = 36;
/// Any shade darker than this is ink, once the paper is white.
pub const INK: u8 = 165;

pub fn even_out(picture: &mut GrayImage) {
    let (width, height) = picture.dimensions();
    let mut paper = GrayImage::from_pixel(width.div_ceil(TILE), height.div_ceil(TILE), Luma([0]));
    let tiles_across = paper.width() as usize;
    for (y, row) in picture.chunks(width as usize).enumerate().step_by(2) {
        let tiles = paper.iter_mut().skip(y / TILE as usize * tiles_across);
        for (tile, part) in tiles.zip(row.chunks(TILE as usize)) {
            *tile = part.iter().copied().fold(*tile, u8::max);
        }
    }
    if paper.iter().all(|&shade| shade > 240) {
        return;
    }
    let brightest = paper.iter().copied().max().unwrap_or(u8::MAX);
    let paper =
        DynamicImage::from(paper).resize_exact(width, height, FilterType::Triangle).into_luma8();
    for (shade, &paper) in picture.iter_mut().zip(paper.iter()) {
        // What is far darker than any paper is the desk, or a black bar.
        let is_desk = paper < brightest / 3;
        // Paper has a grain, which the last tenth of the range swallows.
        *shade = if is_desk {
            u8::MAX
        } else {
            (u32::from(*shade) * 280 / u32::from(paper.max(1))).min(255) as u8
        };
    }
}
