"""Installs the packaged extension in code-server, which is VS Code in a browser."""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

EXTENSION = Path(__file__).resolve().parent.parent / "vscode"
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "files.autoSave": "off",
    "telemetry.telemetryLevel": "off",
    "extensions.autoCheckUpdates": False,
    "chat.disableAIFeatures": True,
}


@pytest.fixture
def vscode(project, tmp_path):
    (tmp_path / "data/User").mkdir(parents=True)
    (tmp_path / "data/User/settings.json").write_text(json.dumps(SETTINGS))
    command = ["code-server", "--config", tmp_path / "config.yaml"]
    command += ["--user-data-dir", tmp_path / "data", "--extensions-dir", tmp_path / "added"]
    offline = {**os.environ, "EXTENSIONS_GALLERY": "{}"}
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


def test_colours_errors_and_fixes_in_vscode(vscode):
    lines = vscode.locator(".editor-instance .view-lines")
    errors = vscode.locator(".editor-instance .squiggly-error")
    expect(errors).to_have_count(1)

    lines.get_by_text("duoble").click()
    vscode.keyboard.press("Control+.")
    expect(vscode.get_by_text(re.compile("Change to `?double")).first).to_be_visible()
    vscode.keyboard.press("Enter")
    expect(lines).to_contain_text("{double(2)}")
    expect(errors).to_have_count(0)

    # This panel names both the grammar's scope and the server's token.
    vscode.keyboard.press("F1")
    vscode.keyboard.type("Inspect Editor Tokens")
    vscode.get_by_role("option", name=re.compile("Inspect Editor Tokens")).first.click()
    panel = vscode.locator(".token-inspect-widget")
    for word, scope, token in [
        ("squares", "keyword.control.gridlang", "keyword"),
        ("3cm", "constant.numeric.gridlang", "number"),
        ("width", "variable.parameter.gridlang", "parameter"),
        ("double", "entity.name.function.gridlang", "function"),
    ]:
        lines.get_by_text(word).click(force=True)
        expect(panel).to_contain_text(scope)
        expect(panel).to_contain_text(f"semantic token type{token}")
