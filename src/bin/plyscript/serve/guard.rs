//! Keeps other sites' pages from using the server through the visitor's browser.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_from_own_page(request.headers(), port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, format!("This server answers only its own page, http://127.0.0.1:{port}/\n"))
            .into_response()
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A foreign Host means that someone's DNS name was pointed at this machine.
fn is_from_own_page(headers: &HeaderMap, port: u16) -> bool {
    let is_own = |scheme: &str, value: &HeaderValue| {
        let host = value.to_str().unwrap_or_default().strip_prefix(scheme).unwrap_or_default();
        let (name, written_port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && written_port == port.to_string()
    };
    headers.contains_key(header::HOST)
        && headers.get_all(header::HOST).iter().all(|host| is_own("", host))
        && headers.get_all(header::ORIGIN).iter().all(|origin| is_own("http://", origin))
}
