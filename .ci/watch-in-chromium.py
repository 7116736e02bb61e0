"""Opens `gridlang watch` in headless Chromium, saves, and sees the page follow.

It also prints how long that takes. `gridlang` and `chromium` must be on the PATH.
"""
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

DRAWING = 'emit tiling("4 7 0 0 32 34 SERCYDUB") to "work.svg"\n'


def save(page: Page, script: Path, text: str, awaited: str) -> float:
    """Saves by renaming, as editors do; gives the seconds until the page shows it."""
    draft = script.with_suffix(".new")
    draft.write_text(text)
    start = time.perf_counter()
    draft.replace(script)
    page.evaluate(
        """(awaited) => new Promise((done, fail) => {
             const late = new Error("the page never showed " + awaited);
             setTimeout(() => fail(late), 20000);
             setInterval(() => document.body.textContent.includes(awaited) && done(), 2);
           })""",
        awaited,
    )
    return time.perf_counter() - start


def exercise(page: Page, script: Path) -> None:
    delays = []
    for n in range(11):
        edition = f"edition {n}."
        delays.append(1000 * save(page, script, f'{DRAWING}print "{edition}"', edition))
    median = statistics.median(delays)
    print(f"From a save to the page: median {median:.0f} ms, worst {max(delays):.0f} ms.")

    save(page, script, "print oops", "not a known name")
    error = page.locator(".error").bounding_box()
    drawing = page.locator("svg").bounding_box()
    assert error and drawing
    assert error["y"] < drawing["y"], "the error stands above the last good picture"

    endless = "print squares(order: 12, require: distinct(rows, columns)).count()"
    save(page, script, endless, "Running")
    markup = "<img src=x> stays text"
    delay = save(page, script, f'print "{markup}"', markup)
    print(f"From a save that cancels a search: {1000 * delay:.0f} ms.")
    assert page.locator("img, .error").count() == 0


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        script = Path(folder, "live.grid")
        script.write_text(DRAWING)
        watcher = subprocess.Popen(
            ["gridlang", "watch", "--quiet", "--port", "0", script],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        try:
            assert watcher.stdout
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page()
            page.goto(watcher.stdout.readline().strip())
            exercise(page, script)
        finally:
            watcher.kill()


if __name__ == "__main__":
    main()
