//! The preview server, without a browser. web/tests/test_watch.py tries the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{Folder, GRIDLANG};

/// `gridlang watch a.grid`, running on a free port until it is dropped.
struct Watcher {
    child: Child,
    address: String,
}

impl Watcher {
    fn start(folder: &Folder) -> Self {
        Self::start_by(Command::new(GRIDLANG), folder)
    }

    fn start_by(mut command: Command, folder: &Folder) -> Self {
        let mut child = command
            .args(["watch", "a.grid", "--port", "0"])
            .current_dir(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();

        // The first line of output is the page's URL.
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        let address = url.trim().trim_start_matches("http://").trim_end_matches('/');
        Self { child, address: address.into() }
    }

    /// The whole response, with its status line.
    fn get(&self, path: &str, host: &str) -> String {
        self.exchange(&format!(
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
        ))
    }

    fn exchange(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();

        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn page_with(&self, text: &str) -> String {
        self.page_with_all(&[text])
    }

    /// Waits for the page to show all the texts at once, for 20 seconds at least. Results
    /// are posted one by one, so the sight of one says nothing of those after it.
    fn page_with_all(&self, texts: &[&str]) -> String {
        for _ in 0..2000 {
            std::thread::sleep(Duration::from_millis(10));
            let page = self.get("/", &self.address);
            if texts.iter().all(|text| page.contains(text)) {
                return page;
            }
        }
        panic!("the page never showed {texts:?}");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn the_page_follows_saves_errors_and_inputs() {
    let folder = Folder::new();
    let script = "print read(\"data.txt\")\n\
        emit sudoku(box: 2) to \"s.svg\"\n\
        claim \"odd\": 1 == 2";
    folder.write("data.txt", "first").write("a.grid", script);
    let watcher = Watcher::start(&folder);
    assert!(watcher.address.starts_with("127.0.0.1:"));
    watcher.page_with_all(&["first", "<svg", "Refuted"]);
    assert!(!folder.path("s.svg").exists());

    folder.write("data.txt", "second");
    watcher.page_with("second");

    // Many editors save by renaming a new file over the old one.
    folder.write("new", "print oops");
    std::fs::rename(folder.path("new"), folder.path("a.grid")).unwrap();
    let page = watcher.page_with("not a known name");
    assert!(
        page.find("not a known name") < page.find("<svg"),
        "the error is above the last good pictures"
    );

    let endless = "print squares(order: 12, require: distinct(rows, columns)).count()";
    folder.write("a.grid", endless);
    watcher.page_with("Running");
    folder.write("a.grid", "print 6 * 7007");
    assert!(!watcher.page_with("42042").contains("interrupted"));
}

#[test]
fn it_serves_only_its_own_results_to_its_own_host() {
    let folder = Folder::new();
    let watcher = Watcher::start(folder.write("a.grid", "print 1"));
    for path in ["/a.grid", "/../a.grid", "//etc/passwd"] {
        assert!(watcher.get(path, &watcher.address).starts_with("HTTP/1.1 404"));
    }
    for host in ["example.org", "127.0.0.1.example.org", "localhost:1"] {
        assert!(watcher.get("/", host).starts_with("HTTP/1.1 403"));
    }
}

#[test]
fn it_refuses_what_run_refuses_in_the_same_words() {
    let folder = Folder::new();
    folder.write("data.txt", "1").write("folder.txt/inner.txt", "");
    let watcher = Watcher::start(folder.write("a.grid", ""));
    for script in [
        "emit 1 to \"new/a.txt\"\nemit 2 to \"new/./a.txt\"",
        "emit 1 to \"../a.txt\"",
        "emit read(\"data.txt\") to \"data.txt\"",
        "emit sudoku(box: 2) to \"a.png\" { width: 900cm, dpi: 600 }",
        "emit 1 to \"folder.txt\"",
        "emit 1 to \"data.txt/a.txt\"",
        "emit 1 to \"a.txt\"\nemit 2 to \"a.txt/b.txt\"",
        "emit 1 to \"b.txt/a.txt\"\nemit 2 to \"b.txt\"",
        &format!("emit 1 to \"new/{}.txt\"", "a".repeat(300)),
    ] {
        folder.write("a.grid", script);
        let elsewhere = Folder::new();
        elsewhere.write("data.txt", "1").write("folder.txt/inner.txt", "");
        elsewhere.write("a.grid", script);
        let ran = elsewhere.gridlang(&["run", "a.grid", "--message-format", "json"]);
        let error: serde_json::Value = serde_json::from_str(&ran.err).unwrap();

        let message = error["message"].as_str().unwrap();
        watcher.page_with_all(&[message.split('`').next().unwrap(), "1 error to mend"]);
    }
    assert_eq!(folder.contents().len(), 3, "it writes nothing");
}

#[test]
fn a_huge_content_length_harms_nothing() {
    let folder = Folder::new();
    let watcher = Watcher::start(folder.write("a.grid", "print 6 * 7007"));
    for length in ["999999999999999", "18446744073709551615", "-1"] {
        let response = watcher.exchange(&format!(
            "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
        ));
        assert!(response.starts_with("HTTP/1.1 4"), "{response}");
    }
    watcher.page_with("42042");
}

#[cfg(unix)]
#[test]
fn idle_connections_stop_neither_the_server_nor_the_runs() {
    let folder = Folder::new();
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -n 256 && exec \"$0\" \"$@\"", GRIDLANG]);
    let watcher = Watcher::start_by(shell, folder.write("a.grid", "print 1"));

    let mut idle = Vec::new();
    for (more, mark) in [(6, "six"), (150, "many"), (200, "more than it has files")] {
        idle.extend((0..more).map(|_| TcpStream::connect(&watcher.address).unwrap()));
        folder.write("a.grid", format!("print \"beside {mark}\""));
        watcher.page_with(&format!("beside {mark}"));
    }
}
