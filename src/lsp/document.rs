//! A file that is open in the editor, and what has been found in each of its games.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};

use super::findings::{Finding, Findings};
use super::positions::{Encoding, Extent, Lines};
use crate::fault::FaultCode;
use crate::formats::games_of;
use crate::search::Cancel;
use crate::text::Span;

const MOST_BYTES: usize = 4 << 20;
const MOST_DIAGNOSTICS: usize = 2000;

const ERROR: u8 = 1;
const WARNING: u8 = 2;

pub(super) struct Document {
    pub uri: String,
    pub text: String,
    pub version: Option<i64>,
    encoding: Encoding,
    /// By a game's text.
    found: HashMap<Arc<str>, Findings>,
    /// Of the searches that were started for this text.
    searches: Cancel,
    is_judged: bool,
    /// Whether the editor has been told all that is known.
    pub is_published: bool,
}

/// One game, and the offset where it starts.
#[derive(Clone, Copy)]
pub(super) struct Game<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Game<'_> {
    pub fn in_file(&self, span: Span) -> Range<usize> {
        self.start + span.range().start..self.start + span.range().end
    }
}

impl Drop for Document {
    fn drop(&mut self) {
        self.searches.cancel();
    }
}

impl Document {
    pub fn new(uri: String, text: String, version: Option<i64>, encoding: Encoding) -> Document {
        let (found, searches) = (HashMap::new(), Cancel::default());
        Document { uri, text, version, encoding, found, searches, is_judged: false, is_published: false }
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::of(&self.text, self.encoding)
    }

    /// With no extent, `text` is the whole file.
    pub fn edit(&mut self, extent: Option<Extent>, text: &str) {
        let range = extent.map_or(0..self.text.len(), |extent| self.lines().range(extent));
        self.text.replace_range(range, text);
        std::mem::take(&mut self.searches).cancel();
        (self.is_judged, self.is_published) = (false, false);
    }

    /// None in a file that is blank or too large.
    pub fn games(&self) -> Vec<Game<'_>> {
        let is_read = self.text.len() <= MOST_BYTES && !self.text.trim().is_empty();
        let games = if is_read { games_of(&self.text) } else { Vec::new() };
        games.into_iter().map(|text| Game { text, start: Span::of(text, &self.text).range().start }).collect()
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
        let (mut known, mut found, mut waiting) =
            (std::mem::take(&mut self.found), HashMap::new(), Vec::new());
        for Game { text, .. } in self.games() {
            if !found.contains_key(text) {
                let is_old = known.contains_key(text);
                let (text, findings) =
                    known.remove_entry(text).unwrap_or_else(|| (text.into(), Findings::quick(text)));
                waiting.extend((!findings.is_complete).then(|| (is_old, Arc::clone(&text))));
                found.insert(text, findings);
            }
        }
        self.found = found;
        waiting.sort_by_key(|&(is_old, _)| is_old);
        Some((waiting.into_iter().map(|(_, text)| text).collect(), self.searches.clone()))
    }

    pub fn take(&mut self, text: &str, findings: Findings) {
        if let Some(known) = self.found.get_mut(text) {
            self.is_published &= known.all.is_empty() && findings.all.is_empty();
            *known = findings;
        }
    }

    pub fn findings_in(&self, game: Game) -> &[Finding] {
        self.found.get(game.text).map_or(&[], |findings| &findings.all)
    }

    pub fn diagnostics(&self) -> Vec<Value> {
        let (lines, games) = (self.lines(), self.games());
        let findings =
            games.iter().flat_map(|&game| self.findings_in(game).iter().map(move |finding| (game, finding)));
        let mut all: Vec<Value> = findings
            .take(MOST_DIAGNOSTICS + 1)
            .map(|(game, finding)| self.diagnostic(&lines, game, finding))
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

    pub fn diagnostic(&self, lines: &Lines, game: Game, finding: &Finding) -> Value {
        let range = |span| lines.extent(game.in_file(span));
        let related = finding.related.iter().map(|(span, message)| json!({"location": {"uri": self.uri, "range": range(*span)}, "message": message}));
        json!({
            "range": range(finding.span),
            "severity": if finding.code == FaultCode::Undecided { WARNING } else { ERROR },
            "code": finding.code.as_str(),
            "source": "plyscript",
            "message": finding.message,
            "relatedInformation": related.collect::<Vec<_>>(),
        })
    }
}
