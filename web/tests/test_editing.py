"""The editor, and the results beside it."""

import re

from driver import LONG_COUNT, ROOT
from playwright.sync_api import expect


def test_results_and_underlines_follow_the_typing(playground):
    page = playground.page
    playground.run('let side = 2\nprint "😀"\nclaim "even": side % 2 == 1\n')
    expect(playground.results).to_contain_text("Refuted")
    expect(page.locator(".is-keyword")).to_have_text(["let", "print", "claim"])

    page.keyboard.insert_text("print sdie")
    expect(page.locator(".cm-lintRange-error")).to_have_text("sdie")
    expect(playground.notices).to_contain_text("did you mean side?")
    expect(playground.results).to_contain_text("Refuted")

    page.keyboard.press("Control+.")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    page.keyboard.type(" * 2101")
    expect(playground.results).to_contain_text("4202")
    expect(playground.notices).to_be_empty()


def test_a_script_can_be_typed_as_it_is_printed(playground):
    script = 'for n in 1..2 {\n  if n > 1 {\n    print "{n}"\n  }\n}\nprint [\n  3\n]'
    playground.press("New script")
    playground.page.keyboard.type(re.sub(r"\n +", "\n", script))
    assert playground.script() == script


def test_an_error_in_a_run_is_underlined_too(playground):
    playground.run("print 1\nprint sudoku(box: 2).rotate(45)")
    expect(playground.page.locator(".cm-lintRange-error")).to_have_text("45")


def test_a_repair_is_offered_on_hover(playground):
    playground.run("print “a”")
    playground.page.locator(".cm-lintRange-error").hover()
    playground.page.get_by_role("button", name='Change to "a"').click()
    assert playground.script() == 'print "a"'


def test_completion_help_and_tidying(playground):
    page = playground.page
    playground.run("emit   sudoku(box: 2) to \"a.svg\" {}")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("wid")
    expect(page.get_by_role("option", name="width:")).to_be_visible()
    page.get_by_role("option", name="width:").click()
    page.keyboard.type("3cm")
    expect(playground.results.locator("svg")).to_have_attribute("width", "3cm")

    page.locator(".is-builtin").hover()
    expect(page.locator(".cm-tooltip .help")).to_contain_text("sudoku(")
    playground.press("Tidy")
    expect(playground.editor).to_have_text('emit sudoku(box: 2) to "a.svg" { width: 3cm }')


def test_tab_takes_an_open_suggestion(playground):
    page = playground.page
    playground.run("print ")
    page.keyboard.type("sudok")
    expect(page.get_by_role("option").first).to_be_visible()
    # The list takes no key in its first moments, lest one was meant for the text.
    page.wait_for_timeout(200)
    page.keyboard.press("Tab")
    expect(playground.editor).to_contain_text("print sudoku")
    expect(playground.editor).to_be_focused()


def test_there_are_no_raw_backquotes_and_no_advice_for_a_terminal(playground):
    page = playground.page
    playground.run("param a = 1\ncheck unique(squares(order: 2))\nprint 1 + true")
    expect(playground.results).to_contain_text("take(2)")
    page.locator(".is-keyword").first.hover()
    expect(page.locator(".cm-tooltip .help")).to_be_visible()
    assert not re.search("`|--set", page.locator("body").inner_text())
    assert [it for it in ROOT.glob("examples/**/*.grid") if "--set" in it.read_text()] == []


def test_results_keep_their_identity(playground):
    script = 'print picture("#.")\nprint picture("#\\n.")'
    playground.run(script)
    second = playground.results.locator("svg").nth(1).element_handle()
    playground.run('print "above"\n' + script)
    assert second.evaluate("it => it.isConnected")
    playground.run('print "another"\nprint 1 / 0\n' + script)
    expect(playground.results.locator(".stale svg")).to_have_count(2)


def test_a_long_search_shows_progress_and_can_be_stopped(playground):
    page = playground.page
    script = f'print "before"\n{LONG_COUNT}'
    playground.paste(script)
    expect(playground.results).to_contain_text("before")
    expect(playground.status).to_contain_text(re.compile(r"[2-9]\.\d s so far"))
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(playground.button("All files (ZIP)")).to_be_disabled()

    # The editor is served meanwhile.
    page.locator(".is-builtin").first.hover()
    expect(page.locator(".cm-tooltip .help")).to_be_visible()

    playground.press("Stop")
    expect(playground.status).to_contain_text("Stopped")
    assert playground.script() == script
    playground.press("Run")
    expect(playground.status).to_contain_text("Running")
    playground.run("print 6 * 7007")
    expect(playground.results).to_have_text("42042")


def test_the_deepest_scripts_get_an_answer_and_the_page_goes_on(playground):
    playground.run("print " + "(" * 190 + "42" + ")" * 190 + " + 1" * 1500)
    expect(playground.results).to_have_text("1542")

    calls = "".join(f"let f{n + 1}(x) = f{n}(x) + 1\n" for n in range(4000))
    playground.run(f"let f0(x) = x\n{calls}print f4000(0)")
    expect(playground.page.locator("#view")).to_contain_text(
        re.compile("4000|deeper than the browser allows")
    )
    playground.run("print 6 * 7007")
    expect(playground.results).to_have_text("42042")


def test_it_refuses_what_the_command_refuses(playground):
    for script, reason in [
        ('emit 1 to "a.txt"\nemit 2 to "./a.txt"', "written twice"),
        ('emit 1 to "../a.txt"', "would leave"),
        ('emit sudoku(box: 2) to "a.png" { width: 900cm, dpi: 600 }', "past the limit"),
    ]:
        playground.run(script)
        expect(playground.notices).to_contain_text(reason)
    playground.run("check 1 == 2")
    expect(playground.status).to_contain_text("1 failed")
    playground.download("Report (HTML)")
    expect(playground.status).to_contain_text("1 failed")


def test_a_font_that_does_not_load_is_tried_again(playground):
    context = playground.page.context
    context.route("**/fonts/*", lambda route: route.abort())
    playground.run('emit plate(sudoku(box: 2), title: "A") to "a.pdf" { font: serif }')
    expect(playground.status).to_contain_text("Check the connection")
    context.unroute("**/fonts/*")
    playground.press("Run")
    expect(playground.status).to_contain_text("Up to date")
