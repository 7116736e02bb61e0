"""The page of `gridlang watch`. tests/suite/watch.rs tries its server."""

import re
import signal

import pytest
from driver import ENDLESS, LONG_COUNT, ROOT, Watcher
from playwright.sync_api import expect

DRAWINGS = 'for n in 1..30 { emit sudoku(box: 3) to "{n}.svg" { width: 8cm } }\n'


@pytest.fixture
def watcher(tmp_path):
    with Watcher(tmp_path / "live.grid", DRAWINGS) as watcher:
        yield watcher


@pytest.fixture
def page(new_page, watcher):
    page = new_page()
    page.goto(watcher.address)
    expect(page.locator("svg")).to_have_count(30)
    return page


def test_a_page_has_its_size_and_an_edge_and_a_click_enlarges_it(page, watcher):
    watcher.save('emit catalogue([sudoku(box: 3)], columns: 1) to "a.svg" { page: a4 }')
    sheet = page.locator(".results svg")
    expect(sheet).to_have_count(1)
    box = sheet.bounding_box()
    assert (box["width"], box["height"]) == pytest.approx((794, 1123), abs=1)
    expect(sheet).not_to_have_css("box-shadow", "none")

    sheet.click()
    enlarged = page.get_by_role("dialog").locator("svg")
    assert enlarged.bounding_box()["width"] > 1.9 * box["width"]
    enlarged.click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_an_enlarged_drawing_follows_a_save_and_makes_way_for_an_error(page, watcher):
    page.locator("svg").first.click()
    watcher.save(DRAWINGS.replace("8cm", "9cm"))
    expect(page.get_by_role("dialog").locator("svg")).to_have_attribute("width", "9cm")
    watcher.save("print oops")
    expect(page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("typo", ["print oops\n", "print (\n", "let a = 1 / 0\n"])
def test_the_reader_keeps_their_place_through_a_typo(page, watcher, typo):
    twentieth = page.locator("svg").nth(19)
    twentieth.evaluate("it => it.scrollIntoView({ block: 'end' })")
    place = twentieth.bounding_box()["y"]

    watcher.save(typo + DRAWINGS)
    expect(page.locator(".error")).to_be_in_viewport(ratio=1)
    assert twentieth.bounding_box()["y"] == pytest.approx(place, abs=2)
    assert page.locator(".error").bounding_box()["y"] < place

    watcher.save(DRAWINGS.replace("box: 3", "box: 2"))
    expect(page.locator(".status")).to_contain_text("Up to date")
    expect(page.locator(".error")).to_have_count(0)
    assert twentieth.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_the_reader_keeps_their_place_when_results_come_and_go_above_it(page, watcher):
    twentieth = page.get_by_role("heading", name="20.svg")
    twentieth.evaluate("it => it.scrollIntoView({ block: 'center' })")
    place = twentieth.bounding_box()["y"]

    for start, count in [("print 1\nprint 2\n", 32), ("", 30)]:
        watcher.save(start + DRAWINGS)
        expect(page.locator(".results > *")).to_have_count(count)
        expect(page.locator(".status")).to_contain_text("Up to date")
        assert twentieth.bounding_box()["y"] == pytest.approx(place, abs=2)


@pytest.mark.parametrize("ending", ["", "let oops = 1 / 0\n"])
def test_the_reader_stays_on_a_page_of_a_book(page, watcher, ending):
    book = (ROOT / "examples/booklet.grid").read_text()
    watcher.save(book)
    expect(page.locator(".results > *")).to_have_count(1)
    expect(page.locator(".status")).to_contain_text("Up to date")
    eleventh = page.locator(".results svg").nth(10)
    eleventh.evaluate("it => it.scrollIntoView({ block: 'center' })")
    place = eleventh.bounding_box()["y"]

    watcher.save(book.replace("\nemit ", f'\nprint "above"\n{ending}emit '))
    expect(page.locator(".results > *")).to_have_count(2)
    expect(page.locator(".status")).to_contain_text("to mend" if ending else "Up to date")
    assert eleventh.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_the_reader_stays_on_a_page_of_a_book_that_is_renamed(page, watcher):
    book = 'emit document([[n, page_break] for n in 1..9]) to "{}.pdf"\n'
    # The pause lets the page see the first book while the second is still stale.
    rest = "let pause = count([n for n in 1..3000000 if n % 7 == 0])\n" + book.format("other")
    watcher.save(book.format("old") + rest)
    expect(page.locator(".results h2")).to_have_text(["old.pdf", "other.pdf"])
    fifth = page.locator(".results svg").nth(4)
    fifth.evaluate("it => it.scrollIntoView({ block: 'center' })")
    place = fifth.bounding_box()["y"]

    watcher.save(book.format("new") + rest)
    expect(page.locator(".results h2")).to_have_text(["new.pdf", "other.pdf"])
    assert fifth.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_an_enlarged_drawing_shows_the_status_and_never_becomes_another(page, watcher):
    wide, tall = 'print picture("#..")\n', 'print picture("#\\n.")\n'
    watcher.save(wide)
    expect(page.locator("svg")).to_have_count(1)
    page.locator("svg").click()
    dialog = page.get_by_role("dialog")
    shape = dialog.locator("svg").get_attribute("viewBox")

    watcher.save(f"{tall}{wide}check 1 == 2")
    expect(dialog).to_contain_text("1 failed")
    expect(dialog.locator("svg")).to_have_attribute("viewBox", shape)
    watcher.save(tall)
    expect(dialog).to_be_hidden()


@pytest.mark.parametrize(
    "index, later", [(1, [2, 3]), (1, [1, 3, 4]), (2, [2, 3, 4]), (0, [4, 1, 2]), (0, [4, 5])]
)
def test_an_enlarged_drawing_of_a_loop_never_becomes_another(page, watcher, index, later):
    loop = "for n in {} {{ print tiling(copies: n, elements: [21 40], choice: sercydub) }}"
    watcher.save(loop.format([1, 2, 3]))
    expect(page.locator("svg")).to_have_count(3)
    page.locator("svg").nth(index).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    watcher.save(loop.format(later))
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_an_enlarged_page_closes_when_a_page_comes_before_it(page, watcher):
    book = 'let pages = {}\nemit document(flatten([[n, page_break] for n in pages]) + [9]) to "book.pdf"'
    watcher.save(book.format("[1, 2]"))
    expect(page.locator("svg")).to_have_count(3)
    page.locator("svg").last.click()
    watcher.save(book.format("[0, 1, 2]"))
    expect(page.locator(".results svg")).to_have_count(4)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_results_of_failed_saves_do_not_pile_up(page, watcher):
    # Once it stands alone, its run has ended, and so counts as good.
    watcher.save('print "good"')
    expect(page.locator(".results > *")).to_have_text(["good"])
    for text in ["a", "b"]:
        watcher.save(f'print "{text}"\nprint 1 / 0')
        expect(page.locator(".results pre")).to_have_text([text, "good"])


def test_a_failure_in_the_status_leads_to_its_check(page, watcher):
    watcher.save(f'claim "no check": false\n{DRAWINGS}check "the sum": 1 + 1 == 3')
    page.locator(".status").get_by_text("1 failed").click()
    expect(page.get_by_role("heading", name="the sum")).to_be_in_viewport()


def test_a_suspended_command_is_not_up_to_date(page, watcher):
    watcher.process.send_signal(signal.SIGSTOP)
    expect(page.locator(".status")).to_contain_text("does not answer")
    watcher.process.send_signal(signal.SIGCONT)
    expect(page.locator(".status")).to_contain_text("Up to date")


def test_an_image_is_shown(page, watcher):
    watcher.save(f'emit image("{ROOT}/examples/drawings/moon.png") to "moon.svg"')
    loads = """(it) => new Promise((done) => Object.assign(new Image(), {
      src: it.href.baseVal, onload: () => done(true), onerror: () => done(false),
    }))"""
    assert page.locator("image").evaluate(loads)


def test_a_long_count_shows_its_progress_and_what_came_before(page, watcher):
    page.locator("svg").last.scroll_into_view_if_needed()
    watcher.save(f'{DRAWINGS}print "so far, so good"\n{LONG_COUNT}')
    expect(page.locator(".results")).to_contain_text("so far, so good")
    expect(page.locator(".status").get_by_text("Running")).to_be_in_viewport()
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    expect(page.locator(".status")).to_contain_text(re.compile(r"about .* left"))


def test_a_save_cancels_a_search_and_markup_stays_text(page, watcher):
    watcher.save(ENDLESS)
    expect(page.locator(".status")).to_contain_text("Running")
    watcher.save('print "<img src=x>"')
    expect(page.locator(".results")).to_have_text("<img src=x>")
    expect(page.locator("img, .error")).to_have_count(0)


def test_it_shows_no_success_where_run_refuses(page, watcher):
    for script, reason in [
        ('emit 1 to "a.txt"\nemit 2 to "a.txt"', "written twice"),
        ('emit sudoku(box: 2) to "../a.svg"', "would leave"),
        ('emit sudoku(box: 2) to "a.png" { width: 900cm, dpi: 600 }', "past the limit"),
    ]:
        watcher.save(script)
        expect(page.locator(".error")).to_contain_text(reason)
    watcher.save(DRAWINGS + "check 1 == 2")
    expect(page.locator(".status")).to_contain_text("1 failed")


@pytest.mark.parametrize("width", [640, 320])
def test_an_error_is_whole_in_a_narrow_window(page, watcher, width):
    page.set_viewport_size({"width": width, "height": 800})
    watcher.save(f'print ["{"x" * 200}", sudoku(box: 2).rotate(angle_of_the_plate)]')
    expect(page.locator(".error mark")).to_be_in_viewport(ratio=1)
    overflowing = """[...document.querySelectorAll("html, .notices, .notices *")]
        .filter((it) => it.clientWidth && it.scrollWidth > it.clientWidth).length"""
    assert page.evaluate(overflowing) == 0


def test_the_page_follows_a_restart_on_another_script(page, watcher, tmp_path):
    page.locator("svg").last.scroll_into_view_if_needed()
    watcher.stop()
    expect(page.locator(".status").get_by_text("no longer watched")).to_be_in_viewport()

    with Watcher(tmp_path / "other.grid", "print oops", port=watcher.port):
        expect(page.locator("h1")).to_contain_text("other.grid")
        expect(page).to_have_title(re.compile("other.grid"))
        expect(page.locator(".error")).to_be_visible()
        expect(page.locator("svg")).to_have_count(0)


def test_eight_tabs_all_follow(page, watcher):
    tabs = [page.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(watcher.address)
    watcher.save("print 6 * 7007")
    for tab in [page, *tabs]:
        expect(tab.locator(".results")).to_have_text("42042")
