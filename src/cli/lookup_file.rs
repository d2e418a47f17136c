//! `lookup --file`: adding the mappings to a table of codes.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, value_parser};
use serde_json::{Value, json};

use super::Invocation;
use super::print::Tone;
use crate::crosswalk::code_list::{self, Mapper};
use crate::crosswalk::{Filter, NO_CROSSWALK};
use crate::reference::code_descriptions;
use crate::table::{Sheet, is_workbook};
use crate::tools::lookup_crosswalk::crosswalk;
use crate::{Error, Result};

const MAX_MEGABYTES: u64 = 50;

/// Adds this mode's options to the `lookup` command.
pub fn extend(lookup: clap::Command) -> clap::Command {
    let path =
        |name| Arg::new(name).long(name).value_name("FILE").value_parser(value_parser!(PathBuf));
    lookup
        .mut_args(|argument| match argument.is_positional() {
            true => argument.required(false).required_unless_present("file"),
            false => argument,
        })
        .arg(path("file").conflicts_with_all(["military_code", "limit"]).help("Add the mappings to a CSV or workbook of codes, in a new file"))
        .arg(path("output").requires("file").help("The new .csv or .xlsx file, or `-` for CSV on standard output [default: NAME-mapped beside it]"))
        .arg(Arg::new("column").long("column").value_name("HEADER").requires("file").help("The column that holds the codes"))
}

/// `None` where no file was named. `arguments` are the look-up's other options.
pub fn run(matches: &ArgMatches, arguments: &Value, invocation: &Invocation) -> Option<Result<()>> {
    matches.get_one::<PathBuf>("file").map(|file| map_file(file, matches, arguments, invocation))
}

fn map_file(
    file: &Path,
    matches: &ArgMatches,
    arguments: &Value,
    invocation: &Invocation,
) -> Result<()> {
    let defaults: Filter = serde_path_to_error::deserialize(arguments)
        .map_err(|cause| Error::invalid(format!("`{}`: {}.", cause.path(), cause.inner())))?;
    let bytes = read(file)?;
    let output = matches.get_one::<PathBuf>("output").cloned().unwrap_or_else(|| {
        let (name, kind) = (
            file.file_stem().unwrap_or_default(),
            if is_workbook(&bytes) { "xlsx" } else { "csv" },
        );
        file.with_file_name(format!("{}-mapped.{kind}", name.display()))
    });
    if output.exists() {
        return Err(Error::invalid(format!(
            "{} exists, and is left as it is. Name a new file with --output.",
            output.display()
        )));
    }
    let context = invocation.context()?;
    let crosswalk = crosswalk(&context);
    crosswalk.source().ok_or_else(|| Error::Unavailable(NO_CROSSWALK.into()))?;
    let look_up = |typed: &str, filter: &Filter| {
        let mut lookup = crosswalk.look_up(typed, filter)?;
        code_descriptions::use_onet_titles(&context.release.db, &mut lookup.rows).map(|()| lookup)
    };
    let column = matches.get_one::<String>("column").map(String::as_str);
    let mut sheets = Sheet::read(&file.display().to_string(), &bytes)?;
    let outcomes = Mapper { column, defaults, look_up: &look_up, progress: &*invocation.progress }
        .add_mappings(&mut sheets)?;

    let as_workbook = output.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("xlsx"));
    let written =
        if as_workbook { code_list::to_workbook(&sheets)? } else { code_list::to_csv(&sheets)? };
    if output == Path::new("-") {
        invocation.progress.finish();
        return Ok(std::io::stdout().write_all(&written)?);
    }
    std::fs::File::create_new(&output)
        .and_then(|mut new| new.write_all(&written))
        .map_err(|cause| named(&output, &cause))?;
    invocation.show(
        &json!({"output": output.display().to_string(), "outcomes": outcomes}),
        |screen, _| {
            screen.line(0, Tone::Heading, format!("Wrote {}", output.display()));
            for (outcome, rows) in &outcomes {
                screen.line(2, Tone::Plain, format!("{outcome}: {rows}"));
            }
        },
    )
}

fn read(file: &Path) -> Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), MAX_MEGABYTES << 20);
    std::fs::File::open(file)
        .and_then(|opened| opened.take(most + 1).read_to_end(&mut bytes))
        .map_err(|cause| named(file, &cause))?;
    if bytes.len() as u64 > most {
        return Err(Error::invalid(format!(
            "{} is over {MAX_MEGABYTES} MB. Split it.",
            file.display()
        )));
    }
    Ok(bytes)
}

fn named(file: &Path, cause: &std::io::Error) -> Error {
    Error::invalid(format!("{}: {cause}", file.display()))
}
