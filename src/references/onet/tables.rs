//! The O*NET tables that are read: how each is recognised, and how its rows are stored.

use rusqlite::{Connection, params};

use crate::Result;
use crate::base::onet_code::OnetCode;
use crate::base::table::{Column, Row, Sheet, Table};
use crate::references::titles::{other_form_key, title_key};

const CODE: &str = "O*NET-SOC Code";
const ACTIVITY_ID: &str = "DWA Element ID|DWA ID";
const ACTIVITY: &str = "DWA Element Name|DWA Title";
const JOB_TITLE: &str = "Job Title|Alternate Title|Reported Job Title";
const SOFTWARE: &str = "Workplace Example|Example";
const ELEMENT: &str = "Element ID";
const VALUE: &str = "Data Value";

pub struct Layout {
    pub content: &'static str,
    pub table: &'static str,
    pub required: bool,
    pub headers: &'static [&'static str],
    /// Many tables share one header. Such a table is told by how its element ids begin.
    elements: &'static [&'static str],
    /// Returns how many rows it read.
    pub load: fn(&Connection, &Table) -> Result<usize>,
}

const fn optional(
    content: &'static str,
    table: &'static str,
    headers: &'static [&'static str],
    load: fn(&Connection, &Table) -> Result<usize>,
) -> Layout {
    Layout { content, table, required: false, headers, elements: &[], load }
}

/// A sheet takes the first layout that fits, since the Excel edition repeats one table's columns in another.
pub const LAYOUTS: &[Layout] = &[
    Layout {
        required: true,
        ..optional("occupations", "occupations", &[CODE, "Title", "Description"], occupations)
    },
    optional(
        "links from tasks to work activities",
        "task_activities",
        &["Task ID", ACTIVITY_ID],
        task_activities,
    ),
    Layout { required: true, ..optional("tasks", "tasks", &[CODE, "Task ID", "Task"], tasks) },
    optional("work activities", "work_activities", &[ACTIVITY_ID, ACTIVITY], work_activities),
    optional("job titles", "job_titles", &[CODE, JOB_TITLE], job_titles),
    optional("job zones", "job_zones", &[CODE, "Job Zone"], job_zones),
    optional(
        "job zone descriptions",
        "job_zone_descriptions",
        &["Job Zone", "Name", "Experience"],
        job_zone_descriptions,
    ),
    Layout {
        elements: &["2.A.", "2.B."],
        ..optional("skills", "ratings", &[CODE, ELEMENT, VALUE], |db, table| {
            ratings(db, table, "skill")
        })
    },
    Layout {
        elements: &["2.C."],
        ..optional("knowledge", "ratings", &[CODE, ELEMENT, VALUE], |db, table| {
            ratings(db, table, "knowledge")
        })
    },
    Layout {
        elements: &["2.D."],
        ..optional("education", "education", &[CODE, ELEMENT, "Category", VALUE], education)
    },
    Layout {
        elements: &["2.D."],
        ..optional(
            "education levels",
            "education_levels",
            &[ELEMENT, "Category Description"],
            education_levels,
        )
    },
    optional("software", "software", &[CODE, SOFTWARE, "Hot Technology"], software),
    optional(
        "related occupations",
        "related_occupations",
        &[CODE, "Related O*NET-SOC Code", "Index|Related Index"],
        related_occupations,
    ),
];

impl Layout {
    pub fn fits(&self, sheet: &Sheet) -> bool {
        let Some(table) = sheet.table(self.headers) else { return false };
        // Each row of the table of task ratings repeats its task.
        if self.table == "tasks" && table.optional(VALUE).is_some() {
            return false;
        }
        let element = table.optional(ELEMENT);
        let is_ours = |id: &str| self.elements.iter().any(|start| id.starts_with(start));
        self.elements.is_empty()
            || table.rows().flatten().filter_map(|row| row.value(element)).any(|id| is_ours(&id))
    }
}

fn is_yes(row: &Row, column: Option<Column>) -> bool {
    row.value(column)
        .is_some_and(|cell| ["y", "yes", "true"].iter().any(|yes| cell.eq_ignore_ascii_case(yes)))
}

fn is_on_scale(row: &Row, scale: Column, wanted: &str) -> Result<bool> {
    Ok(row.required(scale)?.eq_ignore_ascii_case(wanted))
}

fn occupations(db: &Connection, table: &Table) -> Result<usize> {
    let [code, title, description] = table.columns([CODE, "Title", "Description"])?;
    let mut insert = db.prepare("INSERT OR IGNORE INTO occupations VALUES (?, ?, ?, ?)")?;
    table.for_each_row(|row| {
        let title = row.required(title)?;
        match insert.execute(params![
            row.parse::<OnetCode>(code)?,
            title,
            title_key(&title),
            row.required(description)?
        ])? {
            0 => Err(row.bad_cell(code, "an earlier row has the same code")),
            _ => Ok(()),
        }
    })
}

fn tasks(db: &Connection, table: &Table) -> Result<usize> {
    let [code, id, text] = table.columns([CODE, "Task ID", "Task"])?;
    let task_type = table.optional("Task Type");
    let mut known = db.prepare("SELECT 1 FROM occupations WHERE onet_code = ?")?;
    let mut insert = db.prepare("INSERT OR IGNORE INTO tasks VALUES (?, ?, ?, ?, ?)")?;
    let mut position = 0;
    table.for_each_row(|row| {
        let occupation: OnetCode = row.parse(code)?;
        if !known.exists([&occupation])? {
            return Err(row.bad_cell(code, "the table of occupations lacks it"));
        }
        position += 1;
        match insert.execute(params![
            row.parse::<u32>(id)?,
            occupation,
            position,
            row.value(task_type),
            row.required(text)?
        ])? {
            0 => Err(row.bad_cell(id, "an earlier row has the same id")),
            _ => Ok(()),
        }
    })
}

