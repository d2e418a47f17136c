//! That reading a large case again and again leaves the server no larger.

use serde_json::json;

use crate::support::{Home, Server};

/// What a cap on the heap counts.
fn heap_megabytes(server: &Server) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let size = status.split_once("VmData:").unwrap().1.split_whitespace().next().unwrap();
    size.parse::<usize>().unwrap() >> 10
}

#[test]
fn reloading_a_large_worksheet_leaves_memory_flat() {
    let home = Home::sample();
    let server = home.serve();
    let counselor = server.with_token(&home.token_for("counselor"));
    let case = counselor.post("/v1/cases", json!({"label": "large"})).json["id"].clone();
    let case = format!("/v1/cases/{}", case.as_str().unwrap());
    let text = "Repaired diesel engines.\n\n".repeat(3_000);
    let document = json!({"name": "notes", "text": text, "basis": "self_reported"});
    assert_eq!(counselor.post(&format!("{case}/documents"), document).status, 201);
    let occupation = server.tool("get_occupation", json!({"occupation": "paramedics"}));
    let code = occupation["results"][0]["onet_code"].as_str().unwrap();
    let reload = || assert_eq!(counselor.get(&format!("{case}/worksheets/{code}")).status, 200);
    reload();

    // Many people at once start many threads.
    let analysts = (0..8).map(|number| {
        let added = home.json(&["user", "add", &format!("analyst{number}"), "--role", "analyst"]);
        server.with_token(added["token"].as_str().unwrap())
    });
    let analysts: Vec<_> = analysts.collect();
    std::thread::scope(|scope| {
        for analyst in &analysts {
            scope.spawn(|| analyst.tool("execute_query", json!({"sql": "SELECT 1"})));
            scope.spawn(|| analyst.tool("get_table_stats", json!({"table_name": "tasks"})));
        }
    });
    reload();
    let before = heap_megabytes(&server);
    (0..12).for_each(|_| reload());
    let growth = heap_megabytes(&server).saturating_sub(before);
    // One reload takes about 16 MB.
    assert!(growth < 10, "it grew by {growth} MB");
}
