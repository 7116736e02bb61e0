//! Serves the board, and nothing else, to this machine alone.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch::Receiver;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::board::Board;
use crate::base::fault::{Result, fault};

/// The default port, which spells GRID on a telephone's keys.
const USUAL_PORT: u16 = 4743;
/// The timeout of a long poll. It is short because a browser makes only six requests to
/// one server at a time, so a seventh tab has to wait this long.
const LONGEST_WAIT: Duration = Duration::from_millis(800);
/// Beyond this many, the oldest connection is closed, to leave the run file descriptors.
const MOST_CONNECTIONS: usize = 64;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(10);

const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; \
    img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'";
const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const SCRIPTS: [(&str, &str); 6] = [
    ("/live.js", include_str!("live.js")),
    (
        "/host/results/view.js",
        include_str!("../../host/results/view.js"),
    ),
    (
        "/host/results/bookmark.js",
        include_str!("../../host/results/bookmark.js"),
    ),
    (
        "/host/results/pixels.js",
        include_str!("../../host/results/pixels.js"),
    ),
    (
        "/host/results/saving.js",
        include_str!("../../host/results/saving.js"),
    ),
    (
        "/host/results/enlarger.js",
        include_str!("../../host/results/enlarger.js"),
    ),
];

/// Serves from a thread of its own, until the process ends.
pub fn start(board: Receiver<Board>, port: Option<u16>) -> Result<SocketAddr> {
    let start = || {
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(listen(port))?;
        let address = listener.local_addr()?;
        let run = move || runtime.block_on(accept(listener, board, address.port()));
        std::thread::Builder::new().spawn(run)?;
        Ok(address)
    };
    start().map_err(|error: io::Error| {
        fault!(Usage, "cannot serve the preview: {error}";
            hint: "choose another --port, or leave it out")
    })
}

async fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    const ANY_FREE_PORT: u16 = 0;
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match bind(port.unwrap_or(USUAL_PORT)).await {
        Err(_) if port.is_none() => bind(ANY_FREE_PORT).await,
        outcome => outcome,
    }
}

async fn accept(listener: TcpListener, board: Receiver<Board>, port: u16) {
    let mut connections: VecDeque<JoinHandle<()>> = VecDeque::new();
    loop {
        let accepted = listener.accept().await;
        connections.retain(|connection| !connection.is_finished());

        // The likeliest cause of a failure is that file descriptors have run out.
        let needs_room = accepted.is_err() || connections.len() >= MOST_CONNECTIONS;
        if needs_room && let Some(oldest) = connections.pop_front() {
            oldest.abort();
            let _closed = oldest.await;
        }
        match accepted {
            Ok((stream, _)) => {
                connections.push_back(tokio::spawn(serve(stream, board.clone(), port)))
            }
            Err(_) => sleep(PAUSE_AFTER_FAILURE).await,
        }
    }
}

async fn serve(stream: TcpStream, board: Receiver<Board>, port: u16) {
    let service = service_fn(|request| {
        let board = board.clone();
        async move { Ok::<_, Infallible>(answer(request, board, port).await) }
    });
    // A failure ends only this connection, and a page then asks again.
    let _ = stream.set_nodelay(true);
    let _ = http1::Builder::new()
        .serve_connection(TokioIo::new(stream), service)
        .await;
}

async fn answer(
    request: Request<Incoming>,
    mut board: Receiver<Board>,
    port: u16,
) -> Response<String> {
    if !names_this_machine(&request, port) {
        let reason = "This preview is only for the machine that it runs on.";
        return refusal(StatusCode::FORBIDDEN, reason);
    }
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        let reason = "This preview can only be read.";
        return refusal(StatusCode::METHOD_NOT_ALLOWED, reason);
    }

    let path = request.uri().path();
    if let Some((_, script)) = SCRIPTS.iter().find(|(name, _)| *name == path) {
        return reply(SCRIPT, (*script).into());
    }
    match path {
        "/" => reply(HTML, board.borrow().page()),
        "/news" => {
            let seen = request.uri().query().and_then(|query| query.parse().ok());
            let seen = seen.unwrap_or(0);
            let change = board.wait_for(|board| board.version != seen);
            let _ = timeout(LONGEST_WAIT, change).await;
            reply("application/json", board.borrow().news(seen))
        }
        _ => refusal(StatusCode::NOT_FOUND, "There is nothing here."),
    }
}

fn reply(media_type: &'static str, body: String) -> Response<String> {
    let mut response = Response::new(body);
    for (name, value) in [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(status: StatusCode, reason: &str) -> Response<String> {
    let mut response = reply("text/plain; charset=utf-8", reason.into());
    *response.status_mut() = status;
    response
}

/// Checks the `Host` header. Otherwise another site could read the page by DNS rebinding.
fn names_this_machine(request: &Request<Incoming>, port: u16) -> bool {
    let mut hosts = request.headers().get_all(header::HOST).iter();
    let (Some(host), None) = (hosts.next(), hosts.next()) else {
        return false;
    };

    let host = host.to_str().unwrap_or_default();
    let name = host.strip_suffix(&format!(":{port}")).unwrap_or(host);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}
