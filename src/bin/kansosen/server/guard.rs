//! What every request must pass: its Host, its Origin, and the token if there is one.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use kansosen::api::most_megabytes;
use messages::message;

use super::api_error::{ApiError, JSON};
use super::app::App;
use super::connections::{PATIENCE, Reached};

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(
    State(app): State<Arc<App>>,
    Extension(reached): Extension<Reached>,
    request: Request,
    next: Next,
) -> Response {
    let accepted = request.headers().get(header::ACCEPT);
    let is_visit = accepted.is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
    let mut response = match admit(&app, reached, request, next).await {
        Err(error) if is_visit => error.page(),
        answer => answer.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn admit(
    app: &App,
    reached: Reached,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let own = reached.0;
    let is_api = request.uri().path().starts_with("/api/");
    if !is_own(request.headers(), own.ip(), is_api) {
        return Err(foreign());
    }
    let cookie = match &app.token {
        // Cookies are shared between ports, so each server names its own.
        Some(token) => check_token(&request, &format!("kansosen-{}", own.port()), token)?,
        None => None,
    };
    let request = received(request).await?;
    let _place = app.requests.try_acquire().map_err(|_| ApiError::busy())?;
    let response = in_our_words(next.run(request).await)?;
    Ok((cookie.map(|cookie| [(header::SET_COOKIE, cookie)]), response).into_response())
}

/// Waits for the whole body, so that an upload that stalls takes no place from other requests.
async fn received(request: Request) -> Result<Request, ApiError> {
    let (head, body) = request.into_parts();
    let limit = most_megabytes(head.uri.path());
    let patience = PATIENCE.max(Duration::from_secs(limit as u64));
    match tokio::time::timeout(patience, to_bytes(body, limit << 20)).await {
        Ok(Ok(bytes)) => Ok(Request::from_parts(head, Body::from(bytes))),
        // Any other failure has closed the connection, and nobody hears the answer.
        Ok(Err(_)) => Err(ApiError::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            message!("web.too_large", limit = limit),
        )),
        Err(_) => Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, message!("web.timed_out"))),
    }
}

fn foreign() -> ApiError {
    ApiError::new(StatusCode::FORBIDDEN, message!("web.foreign"))
}

/// Another site's page can reach this port through its reader's browser. It then shows as a Host
/// that is not ours (DNS rebinding), or as an Origin or a Sec-Fetch-Site that is not the Host's.
fn is_own(headers: &HeaderMap, own: IpAddr, is_api: bool) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = text("host").and_then(|host| host.parse::<Authority>().ok()) else {
        return false;
    };
    let is_own_host = match host.host().trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => ip.is_loopback() || ip == own.to_canonical(),
        Err(_) => host.host().eq_ignore_ascii_case("localhost"),
    };
    let is_own_origin = text("origin").is_none_or(|origin| origin == format!("http://{host}"));
    // A link from elsewhere may open the page, but may not call on the API.
    let is_own_site =
        text("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site));
    is_own_host && !host.as_str().contains('@') && is_own_origin && (is_own_site || !is_api)
}

/// Gives the cookie to set if the token came in the link.
fn check_token(request: &Request, cookie: &str, token: &str) -> Result<Option<String>, ApiError> {
    let has_token = |pairs: &str, separator: char, name: &str| {
        let mut pairs = pairs.split(separator).filter_map(|pair| pair.trim().split_once('='));
        pairs.any(|(key, value)| key == name && is_same(value, token))
    };
    let mut cookies =
        request.headers().get_all(header::COOKIE).iter().flat_map(HeaderValue::to_str);
    if has_token(request.uri().query().unwrap_or_default(), '&', "token") {
        Ok(Some(format!("{cookie}={token}; Path=/; HttpOnly; SameSite=Lax")))
    } else if cookies.any(|cookies| has_token(cookies, ';', cookie)) {
        Ok(None)
    } else {
        Err(ApiError::new(StatusCode::FORBIDDEN, message!("web.no_token")))
    }
}

/// Takes as long wherever the two differ.
fn is_same(given: &str, token: &str) -> bool {
    let differences = given.bytes().zip(token.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
    given.len() == token.len() && std::hint::black_box(differences) == 0
}

/// Gives the framework's own refusals the same shape as ours.
fn in_our_words(response: Response) -> Result<Response, ApiError> {
    let is_ours = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == JSON);
    match response.status() {
        status if is_ours || status.is_success() => Ok(response),
        status => Err(ApiError::new(status, message!("web.no_route", status = status.to_string()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_network_only_the_address_that_was_reached_is_ours() {
        let accepts = |host: &'static str| {
            let headers = HeaderMap::from_iter([(header::HOST, HeaderValue::from_static(host))]);
            is_own(&headers, "::ffff:192.0.2.7".parse().unwrap(), true)
        };
        assert!(["192.0.2.7:7676", "localhost:9000", "[::1]:7676"].into_iter().all(accepts));
        assert!(
            !["192.0.2.8:7676", "192.0.2.7.example", "a@localhost", ""].into_iter().any(accepts)
        );
    }
}
