//! The preview server, without a browser. .ci/watch-in-chromium.py tries the page itself.

mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use support::{Folder, GRIDLANG};

struct Watcher {
    child: Child,
    address: String,
}

impl Watcher {
    fn start(folder: &Folder) -> Self {
        let mut child = Command::new(GRIDLANG)
            .args(["watch", "a.grid", "--port", "0"])
            .current_dir(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self {
            child,
            address: line
                .trim()
                .trim_start_matches("http://")
                .trim_end_matches('/')
                .into(),
        }
    }

    fn get(&self, path: &str, host: &str) -> String {
        let (mut stream, mut answer) =
            (TcpStream::connect(&self.address).unwrap(), String::new());
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn page_with(&self, text: &str) -> String {
        let pages = (0..2000).map(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.get("/", &self.address)
        });
        pages
            .into_iter()
            .find(|page| page.contains(text))
            .unwrap_or_else(|| panic!("the page never showed {text}"))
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
    folder.write("data.txt", "first").write(
        "a.grid",
        "print read(\"data.txt\")\nemit sudoku(box: 2) to \"s.svg\"\nclaim \"odd\": 1 == 2",
    );
    let watcher = Watcher::start(&folder);
    assert!(watcher.address.starts_with("127.0.0.1:"));
    let page = watcher.page_with("first");
    assert!(
        page.contains("<svg")
            && page.contains("refuted")
            && !folder.path("s.svg").exists()
    );
    folder.write("data.txt", "second");
    watcher.page_with("second");

    std::fs::rename(
        folder.write("new", "print oops").path("new"),
        folder.path("a.grid"),
    )
    .unwrap();
    let page = watcher.page_with("not a known name");
    assert!(
        page.find("not a known name") < page.find("<svg"),
        "the error is above the last good pictures"
    );

    folder.write(
        "a.grid",
        "print squares(order: 12, require: distinct(rows, columns)).count()",
    );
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
