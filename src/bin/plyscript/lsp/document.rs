//! A file that is open in the editor, and what has been found in each of its games.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use plyscript::editor::{Marker, Markers, games_in};
use plyscript::{Cancel, FaultCode};
use serde_json::{Value, json};

use super::client::Client;
use super::positions::{Extent, Lines};

const MOST_BYTES: usize = 4 << 20;
const MOST_DIAGNOSTICS: usize = 2000;

const ERROR: u8 = 1;
const WARNING: u8 = 2;

pub(crate) struct OpenFile {
    pub uri: String,
    pub text: String,
    pub version: Option<i64>,
    pub client: Client,
    /// By a game's text.
    found: HashMap<Arc<str>, Markers>,
    /// Of the searches that were started for this text.
    searches: Cancel,
    is_judged: bool,
    /// Whether the editor has been told all that is known.
    pub is_published: bool,
}

/// One game, and the offset where it starts.
#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Game<'_> {
    pub fn in_file(&self, range: &Range<usize>) -> Range<usize> {
        self.start + range.start..self.start + range.end
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        self.searches.cancel();
    }
}

impl OpenFile {
    pub fn new(uri: String, text: String, version: Option<i64>, client: Client) -> OpenFile {
        let found = HashMap::new();
        let searches = Cancel::default();
        OpenFile { uri, text, version, client, found, searches, is_judged: false, is_published: false }
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::of(&self.text, self.client.encoding)
    }

    /// With no extent, `text` is the whole file.
    pub fn edit(&mut self, extent: Option<Extent>, text: &str) {
        let range = extent.map_or(0..self.text.len(), |extent| self.lines().range(extent));
        self.text.replace_range(range, text);
        std::mem::take(&mut self.searches).cancel();
        self.is_judged = false;
        self.is_published = false;
    }

    /// None in a file that is blank or too large.
    pub fn games(&self) -> Vec<Game<'_>> {
        if self.text.len() > MOST_BYTES || self.text.trim().is_empty() {
            return Vec::new();
        }
        let start_of = |part: &str| part.as_ptr().addr() - self.text.as_ptr().addr();
        games_in(&self.text).into_iter().map(|text| Game { text, start: start_of(text) }).collect()
    }

    pub fn game_at(&self, offset: usize) -> Option<Game<'_>> {
        self.games().into_iter().rfind(|game| game.start <= offset)
    }

    /// Judges the games that have changed, without search. Gives those that need it, the changed ones
    /// first, and what the next edit will cancel.
    pub fn judge(&mut self) -> Option<(Vec<Arc<str>>, Cancel)> {
        if std::mem::replace(&mut self.is_judged, true) {
            return None;
        }
        let mut known = std::mem::take(&mut self.found);
        let mut found = HashMap::new();
        let mut waiting = Vec::new();
        for Game { text, .. } in self.games() {
            if !found.contains_key(text) {
                let is_old = known.contains_key(text);
                let (text, markers) =
                    known.remove_entry(text).unwrap_or_else(|| (text.into(), Markers::quick(text)));
                waiting.extend((!markers.is_complete).then(|| (is_old, Arc::clone(&text))));
                found.insert(text, markers);
            }
        }
        self.found = found;
        waiting.sort_by_key(|&(is_old, _)| is_old);
        Some((waiting.into_iter().map(|(_, text)| text).collect(), self.searches.clone()))
    }

    pub fn take(&mut self, text: &str, markers: Markers) {
        if let Some(known) = self.found.get_mut(text) {
            self.is_published &= known.all.is_empty() && markers.all.is_empty();
            *known = markers;
        }
    }

    /// Each fault that is known, with its game.
    pub fn markers(&self) -> impl Iterator<Item = (Game<'_>, &Marker)> {
        self.games().into_iter().flat_map(|game| {
            let markers = self.found.get(game.text).into_iter().flat_map(|found| &found.all);
            markers.map(move |marker| (game, marker))
        })
    }

    pub fn diagnostics(&self) -> Vec<Value> {
        let lines = self.lines();
        let mut all: Vec<Value> = self
            .markers()
            .take(MOST_DIAGNOSTICS + 1)
            .map(|(game, marker)| self.diagnostic(&lines, game, marker))
            .collect();
        if let Some(last) = all.get_mut(MOST_DIAGNOSTICS) {
            *last = json!({"range": last["range"], "severity": ERROR, "source": "plyscript", "message": "there are more faults from here on"});
        }
        all.extend((self.text.len() > MOST_BYTES).then(|| {
            let message = "this file has more than 4 MiB, the limit in an editor; `plyscript check` can judge it";
            json!({"range": lines.extent(0..0), "severity": ERROR, "code": "too-large", "source": "plyscript", "message": message})
        }));
        all
    }

    pub fn diagnostic(&self, lines: &Lines, game: Game, marker: &Marker) -> Value {
        let range = |span| lines.extent(game.in_file(span));
        let related = marker.related.iter().map(|(span, message)| json!({"location": {"uri": self.uri, "range": range(span)}, "message": message}));
        let mut diagnostic = json!({
            "range": range(&marker.range),
            "severity": if marker.code == FaultCode::Undecided { WARNING } else { ERROR },
            "code": marker.code.as_str(),
            "source": "plyscript",
            "message": marker.message,
        });
        if self.client.shows_related_places {
            diagnostic["relatedInformation"] = related.collect();
        }
        diagnostic
    }
}
