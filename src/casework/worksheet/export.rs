//! The worksheet as a file that leaves the program, which the audit log records.

use super::{Target, Worksheet};
use crate::Result;
use crate::app::Context;
use crate::base::named::named_enum;
use crate::records::CaseControl;
use crate::records::audit::Event;

named_enum! {
    /// Each is named as its files' extension.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Format {
        Csv = "csv",
        Docx = "docx",
    }
}

impl Format {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Docx => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        }
    }
}

pub struct Export {
    /// It leaves out the case's label, which may be a person's name.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn export(
    context: &Context,
    case: &CaseControl,
    target: &Target,
    format: Format,
) -> Result<Export> {
    let sheet = Worksheet::new(context, case, target)?;
    let bytes = match format {
        Format::Csv => sheet.to_csv()?,
        Format::Docx => sheet.to_docx()?,
    };
    context.records().audit(&case.caller(), Event::new("worksheet.export").about(target))?;
    Ok(Export { name: format!("worksheet-{target}-{}.{format}", sheet.made_at.date()), bytes })
}
