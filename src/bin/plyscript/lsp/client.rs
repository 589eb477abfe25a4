//! What the editor has said that it supports.

use serde::Deserialize;
use serde_json::Value;

use super::positions::Encoding;

#[derive(Clone, Copy, Default)]
pub(crate) struct Client {
    pub encoding: Encoding,
    pub shows_markdown: bool,
    pub shows_related_places: bool,
    /// Without this a code action may only be a command, and the server has none.
    pub takes_edits_as_actions: bool,
    pub prefers_actions: bool,
    pub nests_symbols: bool,
}

impl Client {
    pub fn of(capabilities: &Value) -> Client {
        let document = &capabilities["textDocument"];
        let mut offered = capabilities["general"]["positionEncodings"].as_array().into_iter().flatten();
        let formats = document["hover"]["contentFormat"].as_array();
        Client {
            encoding: offered.find_map(|name| Encoding::deserialize(name).ok()).unwrap_or_default(),
            shows_markdown: formats.is_some_and(|kinds| kinds.contains(&"markdown".into())),
            shows_related_places: document["publishDiagnostics"]["relatedInformation"] == true,
            takes_edits_as_actions: document["codeAction"]["codeActionLiteralSupport"].is_object(),
            prefers_actions: document["codeAction"]["isPreferredSupport"] == true,
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
        }
    }
}
