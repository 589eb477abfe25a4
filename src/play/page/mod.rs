//! The board in a browser: its files, and the answers to what it asks.
//!
//! The page holds a text and sends it with each question. `answer` reads it and acts on it, and `analysis` searches its
//! position. The server keeps nothing of that. It keeps only the `archives` that pages have opened.

mod action;
mod analysis;
mod answer;
mod archives;
mod claims;
mod document;
mod game_list;
mod upload;

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use serde::Deserialize;

use self::document::Document;
use crate::interpreter::Interpreter;
use crate::picture::{VIEWER_HTML, VIEWER_SCRIPTS, VIEWER_STYLE};
use crate::rules::{Komi, Move, Position, Rules};
use crate::search::Cancel;

pub use analysis::AnalysisRequest;
pub use answer::PageRequest;
pub use archives::{ArchiveRequest, Archives};

/// Claims are judged again after every move, so each gets little time.
const CLAIM_TIME: Duration = Duration::from_secs(1);
const SEARCH_MEMORY: usize = 28 << 20;

/// Answers one question from the page of `plyscript serve`. The JSON that passes between the two is their
/// own affair, and may change with any release.
#[derive(Debug)]
pub struct Page {
    interpreter: Interpreter,
}

impl Default for Page {
    fn default() -> Page {
        let mut interpreter = Interpreter::new().threads(NonZeroUsize::MIN).memory(SEARCH_MEMORY);
        interpreter.settings.lets_autos_finish = true;
        Page { interpreter: interpreter.time_limit(CLAIM_TIME).skip_engine() }
    }
}

impl Page {
    /// The most bytes that a question may have.
    pub const LARGEST_REQUEST: usize = 1 << 20;
    /// The most bytes that [`Page::open`] should be given: files of 64 MiB, and a line with their names.
    pub const LARGEST_UPLOAD: usize = 65 << 20;
    /// How long the work on a question may take before it should be cancelled.
    pub const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
    /// The same for a review, and for a question to an archive.
    pub const TIME_FOR_LONG_WORK: Duration = Duration::from_secs(60);

    /// The page's own files. Each has its path, its media type and its text.
    pub fn files() -> Vec<(String, &'static str, String)> {
        const SCRIPT: &str = "text/javascript; charset=utf-8";
        const STYLE: &str = "text/css; charset=utf-8";
        let viewer = VIEWER_HTML.replace("<!-- tools -->", include_str!("web/tools.html"));
        let index = include_str!("web/index.html").replace("<!-- viewer -->", &viewer);
        let own = [
            ("/", "text/html; charset=utf-8", index.as_str()),
            ("/viewer.css", STYLE, VIEWER_STYLE),
            ("/page.css", STYLE, include_str!("web/page.css")),
            ("/icon.svg", "image/svg+xml", include_str!("web/icon.svg")),
            ("/analyst.js", SCRIPT, include_str!("web/analyst.js")),
            ("/archive.js", SCRIPT, include_str!("web/archive.js")),
            ("/arranger.js", SCRIPT, include_str!("web/arranger.js")),
            ("/computer.js", SCRIPT, include_str!("web/computer.js")),
            ("/earlier-games.js", SCRIPT, include_str!("web/earlier-games.js")),
            ("/editor.js", SCRIPT, include_str!("web/editor.js")),
            ("/history.js", SCRIPT, include_str!("web/history.js")),
            ("/main.js", SCRIPT, include_str!("web/main.js")),
            ("/mover.js", SCRIPT, include_str!("web/mover.js")),
            ("/server.js", SCRIPT, include_str!("web/server.js")),
            ("/session.js", SCRIPT, include_str!("web/session.js")),
            ("/setup.js", SCRIPT, include_str!("web/setup.js")),
            ("/storage.js", SCRIPT, include_str!("web/storage.js")),
        ];
        let mut files = Vec::from(own.map(|(path, kind, text)| (path.to_owned(), kind, text.to_owned())));
        // This is where the scripts' relative imports lead, as they do in the source tree.
        files.extend(
            VIEWER_SCRIPTS.map(|(name, code)| (format!("/picture/web/{name}"), SCRIPT, code.to_owned())),
        );
        files
    }

    /// What stops the work, which then answers with what it has.
    pub fn canceller(&self) -> Cancel {
        self.interpreter.canceller()
    }
}

/// What a question is about.
#[derive(Deserialize)]
struct PageText {
    pub text: String,
    /// Which game of the text.
    pub game: NonZeroU64,
    /// What the person has chosen to read it as.
    rules: Option<String>,
}

impl PageText {
    pub fn script(text: &str) -> PageText {
        PageText { text: text.to_owned(), game: NonZeroU64::MIN, rules: None }
    }

    pub fn open(&self, interpreter: &Interpreter) -> Document {
        let rules: Option<Rules> = self.rules.as_ref().and_then(|rules| rules.parse().ok());
        Document::open(&self.text, self.game.get(), rules, interpreter)
    }

    /// The position after these moves from its game's start, and that game's komi. `None` if the text cannot be read.
    pub fn position_after(&self, moves: &[String], interpreter: &Interpreter) -> Option<(Position, Komi)> {
        let document = self.open(&interpreter.clone().ignore_claims().stop_at_ply(0));
        let program = document.replay.as_ref()?.run().program()?;
        let play = |position: Position, name: &String| {
            position.play(program.rules.square(name).map_or(Move::Pass, Move::Place)).ok()
        };
        Some((moves.iter().try_fold(program.start(), play)?, program.komi()))
    }
}
