//! The printed text of a PDF's pages, line by line.

use pdf_extract::{Document, MediaBox, Object, OutputDev, OutputError, Transform, output_doc_page};

/// In font sizes: a wider gap parts two words, a longer step two lines, and a still longer one two paragraphs.
const WORD_GAP: f64 = 0.15;
const LINE_STEP: f64 = 0.5;
const PARAGRAPH_STEP: f64 = 1.7;

/// The library panics on fonts that it doesn't know, which should not cost the other pages.
pub(super) fn of_page(pdf: &Document, page: u32) -> Option<String> {
    let extract = std::panic::AssertUnwindSafe(|| {
        let mut printer = Printer::default();
        output_doc_page(pdf, &mut printer, page).ok().map(|()| printer.text)
    });
    std::panic::catch_unwind(extract).ok()?
}

/// The library misreads a width that a font gives for a range of glyphs, as browsers' PDFs do,
/// and then sees gaps inside words. This gives each glyph its own.
pub(super) fn spell_out_widths(pdf: &mut Document) {
    let fonts = pdf.objects.iter().filter_map(|(&id, font)| {
        let font = font.as_dict().ok().filter(|font| font.has(b"CIDSystemInfo"))?;
        Some((id, spelled_out(pdf, font.get_deref(b"W", pdf).ok()?.as_array().ok()?)?))
    });
    for (id, widths) in fonts.collect::<Vec<_>>() {
        if let Ok(font) = pdf.get_dictionary_mut(id) {
            font.set("W", widths);
        }
    }
}

/// Widths come as `first [width ...]` or as `first last width`.
fn spelled_out(pdf: &Document, widths: &[Object]) -> Option<Vec<Object>> {
    let mut items = widths.iter().flat_map(|item| pdf.dereference(item)).map(|(_, item)| item);
    let mut spelled = Vec::new();
    while let Some(first) = items.next() {
        let list = match items.next()? {
            Object::Array(list) => list.clone(),
            last => {
                let span = last.as_i64().ok()?.checked_sub(first.as_i64().ok()?)?;
                vec![items.next()?.clone(); usize::from(u16::try_from(span).ok()?) + 1]
            }
        };
        spelled.extend([first.clone(), list.into()]);
    }
    Some(spelled)
}

#[derive(Default)]
struct Printer {
    text: String,
    /// Where the last character ended.
    pen: Option<(f64, f64)>,
}

type Printed = Result<(), OutputError>;

impl OutputDev for Printer {
    fn output_character(
        &mut self,
        at: &Transform,
        width: f64,
        _: f64,
        size: f64,
        glyph: &str,
    ) -> Printed {
        // Measured along and across the line, so that a page on its side reads alike.
        let scale = at.m11.hypot(at.m12);
        let (cos, sin, size) = (at.m11 / scale, at.m12 / scale, size.abs() * scale);
        let (along, across) = (at.m31 * cos + at.m32 * sin, at.m32 * cos - at.m31 * sin);
        if let Some((end, line)) = self.pen {
            let (gap, step) = ((along - end) / size, (across - line).abs() / size);
            if step > PARAGRAPH_STEP {
                self.text.push_str("\n\n");
            } else if step > LINE_STEP {
                self.text.push('\n');
            } else if !(-1.0..=WORD_GAP).contains(&gap) {
                self.text.push(' ');
            }
        }
        self.text.push_str(match glyph {
            "ﬀ" => "ff",
            "ﬁ" => "fi",
            "ﬂ" => "fl",
            "ﬃ" => "ffi",
            "ﬄ" => "ffl",
            other => other,
        });
        self.pen = Some((along + width * size, across));
        Ok(())
    }

    fn begin_page(&mut self, _: u32, _: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Printed {
        Ok(())
    }

    fn end_page(&mut self) -> Printed {
        Ok(())
    }

    fn begin_word(&mut self) -> Printed {
        Ok(())
    }

    fn end_word(&mut self) -> Printed {
        Ok(())
    }

    fn end_line(&mut self) -> Printed {
        Ok(())
    }
}
