//! Each form acts once and keeps what was typed, and no page is cached.

use regex::Regex;
use reqwest::Method;
use reqwest::blocking::multipart::{Form as Multipart, Part};
use reqwest::header::SET_COOKIE;
use serde_json::json;

use super::{Browser, PASSWORD, capture, first_account, first_account_path, location, secret};
use crate::support::{Home, Response, assert_has};

const NOTES: &str = "Drove a \"zebra\" <b>truck</b>.\nLoaded it too.";

/// A form as a page holds it: its hidden fields and text boxes, and what is then typed.
#[derive(Clone)]
struct Form {
    path: String,
    fields: Vec<(String, String)>,
}

impl Form {
    #[track_caller]
    fn on(page: &Response, path: &str) -> Self {
        let form =
            capture(&page.text, &format!(r#"(?s)action="{}"(.*?)</form>"#, regex::escape(path)));
        Self::within(&form, path)
    }

    fn within(html: &str, path: &str) -> Self {
        let field = r#"(?s)type="hidden" name="(\w+)" value="([^"]*)"|<textarea name="(\w+)"[^>]*>\n?([^<]+)<"#;
        let unescape = |text: &str| {
            let signs =
                [("&#34;", "\""), ("&#39;", "'"), ("&#60;", "<"), ("&#62;", ">"), ("&#38;", "&")];
            signs.iter().fold(text.to_owned(), |text, (code, sign)| text.replace(code, sign))
        };
        let pattern = Regex::new(field).unwrap();
        let found = pattern.captures_iter(html).map(|found| found.extract().1);
        Self {
            path: path.into(),
            fields: found.map(|[name, value]| (name.into(), unescape(value))).collect(),
        }
    }

    fn with(mut self, typed: &[(&str, &str)]) -> Self {
        self.fields.extend(typed.iter().map(|(name, value)| (name.to_string(), value.to_string())));
        self
    }

    fn send(&self, browser: &Browser) -> Response {
        let fields: Vec<_> = self.fields.iter().map(|(name, value)| (&**name, &**value)).collect();
        browser.post(&self.path, &fields)
    }

    fn double_click(&self, browser: &Browser) -> [Response; 2] {
        std::thread::scope(|scope| {
            [(); 2].map(|()| scope.spawn(|| self.send(browser))).map(|click| click.join().unwrap())
        })
    }
}

fn take_cookie(browser: &Browser, response: &Response) -> Browser {
    let cookie = capture(response.headers[SET_COOKIE].to_str().unwrap(), "^([^;]+)");
    Browser { cookie, ..browser.clone() }
}

fn expire_sessions(home: &Home) {
    let db = rusqlite::Connection::open(home.path().join("records.db")).unwrap();
    db.execute_batch("UPDATE sessions SET expires_at = unixepoch()").unwrap();
}

#[test]
fn a_double_click_or_a_reload_acts_once_and_shows_the_same_secret() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let add =
        Form::on(&first.get("/admin"), "/admin/users").with(&[("name", "Bo"), ("role", "analyst")]);
    let [one, two] = add.double_click(&first);
    assert_eq!(secret(&one), secret(&two));

    let page = first.get("/admin/users/Bo");
    let reset = Form {
        path: "/admin/users/Bo/password".into(),
        ..Form::on(&page, "/admin/users/Bo/status")
    };
    let password = secret(&reset.send(&first));
    assert_eq!(secret(&reset.send(&first)), password);
    assert_eq!(server.post("/v1/login", json!({"name": "Bo", "password": password})).status, 201);

    let open = || Form::on(&first.get("/cases"), "/cases").with(&[("label", "File 1")]);
    let [one, two] = open().double_click(&first);
    assert_eq!(location(&one), location(&two));
    assert_ne!(location(&open().send(&first)), location(&one));

    expire_sessions(&home);
    assert_eq!(location(&reset.send(&first)), "/login");
}

#[test]
fn a_form_that_starts_or_ends_a_session_survives_a_second_click() {
    let home = Home::sample();
    let server = home.serve();
    let (visitor, link) = (Browser::anonymous(&server), first_account_path(&server));
    let form = Form::within(&visitor.get(&link).text, &link).with(&first_account("first"));
    let first = take_cookie(&visitor, &form.double_click(&visitor)[1]);

    let change = Form::on(&first.get("/account"), "/account/password");
    let change = change.with(&first_account("")[1..]).with(&[("password", PASSWORD)]);
    change.send(&first);
    assert_eq!(take_cookie(&first, &change.send(&first)).get("/cases").status, 200);
}

#[test]
fn a_form_from_before_a_restart_asks_before_it_acts() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let form = Form::on(&first.get("/cases"), "/cases").with(&[("label", "File 1")]);
    drop(server);
    let server = home.serve();
    let first = Browser { client: (*server).clone(), ..first };
    let asked = form.send(&first);
    assert_has(first.get("/cases").text, "You have no case yet");
    assert_has(first.get(&location(&Form::on(&asked, "/cases").send(&first))).text, "File 1");
}

