"""From what a visitor brings to a first picture."""

import io
import re
from xml.etree import ElementTree

import pytest
from driver import ROOT
from PIL import Image
from playwright.sync_api import expect

ARCHIVE = ROOT / "examples/struycken"


@pytest.mark.parametrize("form", ["{}", '"{}"\n', "“{}”"])
def test_a_pasted_archive_line_gives_its_picture(playground, form):
    before = playground.script()
    playground.paste(form.format("4 7 0 0 32 34 SERCYDUB"))
    playground.press("Show its picture")
    expect(playground.results).to_contain_text("work.svg")
    expect(playground.results.locator("svg")).to_have_count(1)
    playground.press("Open welcome.grid")
    expect(playground.results).to_contain_text("magic squares")
    assert playground.script() == before


def test_a_dropped_photograph_is_read_and_a_point_tells_its_pixel(playground):
    file = ARCHIVE / "photographs/7.jpg"
    playground.drop({"no {7}.jpg": file.read_bytes()})
    playground.press("Read its picture")
    expect(playground.results).to_contain_text(re.compile(r"Input line: 4 .*DUB"))
    expect(playground.results).to_contain_text(re.compile(r"from it: \[\[\d+, \d+\], \[\d+, \d+\]\]"))
    playground.settle()

    page = playground.page
    width, height = Image.open(file).size
    for name in ["photograph.svg", "overlay.png"]:
        page.locator(".file", has_text=name).locator("svg").click()
        image = page.get_by_role("dialog").locator("use")
        box = image.bounding_box()
        x, y = page.viewport_size["width"] / 2 - 70, page.viewport_size["height"] / 2 + 40
        page.mouse.click(x, y)
        told = re.findall(r"\d+", page.get_by_role("dialog").locator(".pixels").inner_text())
        wanted = [(x - box["x"]) / box["width"] * width, (y - box["y"]) / box["height"] * height]
        assert [int(it) for it in told[-2:]] == pytest.approx(wanted, abs=2)
        page.keyboard.press("Escape")


@pytest.mark.parametrize(
    "file, has_lines", [(ARCHIVE / "works.csv", True), (ROOT / "tests/sheets/works.xlsx", False)]
)
def test_a_dropped_spreadsheet_gives_a_catalogue(playground, file, has_lines):
    playground.drop({file.name: file.read_bytes()})
    playground.press("Make a catalogue")
    expect(playground.results).to_contain_text("catalogue.pdf")
    playground.settle()
    expect(playground.status).to_contain_text("Up to date")
    assert ("plate(tiling(" in playground.script()) == has_lines
    assert playground.download("Download catalogue.pdf").startswith(b"%PDF")


def test_a_printed_drawing_can_be_downloaded(playground):
    playground.run('print tiling("4 7 0 0 32 34 SERCYDUB")')
    drawing = ElementTree.parse(io.BytesIO(playground.download("Download SVG")))
    assert drawing.find(".//{http://www.w3.org/2000/svg}path") is not None
