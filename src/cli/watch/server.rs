//! Serves the latest results, and nothing else, to this machine alone.

use std::fmt::Display;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use tiny_http::{Header, Method, Request, Response, Server};

use crate::fault::{Code, Fault, Result};
use crate::html;

/// GRID on a telephone's keys.
const USUAL_PORT: u16 = 4743;
/// A request for news waits this long for some.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; \
    style-src 'unsafe-inline'; frame-ancestors 'none'";

/// The page that the browser shows. `watch` writes it, and requests wait on it.
pub struct LivePage {
    title: String,
    latest: Mutex<Edition>,
    changed: Condvar,
}

#[derive(Clone)]
struct Edition {
    /// Changes whenever the body does.
    version: u64,
    body: Arc<str>,
}

impl LivePage {
    pub fn new(title: String) -> Self {
        // A page left open from an earlier process must see this one's results as news.
        let version = u64::from(std::process::id()) << 20;
        let first = Edition {
            version,
            body: "<p class=status>Running…</p>".into(),
        };
        Self {
            title,
            latest: Mutex::new(first),
            changed: Condvar::new(),
        }
    }

    pub fn show(&self, body: String) {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.version += 1;
        latest.body = body.into();
        self.changed.notify_all();
    }

    /// The latest edition, once it is not the one `seen` or the wait has run out.
    fn edition_after(&self, seen: Option<u64>) -> Edition {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (latest, _) = self
            .changed
            .wait_timeout_while(latest, LONGEST_WAIT, |latest| {
                Some(latest.version) == seen
            })
            .unwrap_or_else(PoisonError::into_inner);
        latest.clone()
    }
}

/// Serves the page from threads of its own, until the process ends.
pub fn start(page: Arc<LivePage>, port: Option<u16>) -> Result<SocketAddr> {
    let listener = listen(port).map_err(cannot_serve)?;
    let address = listener.local_addr().map_err(cannot_serve)?;
    let server = Server::from_listener(listener, None).map_err(cannot_serve)?;

    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let page = page.clone();
            // If no thread can be had, the request is dropped and the page asks again.
            let _ = std::thread::Builder::new()
                .spawn(move || answer(request, &page, address.port()));
        }
    });
    Ok(address)
}

fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    const ANY_FREE_PORT: u16 = 0;
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(ANY_FREE_PORT)),
    }
}

fn cannot_serve(error: impl Display) -> Fault {
    let message = format!("cannot serve the preview: {error}");
    Fault::new(
        Code::Usage,
        message,
        "choose another --port, or leave it out",
    )
}

struct Reply {
    status: u16,
    media_type: &'static str,
    body: String,
}

impl Reply {
    fn ok(media_type: &'static str, body: String) -> Self {
        Self { status: 200, media_type, body }
    }

    fn refusal(status: u16, reason: &str) -> Self {
        Self {
            status,
            media_type: "text/plain",
            body: reason.into(),
        }
    }
}

fn answer(request: Request, page: &LivePage, port: u16) -> io::Result<()> {
    let reply = reply_to(&request, page, port);
    let content_type = format!("{}; charset=utf-8", reply.media_type);
    let mut response = Response::from_data(reply.body)
        .with_status_code(reply.status)
        .with_chunked_threshold(usize::MAX);

    for (name, value) in [
        ("Content-Type", &*content_type),
        ("Cache-Control", "no-store"),
        ("Content-Security-Policy", POLICY),
        ("X-Content-Type-Options", "nosniff"),
    ] {
        if let Ok(header) = Header::from_bytes(name, value) {
            response.add_header(header);
        }
    }
    request.respond(response)
}

fn reply_to(request: &Request, page: &LivePage, port: u16) -> Reply {
    if !names_this_machine(request, port) {
        return Reply::refusal(
            403,
            "This preview is only for the machine that it runs on.",
        );
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return Reply::refusal(405, "This preview can only be read.");
    }

    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    match path {
        "/" => {
            let Edition { version, body } = page.edition_after(None);
            let script =
                format!("<script src=/live.js data-version={version}></script>\n");
            Reply::ok("text/html", html::page(&page.title, &body, &script))
        }
        "/live.js" => Reply::ok("text/javascript", include_str!("live.js").into()),
        "/news" => {
            let Edition { version, body } = page.edition_after(query.parse().ok());
            let news = serde_json::json!({"version": version, "body": &*body});
            Reply::ok("application/json", news.to_string())
        }
        _ => Reply::refusal(404, "There is nothing here."),
    }
}

/// A foreign host name that points at this machine would let another site read the page.
fn names_this_machine(request: &Request, port: u16) -> bool {
    let hosts: Vec<&Header> = request
        .headers()
        .iter()
        .filter(|header| header.field.equiv("Host"))
        .collect();
    let [host] = hosts[..] else {
        return false;
    };

    let host = host.value.as_str();
    let name = host.strip_suffix(&format!(":{port}")).unwrap_or(host);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}
