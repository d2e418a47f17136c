use reqwest::header::SET_COOKIE;

use super::{Browser, PASSWORD, first_account, first_account_path, location};
use crate::support::{Home, assert_has};

#[test]
fn the_first_link_works_once_and_no_other_does() {
    let home = Home::sample();
    let server = home.serve();
    let (stranger, link) = (Browser::anonymous(&server), first_account_path(&server));
    assert_eq!(stranger.post("/first-account/guess", &first_account("x")).status, 403);
    assert_eq!(Browser::first(&server).get("/admin").status, 200);
    assert_eq!(stranger.post(&link, &first_account("second")).status, 403);
}

#[test]
fn a_wrong_password_keeps_the_name_and_sets_no_cookie() {
    let home = Home::sample();
    let server = home.serve();
    Browser::first(&server);
    let refused =
        Browser::anonymous(&server).post("/login", &[("name", "first"), ("password", "mistyped")]);
    assert_eq!((refused.status, refused.headers.get(SET_COOKIE)), (401, None));
    assert_has(&refused.text, r#"value="first""#);
    assert!(!refused.text.contains("mistyped"));
}

#[test]
fn a_login_returns_to_the_page_but_never_to_another_site() {
    let home = Home::sample();
    let server = home.serve();
    Browser::first(&server);
    let visitor = Browser::anonymous(&server);
    assert_eq!(location(&visitor.get("/cases")), "/login?next=%2Fcases");
    let log_in = |next| {
        visitor.submit("/login", &[("name", "first"), ("password", PASSWORD), ("next", next)])
    };
    assert_eq!(log_in("/cases"), "/cases");
    for next in ["//example.org", "/\\example.org", "https://example.org", "/\t/example.org"] {
        assert_eq!(log_in(next), "/");
    }
}

#[test]
fn the_cookie_is_hidden_from_scripts_and_secure_behind_https() {
    let home = Home::sample();
    let server = home.configure("[server]\npublic_url = \"https://dutyref.example\"").serve();
    let response =
        Browser::anonymous(&server).post(&first_account_path(&server), &first_account("a"));
    for part in ["__Host-dutyref=", "HttpOnly", "SameSite=Lax", "Secure"] {
        assert_has(response.headers[SET_COOKIE].to_str().unwrap(), part);
    }
}

#[test]
fn a_form_needs_its_own_sessions_token() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    for csrf in [String::new(), first.colleague("other", "counselor").csrf] {
        let forged = Browser { csrf, ..first.clone() };
        for path in ["/cases", "/logout", "/account/tokens", "/assistant"] {
            assert_eq!(forged.post(path, &[("label", "forged")]).status, 403, "{path}");
        }
    }
    assert_has(first.get("/cases").text, "You have no case yet");
}

#[test]
fn logging_out_or_changing_the_password_ends_the_old_cookie() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let colleague = first.colleague("other", "counselor");
    colleague.submit("/logout", &[]);
    let change = [&first_account("")[..], &[("password", PASSWORD)]].concat();
    assert_eq!(first.clone().enter("/account/password", &change).get("/cases").status, 200);
    assert_eq!([colleague.get("/cases").status, first.get("/cases").status], [303, 303]);
}
