//! The references cut into passages. A text that stands in several places is stored and indexed once.

use std::collections::BTreeMap;

use rusqlite::Connection;
use schemars::JsonSchema;
use serde::Serialize;

use super::{dod, onet};
use crate::Result;
use crate::base::database::Database;
use crate::base::importer::Importer;
use crate::base::named::named_enum;
use crate::base::onet_code::OnetCode;
use crate::base::reply::{ReferenceLayer, Source};
use crate::base::text;
use crate::crosswalk::Service;

/// About as long as a reader takes in at a glance, and well inside the model's token limit.
pub const MAX_WORDS: usize = 60;
const MAX_ALSO_IN: usize = 5;

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Kind {
        Description = "description",
        Task = "task" | "tasks",
        WorkActivity = "work_activity" | "dwa" | "activity",
        MilitaryDuty = "military_duty" | "military" | "dutydescription",
        LibraryReference = "library_reference" | "library",
    }
}

impl Kind {
    pub fn bit(self) -> u8 {
        1 << self as u8
    }

    /// `None` for the organisation's library, which is no part of a release.
    pub fn importer(self) -> Option<&'static Importer> {
        match self {
            Self::Description | Self::Task | Self::WorkActivity => Some(&onet::IMPORTER),
            Self::MilitaryDuty => Some(&dod::IMPORTER),
            Self::LibraryReference => None,
        }
    }
}

/// A quotation from a reference.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Passage {
    pub layer: ReferenceLayer,
    pub source: Source,
    pub id: String,
    pub kind: Kind,
    pub text: String,
    /// The title of the occupation, military code or document that the passage is from.
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub onet_code: Option<OnetCode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub military_code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service: Option<Service>,
    /// How many places have this very text.
    pub occurrences: u32,
    /// The codes of up to five more of those places.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_in: Vec<String>,
}

/// One place where a text stands.
pub struct Place {
    pub id: String,
    pub kind: Kind,
    pub title: String,
    pub onet_code: Option<OnetCode>,
    military_code: Option<String>,
    service: Option<Service>,
}

impl Place {
    /// Tells the occupation or military code from all others.
    pub fn job(&self) -> String {
        format!("{:?} {:?} {:?} {}", self.onet_code, self.service, self.military_code, self.title)
    }
}

/// A distinct text. Its place in the list of them is its document number in the search index.
pub struct IndexedText {
    pub text: String,
    pub places: Vec<Place>,
}

/// Which places count. `kinds` is a set of bits, by `Kind::bit`.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    pub kinds: u8,
    pub occupation: Option<&'a OnetCode>,
}

impl<'a> Scope<'a> {
    pub const EVERYTHING: Self = Self { kinds: u8::MAX, occupation: None };

    pub fn occupation(code: &'a OnetCode) -> Self {
        Self { occupation: Some(code), ..Self::EVERYTHING }
    }

    pub fn holds(self, kind: Kind, onet_code: Option<&OnetCode>) -> bool {
        self.kinds & kind.bit() != 0
            && self.occupation.is_none_or(|wanted| onet_code == Some(wanted))
    }
}

