//! The addresses of the page's files, and of the questions that it asks.

use std::sync::LazyLock;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use plyscript::{Archives, Page, PageRequest};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::guard::guard;
use super::{TIME_TO_SEND, job};

static ARCHIVES: LazyLock<Archives> = LazyLock::new(Archives::default);

pub(super) fn router(port: u16) -> Router {
    let answer = async |Json(request): Json<PageRequest>| {
        job::run(request.time_limit(), move |page| Json(page.answer(&request))).await
    };
    let analyse =
        async |Json(request)| job::run(Page::TIME_TO_ANSWER, move |page| Json(page.analyse(&request))).await;
    let browse = async |Json(request)| {
        job::run(Page::TIME_FOR_LONG_WORK, move |page| Json(page.browse(&ARCHIVES, &request))).await
    };
    let mut router = Router::new()
        .route("/answer", post(answer))
        .route("/analyse", post(analyse))
        .route("/browse", post(browse));
    for (path, kind, text) in Page::files() {
        router = router.route(&path, get(([(header::CONTENT_TYPE, kind)], text)));
    }
    router
        .layer(middleware::from_fn(whole_body))
        .route("/open", post(open))
        .layer(middleware::from_fn_with_state(port, guard))
}

/// A body that is half sent must not hold its memory for ever.
async fn whole_body(request: Request, next: Next) -> Result<Response, StatusCode> {
    let (head, body) = request.into_parts();
    let bytes = timeout(TIME_TO_SEND, to_bytes(body, Page::LARGEST_REQUEST)).await;
    let bytes = bytes.map_err(|_| StatusCode::REQUEST_TIMEOUT)?.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    Ok(next.run(Request::from_parts(head, Body::from(bytes))).await)
}

/// Files are large, so they are taken one request at a time.
async fn open(request: Request) -> Result<impl IntoResponse, StatusCode> {
    static TURN: Semaphore = Semaphore::const_new(1);
    let announced =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if announced.is_some_and(|length: usize| length > Page::LARGEST_UPLOAD) {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    let _turn =
        timeout(job::TIME_TO_WAIT, TURN.acquire()).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    let bytes = timeout(job::TIME_TO_WAIT, to_bytes(request.into_body(), Page::LARGEST_UPLOAD)).await;
    let bytes = bytes.map_err(|_| StatusCode::REQUEST_TIMEOUT)?.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    job::run(Page::TIME_TO_ANSWER, move |_| Json(Page::open(&ARCHIVES, bytes.into()))).await
}
