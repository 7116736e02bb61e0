"""The first visit, the manual, and every way of using the page."""

import re
import subprocess

import pytest
from driver import DIST, ROOT, tutorial_scripts
from playwright.sync_api import expect

CONTRASTS = """(selector) => {
  const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => {
    const [r, g, b] = parts(colour).map((it) => ((it / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return parts(colour)[3] === 0 ? ground(element.parentElement) : light(colour);
  };
  return [...document.querySelectorAll(selector)].map((it) => {
    const ratio = light(getComputedStyle(it).color) / ground(it);
    return [Math.max(ratio, 1 / ratio), ground(it) < 0.5];
  });
}"""


def test_the_first_load_is_small_and_shows_a_picture(visit, site):
    site.sent.clear()
    playground = visit()
    playground.settle()
    expect(playground.results.locator("svg")).to_have_count(2)
    expect(playground.results).to_contain_text("7040")
    # These are the bytes on the wire, from a host that compresses nothing.
    assert sum(path.stat().st_size for path in set(site.sent)) < 3_000_000


def test_every_step_of_the_tutorial_runs(playground):
    page = playground.page
    page.get_by_role("link", name="Tutorial").click()
    steps = tutorial_scripts()
    buttons = page.get_by_role("button", name="Try it")
    expect(buttons).to_have_count(len(steps))
    for step, button in zip(steps, buttons.all()):
        button.click()
        playground.settle()
        assert playground.script() == step
        expect(page.locator("#view")).to_have_attribute("data-state", "done")


def test_the_gallery_and_the_reference_open_their_scripts(playground):
    page = playground.page
    playground.press("Examples")
    page.get_by_role("link", name="gallery").click()
    expect(page.get_by_alt_text("The cover")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("link", name="shares.grid").click()
    expect(playground.editor).to_contain_text("works.csv")
    expect(playground.results).to_contain_text("black")

    page.get_by_role("link", name="Reference").first.click()
    page.get_by_role("combobox", name="Go to a heading").select_option(label="recover")
    expect(page.locator("#heading-recover")).to_be_in_viewport()
    page.locator("#heading-recover ~ .try").first.click()
    expect(playground.results).to_contain_text("DUB")


def test_the_page_says_what_it_is_and_the_picture_has_most_room(playground):
    page = playground.page
    expect(page.get_by_text("Tilings, puzzles and magic squares")).to_be_in_viewport()
    script, results = (page.get_by_role("region", name=it).bounding_box() for it in ["Script", "Results"])
    assert results["width"] > 1.4 * script["width"]
    picture = playground.results.locator("svg").first.bounding_box()
    middles = [it["x"] + it["width"] / 2 for it in [picture, results]]
    assert middles[0] == pytest.approx(middles[1], abs=10)
    assert page.locator(".tools button:visible, summary").count() <= 5


def test_an_example_is_chosen_by_its_picture(playground):
    playground.press("Examples")
    cards = playground.page.locator("#example-list a")
    expect(cards.first.locator("img")).not_to_have_js_property("naturalWidth", 0)
    assert cards.count() > 25
    cards.filter(has_text="Ribbons on a dark disc").locator("img").click()
    expect(playground.results).to_contain_text("hexagons.svg")
    expect(playground.name).to_have_value("hexagons.grid")


def test_the_divider_can_be_dragged(playground):
    page = playground.page
    page.get_by_role("separator").hover()
    page.mouse.down()
    page.mouse.move(900, 300, steps=5)
    page.mouse.up()
    width = page.get_by_role("region", name="Script").bounding_box()["width"]
    assert width == pytest.approx(900, abs=10)


def test_nothing_moves_at_the_first_keystrokes(playground):
    parts = playground.page.locator("#editor, #name, #run, summary, .results svg")
    expect(playground.page.get_by_role("slider")).to_have_count(2)
    before = [it.bounding_box() for it in parts.all()]
    playground.editor.press("Control+Home")
    for key in ["Enter", "ArrowDown", "ArrowDown", "x"]:
        playground.editor.press(key)
        playground.settle()
        assert [it.bounding_box() for it in parts.all()] == before
    expect(playground.notices).not_to_be_empty()


def test_the_manual_has_its_code_coloured_and_whole(playground):
    page = playground.page
    page.get_by_role("link", name="Tutorial").click()
    expect(page.get_by_role("button", name="Try it").first).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#page .language-grid").last.locator(".is-keyword").first).to_be_attached()
    cut_off = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).length"
    assert page.locator("#page pre").evaluate_all(cut_off) == 0


def test_the_manual_keeps_its_place_and_back_leads_through_it(playground):
    page = playground.page
    page.get_by_role("link", name="Tutorial").click()
    heading = page.get_by_role("heading", name="A count")
    heading.scroll_into_view_if_needed()
    playground.press("Close")
    page.get_by_role("link", name="Tutorial").click()
    expect(heading).to_be_in_viewport()

    page.get_by_role("link", name="Help").click()
    expect(page.get_by_role("heading", name="The playground")).to_be_visible()
    page.go_back()
    expect(heading).to_be_in_viewport()


