"""Installs the packaged extension in code-server, which is VS Code in a browser."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

EXTENSION = Path(__file__).resolve().parent.parent / "vscode"
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "files.autoSave": "off",
    "telemetry.telemetryLevel": "off",
    "extensions.autoCheckUpdates": False,
    "json.schemaDownload.enable": False,
    "npm.fetchOnlinePackageInfo": False,
    "chat.disableAIFeatures": True,
}


@pytest.fixture
def vscode(project, tmp_path):
    # VS Code takes its PATH from a login shell, and so needs to be told.
    of_machine = {"gridlang.path": shutil.which("gridlang")}
    for scope, settings in [("User", SETTINGS), ("Machine", of_machine)]:
        (tmp_path / "data" / scope).mkdir(parents=True)
        (tmp_path / "data" / scope / "settings.json").write_text(json.dumps(settings))
    command = ["code-server", "--config", tmp_path / "config.yaml"]
    command += ["--user-data-dir", tmp_path / "data", "--extensions-dir", tmp_path / "added"]
    # It needs the Node.js that was installed beside it.
    path = f"{Path(shutil.which('code-server')).parent}:{os.environ['PATH']}"
    offline = {**os.environ, "PATH": path, "EXTENSIONS_GALLERY": "{}"}
    install = ["--install-extension", EXTENSION / "gridlang.vsix"]
    subprocess.run(command + install, env=offline, check=True)

    command += ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"]
    server = subprocess.Popen(
        command, env=offline, stdout=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        addresses = (re.search(r"http://127\S+", line) for line in server.stdout)
        address = next(filter(None, addresses))[0]
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page()
            page.set_default_timeout(90_000)
            expect.set_options(timeout=90_000)
            page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda it: it.abort())
            page.goto(f"{address}?folder={project}")
            page.get_by_role("treeitem", name="main.grid").dblclick()
            yield page
    finally:
        os.killpg(server.pid, signal.SIGKILL)


def repeat(action, until, shows):
    """VS Code drops some of what it is asked while it starts, and redraws lines at any time."""
    for _ in range(20):
        with contextlib.suppress(AssertionError, Error):
            action()
            return expect(until).to_contain_text(shows, timeout=3000)
    expect(until).to_contain_text(shows)


def test_colours_errors_and_fixes_in_vscode(vscode):
    lines = vscode.locator(".editor-instance .view-lines")
    errors = vscode.locator(".editor-instance .squiggly-error")
    expect(errors).to_have_count(1)

    lines.get_by_text("duoble").click()
    auto_fix = "Shift+Alt+Period"
    repeat(lambda: vscode.keyboard.press(auto_fix), until=lines, shows="{double(2)}")
    expect(errors).to_have_count(0)

    def open_palette():
        vscode.keyboard.press("F1")
        vscode.locator(".quick-input-box input").fill(">Inspect Editor Tokens")

    repeat(open_palette, until=vscode.locator("body"), shows="Tokens and Scopes")
    vscode.keyboard.press("Enter")

    # This panel names the grammar's scope and the server's token. It hides the lines below.
    panel = vscode.locator(".token-inspect-widget")
    for word, scope, token in [
        ("3cm", "constant.numeric.gridlang", "number"),
        ("width", "variable.parameter.gridlang", "parameter"),
        ("double", "entity.name.function.gridlang", "function"),
        ("squares", "keyword.control.gridlang", "keyword"),
    ]:
        repeat(lambda: lines.get_by_text(word).click(force=True), until=panel, shows=scope)
        expect(panel).to_contain_text(f"semantic token type{token}")
