//! One request to a provider, and what its failure means.

use std::num::NonZeroU16;
use std::time::Duration;

use genai::adapter::AdapterKind;
use genai::chat::{ChatOptions, ChatRequest, ChatResponse};
use genai::resolver::{AuthData, Endpoint, ProviderConfig};
use genai::{Client, ModelIden, webc};
use reqwest::header::RETRY_AFTER;
use reqwest::{StatusCode, Url};
use serde_json::Value;

use crate::app::providers::{Kind, Provider};
use crate::base::{download, text};
use crate::{Error, Result};

const CONNECT_LIMIT: Duration = Duration::from_secs(10);
/// Sent where no key is configured. Otherwise genai would look for a vendor's key, and send it to a gateway.
const NO_KEY: &str = "no-key";

pub struct Model {
    pub provider: String,
    pub id: ModelIden,
    client: Client,
    key: String,
}

/// Its causes hold no key, and nothing of the request but what the provider chose to repeat.
pub enum Failure {
    /// The same request may succeed, perhaps after a wait that the provider names.
    Passing {
        cause: String,
        wait: Option<Duration>,
    },
    /// The model wrote something unreadable, such as arguments that are not JSON.
    Garbled,
    Lasting(String),
}

impl Model {
    pub fn new(name: String, provider: &Provider, max_tokens: NonZeroU16) -> Result<Self> {
        let misconfigured =
            |cause| Error::Unavailable(format!("assistant.providers.{name}.{cause}"));
        let key = read_key(provider).map_err(misconfigured)?;
        let url = read_url(provider).map_err(misconfigured)?;

        download::enable_tls();
        // A redirect would carry the key and the question to a host that the operator never chose.
        let http = reqwest::Client::builder()
            .connect_timeout(CONNECT_LIMIT)
            .redirect(reqwest::redirect::Policy::none());
        let is_local = url.as_ref().map_or(provider.kind == Kind::Ollama, is_loopback);
        let http = if is_local { http.no_proxy() } else { http };

        let adapter = adapter(provider.kind);
        let target = ProviderConfig {
            endpoint: url.map(|url| Endpoint::from_owned(url.as_str())),
            auth: Some(AuthData::from_single(&key)),
        };
        let mut options = ChatOptions::default()
            .with_max_tokens(max_tokens.get().into())
            .with_normalize_reasoning_content(true);
        // genai sends Ollama no key, but a proxy in front of it may want one.
        if provider.kind == Kind::Ollama && provider.key_env.is_some() {
            options = options.with_extra_headers(("Authorization", format!("Bearer {key}")));
        }
        let client = Client::builder()
            .with_reqwest(http.build().map_err(anyhow::Error::from)?)
            .append_provider_config(adapter, target)
            .with_chat_options(options)
            .build()
            .map_err(anyhow::Error::from)?;
        Ok(Self {
            provider: name,
            id: ModelIden::new(adapter, provider.model.clone()),
            client,
            key,
        })
    }

    /// Not streamed, since nothing may be shown until all of it has been checked.
    pub async fn reply(&self, request: ChatRequest) -> Result<ChatResponse, Failure> {
        let passing = |cause: &str| Failure::Passing { cause: cause.into(), wait: None };
        self.client.exec_chat(self.id.clone(), request, None).await.map_err(|fault| match fault {
            genai::Error::WebModelCall { webc_error, .. } => match webc_error {
                webc::Error::ResponseFailedStatus { status, body, headers } => {
                    let seconds =
                        headers.get(RETRY_AFTER).and_then(|wait| wait.to_str().ok()?.parse().ok());
                    self.refusal(status, &body, seconds.map(Duration::from_secs))
                }
                webc::Error::Reqwest(fault) if fault.is_connect() => {
                    passing("The provider could not be reached.")
                }
                webc::Error::Reqwest(fault) if fault.is_builder() => {
                    Failure::Lasting("The provider's key can't be sent in a header.".into())
                }
                webc::Error::ResponseFailedNotJson { .. } => {
                    Failure::Lasting("The provider's reply is not JSON. Check its base_url.".into())
                }
                _ => passing("The provider's reply was cut off."),
            },
            genai::Error::ChatResponseGeneration { .. } => Failure::Garbled,
            _ => Failure::Lasting(
                "The conversation could not be put in this provider's format.".into(),
            ),
        })
    }

    fn refusal(&self, status: StatusCode, body: &str, wait: Option<Duration>) -> Failure {
        let cause = format!("The provider answered {status}.");
        match status.as_u16() {
            408 | 429 | 500.. => Failure::Passing { cause, wait },
            // Providers quote part of a key that they refuse.
            401 | 403 => Failure::Lasting(format!("{cause} Check its key.")),
            _ => {
                let body: Value = serde_json::from_str(body).unwrap_or_default();
                let places = ["/error/message", "/error", "/message", "/detail"];
                let said = places
                    .iter()
                    .find_map(|place| body.pointer(place)?.as_str())
                    .unwrap_or("Check its model and base_url.");
                Failure::Lasting(format!(
                    "{cause} {}",
                    text::shorten(&said.replace(&self.key, "[key]"), 300)
                ))
            }
        }
    }
}

fn adapter(kind: Kind) -> AdapterKind {
    match kind {
        Kind::Anthropic => AdapterKind::Anthropic,
        Kind::OpenAi | Kind::OpenAiCompatible => AdapterKind::OpenAI,
        Kind::Bedrock => AdapterKind::BedrockApi,
        Kind::Gemini => AdapterKind::Gemini,
        Kind::Groq => AdapterKind::Groq,
        Kind::Qwen => AdapterKind::QwenCloud,
        Kind::Ollama => AdapterKind::Ollama,
    }
}

fn read_key(provider: &Provider) -> Result<String, String> {
    let Some(variable) = &provider.key_env else {
        let may_be_open = provider.base_url.is_some()
            || matches!(provider.kind, Kind::Ollama | Kind::OpenAiCompatible);
        return may_be_open
            .then(|| NO_KEY.into())
            .ok_or("key_env should name the environment variable that holds the key.".into());
    };
    let key = std::env::var(variable).unwrap_or_default().trim().to_owned();
    // Whoever pasted the key itself into the setting must not see it repeated.
    let is_a_name =
        variable.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    match (key.is_empty(), is_a_name) {
        (false, _) => Ok(key),
        (true, true) => Err(format!("key_env names {variable}, which is not set.")),
        (true, false) => {
            Err("key_env should be the name of an environment variable that is set, not the key."
                .into())
        }
    }
}

fn read_url(provider: &Provider) -> Result<Option<Url>, String> {
    if provider.base_url.is_none() && provider.kind != Kind::OpenAiCompatible {
        return Ok(None);
    }
    let url = provider.base_url.as_deref().and_then(|url| Url::parse(url).ok());
    let mut url = url
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or("base_url should be a URL such as http://127.0.0.1:8080/v1.")?;
    // Without the last slash, a path that is joined to it would replace its last part.
    url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    Ok(Some(url))
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback())
}
