"""Opens `gridlang watch` in headless Chromium, saves the script, and sees the page follow.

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
    """Saves by renaming, as many editors do, and gives the seconds until the page shows it."""
    draft = script.with_suffix(".new")
    draft.write_text(text)
    start = time.perf_counter()
    draft.replace(script)
    page.evaluate(
        """(awaited) => new Promise((done, fail) => {
             setTimeout(() => fail(new Error("the page never showed " + awaited)), 20000);
             setInterval(() => document.body.textContent.includes(awaited) && done(), 2);
           })""",
        awaited,
    )
    return time.perf_counter() - start


def exercise(page: Page, script: Path) -> None:
    delays = [save(page, script, f'{DRAWING}print "edition {n}."', f"edition {n}.") for n in range(11)]
    print(f"From a save to the page: median {1000 * statistics.median(delays):.0f} ms, slowest {1000 * max(delays):.0f} ms.")

    save(page, script, "print oops", "not a known name")
    error, drawing = (page.locator(part).bounding_box() for part in (".error", "svg"))
    assert error and drawing and error["y"] < drawing["y"], "the error stands above the last good picture"

    save(page, script, "print squares(order: 12, require: distinct(rows, columns)).count()", "Running")
    delay = save(page, script, 'print "<img src=x> stays text"', "<img src=x> stays text")
    print(f"From a save that cancels a search: {1000 * delay:.0f} ms.")
    assert page.locator("img, .error").count() == 0


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        script = Path(folder, "live.grid")
        script.write_text(DRAWING)
        watcher = subprocess.Popen(["gridlang", "watch", "--quiet", "--port", "0", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        try:
            assert watcher.stdout
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(watcher.stdout.readline().strip())
            exercise(page, script)
        finally:
            watcher.kill()


if __name__ == "__main__":
    main()
