//! Definitions and tool-call blocks. `tests/vendors` holds them against the vendors' own SDKs.

use dutyref::tools::REGISTRY;
use dutyref::tools::formats::Format;
use serde_json::{Value, json};

use super::{case_token, column};
use crate::support::{Home, assert_has};

/// Each vendor's block, with where its result block holds the id and the content.
fn blocks(name: &str, arguments: &Value) -> [(Value, &'static str, &'static str); 7] {
    let text = arguments.to_string();
    [
        (
            json!({"type": "tool_use", "id": "c1", "name": name, "input": arguments}),
            "/tool_use_id",
            "/content",
        ),
        (
            json!({"type": "function", "id": "c1", "function": {"name": name, "arguments": text}}),
            "/tool_call_id",
            "/content",
        ),
        (
            json!({"type": "function_call", "id": "fc", "call_id": "c1", "name": name, "arguments": text}),
            "/call_id",
            "/output",
        ),
        (
            json!({"toolUse": {"toolUseId": "c1", "name": name, "input": arguments}}),
            "/toolResult/toolUseId",
            "/toolResult/content/0/text",
        ),
        (
            json!({"functionCall": {"id": "c1", "name": name, "args": arguments}}),
            "/functionResponse/id",
            "/functionResponse/response",
        ),
        (
            json!({"id": "c1", "function": {"name": name, "arguments": arguments}}),
            "/tool_call_id",
            "/content",
        ),
        (json!({"name": name, "arguments": arguments}), "/id", "/content/0/text"),
    ]
}

fn content(block: &Value, place: &str) -> Value {
    let content = block.pointer(place).unwrap_or_else(|| panic!("no {place} in {block}"));
    content.as_str().map_or(content.clone(), |text| serde_json::from_str(text).unwrap())
}

#[test]
fn the_command_and_the_route_give_the_same_flat_definitions() {
    let (home, server) = (Home::shared(), Home::shared().serve());
    for format in Format::ALL {
        let listed = server.get(&format!("/v1/tools?format={format}"));
        assert_eq!(listed.json, home.json(&["tools", "--format", format.as_str()]));
        assert_has(&listed.text, "\"lookup_crosswalk\"");
        let all = home.json(&["tools", "--all", "--format", format.as_str()]);
        assert_eq!(all.as_array().unwrap().len(), REGISTRY.len());
        assert!(
            !["$ref", "anyOf", "oneOf"].iter().any(|keyword| all.to_string().contains(keyword))
        );
    }
    assert_has(server.get("/v1/tools?format=cohere").text, "one of anthropic");
    assert_has(home.fails(&["tools", "--format", "cohere"]), "anthropic");
}

#[test]
fn each_first_line_says_when_to_choose_the_tool() {
    for tool in REGISTRY.iter() {
        assert!(
            tool.description.starts_with("Use ") && tool.description.len() <= 1024,
            "{}",
            tool.name
        );
    }
}

#[test]
fn in_strict_mode_every_argument_is_required_and_an_optional_one_may_be_null() {
    let tools = Home::shared().json(&["tools", "--format", "openai-responses"]);
    let search =
        tools.as_array().unwrap().iter().find(|tool| tool["name"] == "search_references").unwrap();
    let properties = search["parameters"]["properties"].as_object().unwrap();
    assert_eq!(search["parameters"]["required"], json!(properties.keys().collect::<Vec<_>>()));
    assert_eq!(
        (&properties["query"]["type"], &properties["limit"]["type"]),
        (&json!("string"), &json!(["integer", "null"]))
    );
    assert!(properties["kind"]["enum"].as_array().unwrap().contains(&Value::Null));
}

#[test]
fn each_vendors_block_is_answered_in_its_own_shape() {
    let server = Home::shared().serve();
    let arguments = json!({"query": "repair engines", "limit": "2", "kind": null});
    for ((block, id, place), format) in
        blocks("search_references", &arguments).into_iter().zip(Format::ALL)
    {
        let result = server.post("/v1/tool-calls", block.clone()).json;
        assert_eq!(result, server.post(&format!("/v1/tool-calls?format={format}"), block).json);
        assert_eq!(result.pointer(id), (*format != Format::Mcp).then_some(&json!("c1")));
        assert_eq!(column(&content(&result, place)["results"], "layer"), ["reference_passage"; 2]);
    }
}

#[test]
fn a_bad_call_is_a_tool_error_that_says_how_to_mend_it() {
    let server = Home::shared().serve();
    for (name, arguments, advice) in [
        ("search_references", json!({"query": "a", "limit": 0}), "from 1 to 100"),
        ("search_references", json!({"q": "a"}), "It takes: query"),
        ("search", json!({}), "search_references"),
        ("check_evidence", json!({"duty": "weld"}), "case token"),
    ] {
        let (sent, places): (Vec<_>, Vec<_>) =
            blocks(name, &arguments).into_iter().map(|(block, _, place)| (block, place)).unzip();
        let results = server.post("/v1/tool-calls", sent.into()).json;
        for (number, place) in places.into_iter().enumerate() {
            assert_has(content(&results[number], place)["error"].to_string(), advice);
        }
        assert_eq!([&results[0]["is_error"], &results[6]["isError"]], [true; 2]);
        assert_eq!(results[3]["toolResult"]["status"], "error");
    }
    let cut = json!({"id": "c1", "function": {"name": "ask", "arguments": "{\"question\": \"wh"}});
    assert_has(server.post("/v1/tool-calls", cut).text, "not valid JSON");
}

#[test]
fn what_is_no_tool_call_is_refused() {
    let server = Home::shared().serve();
    let many = vec![json!({"name": "ask"}); 33];
    for (sent, status) in [
        (json!({"type": "text", "text": "Hi"}), 400),
        (json!({"type": "tool_use", "name": "ask"}), 400),
        (json!(7), 400),
        (many.into(), 413),
    ] {
        assert_eq!(server.post("/v1/tool-calls", sent).status, status);
    }
}

#[test]
fn case_tools_are_listed_only_for_a_case_token() {
    let home = Home::sample();
    let (server, token) = (home.serve(), home.token_for("counselor"));
    let counselor = server.with_token(&token);
    let agent = server.with_token(&case_token(&counselor, "Drove a forklift."));
    let lists = [&*server, &counselor, &agent].map(|client| client.get("/v1/tools").json);
    assert_eq!(
        lists.map(|tools| column(&tools, "name").contains(&&json!("get_case"))),
        [false, false, true]
    );
}