fn task_activities(db: &Connection, table: &Table) -> Result<usize> {
    let [task, activity] = table.columns(["Task ID", ACTIVITY_ID])?;
    table.insert_rows(db, "INSERT OR IGNORE INTO task_activities VALUES (?, ?)", |row| {
        Ok((row.parse::<u32>(task)?, row.required(activity)?))
    })
}

fn work_activities(db: &Connection, table: &Table) -> Result<usize> {
    let [id, text] = table.columns([ACTIVITY_ID, ACTIVITY])?;
    table.insert_rows(db, "INSERT OR IGNORE INTO work_activities VALUES (?, ?)", |row| {
        Ok((row.required(id)?, row.required(text)?))
    })
}

fn job_titles(db: &Connection, table: &Table) -> Result<usize> {
    let [code, title] = table.columns([CODE, JOB_TITLE])?;
    let reported = table.optional("Reported Job Title").is_some();
    let short_title = table.optional("Short Title");
    let sql = "INSERT INTO job_titles VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET reported = max(reported, excluded.reported), other_key = coalesce(other_key, excluded.other_key)";
    table.insert_rows(db, sql, |row| {
        let (code, title) = (row.parse::<OnetCode>(code)?, row.required(title)?);
        // Without a short title, brackets only narrow it: "Weapons Officer (Submarine)".
        let other_key = row.value(short_title).and_then(|_| other_form_key(&title));
        Ok((code, title.clone(), title_key(&title), other_key, reported))
    })
}

fn job_zones(db: &Connection, table: &Table) -> Result<usize> {
    let [code, zone] = table.columns([CODE, "Job Zone"])?;
    table.insert_rows(db, "INSERT OR IGNORE INTO job_zones VALUES (?, ?)", |row| {
        Ok((row.parse::<OnetCode>(code)?, row.parse::<u8>(zone)?))
    })
}

fn job_zone_descriptions(db: &Connection, table: &Table) -> Result<usize> {
    let [zone, name] = table.columns(["Job Zone", "Name"])?;
    let [experience, education, training] =
        ["Experience", "Education", "Job Training"].map(|name| table.optional(name));
    table.insert_rows(
        db,
        "INSERT OR IGNORE INTO job_zone_descriptions VALUES (?, ?, ?, ?, ?)",
        |row| {
            Ok((
                row.parse::<u8>(zone)?,
                row.required(name)?,
                row.value(experience),
                row.value(education),
                row.value(training),
            ))
        },
    )
}

/// Keeps the importance ratings, but for those that O*NET marks as too imprecise to show.
fn ratings(db: &Connection, table: &Table, kind: &str) -> Result<usize> {
    let [code, name, scale, value] = table.columns([CODE, "Element Name", "Scale ID", VALUE])?;
    let suppress = table.optional("Recommend Suppress");
    let mut insert = db.prepare("INSERT OR IGNORE INTO ratings VALUES (?, ?, ?, ?)")?;
    table.for_each_row(|row| {
        if is_on_scale(row, scale, "IM")? && !is_yes(row, suppress) {
            insert.execute(params![
                row.parse::<OnetCode>(code)?,
                kind,
                row.required(name)?,
                row.small_number(value)?
            ])?;
        }
        Ok(())
    })
}

/// Older releases keep experience and training in the same table, under other scales.
fn education(db: &Connection, table: &Table) -> Result<usize> {
    let [code, scale, level, value] = table.columns([CODE, "Scale ID", "Category", VALUE])?;
    let suppress = table.optional("Recommend Suppress");
    let mut insert = db.prepare("INSERT OR IGNORE INTO education VALUES (?, ?, ?)")?;
    table.for_each_row(|row| {
        if is_on_scale(row, scale, "RL")? && !is_yes(row, suppress) {
            insert.execute(params![
                row.parse::<OnetCode>(code)?,
                row.parse::<u8>(level)?,
                row.small_number(value)?
            ])?;
        }
        Ok(())
    })
}

fn education_levels(db: &Connection, table: &Table) -> Result<usize> {
    let [scale, level, name] = table.columns(["Scale ID", "Category", "Category Description"])?;
    let mut insert = db.prepare("INSERT OR IGNORE INTO education_levels VALUES (?, ?)")?;
    table.for_each_row(|row| {
        if is_on_scale(row, scale, "RL")? {
            insert.execute(params![row.parse::<u8>(level)?, row.required(name)?])?;
        }
        Ok(())
    })
}

fn software(db: &Connection, table: &Table) -> Result<usize> {
    let [code, name] = table.columns([CODE, SOFTWARE])?;
    let [category, hot, in_demand] =
        ["Commodity Title|Element Name", "Hot Technology", "In Demand"]
            .map(|name| table.optional(name));
    table.insert_rows(db, "INSERT OR IGNORE INTO software VALUES (?, ?, ?, ?, ?)", |row| {
        Ok((
            row.parse::<OnetCode>(code)?,
            row.required(name)?,
            row.value(category),
            is_yes(row, hot),
            is_yes(row, in_demand),
        ))
    })
}

fn related_occupations(db: &Connection, table: &Table) -> Result<usize> {
    let [code, related, position] =
        table.columns([CODE, "Related O*NET-SOC Code", "Index|Related Index"])?;
    table.insert_rows(db, "INSERT OR IGNORE INTO related_occupations VALUES (?, ?, ?)", |row| {
        Ok((
            row.parse::<OnetCode>(code)?,
            row.parse::<u16>(position)?,
            row.parse::<OnetCode>(related)?,
        ))
    })
}
