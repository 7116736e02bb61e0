"""The playground gives what the command gives. Its core has 32 bits, and one thread."""

import io
import subprocess
import zipfile

import pytest
from driver import ROOT, link_to
from playwright.sync_api import expect

FROZEN = ROOT / "tests/frozen"
EXAMPLES = sorted(ROOT.glob("examples/**/*.grid"))


def gridlang(script, *arguments):
    command = ["gridlang", arguments[0], script.name, *arguments[1:]]
    return subprocess.run(command, cwd=script.parent, check=True, capture_output=True).stdout


def files_under(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def outputs(playground):
    """What is printed, and the files."""
    playground.settle(seconds=900)
    assert playground.page.locator("#view").get_attribute("data-state") == "done", (
        playground.page.locator(".news").inner_text()
    )
    printed = playground.download("Printed text") if playground.offers("Printed text") else b""
    if not playground.offers("All files (ZIP)"):
        return printed, {}
    archive = zipfile.ZipFile(io.BytesIO(playground.download("All files (ZIP)")))
    return printed, {name: archive.read(name) for name in archive.namelist()}


def assert_same(playground, script, folder):
    printed, files = outputs(playground)
    assert printed == gridlang(script, "run", "--out-dir", folder)
    wanted = files_under(folder)
    assert sorted(files) == sorted(wanted)
    assert [name for name in files if files[name] != wanted[name]] == []
    return printed, files


def open_example(visit, script):
    return visit(f"#example={script.relative_to(ROOT)}")


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda path: path.stem)
def test_an_example(visit, script, tmp_path):
    playground = open_example(visit, script)
    assert_same(playground, script, tmp_path)
    assert playground.script() == script.read_text()


@pytest.mark.parametrize("script", sorted(FROZEN.glob("*.grid")), ids=lambda path: path.stem)
def test_a_frozen_script(playground, script, tmp_path):
    stored = script.with_suffix("")
    playground.page.locator("#add-folder-chooser").set_input_files(stored)
    expect(playground.page.locator("#files")).to_contain_text(f"{stored.name}/")
    playground.paste(script.read_text())

    printed, files = assert_same(playground, script, tmp_path)
    assert {**files, "printed.txt": printed} == files_under(stored)


@pytest.mark.parametrize(
    "script", sorted(ROOT.glob("tests/scripts/*.grid")), ids=lambda path: path.stem
)
def test_the_checks_of_a_test_script(visit, script):
    playground = visit(link_to(script.read_text(), folder="tests/scripts/"))
    playground.page.locator("#add-folder-chooser").set_input_files(ROOT / "benches")
    expect(playground.page.locator("#files")).to_contain_text("benches/")
    outputs(playground)
    expect(playground.status).to_contain_text("passed, 0 failed")


def test_a_png(visit, tmp_path):
    script = tmp_path / "png.grid"
    script.write_text(
        'emit plate(sudoku(box: 3), title: "Nine") to "a.png" { font: serif, dpi: 200 }\n'
        'emit tiling("4 7 0 0 32 34 SERCYDUB") to "b.png" { width: 7cm }'
    )
    assert_same(visit(link_to(script.read_text())), script, tmp_path / "out")


@pytest.mark.parametrize("name", ["archive", "photographs"])
def test_the_report_of_an_audit(visit, name, tmp_path):
    script = ROOT / f"examples/struycken/{name}.grid"
    playground = open_example(visit, script)
    playground.settle()
    for form in ["html", "pdf"]:
        report = tmp_path / f"report.{form}"
        gridlang(script, "check", "--report", report)
        assert playground.download(f"Report ({form.upper()})") == report.read_bytes()
