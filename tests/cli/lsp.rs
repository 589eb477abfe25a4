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

/// The replies of a session with a client of these capabilities, in which `text` is open.
fn session(capabilities: Value, text: &str, method: &str) -> Vec<Value> {
    let file = json!({"textDocument": {"uri": "a", "text": text}, "range": {"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}}});
    let messages = [
        request(1, "initialize", json!({"capabilities": capabilities})),
        framed(json!({"id": 7, "result": null})),
        framed(json!({"method": "textDocument/didOpen", "params": file})),
        request(2, &format!("textDocument/{method}"), file),
    ];
    replies(&pipe(&["lsp", "--clientProcessId=12"], messages.concat()).out)
}

#[test]
fn a_plain_client_is_sent_only_what_it_supports() {
    let text = "game tictactoe; case \"a\" { b2 b2 }; expect turn O";
    let replies = session(json!({}), text, "documentSymbol");
    assert_eq!(replies.len(), 3, "a response gets no answer");
    assert_eq!(replies[0]["result"]["capabilities"]["codeActionProvider"], false);
    assert!(replies[1]["params"]["diagnostics"][0].get("relatedInformation").is_none());
    assert_eq!(replies[2]["result"][1]["containerName"], "game 1");
    assert_eq!(session(json!({}), text, "codeAction")[2]["result"], json!([]));
}

#[test]
fn tokens_count_from_one_another() {
    let replies = session(json!({}), "tag a \"😀\" # why\r\n X f5", "semanticTokens/full");
    let legend = &replies[0]["result"]["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    let data: Vec<usize> = serde_json::from_value(replies[2]["result"]["data"].clone()).unwrap();
    let tokens: Vec<_> =
        data.chunks(5).map(|it| (it[0], it[1], it[2], legend[it[3]].as_str().unwrap())).collect();
    assert_eq!(
        tokens,
        [
            (0, 0, 3, "keyword"),
            (0, 6, 4, "string"),
            (0, 5, 5, "comment"),
            (1, 1, 1, "enumMember"),
            (0, 2, 2, "function")
        ]
    );
}

#[test]
fn a_typo_hides_only_the_claims_that_may_depend_on_it() {
    let text = "game tictactoe\nexpct over\nexpect turn O\ncase \"a\" { b2x; expect turn O }\nexpect over\na1x\nexpect turn O";
    let replies = session(json!({}), text, "hover");
    let failed = replies[1]["params"]["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["code"] == "expect-failed");
    assert_eq!(failed.map(|it| it["range"]["start"]["line"].clone()).collect::<Vec<_>>(), [2, 4]);
}
