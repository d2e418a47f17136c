//! The real server on a free loopback port, and a client for it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::LazyLock;

use reqwest::Method;
use reqwest::blocking::RequestBuilder;
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::Home;

static HTTP: LazyLock<reqwest::blocking::Client> = LazyLock::new(|| {
    dutyref::base::download::enable_tls();
    reqwest::blocking::Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(None)
        .build()
        .unwrap()
});

/// Killed when dropped. It is also an anonymous client of itself.
pub struct Server {
    pub process: Child,
    client: Client,
    log: PathBuf,
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    token: Option<String>,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null where the body is not JSON.
    pub json: Value,
}

impl Server {
    pub fn start(home: &Home, mut serve: std::process::Command) -> Self {
        let (log_file, log) =
            tempfile::NamedTempFile::with_suffix_in(".log", home.path().parent().unwrap())
                .unwrap()
                .keep()
                .unwrap();
        let mut process = serve.stdout(Stdio::piped()).stderr(log_file).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = line.trim().strip_prefix("Listening on ").unwrap_or_default().to_owned();
        let server = Self { process, client: Client { url, token: None }, log };
        assert!(!server.url.is_empty(), "the server did not start: {}", server.log());
        server
    }

    /// All that the server has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

impl Client {
    pub fn with_token(&self, token: &str) -> Self {
        Self { url: self.url.clone(), token: Some(token.into()) }
    }

    /// A request to finish by hand, and pass to `Response::of`.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = HTTP.request(method, format!("{}{path}", self.url));
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub fn get(&self, path: &str) -> Response {
        Response::of(self.request(Method::GET, path))
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        Response::of(self.request(Method::POST, path).json(&body))
    }

    /// The reply of a tool call that must succeed.
    #[track_caller]
    pub fn tool(&self, name: &str, arguments: Value) -> Value {
        let response = self.post(&format!("/v1/tools/{name}"), arguments);
        assert_eq!(response.status, 200, "{}", response.text);
        response.json
    }
}

impl Response {
    pub fn of(request: RequestBuilder) -> Self {
        let response = request.send().unwrap();
        let (status, headers, text) =
            (response.status().as_u16(), response.headers().clone(), response.text().unwrap());
        Self { status, headers, json: serde_json::from_str(&text).unwrap_or_default(), text }
    }
}
