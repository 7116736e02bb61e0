"""Serves the playground, and uses it as a visitor would. The benchmark shares this."""

import base64
import json
import re
import shutil
import subprocess
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "web/dist"
ENDLESS = "print squares(order: 12, require: distinct(rows, columns)).count()"
LONG_COUNT = "print squares(order: 9, require: distinct(rows, columns)).count()"
PASTE = """(editor, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
DROP = """([target, files]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, base64] of files) {
    const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name));
  }
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(target).dispatchEvent(event);
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@dataclass
class Site:
    address: str = ""
    sent: list[Path] = field(default_factory=list)


@contextmanager
def served() -> Iterator[Site]:
    """The plainest of hosts: no compression, no special headers, and in a subfolder."""
    site = Site()

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments, directory=str(DIST.parent))

        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            if code == 200:
                path = Path(self.translate_path(self.path))
                site.sent.append(path / "index.html" if path.is_dir() else path)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site.address = f"http://127.0.0.1:{server.server_port}/dist/"
        yield site
        server.shutdown()


def tutorial_scripts() -> list[str]:
    return re.findall(r"```grid\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)


def link_to(text: str, name: str = "linked.grid", folder: str = "") -> str:
    """Follows docs/formats.md, and shares no code with the page."""
    script = json.dumps({"name": name, "folder": folder, "text": text})
    packed = zlib.compress(script.encode(), wbits=-15)
    return "#script=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


class Playground:
    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        self.editor = page.get_by_role("textbox", name="The script", exact=True)
        self.results = page.locator(".results")
        self.notices = page.locator(".notices")
        self.status = page.locator(".status")
        self.message = page.locator("#message")
        self.name = page.get_by_role("textbox", name="The script's name")
        page.goto(address)
        self.editor.wait_for(state="attached")

    def settle(self, seconds: float = 120) -> None:
        """Waits until the script as it stands has been run."""
        expect(self.results).to_have_attribute("aria-busy", "false", timeout=1000 * seconds)

    def paste(self, text: str) -> None:
        self.editor.press("Control+a")
        self.editor.evaluate(PASTE, text)

    def run(self, text: str) -> None:
        self.paste(text)
        self.settle()

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True, include_hidden=True)

    def press(self, name: str) -> None:
        """Opens the button's menu first, if it is in one."""
        button = self.button(name).first
        button.wait_for(state="attached")
        menu = self.page.locator(".menu:not([open])", has=self.button(name))
        if menu.count():
            menu.locator("summary").click()
        button.click()

    def offers(self, name: str) -> bool:
        return self.button(name).count() > 0 and self.button(name).is_enabled()

    def drop(self, files: dict[str, bytes], target: str = "body") -> None:
        encoded = [[name, base64.b64encode(it).decode()] for name, it in files.items()]
        self.page.evaluate(DROP, [target, encoded])

    def rename(self, name: str) -> None:
        self.name.fill(name)
        self.name.press("Enter")

    def expect_files(self, *paths: str) -> None:
        expect(self.page.locator("#files li :first-child")).to_have_text(list(paths))

    def download(self, button: str) -> bytes:
        with self.page.expect_download(timeout=600_000) as download:
            self.press(button)
        return download.value.path().read_bytes()

    def script(self) -> str:
        return self.download("Save the script").decode()


class Watcher:
    """`gridlang watch`, on a script that it first writes."""

    def __init__(self, script: Path, text: str, port: int = 0) -> None:
        self.script = script
        self.save(text)
        self.process = subprocess.Popen(
            ["gridlang", "watch", "--quiet", "--port", str(port), script.name],
            cwd=script.parent,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def save(self, text: str) -> None:
        """By renaming, as editors do."""
        draft = self.script.with_suffix(".new")
        draft.write_text(text)
        draft.replace(self.script)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> "Watcher":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
