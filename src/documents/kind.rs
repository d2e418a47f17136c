//! Telling what kind of file was handed in. Its bytes decide, and its name only where they can't.

use serde::{Deserialize, Serialize};

use crate::base::text;
use crate::{Error, Result};

/// Holds Word's old format, an Outlook message, and a DOCX file with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const PICTURES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"];
const BINARY_NAMES: [&str; 8] = ["pdf", "docx", "odt", "jpg", "jpeg", "png", "tif", "tiff"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Pdf,
    Picture,
    /// DOCX or ODT.
    Zip,
    Rtf,
    Html,
    Mail,
    Text,
}

impl Kind {
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self> {
        let head = &bytes[..bytes.len().min(8192)];
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let is_other_picture = head.starts_with(b"GIF8")
            || matches!(
                head.get(4..12),
                Some([b'f', b't', b'y', b'p', ..] | [.., b'W', b'E', b'B', b'P'])
            );
        let cause = if head.starts_with(b"PK\x03\x04") {
            return Ok(Self::Zip);
        } else if PICTURES.iter().any(|start| head.starts_with(start)) {
            return Ok(Self::Picture);
        } else if head.windows(5).take(1024).any(|window| window == b"%PDF-") {
            // Readers accept the header anywhere in the first kilobyte.
            return Ok(Self::Pdf);
        } else if bytes.is_empty() {
            "The file is empty."
        } else if head.starts_with(COMPOUND_FILE) {
            "The file is encrypted, or in Word's old DOC format or Outlook's MSG. It can be read if saved as DOCX or EML with no password."
        } else if is_other_picture {
            "The picture is a HEIC, WebP or GIF file. It can be read if saved as JPEG or PNG."
        } else if BINARY_NAMES.contains(&&*extension) && !head.starts_with(b"{\\rtf") {
            "The file is damaged, or is not what its name says."
        } else {
            return Self::of_text(&extension, &text::decode(head).trim_start().to_lowercase());
        };
        Err(Error::invalid(cause))
    }

    fn of_text(extension: &str, head: &str) -> Result<Self> {
        let has_header = |name| {
            head.lines().take_while(|line| !line.is_empty()).any(|line| line.starts_with(name))
        };
        let is_page = head.starts_with('<')
            && ["<html", "<!doctype html", "<body"].iter().any(|tag| head.contains(tag));
        if head.starts_with("{\\rtf") {
            Ok(Self::Rtf)
        } else if head.trim_end_matches('\0').contains('\0') {
            Err(Error::invalid(
                "The file is not of a kind that is read: PDF, DOCX, ODT, RTF, HTML, EML, text, JPEG, PNG or TIFF.",
            ))
        } else if ["mime-version:", "content-type:", "received:"].into_iter().any(has_header)
            || (extension == "eml" && has_header("from:"))
        {
            Ok(Self::Mail)
        } else if is_page || matches!(extension, "html" | "htm") {
            Ok(Self::Html)
        } else {
            Ok(Self::Text)
        }
    }
}
