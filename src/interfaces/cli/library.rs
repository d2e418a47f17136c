//! The commands for the organisation's library. Each acts as the account of `DUTYREF_TOKEN`.

use std::path::PathBuf;

use super::print::{Screen, Tone};
use super::{Invocation, input};
use crate::Result;
use crate::base::onet_code::OnetCode;
use crate::crosswalk::{PersonnelCategory, Service};
use crate::documents::MAX_FILE_BYTES;
use crate::references::library::{
    self, CrosswalkRow, Item, ItemStatus, Reference, ReviewDecision, Term,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Submit and review the organisation's own references, terms and crosswalk rows
    #[command(subcommand)]
    Library(Action),
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Submit a TXT, PDF, DOCX, Markdown or HTML file
    AddReference {
        file: PathBuf,
        /// The name that results give as their source; the file's, unless given
        #[arg(long)]
        title: Option<String>,
        /// Its edition or date
        #[arg(long)]
        edition: Option<String>,
        /// The occupation that it is about
        #[arg(long)]
        onet_code: Option<OnetCode>,
    },
    /// Submit an abbreviation or a piece of slang, with its meaning in a few plain words
    AddTerm { term: String, meaning: String },
    /// Submit a mapping for a code that is newer than DMDC's file
    AddRow {
        military_code: String,
        military_title: String,
        #[arg(required = true)]
        onet_codes: Vec<OnetCode>,
        #[arg(long)]
        service: Service,
        #[arg(long)]
        personnel_category: PersonnelCategory,
        /// The month in which the code came into use, as 2025-10
        #[arg(long)]
        since: Option<String>,
        /// Where the mapping comes from
        #[arg(long)]
        source: String,
    },
    /// List the items, newest first
    List {
        /// in_review, approved, rejected or retired
        #[arg(long)]
        status: Option<ItemStatus>,
    },
    /// Print a reference's text, as it will be quoted
    Show { id: String },
    /// Make an item searchable
    Approve { id: String },
    /// Turn an item down
    Reject { id: String },
    /// Take an approved item out of use
    Retire {
        id: String,
        #[command(flatten)]
        certainty: super::question::Certainty,
    },
    /// Delete an item for good
    Delete {
        id: String,
        #[command(flatten)]
        certainty: super::question::Certainty,
    },
}

pub fn run(Command::Library(action): Command, invocation: &Invocation) -> Result<()> {
    let context = invocation.context()?;
    let (records, db, caller) = (&context.app.records, &context.release.db, &context.caller);
    let item = match action {
        Action::List { status } => {
            return invocation.show(&library::list(records, caller, status)?, |screen, items| {
                lay_out(screen, items)
            });
        }
        Action::Show { id } => {
            let lay_out = |screen: &mut Screen, passages: &Vec<String>| {
                passages.iter().for_each(|text| screen.item(0, "- ", Tone::Plain, text))
            };
            return invocation.show(&library::passages(records, caller, &id)?, lay_out);
        }
        Action::Delete { id, certainty } => {
            let summary = || library::get(records, caller, &id).map(|item| item.summary());
            certainty.require(|| Ok(format!("Delete “{}” for good?", summary()?)))?;
            library::delete(records, caller, &id)?;
            return invocation.show(&serde_json::json!({"deleted": id}), |screen, _| {
                screen.line(0, Tone::Plain, "Deleted. Earlier backups still hold it.")
            });
        }
        Action::AddReference { file, title, edition, onet_code } => {
            let bytes = input::read_file(&file, MAX_FILE_BYTES)?;
            let title =
                title.unwrap_or_else(|| file.file_stem().unwrap_or_default().display().to_string());
            let reference = Reference { title, version: edition, onet_code };
            library::submit_reference(
                records,
                db,
                caller,
                reference,
                &invocation.app.reader(),
                &file.to_string_lossy(),
                &bytes,
            )?
        }
        Action::AddTerm { term, meaning } => {
            library::submit_term(records, caller, &Term { term, meaning })?
        }
        Action::AddRow {
            military_code,
            military_title,
            onet_codes,
            service,
            personnel_category,
            since,
            source,
        } => library::submit_row(
            records,
            db,
            caller,
            CrosswalkRow {
                military_code,
                military_title,
                service,
                personnel_category,
                since,
                onet_codes,
                source,
            },
        )?,
        Action::Approve { id } => {
            library::decide(records, caller, &id, ReviewDecision::Approve, context.embedder().ok())?
        }
        Action::Reject { id } => {
            library::decide(records, caller, &id, ReviewDecision::Reject, None)?
        }
        Action::Retire { id, certainty } => {
            certainty.require(|| Ok(library::get(records, caller, &id)?.retirement_question()))?;
            library::decide(records, caller, &id, ReviewDecision::Retire, None)?
        }
    };
    invocation.show(&item, |screen, item| lay_out(screen, std::slice::from_ref(item)))
}

fn lay_out(screen: &mut Screen, items: &[Item]) {
    if items.is_empty() {
        screen.line(0, Tone::Faint, "There are none.");
    }
    screen.table(
        0,
        items.iter().map(|item| {
            [item.id.clone(), item.status.to_string(), item.submitted_by.clone(), item.summary()]
        }),
    );
}
