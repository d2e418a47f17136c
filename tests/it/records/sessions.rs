//! Browser sessions and the first account, in the test's own process.

use dutyref::Error;
use dutyref::app::Context;
use dutyref::records::{Caller, Role};
use serde_json::json;

use super::office::{PASSWORD, database};
use crate::support::Home;

fn with_ann(home: &Home) -> Context {
    let context = home.context();
    let records = &context.app.records;
    records
        .add_first_account(records.first_account_secret().unwrap().unwrap(), "Ann", PASSWORD)
        .unwrap();
    context
}

#[test]
fn the_first_account_link_works_once_and_only_with_its_secret() {
    let home = Home::sample();
    let context = home.context();
    let records = &context.app.records;
    let secret = records.first_account_secret().unwrap().unwrap();
    assert!(matches!(
        records.add_first_account("guess", "Eve", PASSWORD),
        Err(Error::Forbidden(_))
    ));
    assert!(matches!(records.add_first_account(secret, "Ann", "short"), Err(Error::Invalid(_))));
    assert_eq!(records.add_first_account(secret, "Ann", PASSWORD).unwrap().roles, Role::ALL);
    assert!(matches!(records.add_first_account(secret, "Eve", PASSWORD), Err(Error::Forbidden(_))));
    assert_eq!(records.first_account_secret().unwrap(), None);
}

#[test]
fn a_session_takes_only_its_own_csrf_secret_and_is_no_token() {
    let home = Home::sample();
    let context = with_ann(&home);
    let records = &context.app.records;
    let [first, second] = [(); 2].map(|()| records.log_in("ann", PASSWORD, None).unwrap());
    let resumed = records.session(&first.secret).unwrap().unwrap();
    assert_eq!(resumed.caller.name(), Some("Ann"));
    assert!(resumed.check_csrf(&first.csrf).is_ok());
    assert!(resumed.check_csrf(&second.csrf).is_err() && resumed.check_csrf("").is_err());
    assert!(records.authenticate(Some(&first.secret)).is_err());
}

#[test]
fn a_session_ends_by_logging_out_by_age_and_by_a_reset() {
    let home = Home::sample();
    let context = with_ann(&home);
    let records = &context.app.records;
    let endings: [&dyn Fn(&_); 3] = [
        &|session| records.log_out(session).unwrap(),
        &|_| database(&home).execute_batch("UPDATE sessions SET expires_at = unixepoch()").unwrap(),
        &|_| drop(records.reset_password(&Caller::Operator, "Ann", None).unwrap()),
    ];
    for end in endings {
        let session = records.log_in("Ann", PASSWORD, None).unwrap();
        end(&session);
        assert!(records.session(&session.secret).unwrap().is_none());
    }
}

#[test]
fn one_address_cannot_guess_at_many_accounts() {
    let home = Home::sample();
    let context = with_ann(home.configure("[accounts]\nmax_failed_logins = 1"));
    let log_in = |name: &str, address: [u8; 4]| {
        context.app.records.log_in(name, PASSWORD, Some(address.into()))
    };
    for guess in 0..20 {
        assert!(matches!(
            log_in(&format!("user{guess}"), [192, 0, 2, 1]),
            Err(Error::LoginRequired(_))
        ));
    }
    assert!(matches!(log_in("Ann", [192, 0, 2, 1]), Err(Error::TooManyRequests(_))));
    assert!(log_in("Ann", [192, 0, 2, 2]).is_ok());
}

#[test]
fn behind_a_proxy_one_persons_guesses_lock_no_one_else_out() {
    let home = Home::sample();
    home.configure("[server]\nhosts = ['dutyref.example.org']\n[accounts]\nmax_failed_logins = 1");
    with_ann(&home);
    let server = home.serve();
    let log_in =
        |name: &str| server.post("/v1/login", json!({"name": name, "password": PASSWORD})).status;
    (0..20).for_each(|guess| assert_eq!(log_in(&format!("user{guess}")), 401));
    assert_eq!(log_in("Ann"), 201);
}
