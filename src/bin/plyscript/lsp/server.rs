//! Answers each message of the protocol.

use std::collections::HashMap;
use std::io::{self, Write};

use super::outline::outline;
use plyscript::Rewrite;
use plyscript::editor::{Offer, complete, hover};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::actions::quick_fixes;
use super::background::{Background, Searched};
use super::client::Client;
use super::document::OpenFile;
use super::positions::Extent;
use super::tokens;
use super::transport::{self, Message, Refusal};

// Numbers that the protocol gives meanings to.
const INCREMENTAL_SYNC: u8 = 2;
const VALUE_ITEM: u8 = 12;
const KEYWORD_ITEM: u8 = 14;
const ERROR_MESSAGE: u8 = 1;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Running,
    ShutDown,
}

#[derive(Deserialize)]
struct Change {
    range: Option<Extent>,
    text: String,
}

pub(super) struct Server<W> {
    output: W,
    background: Background,
    stage: Stage,
    client: Client,
    documents: HashMap<String, OpenFile>,
}

fn field<T: DeserializeOwned>(params: &Value, path: &str) -> Result<T, Refusal> {
    let value = params.pointer(path).unwrap_or(&Value::Null);
    T::deserialize(value)
        .map_err(|error| Refusal::new(Refusal::INVALID_PARAMS, format!("{}: {error}", &path[1..])))
}

impl<W: Write> Server<W> {
    pub fn new(output: W, background: Background) -> Server<W> {
        Server {
            output,
            background,
            stage: Stage::Waiting,
            client: Client::default(),
            documents: HashMap::new(),
        }
    }

    pub fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    pub fn receive(&mut self, message: Result<Message, Refusal>) -> io::Result<()> {
        let (id, answer) = match message {
            Err(refusal) => (Value::Null, Err(refusal)),
            Ok(Message { id: Some(id), method: Some(method), params, .. }) => {
                self.publish()?;
                (id, self.answer(&method, &params))
            }
            Ok(Message { id: None, method: Some(method), params, .. }) if self.stage == Stage::Running => {
                return match self.take_notification(&method, &params) {
                    Ok(None) => Ok(()),
                    Ok(Some(closed)) => self
                        .notify("textDocument/publishDiagnostics", json!({"uri": closed, "diagnostics": []})),
                    Err(refusal) => self.notify(
                        "window/logMessage",
                        json!({"type": ERROR_MESSAGE, "message": format!("{method}: {}", refusal.message)}),
                    ),
                };
            }
            Ok(Message { method: Some(_), .. }) => return Ok(()),
            // A response is never answered, though the server has asked nothing.
            Ok(Message { rest, .. }) if rest.contains_key("result") || rest.contains_key("error") => {
                return Ok(());
            }
            Ok(Message { id, .. }) => {
                (id.into(), Err(Refusal::new(Refusal::INVALID_REQUEST, "a message has no method")))
            }
        };
        let reply = match answer {
            Ok(result) => json!({"id": id, "result": result}),
            Err(Refusal { code, message }) => json!({"id": id, "error": {"code": code, "message": message}}),
        };
        transport::write(&mut self.output, reply)
    }

    pub fn take(&mut self, Searched { uri, text, markers }: Searched) {
        if let Some(document) = self.documents.get_mut(&uri) {
            document.take(&text, markers);
        }
    }

    /// Tells the editor of whatever has changed.
    pub fn publish(&mut self) -> io::Result<()> {
        let mut news = Vec::new();
        for document in self.documents.values_mut().filter(|document| !document.is_published) {
            if let Some((games, cancel)) = document.judge() {
                self.background.search(&document.uri, games, cancel);
            }
            news.push(json!({"uri": document.uri, "version": document.version, "diagnostics": document.diagnostics()}));
            document.is_published = true;
        }
        news.into_iter().try_for_each(|params| self.notify("textDocument/publishDiagnostics", params))
    }

    fn notify(&mut self, method: &str, params: Value) -> io::Result<()> {
        transport::write(&mut self.output, json!({"method": method, "params": params}))
    }

