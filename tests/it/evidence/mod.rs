//! Judging evidence, and the worksheet.

mod judging;
mod worksheet;
