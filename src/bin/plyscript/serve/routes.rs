//! The addresses of the page's files, and of the questions that it asks.

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Path, Request};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use plyscript::Page;

use super::guard::guard;
use super::{TIME_TO_SEND, job};

pub(super) fn router(port: u16) -> Router {
    let answer = async |Json(request)| job::run(move |page| Json(page.answer(&request))).await;
    let analyse = async |Json(request)| job::run(move |page| Json(page.analyse(&request))).await;
    let open = async |Path(name): Path<String>, bytes: Bytes| {
        job::run(move |page| Json(page.open(&name, &bytes))).await
    };
    let mut router = Router::new()
        .route("/answer", post(answer))
        .route("/analyse", post(analyse))
        .route("/open/{name}", post(open));
    for (path, kind, text) in Page::files() {
        router = router.route(&path, get(([(header::CONTENT_TYPE, kind)], text)));
    }
    router.layer(middleware::from_fn(whole_body)).layer(middleware::from_fn_with_state(port, guard))
}

/// A body that is half sent must not hold its memory for ever.
async fn whole_body(request: Request, next: Next) -> Result<Response, StatusCode> {
    let (head, body) = request.into_parts();
    let bytes = tokio::time::timeout(TIME_TO_SEND, to_bytes(body, Page::LARGEST_REQUEST)).await;
    let bytes = bytes.map_err(|_| StatusCode::REQUEST_TIMEOUT)?.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    Ok(next.run(Request::from_parts(head, Body::from(bytes))).await)
}
