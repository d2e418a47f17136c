//! OCR, on pictures of an invented DD-214.

use std::io::Cursor;
use std::sync::LazyLock;

use image::{DynamicImage, GrayImage, ImageFormat};
use pdfium_render::prelude::*;

use super::made::{Pdf, dd214};
use super::pages::assert_is_masked_dd214;
use super::uploads::Uploads;
use crate::support::{Home, Server, assert_has};

/// Two degrees askew, and darker towards its foot.
static PHOTO: LazyLock<GrayImage> = LazyLock::new(|| {
    let library = Home::shared().context().app.reader().pdfium().unwrap();
    let pdfium = Pdfium::new(Pdfium::bind_to_library(library).unwrap());
    let pdf = pdfium.load_pdf_from_byte_vec(dd214().bytes(), None).unwrap();
    let settings =
        PdfRenderConfig::new().set_target_height(2400).rotate_clockwise_degrees(2.0).unwrap();
    let page = pdf.pages().first().unwrap();
    let bitmap = page.render_with_config(&settings).unwrap();
    let (width, height) = (bitmap.width() as usize, bitmap.height() as usize);
    let shaded = |(at, pixel): (usize, &[u8])| {
        (pixel[1] as usize * (230 - 80 * at / (width * height)) / 255) as u8
    };
    let shades = bitmap.as_rgba_bytes().chunks(4).enumerate().map(shaded).collect();
    GrayImage::from_raw(width as u32, height as u32, shades).unwrap()
});

fn encoded(picture: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn reads_a_photo_on_its_side_and_a_scanned_pdf() {
    let uploads = Uploads::new();
    let sideways = encoded(DynamicImage::from(PHOTO.clone()).rotate270(), ImageFormat::Png);
    for (name, file) in [("a.png", sideways), ("a.pdf", Pdf::of(&[""]).with_scan(&PHOTO).bytes())] {
        let response = uploads.send(name, file);
        assert_is_masked_dd214(response.json["text"].as_str().expect(&response.text));
        assert_eq!(response.json["passages"][0]["ocr"], true);
        assert_has(response.json["notes"].to_string(), "OCR read page 1");
    }
}

#[test]
fn without_the_engine_a_refusal_says_how_to_install_it() {
    let uploads = Uploads::served(|home| {
        let mut serve = home.command(&["serve", "--port", "0"]);
        serve.env("PATH", "");
        Server::start(home, serve)
    });
    let tiny = GrayImage::new(8, 8);
    uploads.home.context().app.reader().pdfium().unwrap();
    uploads.refuses("a.png", encoded(tiny.clone().into(), ImageFormat::Png), "install tesseract");
    let mixed = uploads.send("a.pdf", Pdf::of(&["", "Drove trucks."]).with_scan(&tiny).bytes());
    assert_has(mixed.json["notes"].to_string(), "The pictures on page 1 were not read");
}
