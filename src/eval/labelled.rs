//! Reading the labelled texts that the ranking's weights are fitted to.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use super::{Dataset, DatasetFiles, JudgedQuery, TextFile, TopicField};
use crate::references::matching::fit::{LabelledSet, Style};
use crate::{Error, Result};

/// A dataset whose judged ids are O*NET codes.
pub fn duties(folder: &Path, style: Style) -> Result<LabelledSet> {
    let dataset =
        Dataset::read(DatasetFiles::find(folder, None, None, None)?, &[TopicField::Title])?;
    let code = |typed: &String| {
        let refuse = |cause| format!("{}: {typed:?} is judged, but {cause}", folder.display());
        typed.parse().map_err(refuse).map_err(Error::Invalid)
    };
    let labelled = |JudgedQuery { text, grades, .. }| {
        let right = grades.iter().filter(|(_, grade)| **grade > 0);
        Ok((text, right.map(|(typed, _)| code(typed)).collect::<Result<_>>()?))
    };
    let texts = dataset.queries.into_iter().map(labelled).collect::<Result<_>>()?;
    Ok(LabelledSet { name: name(folder), style, texts })
}

/// JSON lines, each with a `text` that is no duty.
pub fn off_topic(path: &Path) -> Result<LabelledSet> {
    let file = TextFile::read(path)?;
    let read = |(line, json)| {
        let object: Value = serde_json::from_str(json).unwrap_or_default();
        let text = object["text"].as_str().filter(|text| !text.trim().is_empty());
        let text =
            text.ok_or_else(|| file.error(line, "it should be one JSON object with a `text`"))?;
        Ok((text.into(), BTreeSet::new()))
    };
    let texts = file.lines().map(read).collect::<Result<_>>()?;
    Ok(LabelledSet { name: name(path), style: Style::OffTopic, texts })
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).display().to_string()
}
