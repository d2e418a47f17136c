use reqwest::Method;
use reqwest::blocking::multipart::{Form, Part};
use serde_json::json;

use crate::support::{Client, Home, Response, Server, assert_has};

/// Files are read by the real program, since it runs itself as the sandbox.
pub struct Uploads {
    counselor: Client,
    path: String,
    pub server: Server,
    pub home: Home,
}

impl Uploads {
    pub fn new() -> Self {
        Self::served(Home::serve)
    }

    pub fn served(serve: impl FnOnce(&Home) -> Server) -> Self {
        let home = Home::sample();
        let server = serve(&home);
        let counselor = server.with_token(&home.token_for("counselor"));
        let case = counselor.post("/v1/cases", json!({"label": "files"})).json;
        let path = format!("/v1/cases/{}/preview", case["id"].as_str().unwrap());
        Self { counselor, path, server, home }
    }

    pub fn send(&self, name: &str, bytes: Vec<u8>) -> Response {
        let file = Part::bytes(bytes).file_name(name.to_owned());
        let form = Form::new().text("basis", "rater_attested").part("file", file);
        Response::of(self.counselor.request(Method::POST, &self.path).multipart(form))
    }

    /// Each passage as `page: text`.
    #[track_caller]
    pub fn read(&self, name: &str, bytes: Vec<u8>) -> Vec<String> {
        let response = self.send(name, bytes);
        let passages = response.json["passages"].as_array().expect(&response.text);
        passages
            .iter()
            .map(|at| format!("{}: {}", at["page"], at["text"].as_str().unwrap()))
            .collect()
    }

    /// The passages that can be evidence.
    #[track_caller]
    pub fn written(&self, name: &str, bytes: Vec<u8>) -> Vec<String> {
        let response = self.send(name, bytes);
        let passages = response.json["passages"].as_array().expect(&response.text).iter();
        let written = passages.filter(|passage| passage["form_wording"].is_null());
        written.map(|passage| passage["text"].as_str().unwrap().into()).collect()
    }

    #[track_caller]
    pub fn refuses(&self, name: &str, bytes: Vec<u8>, cause: &str) {
        let response = self.send(name, bytes);
        assert!(matches!(response.status, 400 | 422), "{}", response.text);
        assert_has(&response.text, cause);
        assert_has(&response.text, "Paste");
    }
}
