//! Getting the model and the libraries, from stand-ins for the hub and the package index.

use std::collections::HashMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use axum::Router;
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use dutyref::base::progress::Silent;
use dutyref::base::wheel::Wheel;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use crate::support::{Home, Run, assert_has, serve_mock, zip_of};

const BLOCK_PAGE: &str = "<html>Blocked by policy</html>";
const GRAPH: &str = "model_quantized.onnx";
const OTHER_MODEL: &str = "repository = 'other/model'\nsha256 = ''";

/// A server that counts the requests for each file's name, and tells `answer` that count.
struct Counting {
    url: String,
    counts: Arc<Mutex<HashMap<String, usize>>>,
}

impl Counting {
    fn serve(answer: impl Fn(&str, usize) -> Response + Clone + Send + Sync + 'static) -> Self {
        let counts = Arc::new(Mutex::new(HashMap::<String, usize>::new()));
        let shared = counts.clone();
        let url = serve_mock(Router::new().fallback(move |uri: Uri| {
            let name = uri.path().rsplit('/').next().unwrap();
            let count = *shared.lock().entry(name.into()).and_modify(|n| *n += 1).or_insert(1);
            std::future::ready(answer(name, count))
        }));
        Self { url, counts }
    }

    fn count(&self, name: &str) -> usize {
        self.counts.lock().get(name).copied().unwrap_or(0)
    }
}

/// Serves the real model, except where `instead` has an answer.
fn hub(
    instead: impl Fn(&str, usize) -> Option<Response> + Clone + Send + Sync + 'static,
) -> Counting {
    let config = Home::shared().context().app.config.clone();
    let model = config.embedding;
    let folder = config.cache.join("models").join(model.repository).join(model.revision);
    Counting::serve(move |name, count| {
        let file = if name == GRAPH { folder.join(&model.file) } else { folder.join(name) };
        instead(name, count).unwrap_or_else(|| fs::read(file).unwrap().into_response())
    })
}

/// Imports with a cache inside the home, and returns what was said of the model.
fn import(home: &Home, hub: &Counting, settings: &str) -> String {
    let runtime = crate::embedding::runtime();
    home.configure(&format!("cache = 'cache'\n[embedding]\nruntime = {runtime:?}\n{settings}"));
    let mut command = home.command(&["import"]);
    Run::of(command.env("HF_ENDPOINT", &hub.url).env("NO_PROXY", "*"), "").stderr
}

fn cached(home: &Home, name: &str) -> Option<PathBuf> {
    home.files().into_iter().find(|file| file.ends_with(name))
}

fn is_hybrid(home: &Home) -> bool {
    !home.ok(&["status"]).contains("lexical")
}

