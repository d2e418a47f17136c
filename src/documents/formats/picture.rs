//! Scans and photographs: JPEG, PNG, and TIFF with any number of pages.

use std::io::Cursor;

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use tiff::decoder::Decoder;
use tiff::decoder::ifd::Value;
use tiff::tags::{ByteOrder, Tag};

use crate::documents::block::Reading;
use crate::documents::scan::{self, Engine};
use crate::{Error, Result};

const MAX_PAGES: usize = 500;

/// Says only which pages there are.
pub fn read(bytes: &[u8]) -> Result<Reading> {
    let mut count = 1;
    if let Ok(mut tiff) = Decoder::new(Cursor::new(bytes)) {
        while tiff.more_images() && tiff.next_image().is_ok() && count < MAX_PAGES {
            count += 1;
        }
    }
    Ok(Reading { scans: (1..=count as u32).collect(), ..Reading::default() })
}

pub fn scan(mut bytes: Vec<u8>, number: u32, engine: &Engine) -> Result<Reading> {
    let stretch = turn_to_page(&mut bytes, number).unwrap_or(1.0);
    let sheet = match decode(&bytes) {
        Ok(picture) => engine.read(fitted(picture, stretch).into_luma8())?,
        // The image library lacks the older fax codings, which Tesseract has.
        Err(ImageError::Unsupported(_)) => engine.read_encoded(&bytes)?,
        Err(ImageError::Limits(_)) => return Err(Error::invalid("The picture is too large.")),
        Err(_) => return Err(Error::invalid("The picture is damaged.")),
    };
    Ok(Reading { blocks: sheet.into_blocks(number), ..Reading::default() })
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, ImageError> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let picture = DynamicImage::from_decoder(decoder)?;
    let mut gray = picture.to_luma8();
    if picture.has_alpha() {
        // What is transparent is paper.
        let alphas = picture.to_luma_alpha8().into_raw().into_iter().skip(1).step_by(2);
        gray.iter_mut().zip(alphas).for_each(|(shade, alpha)| *shade = (*shade).max(255 - alpha));
    }
    let mut gray = DynamicImage::from(gray);
    gray.apply_orientation(orientation);
    Ok(gray)
}

/// At about the size that OCR reads best. A fax's pixels may be taller than they are wide.
fn fitted(picture: DynamicImage, stretch: f32) -> DynamicImage {
    let (width, height) = (picture.width() as f32, picture.height() as f32 * stretch);
    let scale = (scan::LONG_SIDE as f32 / width.max(height)).min(2.0);
    if (0.85..1.3).contains(&scale) && stretch == 1.0 {
        return picture;
    }
    picture.resize_exact(
        ((width * scale) as u32).max(1),
        ((height * scale) as u32).max(1),
        FilterType::CatmullRom,
    )
}

/// Makes a TIFF's header point at one page, since the image library reads only the first. Gives its pixels' shape.
fn turn_to_page(bytes: &mut [u8], number: u32) -> Option<f32> {
    let mut tiff = Decoder::new(Cursor::new(&*bytes)).ok()?;
    tiff.seek_to_image(number as usize - 1).ok()?;
    let mut resolution = |tag| match tiff.find_tag(tag) {
        Ok(Some(Value::Rational(dots, per))) if dots > 0 && per > 0 => {
            Some(dots as f32 / per as f32)
        }
        _ => None,
    };
    let stretch =
        resolution(Tag::XResolution).zip(resolution(Tag::YResolution)).map(|(x, y)| x / y);
    let offset = u32::try_from(tiff.ifd_pointer()?.0).ok()?;
    let pointer = if tiff.byte_order() == ByteOrder::BigEndian {
        offset.to_be_bytes()
    } else {
        offset.to_le_bytes()
    };
    bytes[4..8].copy_from_slice(&pointer);
    stretch.filter(|stretch| (1.5..2.5).contains(stretch))
}