    /// Gives the address of a file that it has closed.
    fn take_notification(&mut self, method: &str, params: &Value) -> Result<Option<String>, Refusal> {
        let uri = field::<String>(params, "/textDocument/uri");
        let version = field(params, "/textDocument/version").ok();
        match method {
            "textDocument/didOpen" => {
                let document =
                    OpenFile::new(uri?, field(params, "/textDocument/text")?, version, self.client);
                self.documents.insert(document.uri.clone(), document);
            }
            "textDocument/didChange" => {
                let changes: Vec<Change> = field(params, "/contentChanges")?;
                let document = self.documents.get_mut(&uri?).ok_or_else(not_open)?;
                changes.iter().for_each(|change| document.edit(change.range, &change.text));
                document.version = version;
            }
            "textDocument/didClose" => return Ok(self.documents.remove_entry(&uri?).map(|(uri, _)| uri)),
            _ => {}
        }
        Ok(None)
    }

    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Refusal> {
        let document =
            || self.documents.get(&field::<String>(params, "/textDocument/uri")?).ok_or_else(not_open);
        match (self.stage, method) {
            (Stage::Waiting, "initialize") => Ok(self.initialize(&params["capabilities"])),
            (Stage::Waiting, _) => Err(Refusal::new(Refusal::NOT_INITIALIZED, "`initialize` comes first")),
            (Stage::ShutDown, _) => {
                Err(Refusal::new(Refusal::INVALID_REQUEST, "the server has been shut down"))
            }
            (_, "initialize") => Err(Refusal::new(Refusal::INVALID_REQUEST, "`initialize` comes only once")),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                self.documents.clear();
                Ok(Value::Null)
            }
            (_, "textDocument/hover") => self.hover(document()?, params),
            (_, "textDocument/completion") => completion(document()?, params),
            (_, "textDocument/semanticTokens/full") => Ok(tokens::tokens(document()?)),
            (_, "textDocument/codeAction")
                if !self.client.takes_edits_as_actions || !wants_quick_fixes(params) =>
            {
                Ok(json!([]))
            }
            (_, "textDocument/codeAction") => {
                Ok(quick_fixes(document()?, document()?.lines().range(field(params, "/range")?)).into())
            }
            (_, "textDocument/documentSymbol") => Ok(outline(document()?).into()),
            (_, "textDocument/formatting") => formatting(document()?),
            _ => Err(Refusal::new(Refusal::METHOD_NOT_FOUND, format!("there is no method `{method}`"))),
        }
    }

    fn initialize(&mut self, capabilities: &Value) -> Value {
        self.client = Client::of(capabilities);
        let actions = if self.client.takes_edits_as_actions {
            json!({"codeActionKinds": ["quickfix"]})
        } else {
            false.into()
        };
        self.stage = Stage::Running;
        json!({
            "serverInfo": {"name": "plyscript", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": self.client.encoding,
                "textDocumentSync": {"openClose": true, "change": INCREMENTAL_SYNC},
                "hoverProvider": true,
                "completionProvider": {"triggerCharacters": [" "]},
                "codeActionProvider": actions,
                "semanticTokensProvider": tokens::provider(),
                "documentFormattingProvider": true,
                "documentSymbolProvider": true,
            },
        })
    }

    fn hover(&self, document: &OpenFile, params: &Value) -> Result<Value, Refusal> {
        let lines = document.lines();
        let offset = lines.offset(field(params, "/position")?);
        let shown =
            document.game_at(offset).and_then(|game| Some((game, hover(game.text, offset - game.start)?)));
        Ok(shown.map_or(Value::Null, |(game, (span, board))| {
            let (kind, value) = if self.client.shows_markdown {
                ("markdown", format!("```text\n{board}\n```"))
            } else {
                ("plaintext", board)
            };
            json!({"contents": {"kind": kind, "value": value}, "range": lines.extent(game.in_file(&span))})
        }))
    }
}

fn wants_quick_fixes(params: &Value) -> bool {
    params["context"]["only"]
        .as_array()
        .is_none_or(|kinds| kinds.iter().any(|kind| kind == "quickfix" || kind == ""))
}

fn not_open() -> Refusal {
    Refusal::new(Refusal::INVALID_PARAMS, "that file is not open")
}

fn completion(document: &OpenFile, params: &Value) -> Result<Value, Refusal> {
    let lines = document.lines();
    let offset = lines.offset(field(params, "/position")?);
    let start = document.game_at(offset).map_or(offset, |game| game.start);
    let (word_start, offers) = complete(&document.text[start..offset]);
    let range = lines.extent(start + word_start..offset);
    let items = offers.into_iter().enumerate().filter_map(|(index, offer)| {
        let (label, kind) = match offer {
            Offer::Move(name) => (name, VALUE_ITEM),
            Offer::Keyword(word) => (word, KEYWORD_ITEM),
            _ => return None,
        };
        let edit = json!({"range": range, "newText": label});
        Some(json!({"label": label, "kind": kind, "sortText": format!("{index:04}"), "textEdit": edit}))
    });
    Ok(items.collect())
}

fn formatting(document: &OpenFile) -> Result<Value, Refusal> {
    let tidy = Rewrite::formatted("this file", document.text.as_bytes())
        .map_err(|error| Refusal::new(Refusal::REQUEST_FAILED, error))?;
    let start = document.text.len() - document.text.trim_start_matches('\u{feff}').len();
    let edit = json!({"range": document.lines().extent(start..document.text.len()), "newText": tidy.after()});
    Ok(Vec::from_iter((tidy.after() != &document.text[start..]).then_some(edit)).into())
}
