"""The fields and sliders of params."""

import pytest
from playwright.sync_api import expect


def test_a_param_that_holds_a_number_gets_a_control(playground):
    page = playground.page
    params = 'param n = 3\nparam share = 0.5\nparam side = 2 + 2\nparam title = "a"\n'
    playground.run(params + 'print "{n} {share / 2} {side}"')
    expect(page.get_by_role("slider")).to_have_count(3)
    expect(page.get_by_role("spinbutton", name="side")).to_have_value("4")

    for _ in range(8):
        page.get_by_role("slider", name="n", exact=True).press("ArrowRight")
    page.get_by_role("spinbutton", name="share").fill("3")
    page.get_by_role("spinbutton", name="side").fill("-70")
    expect(playground.results).to_contain_text("11 1.5 -70")
    assert playground.script().startswith("param n = 11\nparam share = 3.0\n")

    page.get_by_role("slider", name="n", exact=True).press("Home")
    expect(playground.editor).to_contain_text("param n = 1param")


@pytest.mark.parametrize("bounds, at_70, at_end", [("", 9, 12), (" in 1..21", 15, 21)])
def test_a_finger_drags_a_slider_along_a_track_that_stays(visit, bounds, at_70, at_end):
    playground = visit(viewport={"width": 390, "height": 800}, is_mobile=True, has_touch=True)
    page = playground.page
    playground.run(f"param n = 3{bounds}\nprint n")
    slider = page.get_by_role("slider", name="n", exact=True)
    expect(slider).to_have_value("3")
    box = slider.bounding_box()
    devtools = page.context.new_cdp_session(page)

    def touch(kind, percent):
        thumb = 16
        x = box["x"] + thumb / 2 + (box["width"] - thumb) * percent / 100
        points = [] if kind == "touchEnd" else [{"x": x, "y": box["y"] + box["height"] / 2}]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        playground.settle()

    for start, end, wanted in [(15, 70, at_70), (70, 100, at_end)]:
        touch("touchStart", start)
        for percent in range(start + 5, end + 1, 5):
            touch("touchMove", percent)
        touch("touchEnd", end)
        expect(playground.results).to_have_text(str(wanted))


def test_a_whole_number_stays_whole_after_a_decimal(playground):
    playground.run("param n = 3\nprint n")
    field = playground.page.get_by_role("spinbutton", name="n")
    for typed in ["2.5", "4"]:
        field.fill(typed)
        expect(playground.results).to_have_text(typed)


def test_a_field_ends_by_showing_what_the_script_has(playground):
    playground.run("let most = 6\nparam n = 3 in 2..2 * most\nprint n")
    field = playground.page.get_by_role("spinbutton", name="n")
    expect(field).to_have_attribute("max", "12")
    for typed, kept in [("", "3"), ("2.5", "3"), ("99", "12"), ("1", "2"), ("1e1", "10")]:
        field.fill(typed)
        field.press("Enter")
        expect(field).to_have_value(kept)
        expect(playground.results).to_have_text(kept)

    playground.run("param n = 7\nprint n")
    expect(field).to_have_value("7")


def test_bounds_may_be_decimals_or_lengths(playground):
    playground.run("param share = 0.5 in 0.0..1.0\nparam side = 3cm in 10mm..5cm\nprint [share, side]")
    playground.page.get_by_role("slider", name="share").press("End")
    playground.page.get_by_role("slider", name="side").press("Home")
    expect(playground.results).to_have_text("[1.0, 1cm]")
