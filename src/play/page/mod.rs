//! The board in a browser: its files, and the answers to what it asks. No state is kept between questions.
//!
//! The page holds only a text. `answer` reads it and acts on it, `analysis` searches its position, and
//! `opening` turns a file into such a text.

mod action;
mod analysis;
mod answer;
mod claims;
mod document;
mod opening;

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::document::Document;
use crate::interpreter::Interpreter;
use crate::picture::{VIEWER_HTML, VIEWER_SCRIPTS, VIEWER_STYLE};
use crate::rules::Rules;
use crate::search::Cancel;

pub use analysis::AnalysisRequest;
pub use answer::PageRequest;

/// Claims are judged again after every move, so each gets little time.
const CLAIM_TIME: Duration = Duration::from_secs(1);
const SEARCH_MEMORY: usize = 28 << 20;
const OUT_OF_TIME: &str = "this script takes too long to run here; `plyscript run` can finish it";

/// Answers one question from the page of `plyscript serve`. The JSON that passes between the two is their
/// own affair, and may change with any release.
#[derive(Debug)]
pub struct Page {
    interpreter: Interpreter,
}

impl Default for Page {
    fn default() -> Page {
        let interpreter = Interpreter::new().threads(NonZeroUsize::MIN).memory(SEARCH_MEMORY);
        Page { interpreter: interpreter.time_limit(CLAIM_TIME).letting_autos_finish().skip_engine() }
    }
}

impl Page {
    /// The most bytes that a question may have.
    pub const LARGEST_REQUEST: usize = 1 << 20;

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
            ("/editor.js", SCRIPT, include_str!("web/editor.js")),
            ("/history.js", SCRIPT, include_str!("web/history.js")),
            ("/main.js", SCRIPT, include_str!("web/main.js")),
            ("/server.js", SCRIPT, include_str!("web/server.js")),
            ("/session.js", SCRIPT, include_str!("web/session.js")),
            ("/setup.js", SCRIPT, include_str!("web/setup.js")),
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

    /// Carries out a move or an undo, and says what the text shows.
    pub fn answer(&self, request: &PageRequest) -> impl Serialize + use<> {
        answer::answer(self, request)
    }

    /// Gives a hint, the value of each move, or a review.
    pub fn analyse(&self, request: &AnalysisRequest) -> impl Serialize + use<> {
        analysis::analyse(self, request)
    }

    /// Turns a file that the user has opened into text for the page.
    pub fn open(&self, name: &str, bytes: &[u8]) -> impl Serialize + use<> {
        opening::open(self, name, bytes)
    }
}

/// What a question is about.
#[derive(Deserialize)]
struct PageText {
    pub text: String,
    /// Which game of the text.
    pub game: NonZeroU64,
    /// The game that the page last showed.
    rules: Option<String>,
}

impl PageText {
    pub fn script(text: &str) -> PageText {
        PageText { text: text.to_owned(), game: NonZeroU64::MIN, rules: None }
    }

    pub fn open(&self, interpreter: &Interpreter) -> Document {
        let rules: Option<Rules> = self.rules.as_ref().and_then(|rules| rules.parse().ok());
        Document::open(&self.text, self.game.get(), rules, interpreter.context())
    }
}