#[test]
fn a_block_page_is_never_cached_whether_or_not_the_model_has_a_pin() {
    for (settings, blocked, page, message) in [
        ("", "tokenizer.json", BLOCK_PAGE, "not that of the pinned revision"),
        ("", GRAPH, BLOCK_PAGE, "not that of embedding.sha256"),
        (OTHER_MODEL, "tokenizer.json", BLOCK_PAGE, "not a JSON object"),
        (OTHER_MODEL, "config.json", r#"{"error": "blocked"}"#, "describes no model"),
        (OTHER_MODEL, GRAPH, BLOCK_PAGE, "not an ONNX model"),
    ] {
        let home = Home::sample();
        let hub = hub(move |name, _| (name == blocked).then(|| page.into_response()));
        assert_has(import(&home, &hub, settings), message);
        assert_eq!(cached(&home, blocked), None);
    }
}

#[test]
fn a_bad_file_in_the_cache_is_replaced_and_the_good_ones_are_kept() {
    for settings in ["", OTHER_MODEL] {
        let (home, hub) = (Home::sample(), hub(|_, _| None));
        import(&home, &hub, settings);
        for name in ["tokenizer.json", GRAPH] {
            fs::write(cached(&home, name).unwrap(), BLOCK_PAGE).unwrap();
        }
        assert_has(home.ok(&["status"]), "tokenizer.json can't be used");
        import(&home, &hub, settings);
        assert!(is_hybrid(&home));
        assert_eq!(["tokenizer.json", GRAPH, "config.json"].map(|name| hub.count(name)), [2, 2, 1]);
    }
}

#[test]
fn a_passing_failure_is_retried_and_a_refusal_is_not() {
    let flaky = hub(|name, count| match (name, count) {
        ("config.json", 1) => Some(StatusCode::BAD_GATEWAY.into_response()),
        ("config.json", 2) => Some("{".into_response()),
        _ => None,
    });
    let home = Home::sample();
    import(&home, &flaky, "");
    assert!(is_hybrid(&home));

    // A hub in the settings comes before HF_ENDPOINT.
    let refusing = hub(|_, _| Some(StatusCode::NOT_FOUND.into_response()));
    let with_password = refusing.url.replace("//", "//reader:hunter2@");
    let said = import(&Home::sample(), &flaky, &format!("hub = '{with_password}'"));
    assert!(said.contains("404") && !said.contains("hunter2"), "{said}");
    assert_eq!(refusing.count("tokenizer.json"), 1);
}

const WHEEL_NAME: &str = "invented-1.0-py3-none-any.whl";

fn invented_wheel(library: &str) -> Vec<u8> {
    let members = [
        (format!("invented/{DLL_PREFIX}invented{DLL_SUFFIX}.1"), library),
        ("invented-1.0.dist-info/licenses/MIT.txt".into(), "terms"),
        (
            "invented-1.0.dist-info/METADATA".into(),
            "Metadata-Version: 2.1\nName: invented\nVersion: 1.0\n",
        ),
        ("invented-1.0.dist-info/WHEEL".into(), "Wheel-Version: 1.0\nTag: py3-none-any\n"),
    ];
    zip_of(members.map(|(name, text)| (name, text.to_owned())))
}

/// pip reads its index from the environment, so the test runs again in a process that has it.
#[test]
fn only_the_pinned_wheel_is_unpacked_and_a_bad_library_is_replaced() {
    if let Ok(pins) = std::env::var("INVENTED_PINS") {
        return use_invented_wheel(pins.leak(), tempfile::tempdir().unwrap().path());
    }
    let wheel = invented_wheel("genuine");
    let [outer, inner] = [&wheel[..], b"genuine"].map(|bytes| hex::encode(Sha256::digest(bytes)));
    let index = Counting::serve(move |name, count| match (name, count) {
        (WHEEL_NAME, 1..=4) => invented_wheel("tampered").into_response(),
        (WHEEL_NAME, _) => wheel.clone().into_response(),
        _ => Html(format!("<a href='{WHEEL_NAME}'>{WHEEL_NAME}</a>")).into_response(),
    });
    let name = "downloads::only_the_pinned_wheel_is_unpacked_and_a_bad_library_is_replaced";
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--exact", name]).env("INVENTED_PINS", format!("# invented\n{outer}\n{inner}"));
    again.env("PIP_INDEX_URL", &index.url).env("NO_PROXY", "*").env("PIP_CONFIG_FILE", "/dev/null");
    let run = Run::of(again.env_remove("PIP_EXTRA_INDEX_URL").env_remove("PIP_FIND_LINKS"), "");
    assert_has(run.stdout, "1 passed");
    assert_eq!(index.count(WHEEL_NAME), 6);
}

fn use_invented_wheel(sha256: &'static str, cache: &Path) {
    let wheel =
        Wheel { title: "It", package: "invented", version: "1.0", sha256, library: "invented" };
    let refusal = |download| format!("{:#}", wheel.library(cache, download, &Silent).unwrap_err());
    assert_has(refusal(true), "DO NOT MATCH THE HASHES");
    assert_has(refusal(false), "is missing");

    let library = wheel.library(cache, true, &Silent).unwrap();
    assert_eq!(fs::read(library.with_file_name("licenses").join("MIT.txt")).unwrap(), b"terms");
    fs::write(&library, BLOCK_PAGE).unwrap();
    assert_has(refusal(false), "not that of the pinned release");
    wheel.library(cache, true, &Silent).unwrap();
    assert_eq!(fs::read(&library).unwrap(), b"genuine");

    // A file whose size and time are as noted is not read again.
    let time = fs::metadata(&library).unwrap().modified().unwrap();
    fs::write(&library, "altered").unwrap();
    fs::File::options().write(true).open(&library).unwrap().set_modified(time).unwrap();
    wheel.library(cache, false, &Silent).unwrap();
}
