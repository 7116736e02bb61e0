//! Serves the latest results, and nothing else, to this machine alone.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use tiny_http::{Header, Method, Request, Response, Server};

use crate::cli::html;
use crate::fault::{Code, Fault, Result};

/// GRID on a telephone's keys.
const USUAL_PORT: u16 = 4743;
/// A request for news waits this long for some.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'";

pub struct Board {
    title: String,
    /// The page's body, and a number that changes with it.
    latest: Mutex<(u64, Arc<str>)>,
    changed: Condvar,
}

impl Board {
    pub fn new(title: String) -> Self {
        // A page left open from an earlier process must not take this one's results for its own.
        let version = u64::from(std::process::id()) << 20;
        Self {
            title,
            latest: Mutex::new((version, "<p class=status>Running…</p>".into())),
            changed: Condvar::new(),
        }
    }

    pub fn post(&self, body: String) {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        *latest = (latest.0 + 1, body.into());
        self.changed.notify_all();
    }

    fn newer_than(&self, seen: Option<u64>) -> (u64, Arc<str>) {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed
            .wait_timeout_while(latest, LONGEST_WAIT, |latest| Some(latest.0) == seen)
            .unwrap_or_else(PoisonError::into_inner)
            .0
            .clone()
    }
}

pub fn start(board: Arc<Board>, port: Option<u16>) -> Result<SocketAddr> {
    let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let failed = |error: String| {
        Fault::new(
            Code::Usage,
            format!("cannot serve the preview: {error}"),
            "choose another --port, or leave it out",
        )
    };
    let listener = port
        .map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)
        .map_err(|error| failed(error.to_string()))?;
    let address = listener.local_addr().map_err(|error| failed(error.to_string()))?;
    let server = Server::from_listener(listener, None)
        .map_err(|error| failed(error.to_string()))?;
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let board = board.clone();
            // If no thread can be had, the request is dropped and the page asks again.
            let _ = std::thread::Builder::new()
                .spawn(move || answer(request, &board, address.port()));
        }
    });
    Ok(address)
}

fn answer(request: Request, board: &Board, port: u16) -> std::io::Result<()> {
    // A foreign name that points at this machine would let another site read the page.
    let is_own = |host: &str| {
        ["127.0.0.1", "localhost"].iter().any(|name| {
            host.strip_suffix(&format!(":{port}"))
                .unwrap_or(host)
                .eq_ignore_ascii_case(name)
        })
    };
    let hosts: Vec<&str> = request
        .headers()
        .iter()
        .filter(|header| header.field.equiv("Host"))
        .map(|header| header.value.as_str())
        .collect();
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let (status, kind, body) = match path {
        _ if !matches!(hosts[..], [host] if is_own(host)) => (
            403,
            "text/plain",
            "This preview is only for the machine that it runs on.".into(),
        ),
        _ if !matches!(request.method(), Method::Get | Method::Head) => {
            (405, "text/plain", "This preview can only be read.".into())
        }
        "/" => {
            let (version, body) = board.newer_than(None);
            (
                200,
                "text/html",
                html::page(
                    &board.title,
                    &body,
                    &format!("<script src=/live.js data-version={version}></script>\n"),
                ),
            )
        }
        "/live.js" => (200, "text/javascript", include_str!("live.js").into()),
        "/news" => {
            let (version, body) = board.newer_than(query.parse().ok());
            (
                200,
                "application/json",
                serde_json::json!({"version": version, "body": &*body}).to_string(),
            )
        }
        _ => (404, "text/plain", "There is nothing here.".into()),
    };
    let kind = format!("{kind}; charset=utf-8");
    let headers = [
        ("Content-Type", &*kind),
        ("Cache-Control", "no-store"),
        ("Content-Security-Policy", POLICY),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let response = Response::from_data(body)
        .with_status_code(status)
        .with_chunked_threshold(usize::MAX);
    request.respond(
        headers
            .into_iter()
            .flat_map(|(name, value)| Header::from_bytes(name, value))
            .fold(response, Response::with_header),
    )
}
