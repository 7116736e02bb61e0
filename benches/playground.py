"""Times the playground and the preview in Chromium, and prints the table of docs/performance.md.

It fails if a keystroke or the first load is over its budget. It needs web/dist, Python's
playwright, and both chromium and a release build of gridlang on the PATH.
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page

sys.path.append(str(Path(__file__).resolve().parent.parent / "web/tests"))
from driver import Playground, Site, Watcher, chromium, link_to, served, tutorial_scripts

KEYSTROKE_BUDGET_MILLISECONDS = 150
FIRST_LOAD_BUDGET_BYTES = 3_000_000
REPEATS = 21
SEARCH = """squares diagonal8 {
  order: 8
  require distinct(rows, columns, diagonals) and first_ascending(rows)
}
print diagonal8.count()"""

# A task that is queued during a frame runs once that frame has been painted.
TIME_THE_NEXT_KEYSTROKE = """() => {
  const results = document.querySelector(".results");
  window.timing = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", (key) => (pressed = key.timeStamp), { capture: true });
    new MutationObserver((_, observer) => {
      if (results.ariaBusy === "true") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    }).observe(results, { attributeFilter: ["aria-busy"] });
  });
}"""

NOTE_WHEN_SHOWN = """(word) => {
  const results = document.querySelector(".results");
  window.timing = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!results.textContent.includes(word)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    }).observe(results, { childList: true, subtree: true });
  });
}"""


def tutorial_drawings() -> dict[str, str]:
    """The tutorial's scripts that draw, by the name of their last drawing."""
    scripts = tutorial_scripts()
    drawn = ((re.findall(r'to "(.*\.svg)"', script), script) for script in scripts)
    return {names[-1]: script for names, script in drawn if names}


def keystroke_milliseconds(page: Page, site: Site, script: str) -> list[float]:
    """Each keystroke changes the width of the last drawing, and so runs the whole script."""
    playground = Playground(page, site.address + link_to(script))
    playground.settle()
    playground.editor.press("Control+End")
    for _ in script[script.rindex("cm") :]:
        page.keyboard.press("ArrowLeft")

    times = []
    for repeat in range(REPEATS):
        digit = "78"[repeat % 2]
        page.keyboard.press("Shift+ArrowLeft")
        page.evaluate(TIME_THE_NEXT_KEYSTROKE)
        page.keyboard.press(digit)
        times.append(page.evaluate("window.timing"))
        width = playground.results.locator("svg").last.get_attribute("width") or ""
        if not width.endswith(f"{digit}cm"):
            sys.exit(f"The drawing is {width} wide after typing {digit}.")
    return times


def save_milliseconds(page: Page, script: str) -> list[float]:
    times = []
    with tempfile.TemporaryDirectory() as folder:
        with Watcher(Path(folder, "my.grid"), script) as watcher:
            page.goto(watcher.address)
            for repeat in range(REPEATS):
                # The watcher looks at intervals, and saves should fall all over them.
                time.sleep(0.1 + 0.007 * repeat)
                word = f"save {repeat}."
                page.evaluate(NOTE_WHEN_SHOWN, word)
                saved = 1000 * time.time()
                watcher.save(f'{script}print "{word}"')
                times.append(page.evaluate("window.timing") - saved)
    return times


def search_seconds(page: Page, site: Site) -> tuple[float, float]:
    """In the page, and in the command on one thread."""
    playground = Playground(page, site.address)
    playground.settle()
    start = time.perf_counter()
    playground.run(SEARCH)
    in_page = time.perf_counter() - start

    start = time.perf_counter()
    command = ["gridlang", "run", "--threads", "1", "-"]
    count = subprocess.check_output(command, input=SEARCH, text=True)
    in_command = time.perf_counter() - start
    if playground.results.inner_text().strip() != count.strip():
        sys.exit("The page and the command count differently.")
    return in_page, in_command


def first_load(page: Page, site: Site) -> tuple[int, float]:
    """The bytes that are sent, and the seconds until the first script has run."""
    site.sent.clear()
    start = time.perf_counter()
    Playground(page, site.address).settle()
    seconds = time.perf_counter() - start
    return sum(path.stat().st_size for path in set(site.sent)), seconds


def row(job: str, measured: str, against: str, ratio: float) -> float:
    print(f"| {job} | {measured} | {against} | {ratio:.2f} |", flush=True)
    return ratio


def timing_row(job: str, times: list[float]) -> float:
    median = statistics.median(times)
    measured = f"{median:.0f} ms, at worst {max(times):.0f} ms"
    budget = KEYSTROKE_BUDGET_MILLISECONDS
    return row(job, measured, f"{budget} ms", median / budget)


def is_within_budgets(browser: Browser, site: Site) -> bool:
    print("| Job | Measured | Budget or baseline | Ratio |\n|---|---|---|---|")
    with browser.new_page() as page:
        size, seconds = first_load(page, site)
    measured = f"{size / 1e6:.2f} MB, and {seconds:.1f} s to the picture"
    budget = FIRST_LOAD_BUDGET_BYTES
    ratios = [row("The first load", measured, f"{budget / 1e6:.0f} MB", size / budget)]

    scripts = tutorial_drawings()
    for name, script in scripts.items():
        with browser.new_page() as page:
            times = keystroke_milliseconds(page, site, script)
        ratios.append(timing_row(f"A keystroke, to `{name}`", times))

    with browser.new_page() as page:
        times = save_milliseconds(page, scripts["first.svg"])
    ratios.append(timing_row("A save, to the page of `watch`", times))

    with browser.new_page() as page:
        in_page, in_command = search_seconds(page, site)
    baseline = f"The command on one thread, {in_command:.1f} s"
    row("Counting `diagonal8`", f"{in_page:.1f} s", baseline, in_page / in_command)
    return max(ratios) <= 1


if __name__ == "__main__":
    with chromium() as browser, served() as site:
        if not is_within_budgets(browser, site):
            sys.exit("A budget is blown.")
