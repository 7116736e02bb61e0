"""From what a visitor brings to a first picture."""

import io
import re
import subprocess
from xml.etree import ElementTree

import pytest
from driver import ROOT
from PIL import Image
from playwright.sync_api import expect

ARCHIVE = ROOT / "examples/struycken"
LINE = "4 7 0 0 32 34 SERCYDUB"


@pytest.mark.parametrize(
    "form", ["{}", '"{}".\n', "“{}”", "L4 [{}]", "Work 2\n{}", "3\tWork 3\t{}\t1970"]
)
def test_a_pasted_archive_line_gives_its_picture(playground, form):
    before = playground.script()
    playground.paste(form.format(LINE))
    playground.press("Show its picture")
    expect(playground.results).to_contain_text("work.svg")
    expect(playground.results.locator("svg")).to_have_count(1)
    playground.press("Open welcome.grid")
    expect(playground.results).to_contain_text("magic squares")
    assert playground.script() == before


def test_several_pasted_lines_give_a_sheet_and_a_script_gives_no_offer(playground):
    playground.run(f'print tiling("{LINE}")')
    playground.paste(f"{LINE}\r\n2 10 21 40 VERTIDUB\r\n")
    playground.press("Show its picture")
    expect(playground.results).to_contain_text("2 10 21 40 VERTIDUB")
    expect(playground.results).to_contain_text(LINE)
    playground.run(f'print tiling("{LINE}")')
    assert not playground.offers("Show its picture")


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
        # One click enlarged it. No point of the other picture is among these.
        assert len(told) == 4
        page.keyboard.press("Escape")

    playground.drop({"no {7}.jpg": (ARCHIVE / "simulated-scan.jpg").read_bytes()})
    expect(page.locator(".status .pixels")).to_be_empty()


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


@pytest.mark.parametrize(
    "rows, plates",
    [
        (["Title,Line", f"A,“{LINE}”", "B,lost on 12-3-1971", "C,?", "D,", f"E,{LINE}."], 2),
        ([f"Work 1;{LINE};1969", f"Work 2;{LINE};1969"], 2),
        ([LINE], 1),
        (["Title,Line" + "".join(f",Provenance {n}" for n in range(12)), f"A,{LINE}" + ",x" * 12], 1),
    ],
    ids=["remarks", "no header", "one cell", "wide"],
)
def test_an_untidy_spreadsheet_gives_a_plate_for_each_line(playground, rows, plates):
    playground.drop({"works.csv": "\n".join(rows).encode()})
    playground.press("Make a catalogue")
    expect(playground.results).to_contain_text("catalogue.pdf")
    playground.settle()
    expect(playground.status).to_contain_text("Up to date")
    pdf = playground.download("Download catalogue.pdf")
    text = subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()
    # Each line stands in the table as well as under its plate.
    assert text.count("SERCYDUB") == 2 * plates


def test_a_spreadsheet_that_cannot_be_read_says_why(playground):
    playground.drop({"works.csv": f"Title;Line\nÉtude;{LINE}".encode("cp1252")})
    playground.press("Make a catalogue")
    expect(playground.notices).to_contain_text("UTF-8")
    assert "No column" not in playground.script()


def test_a_printed_drawing_can_be_downloaded(playground):
    playground.run('print tiling("4 7 0 0 32 34 SERCYDUB")')
    drawing = ElementTree.parse(io.BytesIO(playground.download("Download SVG")))
    assert drawing.find(".//{http://www.w3.org/2000/svg}path") is not None