def test_a_hint_leads_to_the_reference_and_not_to_a_terminal(playground):
    playground.run("tiling t { copies: 1, elements: [0 5], choice: vertidub }")
    playground.notices.get_by_role("link", name="the reference").click()
    expect(playground.page.locator("#heading-elements")).to_be_in_viewport()


def test_every_link_in_the_manual_leads_somewhere():
    pages = {path.stem: path.read_text() for path in DIST.glob("manual/*.html")}
    links = re.findall(r'(?:href|src)="([^"]*)"', "".join(pages.values()))
    assert len(links) > 100
    for link in links:
        if link.startswith("#manual="):
            page, _, anchor = link.removeprefix("#manual=").partition("/")
            assert f'id="heading-{anchor}' in pages[page], link
        elif not link.startswith("https:"):
            assert (DIST / link.removeprefix("#example=")).is_file(), link


def test_the_notices_name_every_crate(playground):
    playground.press("Examples")
    with playground.page.expect_popup() as opened:
        playground.page.get_by_role("link", name="Notices").click()
    notices = opened.value.locator("body").inner_text()
    for part in ["Libertinus", "Bitstream Vera", "@codemirror/view", "Apache License"]:
        assert part in notices

    tree = "cargo tree --no-default-features --features playground --prefix none"
    tree += " --target wasm32-unknown-unknown --edges normal,no-proc-macro"
    crates = subprocess.check_output(tree.split(), cwd=ROOT, text=True).splitlines()[1:]
    for name, version in (crate.split()[:2] for crate in crates):
        assert f"{name} {version[1:]} (" in notices


def test_it_works_by_keyboard_alone(playground):
    page = playground.page
    keys = page.keyboard

    def tab_to(target, key="Tab"):
        for _ in range(40):
            keys.press(key)
            if target.evaluate("it => it === document.activeElement"):
                return
        raise AssertionError(f"{key} never reaches {target}")

    tab_to(page.get_by_role("link", name="Tutorial"))
    keys.press("Enter")
    expect(page.get_by_role("heading", name="Tutorial")).to_be_focused()
    tab_to(page.get_by_role("button", name="Try it").nth(1))
    keys.press("Enter")
    keys.press("Escape")
    expect(page.locator("#manual")).to_be_hidden()

    tab_to(playground.editor)
    keys.press("Control+End")
    keys.type("print poster.inve")
    expect(page.get_by_role("option", name="invert", exact=True)).to_be_visible()
    # The list takes no key in its first moments, lest one was meant for the text.
    page.wait_for_timeout(200)
    keys.press("Enter")
    keys.type("()")
    for _ in range(3):
        keys.press("ArrowLeft")
    keys.press("F1")
    expect(page.locator(".cm-tooltip .help")).to_contain_text("invert(")
    keys.press("Escape")
    expect(page.locator(".cm-tooltip")).to_have_count(0)

    tab_to(page.get_by_role("slider", name="seed"))
    keys.press("ArrowRight")
    expect(playground.editor).to_contain_text("param seed = 8")
    playground.settle()
    tab_to(page.get_by_role("button", name="Download poster.svg"))
    with page.expect_download():
        keys.press("Enter")
    keys.press("Tab")
    keys.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    keys.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("width, height", [(360, 700), (740, 360)])
def test_it_fits_a_phone(visit, width, height):
    size = {"width": width, "height": height}
    playground = visit(viewport=size, is_mobile=True, has_touch=True)
    page = playground.page
    playground.settle()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(playground.editor).to_be_in_viewport()
    expect(playground.results.locator("svg").first).to_be_in_viewport()
    for control in page.locator("nav > *, #tidy, #run, summary, #name, #pane-choice button").all():
        expect(control).to_be_in_viewport(ratio=0.99)

    for pane, other in [("Script", "Results"), ("Results", "Script")]:
        playground.button(pane).tap()
        expect(page.get_by_role("region", name=other)).to_be_hidden()
        box = page.get_by_role("region", name=pane).bounding_box()
        assert box["width"] == width and box["height"] > 0.7 * height

    page.get_by_role("link", name="Tutorial").tap()
    expect(page.get_by_role("button", name="Try it").first).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Try it").first.tap()
    expect(page.locator("#manual")).to_be_hidden()
    expect(playground.results).to_contain_text("first.svg")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_is_legible(visit, scheme):
    playground = visit(color_scheme=scheme)
    playground.run('# a\nlet n = 1\nprint "a"\nprint lines(sudoku(box: 2), rows)\nprint 1 / 0')
    expect(playground.page.locator(".is-word")).to_be_visible()
    texts = "[class^=is-], .cm-gutterElement, button:enabled:not(nav *, #message *), .words, .notice p, pre"
    contrasts = playground.page.evaluate(CONTRASTS, texts)
    assert min(ratio for ratio, _ in contrasts) >= 4.5
    header = playground.page.evaluate(CONTRASTS, "header p, nav > *")
    assert min(ratio for ratio, _ in header) >= 4.5
    assert {is_dark for _, is_dark in contrasts} == {scheme == "dark"}
