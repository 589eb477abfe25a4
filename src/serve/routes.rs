//! The files of the page, all built into the binary, and `/answer`.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::response::Html;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};

use super::answer::{Job, PageAnswer, PageRequest};
use super::guard::guard;
use crate::picture::{VIEWER_HTML, VIEWER_SCRIPT, VIEWER_STYLE};

const LARGEST_BODY: usize = 1 << 20;
const REQUEST_TIME: Duration = Duration::from_secs(5);

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

/// The viewer's path is where the page's relative imports lead, as they do in the source tree.
/// Its other path is that of the first release.
const FILES: [(&str, &str, &str); 10] = [
    ("/picture/web/viewer.js", SCRIPT, VIEWER_SCRIPT),
    ("/render/picture/web/viewer.js", SCRIPT, VIEWER_SCRIPT),
    ("/viewer.css", STYLE, VIEWER_STYLE),
    ("/page.css", STYLE, include_str!("web/page.css")),
    ("/icon.svg", "image/svg+xml", include_str!("web/icon.svg")),
    ("/main.js", SCRIPT, include_str!("web/main.js")),
    ("/editor.js", SCRIPT, include_str!("web/editor.js")),
    ("/picking.js", SCRIPT, include_str!("web/picking.js")),
    ("/server.js", SCRIPT, include_str!("web/server.js")),
    ("/setup.js", SCRIPT, include_str!("web/setup.js")),
];

pub(super) fn router(port: u16) -> Router {
    let page = || async { Html(include_str!("web/index.html").replace("<!-- viewer -->", VIEWER_HTML)) };
    let mut router = Router::new().route("/", get(page)).route("/answer", post(answer));
    for (path, kind, content) in FILES {
        router = router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], content) }));
    }
    router.layer(DefaultBodyLimit::max(LARGEST_BODY)).layer(middleware::from_fn_with_state(port, guard))
}

/// Ends the search also when the page hangs up, which drops the handler.
struct StopsOnDrop(Arc<Job>);

impl Drop for StopsOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

async fn answer(Json(request): Json<PageRequest>) -> Result<Json<PageAnswer>, StatusCode> {
    let job = Arc::new(Job::default());
    let running = StopsOnDrop(Arc::clone(&job));
    let mut work = tokio::task::spawn_blocking(move || job.answer(&request));
    let answer = match tokio::time::timeout(REQUEST_TIME, &mut work).await {
        Ok(answer) => answer,
        Err(_) => {
            drop(running);
            work.await
        }
    };
    answer.map(Json).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
