//! The work on one request, which has a time limit of its own and waits its turn.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use axum::http::StatusCode;
use serde::Deserialize;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::api::Interpreter;
use crate::play::Document;
use crate::rules::Rules;
use crate::search::Cancel;

/// Questions beyond this many wait, which bounds memory.
const MOST_JOBS: usize = 4;
const TIME_TO_WAIT: Duration = Duration::from_secs(20);
const JOB_TIME: Duration = Duration::from_secs(5);
/// Claims are judged again after every move, so each gets little time.
const CLAIM_TIME: Duration = Duration::from_secs(1);
const SEARCH_MEMORY: usize = 28 << 20;

pub(super) const OUT_OF_TIME: &str = "this script takes too long to run here; `plyscript run` can finish it";

static TURNS: Semaphore = Semaphore::const_new(MOST_JOBS);

pub(super) struct Job {
    pub interpreter: Interpreter,
}

/// Ends the search also when the page hangs up, which drops the handler.
struct StopsOnDrop(Cancel);

impl Drop for StopsOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Job {
    /// Its time runs from when its turn comes.
    pub async fn run<T: Send + 'static>(
        work: impl FnOnce(&Job) -> T + Send + 'static,
    ) -> Result<T, StatusCode> {
        let turn =
            timeout(TIME_TO_WAIT, TURNS.acquire()).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
        let interpreter = Interpreter::new()
            .threads(NonZeroUsize::MIN)
            .memory(SEARCH_MEMORY)
            .time_limit(CLAIM_TIME)
            .letting_autos_finish()
            .skip_engine();
        let running = StopsOnDrop(interpreter.canceller());
        let mut work = tokio::task::spawn_blocking(move || (work(&Job { interpreter }), drop(turn)).0);
        let answer = match timeout(JOB_TIME, &mut work).await {
            Ok(answer) => answer,
            Err(_) => {
                drop(running);
                work.await
            }
        };
        answer.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }
}

/// What a question is about.
#[derive(Deserialize)]
pub(super) struct PageText {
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
