//! Downloading the sources, from a stand-in for their publishers.

use axum::Router;
use axum::body::{Body, Bytes};
use axum::routing::get;

use crate::support::{Home, Sources, assert_has, serve_mock, zip_of};

fn publisher() -> String {
    let sources = Sources::copied();
    let crosswalk =
        Bytes::from(zip_of([("military_crosswalk/milx0724.csv", sources.read("crosswalk.csv"))]));
    let tables = ["Occupation Data.txt", "Task Statements.txt"]
        .map(|name| (format!("db_30_3_text/{name}"), sources.read(&format!("onet/{name}"))));
    let (onet, half) = (Bytes::from(zip_of(tables)), crosswalk.slice(..crosswalk.len() / 2));
    let cut_off = move || async move {
        Body::from_stream(futures::stream::iter([Ok(half), Err(std::io::Error::other("cut"))]))
    };
    serve_mock(
        Router::new()
            .route("/crosswalk.zip", get(|| async { crosswalk }))
            .route("/onet.zip", get(|| async { onet }))
            .route("/cut.zip", get(cut_off))
            .route("/portal.zip", get(|| async { "<html>Please log in</html>" })),
    )
}

fn home_with_sources(required: [&str; 2]) -> Home {
    let (home, url) = (Home::sample(), publisher());
    let [first, second] = required;
    home.configure(&format!("[sources]\nrequired = ['{url}/{first}', '{url}/{second}']\noptional = ['{url}/gone.csv?fmt=csv']"));
    home
}

#[test]
fn setup_imports_the_sources_and_reports_an_optional_one_that_is_gone() {
    let home = home_with_sources(["crosswalk.zip", "onet.zip"]);
    assert_has(home.json(&["setup"])["skipped"][0]["reason"].as_str().unwrap(), "404");
    assert_eq!(home.json(&["occupation", "paramedics"])["results"][0]["source"]["version"], "30.3");
}

#[test]
fn a_cut_off_or_wrong_download_imports_nothing_and_leaves_nothing() {
    for (name, message) in
        [("cut.zip", "could not download"), ("portal.zip", "portal.zip holds no table")]
    {
        let home = home_with_sources(["onet.zip", name]);
        let files = home.files();
        assert_has(home.fails(&["setup"]), message);
        assert_eq!(home.files(), files);
    }
}
