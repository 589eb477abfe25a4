//! The work on one request, which has a time limit of its own and waits its turn.

use std::time::Duration;

use axum::http::StatusCode;
use plyscript::{Cancel, Page};
use tokio::sync::Semaphore;
use tokio::time::timeout;

/// Questions beyond this many wait, which bounds memory.
const MOST_JOBS: usize = 4;
pub(super) const TIME_TO_WAIT: Duration = Duration::from_secs(20);

static TURNS: Semaphore = Semaphore::const_new(MOST_JOBS);

/// Ends the search also when the page hangs up, which drops the handler.
struct StopsOnDrop(Cancel);

impl Drop for StopsOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Its time runs from when its turn comes.
pub(super) async fn run<T: Send + 'static>(
    time_limit: Duration,
    work: impl FnOnce(&Page) -> T + Send + 'static,
) -> Result<T, StatusCode> {
    let turn = timeout(TIME_TO_WAIT, TURNS.acquire()).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    let page = Page::default();
    let running = StopsOnDrop(page.canceller());
    let mut work = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work(&page)
    });
    let answer = match timeout(time_limit, &mut work).await {
        Ok(answer) => answer,
        Err(_) => {
            drop(running);
            work.await
        }
    };
    answer.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
