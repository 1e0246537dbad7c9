//! Keeps the page to its chair.
//!
//! Other users of the machine lack the token. A web site that points its own name at the loopback address sends
//! another `Host`, and one that posts a form here sends another `Origin`. The token is the first part of each
//! path, not a cookie, which a browser would also send to every other port of the machine.

use std::io;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
    form-action 'self'; frame-ancestors 'none'; base-uri 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::CACHE_CONTROL, "no-store"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // Under `no-referrer`, browsers hide the origin of the page's own forms too.
    (header::REFERRER_POLICY, "same-origin"),
];

pub(super) struct Guard {
    pub port: u16,
    /// The token between two slashes.
    pub prefix: String,
}

impl Guard {
    pub(super) fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, prefix: format!("/{:032x}/", u128::from_le_bytes(secret)) })
    }

    fn allows(&self, request: &Request) -> bool {
        let value = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let host = value(header::HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let start = request.uri().path().get(..self.prefix.len()).unwrap_or_default();
        matches!(name, "127.0.0.1" | "localhost")
            && port.parse() == Ok(self.port)
            && value(header::ORIGIN).is_none_or(|it| it.strip_prefix("http://") == Some(host))
            // Hashes compare in constant time.
            && blake3::hash(start.as_bytes()) == blake3::hash(self.prefix.as_bytes())
    }
}

pub(super) async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = if guard.allows(&request) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "Open the whole address that Erie printed.\n").into_response()
    };
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