/// Every distinct text of the imported sources. They are sorted, so that ties in a ranking don't depend on the files' order.
pub fn collect(db: &Database) -> Result<Vec<IndexedText>> {
    let civilian = "SELECT description, 'description:' || onet_code, 'description', title, onet_code FROM occupations
        UNION ALL SELECT * FROM (
            SELECT text, 'task:' || task_id, 'task', title, onet_code FROM tasks JOIN occupations USING (onet_code) ORDER BY onet_code, task_id)
        UNION ALL SELECT * FROM (
            SELECT a.text, 'work_activity:' || activity_id, 'work_activity', title, onet_code
            FROM task_activities JOIN tasks USING (task_id) JOIN work_activities a USING (activity_id) JOIN occupations USING (onet_code)
            GROUP BY activity_id, onet_code ORDER BY count(*) DESC, onet_code)";
    let mut texts: BTreeMap<String, Vec<Place>> = BTreeMap::new();
    db.rows(civilian, [], |row| {
        let (text, id, kind, title, onet_code) = row.try_into()?;
        texts.entry(text).or_default().push(Place {
            id,
            kind,
            title,
            onet_code,
            military_code: None,
            service: None,
        });
        Ok(())
    })?;

    let mut ids = BTreeMap::new();
    for duty in dod::all(db)? {
        for text in text::sentence_runs(&duty.text, MAX_WORDS) {
            let places = texts.entry(text.into()).or_default();
            let (military_code, service) = (Some(duty.military_code.clone()), Some(duty.service));
            if !places
                .iter()
                .any(|place| place.service == service && place.military_code == military_code)
            {
                let number = ids
                    .entry((duty.service, duty.military_code.clone()))
                    .and_modify(|number| *number += 1)
                    .or_insert(1);
                let id = format!("military_duty:{}:{}:{number}", duty.service, duty.military_code);
                places.push(Place {
                    id,
                    kind: Kind::MilitaryDuty,
                    title: duty.military_title.clone(),
                    onet_code: None,
                    military_code,
                    service,
                });
            }
        }
    }
    Ok(texts.into_iter().map(|(text, places)| IndexedText { text, places }).collect())
}

pub fn store(db: &Connection, documents: &[IndexedText]) -> Result<()> {
    db.execute_batch(include_str!("passages.sql"))?;
    let mut insert =
        db.prepare("INSERT INTO passages VALUES ((?1 << 32) + ?2, ?1, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for (number, document) in (0_u32..).zip(documents) {
        for (position, place) in (0_u32..).zip(&document.places) {
            let Place { id, kind, title, onet_code, military_code, service } = place;
            let (text, places) =
                (position == 0).then_some((&document.text, document.places.len() as u32)).unzip();
            insert.execute((
                number,
                position,
                id,
                kind,
                title,
                onet_code,
                military_code,
                service,
                text,
                places,
            ))?;
        }
    }
    Ok(())
}

/// The documents that stand in one occupation, in rising order, each with its kind.
pub fn of_occupation(db: &Database, code: &OnetCode) -> Result<Vec<(u32, Kind)>> {
    db.rows(
        "SELECT document, kind FROM passages WHERE onet_code = ? ORDER BY document",
        [code],
        |row| row.try_into(),
    )
}

/// A document as its first passage within the scope.
pub fn read(db: &Database, document: u32, scope: Scope) -> Result<Option<Passage>> {
    let connection = db.connection()?;
    let mut select = connection.prepare_cached(
        "SELECT kind, onet_code, military_code, id, title, service, text, places FROM passages WHERE place >= ? << 32 ORDER BY place",
    )?;
    let mut rows = select.query([document])?;
    let (mut text, mut occurrences, mut seen, mut found) = (String::new(), 1, 0, None::<Passage>);
    while seen < occurrences
        && let Some(row) = rows.next()?
    {
        if seen == 0 {
            (text, occurrences) = (row.get(6)?, row.get(7)?);
        }
        seen += 1;
        let (kind, onet_code, military_code): (Kind, Option<OnetCode>, Option<String>) =
            (row.get(0)?, row.get(1)?, row.get(2)?);
        if !scope.holds(kind, onet_code.as_ref()) {
            continue;
        }
        if let Some(passage) = &mut found {
            passage.also_in.extend(onet_code.map(|code| code.to_string()).or(military_code));
        } else if let Some(source) =
            kind.importer().and_then(|importer| db.source(importer)).cloned()
        {
            let (id, title, service, text) =
                (row.get(3)?, row.get(4)?, row.get(5)?, std::mem::take(&mut text));
            let (layer, also_in) = (ReferenceLayer::default(), Vec::new());
            found = Some(Passage {
                layer,
                source,
                id,
                kind,
                text,
                title,
                onet_code,
                military_code,
                service,
                occurrences,
                also_in,
            });
        }
        if scope.occupation.is_some()
            || found.as_ref().is_some_and(|passage| passage.also_in.len() == MAX_ALSO_IN)
        {
            break;
        }
    }
    Ok(found)
}
