//! Putting a dataset's queries to dutyref itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::corpus::Corpus;
use super::occupations::Occupations;
use super::{Dataset, JudgedQuery, Origin, Ranking, Run, TopicField};
use crate::app::App;
use crate::release::SourceRecord;
use crate::retrieval::{Embedder, Mode};
use crate::{Error, Result};

#[derive(Debug, Clone, Serialize)]
pub struct Settings {
    /// With none, every mode that can be run is.
    pub modes: Vec<Mode>,
    /// How many results are kept for a query.
    pub depth: usize,
    /// Whether a document with the query's own id is left out, as BEIR does.
    pub skip_own_id: bool,
    /// The parts of a classic topic that made its query.
    pub topic_fields: Vec<TopicField>,
}

/// What made the runs.
#[derive(Serialize)]
pub struct System {
    /// `None` where a corpus was ranked, in which no release has a part.
    pub release: Option<ReleaseSummary>,
    pub corpus: Option<CorpusSummary>,
    /// `None` where only words were compared.
    pub model: Option<ModelSummary>,
    pub settings: Settings,
}

#[derive(Serialize)]
pub struct ReleaseSummary {
    pub id: String,
    pub sample: bool,
    pub occupations: usize,
    pub sources: BTreeMap<String, SourceRecord>,
}

#[derive(Serialize)]
pub struct CorpusSummary {
    #[serde(flatten)]
    pub file: Origin,
    pub documents: usize,
    /// The most words of a document that are embedded together.
    pub passage_words: usize,
}

#[derive(Serialize)]
pub struct ModelSummary {
    pub repository: String,
    pub revision: String,
    pub file: String,
    pub fingerprint: String,
}

pub struct Ranked {
    /// One for each mode.
    pub runs: Vec<Run>,
    pub system: System,
    pub notes: Vec<String>,
}

/// Ranks the dataset's corpus or, where it has none, the release's occupations.
pub fn rank(app: &Arc<App>, dataset: &Dataset, settings: Settings) -> Result<Ranked> {
    let system = System { release: None, corpus: None, model: None, settings };
    let mut ranked = Ranked { runs: Vec::new(), system, notes: Vec::new() };
    if let Some(path) = &dataset.corpus_path {
        let corpus = Corpus::read(path)?;
        ranked.notes.extend(corpus.check(dataset)?);
        ranked.system.corpus = Some(corpus.summary());
        let embedder = ranked.choose_modes(app, || app.embedder())?;
        let index = corpus.index(app, embedder, &mut ranked.notes)?;
        ranked.run_modes(app, dataset, |text, mode, depth| index.rank(text, mode, depth))?;
    } else {
        let occupations = Occupations::of(app)?;
        ranked.notes.extend(occupations.check(dataset, ranked.system.settings.depth)?);
        ranked.system.release = Some(occupations.summary());
        ranked.choose_modes(app, || occupations.context.embedder())?;
        ranked.run_modes(app, dataset, |text, mode, depth| occupations.rank(text, mode, depth))?;
    }
    Ok(ranked)
}

impl Ranked {
    /// Loads the model if a mode needs it. A mode that was asked for never falls back to words.
    fn choose_modes<'a>(
        &mut self,
        app: &App,
        load: impl FnOnce() -> Result<&'a Embedder, &'a str>,
    ) -> Result<Option<&'a Embedder>> {
        let asked = &self.system.settings.modes;
        let mut modes = Mode::ALL.to_vec();
        modes.retain(|mode| asked.is_empty() || asked.contains(mode));
        let embedder = match (modes != [Mode::Lexical]).then(load).transpose() {
            Ok(embedder) => embedder,
            Err(why) if asked.is_empty() => {
                self.notes
                    .push(format!("Dense and hybrid were not run, as they need the model. {why}"));
                modes = vec![Mode::Lexical];
                None
            }
            Err(why) => {
                return Err(Error::Unavailable(format!("dense and hybrid need the model. {why}")));
            }
        };
        let model = &app.config.embedding;
        self.system.settings.modes = modes;
        self.system.model = embedder.map(|embedder| ModelSummary {
            repository: model.repository.clone(),
            revision: model.revision.clone(),
            file: model.file.clone(),
            fingerprint: embedder.fingerprint().into(),
        });
        Ok(embedder)
    }

    fn run_modes(
        &mut self,
        app: &App,
        dataset: &Dataset,
        rank: impl Fn(&str, Mode, usize) -> Result<Ranking> + Sync,
    ) -> Result<()> {
        let Settings { ref modes, depth, skip_own_id, .. } = self.system.settings;
        for &mode in modes {
            app.progress.begin(&format!("Ranking ({mode})"), dataset.queries.len() as u64);
            let rank_one = |JudgedQuery { id, text, .. }: &JudgedQuery| {
                let mut ranking = rank(text, mode, depth.saturating_add(skip_own_id.into()))?;
                ranking.retain(|(document, _)| !skip_own_id || document != id);
                ranking.truncate(depth);
                app.progress.advance(1);
                Ok((id.clone(), ranking))
            };
            let rankings = dataset.queries.par_iter().map(rank_one).collect::<Result<_>>()?;
            self.runs.push(Run { name: mode.to_string(), file: None, rankings });
        }
        Ok(())
    }
}
