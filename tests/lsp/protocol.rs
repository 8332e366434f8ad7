//! Starting, stopping, and messages that make no sense.

use serde_json::{Value, json};

use crate::client::{Client, URI, at, range};
use crate::support::scenario;

fn error_code(response: Value) -> i64 {
    response["error"]["code"].as_i64().unwrap_or_else(|| panic!("{response}"))
}

#[test]
fn a_whole_conversation_ends_with_0() {
    let mut client = Client::silent();
    assert_eq!(error_code(client.request("textDocument/hover", json!({}))), -32002);
    let result = client.request("initialize", json!({ "capabilities": {} }))["result"].take();
    assert_eq!(result["capabilities"]["hoverProvider"], true);
    assert_eq!(error_code(client.request("initialize", json!({}))), -32600);
    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(error_code(client.request("textDocument/hover", json!({}))), -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(0));
}

#[test]
fn leaving_without_shutdown_ends_with_1() {
    let mut client = Client::new();
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(1));

    let mut client = Client::new();
    client.send_raw(b"Content-Length: 99999999999999\r\n\r\n{");
    client.hang_up();
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn bad_messages_are_refused_and_the_server_goes_on() {
    let mut client = Client::new();
    client.open("print(1)");
    assert_eq!(error_code(client.request("textDocument/teleport", json!({}))), -32601);
    let negative = json!({ "textDocument": { "uri": URI }, "position": { "line": -1 } });
    for params in [Value::Null, json!([1]), json!({ "textDocument": 3 }), negative] {
        assert_eq!(error_code(client.request("textDocument/hover", params)), -32602);
    }
    let bodies = [("{", -32700), ("", -32700), ("[]", -32600), (r#"{"id":7,"method":7}"#, -32600)];
    for (body, code) in bodies {
        client.send(body);
        assert_eq!(error_code(client.receive()), code, "{body}");
    }
    client.notify("textDocument/didChange", json!({ "textDocument": { "uri": URI } }));
    client.notify("$/cancelRequest", json!({ "id": 1 }));
    client.send(r#"{"id":1,"result":null}"#);
    client.send_raw(b"noise\r\nContent-Length: many\r\n\r\n{}");
    assert_eq!(client.ask("hover", json!({ "position": at(0, 1) }))["range"], range(0, 0, 5));
}

#[test]
fn places_and_documents_that_are_not_there_get_no_answer() {
    let mut client = Client::new();
    assert_eq!(client.ask("hover", json!({ "position": at(0, 0) })), Value::Null);
    client.open("print(\"😀\")\n");
    for position in [at(0, 8), at(0, 999), at(999, 0), at(usize::MAX, usize::MAX)] {
        assert_eq!(client.ask("hover", json!({ "position": position })), Value::Null);
        assert_eq!(client.ask("definition", json!({ "position": position })), Value::Null);
    }
}

#[test]
fn broken_characters_keep_their_width_and_are_never_rewritten() {
    let mut client = Client::new();
    for broken in [&b"\xff\xff"[..], br"\ud83d\ud83d", br"\ude00x"] {
        let head = format!(r#"{{"textDocument":{{"uri":"{URI}","text":"print(\""#);
        let head = format!(r#"{{"method":"textDocument/didOpen","params":{head}"#);
        client.send([head.as_bytes(), broken, br#"\",  x)"}}}"#].concat());
        assert_eq!(client.diagnostics()[0]["range"], range(0, 13, 14));
        assert_eq!(client.ask("formatting", json!({})), json!([]));
    }
}

#[test]
fn every_moment_of_typing_a_file_is_answered() {
    let text = scenario("blocks").replace("score", "점수");
    let mut client = Client::new();
    for (end, _) in text.char_indices() {
        let typed = format!("{}‸", &text[..end]);
        assert!(client.ask_at("completion", &typed).is_array());
        client.ask_at("hover", &typed);
        assert!(client.ask("formatting", json!({})).is_array());
        let all = json!({ "start": at(0, 0), "end": at(99, 0) });
        assert!(client.ask("codeAction", json!({ "range": all })).is_array());
    }
}