#[test]
fn a_refused_form_keeps_what_was_typed_and_can_be_mended() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let refused =
        first.post("/admin/users", &[("name", "First"), ("role", "analyst"), ("role", "admin")]);
    let ticked = Regex::new(r#"value="(\w+)" checked"#).unwrap();
    let ticked: Vec<_> =
        ticked.captures_iter(&refused.text).map(|found| found[1].to_owned()).collect();
    assert_eq!((refused.status, ticked), (409, vec!["analyst".into(), "admin".into()]));

    let (case, long) = (first.open_case("File 1", "Drove."), "zebra ".repeat(50));
    for (path, field) in
        [("/settings/label", "label"), ("/worksheets", "typed"), ("/history", "military_code")]
    {
        let refused = first.post(&format!("{case}{path}"), &[(field, &long)]);
        assert!(refused.status >= 400, "{path}");
        assert_has(refused.text, &format!(r#"value="{}""#, long.trim()));
    }
    first.submit(&format!("{case}/settings/delete"), &[("certain", "yes")]);
    let refused = first.post(&format!("{case}/documents"), &[("text", "An hour of notes.")]);
    assert_eq!(refused.status, 404);
    assert_has(refused.text, "An hour of notes.");
}

#[test]
fn a_form_outlives_its_session_and_a_mistyped_password() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let case = first.open_case("File 1", "Drove.");
    let path = format!("{case}/documents");
    let form =
        Form::on(&first.get(&case), &path).with(&[("text", NOTES), ("basis", "self_reported")]);
    expire_sessions(&home);

    let log_in = |page: &Response, password| {
        Form::on(page, "/login").with(&[("name", "first"), ("password", password)]).send(&first)
    };
    let turned_away = form.send(&first);
    assert_eq!(turned_away.status, 401);
    let offered = log_in(&log_in(&turned_away, "mistyped"), PASSWORD);
    assert!(!offered.text.contains(PASSWORD) && !offered.text.contains("<b>truck"));
    let again = take_cookie(&first, &offered);
    assert!(!again.get(&format!("{case}/export")).text.contains("zebra"));
    location(&Form::on(&offered, &path).send(&again));
    assert_eq!(again.get(&format!("{case}/export")).json["documents"][1]["text"], NOTES);

    // Another tab still holds the form of the earlier login.
    let stale = form.send(&again);
    assert_eq!(stale.status, 403);
    assert!(Form::on(&stale, &path).fields.contains(&("text".into(), NOTES.into())));
}

#[test]
fn across_a_login_files_are_asked_for_again_and_passwords_are_dropped() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    expire_sessions(&home);
    let change = [&first_account("")[..], &[("password", PASSWORD)]].concat();
    assert_eq!(first.submit("/account/password", &change), "/login");

    let upload = Multipart::new()
        .text("title", "A guide")
        .part("file", Part::text("Words.").file_name("guide.txt"));
    let turned_away =
        Response::of(first.request(Method::POST, "/library/references").multipart(upload));
    let offered = Form::on(&turned_away, "/login")
        .with(&[("name", "first"), ("password", PASSWORD)])
        .send(&first);
    assert_has(&offered.text, "Choose again: guide.txt");
    assert_has(&offered.text, "A guide");
}

#[test]
fn transferring_all_cases_and_retiring_an_item_ask_first() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let leaver = first.colleague("leaver", "counselor");
    let (case, path) = (leaver.open_case("File 1", "Drove."), "/admin/users/leaver/transfer");
    let asked = first.post(path, &[("to", "first")]);
    assert_has(&asked.text, "Transfer every case of leaver (1 in all) to first?");
    assert_eq!(first.get(&case).status, 404);
    location(&Form::on(&asked, path).send(&first));
    assert_eq!(first.get(&case).status, 200);

    let page = leaver.get("/");
    assert_has(&page.text, "first transferred 1 case of yours to first");
    let newest = capture(&page.text, r#"name="up_to" value="(\d+)""#);
    leaver.submit("/account/notices", &[("up_to", &newest)]);
    assert_eq!(
        ["/", "/account"].map(|path| leaver.get(path).text.contains("transferred")),
        [false, true]
    );

    let item = capture(
        &first.submit("/library/terms", &[("term", "ZQX"), ("meaning", "truck")]),
        "^([^?]+)",
    );
    first.submit(&item, &[("decision", "approve")]);
    let asked = first.post(&item, &[("decision", "retire")]);
    assert_has(first.get(&item).text, "Approved by");
    location(&Form::on(&asked, &item).send(&first));
    assert_has(first.get(&item).text, "Retired by");
}

#[test]
fn a_session_issues_a_longer_token_only_with_the_password() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let case = first.open_case("File 1", "Drove.");
    for path in ["/account/tokens", "/admin/users/first/tokens", &format!("{case}/settings/tokens")]
    {
        let is_short = |password| {
            let token = first.post(path, &[("password", password)]);
            assert_eq!(server.with_token(&secret(&token)).get(&format!("/v1{case}")).status, 200);
            token.text.contains("It expires with the token or login")
        };
        assert_eq!(["", PASSWORD].map(is_short), [true, false], "{path}");
        assert_eq!(first.post(path, &[("password", "a guess")]).status, 400);
    }
}

#[test]
fn no_result_is_cached_and_back_finds_it_only_in_the_same_login() {
    let home = Home::sample();
    let server = home.serve();
    let (first, visitor) = (Browser::first(&server), Browser::anonymous(&server));
    for (browser, other) in [(&first, &visitor), (&visitor, &first)] {
        let results =
            browser.post("/search", &[("question", "Groomed a zebra. Repaired engines.")]);
        let address = capture(&results.text, r#"data-address="([^"]+)""#);
        for page in [results, browser.get(&address)] {
            assert_eq!(page.headers["cache-control"], "no-store");
            assert_has(page.text, "Groomed a zebra");
        }
        assert_eq!(location(&other.get(&address)), "/?done=search-forgotten");
    }
}
