//! What no well-made client would send. tests/editor drives the language server with one.

use serde_json::{Value, json};

use crate::support::pipe;

fn framed(message: impl ToString) -> String {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn request(id: u32, method: &str, params: Value) -> String {
    framed(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
}

fn replies(output: &str) -> Vec<Value> {
    let bodies = output.split("Content-Length: ").filter_map(|message| message.split_once("\r\n\r\n"));
    bodies.map(|(_, body)| serde_json::from_str(body).unwrap()).collect()
}

#[test]
fn each_malformed_message_gets_an_error_and_the_server_goes_on() {
    let messages = [
        request(1, "shutdown", Value::Null),
        request(2, "initialize", json!({})),
        framed("{not json"),
        framed(7),
        "Content-Length: many\r\n\r\n{}".to_owned(),
        request(3, "nonsense", Value::Null),
        request(4, "textDocument/hover", json!({"textDocument": 7})),
        request(5, "shutdown", Value::Null),
        framed(json!({"method": "exit"})),
    ];
    let output = pipe(&["lsp", "--stdio"], messages.concat()).exits(0).out;
    let codes: Vec<_> =
        replies(&output).iter().map(|reply| reply["error"]["code"].as_i64().unwrap_or(0)).collect();
    assert_eq!(codes, [-32002, 0, -32700, -32600, -32700, -32601, -32602, 0]);
    pipe(&["lsp"], &messages[1]).exits(1);
}

#[test]
fn columns_count_what_the_client_prefers() {
    for (encoding, column) in [("utf-8", 21), ("utf-16", 19), ("utf-32", 18)] {
        let file = json!({"textDocument": {"uri": "a", "text": "game reversi \"😀\"; a1"}});
        let messages = [
            request(
                1,
                "initialize",
                json!({"capabilities": {"general": {"positionEncodings": ["other", encoding]}}}),
            ),
            framed(json!({"method": "textDocument/didOpen", "params": file})),
            request(2, "shutdown", Value::Null),
        ];
        let replies = replies(&pipe(&["lsp"], messages.concat()).out);
        assert_eq!(replies[0]["result"]["capabilities"]["positionEncoding"], encoding);
        assert_eq!(replies[1]["params"]["diagnostics"][0]["range"]["start"]["character"], column);
    }
}
