//! The settings. `config.toml` describes each, and is itself where the defaults come from.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Table, Value};

use crate::providers::AssistantSettings;
use crate::records::AccountSettings;
use crate::retrieval::ModelSettings;
use crate::{Error, Result, text};

const DEFAULTS: &str = include_str!("../config.toml");
const FILE_NAME: &str = "config.toml";

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub home: PathBuf,
    pub cache: PathBuf,
    pub server: ServerSettings,
    pub release: ReleaseSettings,
    pub embedding: ModelSettings,
    pub sources: SourceSettings,
    pub accounts: AccountSettings,
    pub assistant: AssistantSettings,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ServerSettings {
    pub address: IpAddr,
    pub port: u16,
    pub public_url: Option<String>,
    pub hosts: Vec<String>,
    pub open_references: bool,
    pub max_queued: usize,
    pub log_requests: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReleaseSettings {
    pub pin: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceSettings {
    pub required: Vec<String>,
    pub optional: Vec<String>,
}

impl ServerSettings {
    /// Whether the public references answer without a login. Naming other hosts means that a proxy stands in front.
    pub fn references_are_open(&self) -> bool {
        self.open_references
            || (self.address.is_loopback() && self.public_url.is_none() && self.hosts.is_empty())
    }
}

impl Config {
    /// Reads `file`, else the first `config.toml` of: the home that was named, the checkout, the user's settings folder.
    pub fn load(file: Option<&Path>, home: Option<&Path>) -> Result<Self> {
        let file =
            file.map(Path::to_owned).or_else(|| usual_files(home).find(|file| file.is_file()));
        let mut config = match &file {
            None => Self::from_table(Table::new()).map_err(Error::Invalid)?,
            Some(file) => Self::read(file).map_err(|cause| {
                Error::invalid(format!("{}: {}", file.display(), cause.trim_end()))
            })?,
        };
        config.home = std::path::absolute(home.unwrap_or(&config.home))?;
        Ok(config)
    }

    fn read(file: &Path) -> Result<Self, String> {
        let bytes = std::fs::read(file).map_err(|cause| cause.to_string())?;
        let mut config = Self::from_table(
            text::decode(&bytes).parse().map_err(|cause: toml::de::Error| cause.to_string())?,
        )?;
        let ModelSettings { folder, runtime, .. } = &mut config.embedding;
        for path in [&mut config.home, &mut config.cache].into_iter().chain(folder).chain(runtime) {
            *path = match (path.strip_prefix("~"), dirs::home_dir()) {
                (Ok(below), Some(user)) => user.join(below),
                _ => file.parent().unwrap_or(file).join(&*path),
            };
        }
        Ok(config)
    }

    fn from_table(changes: Table) -> Result<Self, String> {
        let mut settings: Table = DEFAULTS.parse().expect("the shipped file is valid");
        for (name, folder) in [("home", dirs::data_dir()), ("cache", dirs::cache_dir())] {
            settings.insert(
                name.into(),
                folder.unwrap_or_default().join("dutyref").display().to_string().into(),
            );
        }
        overlay(&mut settings, changes);
        let config: Self = serde_path_to_error::deserialize(settings)
            .map_err(|cause| format!("{}: {}", cause.path(), cause.inner().message()))?;
        if config
            .server
            .public_url
            .as_ref()
            .is_some_and(|url| !reqwest::Url::parse(url).is_ok_and(|url| url.has_host()))
        {
            return Err(
                "server.public_url: it should be a URL such as https://dutyref.example.org".into(),
            );
        }
        if !(8..=8192).contains(&config.embedding.max_tokens) {
            return Err("embedding.max_tokens: it should be from 8 to 8192".into());
        }
        Ok(config)
    }
}

fn usual_files(home: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let in_checkout = std::env::current_dir().is_ok_and(|here| here.starts_with(checkout));
    let folders = [
        home.map(Path::to_owned),
        in_checkout.then(|| checkout.to_owned()),
        dirs::config_dir().map(|folder| folder.join("dutyref")),
    ];
    folders.into_iter().flatten().map(|folder| folder.join(FILE_NAME))
}

fn overlay(settings: &mut Table, changes: Table) {
    for (name, change) in changes {
        match (settings.get_mut(&name), change) {
            (Some(Value::Table(section)), Value::Table(changes)) => overlay(section, changes),
            (_, change) => drop(settings.insert(name, change)),
        }
    }
}
