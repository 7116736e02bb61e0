//! The preview server, without a browser. .ci/watch-in-chromium.py tries the page itself.

mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use support::{Folder, GRIDLANG};

/// `gridlang watch a.grid`, running on a free port until it is dropped.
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
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();

        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// Waits for the page to show a text, for some 20 seconds at most.
    fn page_with(&self, text: &str) -> String {
        for _ in 0..2000 {
            std::thread::sleep(Duration::from_millis(10));
            let page = self.get("/", &self.address);
            if page.contains(text) {
                return page;
            }
        }
        panic!("the page never showed {text}");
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
    let page = watcher.page_with("first");
    assert!(page.contains("<svg"));
    assert!(page.contains("Refuted"));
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
