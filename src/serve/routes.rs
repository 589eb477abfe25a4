//! The files of the page, all built into the binary, and the questions that it asks.

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Path, Request};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, Response};
use axum::routing::{get, post};
use axum::{Json, Router};

use super::guard::guard;
use super::job::Job;
use super::{TIME_TO_SEND, analysis, answer, opening};
use crate::picture::{VIEWER_HTML, VIEWER_SCRIPTS, VIEWER_STYLE};

pub(super) const LARGEST_BODY: usize = 1 << 20;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

const FILES: [(&str, &str, &str); 11] = [
    ("/viewer.css", STYLE, VIEWER_STYLE),
    ("/page.css", STYLE, include_str!("web/page.css")),
    ("/icon.svg", "image/svg+xml", include_str!("web/icon.svg")),
    ("/analyst.js", SCRIPT, include_str!("web/analyst.js")),
    ("/editor.js", SCRIPT, include_str!("web/editor.js")),
    ("/history.js", SCRIPT, include_str!("web/history.js")),
    ("/main.js", SCRIPT, include_str!("web/main.js")),
    ("/picking.js", SCRIPT, include_str!("../picture/web/picking.js")),
    ("/server.js", SCRIPT, include_str!("web/server.js")),
    ("/session.js", SCRIPT, include_str!("web/session.js")),
    ("/setup.js", SCRIPT, include_str!("web/setup.js")),
];

/// The first is where the page's relative imports lead, as they do in the source tree. The second is
/// the first release's.
const VIEWER_FOLDERS: [&str; 2] = ["/picture/web", "/render/picture/web"];

pub(super) fn router(port: u16) -> Router {
    let viewer = VIEWER_HTML.replace("<!-- tools -->", include_str!("web/tools.html"));
    let page = Html(include_str!("web/index.html").replace("<!-- viewer -->", &viewer));
    let mut router = Router::new()
        .route("/", get(page))
        .route(
            "/answer",
            post(async |Json(request)| Job::run(move |job| Json(answer::answer(job, &request))).await),
        )
        .route(
            "/analyse",
            post(async |Json(request)| Job::run(move |job| Json(analysis::analyse(job, &request))).await),
        )
        .route("/open/{name}", post(open));
    let scripts = VIEWER_FOLDERS
        .iter()
        .flat_map(|folder| VIEWER_SCRIPTS.map(|(name, code)| (format!("{folder}/{name}"), SCRIPT, code)));
    for (path, kind, content) in
        FILES.map(|(path, kind, content)| (path.to_owned(), kind, content)).into_iter().chain(scripts)
    {
        router = router.route(&path, get(([(header::CONTENT_TYPE, kind)], content)));
    }
    router.layer(middleware::from_fn(whole_body)).layer(middleware::from_fn_with_state(port, guard))
}

async fn open(Path(name): Path<String>, bytes: Bytes) -> Result<Json<opening::Opened>, StatusCode> {
    Job::run(move |job| Json(opening::open(job, &name, &bytes))).await
}

/// A body that is half sent must not hold its memory for ever.
async fn whole_body(request: Request, next: Next) -> Result<Response, StatusCode> {
    let (head, body) = request.into_parts();
    let bytes = tokio::time::timeout(TIME_TO_SEND, to_bytes(body, LARGEST_BODY)).await;
    let bytes = bytes.map_err(|_| StatusCode::REQUEST_TIMEOUT)?.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    Ok(next.run(Request::from_parts(head, Body::from(bytes))).await)
}
