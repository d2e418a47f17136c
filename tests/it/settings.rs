//! Reading `config.toml`.

use dutyref::app::config::Config;

use crate::support::{Home, assert_has};

#[test]
fn a_bad_setting_is_named() {
    let home = Home::empty();
    for (settings, message) in [
        ("[server]\nprot = 1", "unknown field `prot`"),
        ("[server]\nport = 'x'", "server.port"),
        ("port = ", "line 1"),
        ("home = ''", "home: it should name a folder"),
        ("release.pin = ''", "release.pin"),
        ("server.public_url = 'example.org:8443'", "server.public_url"),
        ("server.public_url = 'https://example.org/dutyref'", "with no path"),
        ("server.hosts = ['a.example, b.example']", "should be one name"),
        ("server.hosts = ['*.example.org']", "should be one name"),
        ("accounts.token_days = '30'", "a whole number from 1"),
        ("accounts.case_token_days = 9999", "at most 3650"),
        ("assistant.provider = 'missing'", "assistant.provider"),
    ] {
        assert_has(home.configure(settings).fails(&["status"]), message);
    }
}

#[test]
fn names_are_spelt_as_browsers_send_them() {
    let home = Home::empty();
    home.configure("[server]\npublic_url = 'HTTPS://Bücher.example/'\nhosts = ['Desk:8443', 'https://b.example', '[::1]']");
    let server = Config::load(None, Some(home.path())).unwrap().server;
    assert_eq!(server.public_url.unwrap(), "https://xn--bcher-kva.example");
    assert_eq!(server.hosts, ["desk", "b.example", "[::1]"]);
}

#[test]
fn the_shipped_settings_run_as_they_are_even_saved_by_notepad() {
    let home = Home::empty();
    let text = format!("\u{feff}{}", include_str!("../../config.toml").replace('\n', "\r\n"));
    home.write("config.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_has(home.ok(&["status"]), "No data yet");
}
