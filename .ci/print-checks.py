"""Holds what gridlang draws to other programs: qpdf, poppler, librsvg, vpype and Typst.

Usage: print-checks.py FOLDER, with gridlang on the PATH. The folder is made.
"""

import base64
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import vpype
import vpype_cli
from PIL import ExifTags, Image, ImageChops, ImageFilter, PngImagePlugin

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
BOOK_PAGES = 12

# Of 255. Programs smooth edges differently, so pages are blurred before they are compared.
MOST_DIFFERENCE = 60


def run(*command: str | Path, text: str | None = None) -> str:
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def gridlang(script: str) -> None:
    run("gridlang", "run", "--quiet", "-", text=script)


def difference(first: str, second: str) -> int:
    images = [Image.open(name).convert("L") for name in (first, second)]
    # One program rounds the page's size up, and another to the nearest pixel.
    assert all(abs(a - b) <= 1 for a, b in zip(images[0].size, images[1].size))
    box = (0, 0, images[0].width - 1, images[0].height - 1)
    blurred = [image.crop(box).filter(ImageFilter.GaussianBlur(3)) for image in images]
    histogram = ImageChops.difference(*blurred).histogram()
    return max(level for level, count in enumerate(histogram) if count)


def check_pdf(name: str) -> str:
    """Gives its text."""
    run("qpdf", "--check", name)
    fonts = run("pdffonts", name).splitlines()[2:]
    assert fonts and all(re.search(r"yes +yes +yes", font) for font in fonts), fonts
    return run("pdftotext", "-raw", name, "-")


def check_same_page(stem: str, page: int, suffix: str) -> None:
    number = str(page)
    run("pdftoppm", "-r", "192", "-f", number, "-l", number, "-png", "-singlefile", f"{stem}.pdf", "pdf")
    run("rsvg-convert", "-d", "192", "-p", "192", "-b", "white", "-o", "svg.png", f"{stem}{suffix}.svg")
    for other in ("pdf.png", "svg.png"):
        found = difference(f"{stem}{suffix}.png", other)
        print(f"{stem}, page {page}: {other} differs by at most {found}")
        assert found <= MOST_DIFFERENCE


def in_all_formats(value: str, stem: str, style: str) -> str:
    return f"""
        emit {value} to "{stem}.pdf" {{ {style} }}
        emit {value} to "{stem}.png" {{ {style}, dpi: 192 }}
        emit {value} to "{stem}.svg" {{ {style}, outline_text: true }}
    """


def check_book() -> None:
    style = 'page: a4, page_numbers: true, running_heads: true, language: "en", bleed: 3mm'
    gridlang(
        f'use "{EXAMPLES}/struycken/book.grid"'
        + in_all_formats("book", "book", style)
        + f'emit book to "words.svg" {{ {style} }}'
    )
    texts = check_pdf("book.pdf").split("\f")[:-1]
    assert len(texts) > 10 and "not reproductions" in texts[2]

    for page, text in enumerate(texts, start=1):
        check_same_page("book", page, f"-{page}")
        lines = ElementTree.parse(f"words-{page}.svg").iterfind(".//{*}text")
        in_svg = "".join(part for line in lines for part in line.itertext())
        assert "".join(text.split()) == "".join(in_svg.split()), page
    assert difference("book-3.png", "book-4.png") > MOST_DIFFERENCE, "any page would pass"


def check_contents() -> None:
    """Each line of the contents, and each bookmark, leads to the page of its heading."""
    run("gridlang", "run", "--quiet", EXAMPLES / "struycken/book.grid")
    pages = run("pdftotext", "-layout", "out/book.pdf", "-").split("\f")[:-1]
    assert len(pages) == BOOK_PAGES
    listed = re.findall(r"^ *(\S.*?) {2,}(\d+)$", pages[1], re.MULTILINE)
    assert len(listed) == 20, listed
    for heading, page in listed:
        lines = [" ".join(line.split()) for line in pages[int(page) - 1].splitlines()]
        assert heading in lines, (heading, page)

    chapters = json.loads(run("qpdf", "--json", "--json-key=outlines", "out/book.pdf"))["outlines"]
    bookmarks = [it for chapter in chapters for it in [chapter, *chapter["kids"]]]
    assert len(chapters) == 3
    assert [(it["title"], str(it["destpageposfrom1"])) for it in bookmarks] == listed

    boxes = run("pdfinfo", "-box", "out/book.pdf")
    assert re.search(r"TrimBox: +8.50 +8.50 +603.78 +850.39", boxes), boxes
    assert re.search(r"BleedBox: +0.00 +0.00 +612.28 +858.90", boxes), boxes


def check_metadata() -> None:
    """No output says where a photograph was taken, or by whom."""
    secret = "At the owner's house"
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = secret
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = secret
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", secret)
    photograph = Image.open(EXAMPLES / "struycken/photographs/3.jpg").convert("RGB")
    photograph.save("secret.jpg", exif=exif, comment=secret, xmp=secret.encode(), quality=90)
    photograph.resize((1800, 1800)).save("secret-large.jpg", exif=exif, comment=secret)
    photograph.save("secret.png", exif=exif, pnginfo=text)
    photograph.save("secret.webp", exif=exif, quality=90)
    photograph.save("secret.tif", description=secret)
    names = sorted(str(path) for path in Path().glob("secret*"))
    assert all(secret.encode() in Path(name).read_bytes() for name in names)

    Path("private.grid").write_text(
        f"""let names = {json.dumps(names)}
            let seen = scan("secret.jpg")
            let all = [[image(name) for name in names], seen.photograph, seen.overlay]
            for end in ["pdf", "html", "svg", "png"] {{ emit catalogue(flatten(all)) to "private.{{end}}" }}
            claim "it is itself": seen == seen.guessed"""
    )
    run("gridlang", "run", "--quiet", "private.grid")
    for end in ["pdf", "html"]:
        run("gridlang", "check", "--quiet", "private.grid", "--report", f"private-report.{end}")

    images = [Path("private.png").read_bytes()]
    for stem in ["private", "private-report"]:
        run("pdfimages", "-all", f"{stem}.pdf", f"inside-{stem}")
        run("qpdf", "--qdf", f"{stem}.pdf", "plain.pdf")
        assert secret.encode() not in Path("plain.pdf").read_bytes()
    images += [path.read_bytes() for path in Path().glob("inside-*")]
    for name in ["private.html", "private.svg", "private-report.html"]:
        page = Path(name).read_text()
        assert "owner" not in page
        images += map(base64.b64decode, re.findall(r'base64,([^"]*)', page))
    assert len(images) == 1 + 3 * 7 + 2 * 2, len(images)
    for data in images:
        image = Image.open(io.BytesIO(data))
        assert secret.encode() not in data and not image.getexif()
        assert not {"comment", "Comment", "xmp", "exif"} & set(image.info)


def check_users_text() -> None:
    title = r") Tj /JS (x\\ <b>&amp; %%EOF"
    gridlang(
        f"""
        let figure = tiling(elements: [tile("M 0 0 H 1 A 1 1 0 0 1 0 1") + tile("M 0 0 L 1 1", stroke: 0.1, ink: "teal"), 25], size: [2, 6], choice: sercydub)
        let page = document([heading("{title}"), "office q\u0308\u0301", italic("שלום"), figure], title: "{title}")
        """
        + in_all_formats("page", "text", "page: a5")
    )
    text = check_pdf("text.pdf")
    assert title.replace("\\\\", "\\") in text and "office" in text and "שלום" in text, text
    assert re.search(r"JavaScript: +no", run("pdfinfo", "text.pdf"))
    check_same_page("text", 1, "")


def check_poster() -> None:
    run("gridlang", "run", "--quiet", EXAMPLES / "truchet.grid")
    poster = vpype.read_multilayer_svg("out/truchet.svg", quantization=0.5)
    assert sorted(poster.layers) == [1, 2]
    for layer in poster.layers.values():
        # A tiling of 19 × 13 has 64 tile edges on its rim, and two lines of a pen cross each.
        open_lines = [line for line in layer if abs(line[0] - line[-1]) > 0.01]
        assert len(open_lines) == 64
        count = len(layer)
        layer.merge(tolerance=0.01)
        assert len(layer) == count, "vpype found more to join"


def check_pen_travel() -> None:
    """A pen travels at most a quarter further than after vpype has sorted the lines."""
    names = ["truchet", "drawings/molnar", "drawings/hatched", "drawings/multi-scale"]
    for name in names:
        run("gridlang", "run", "--quiet", EXAMPLES / f"{name}.grid")
    gridlang(
        """let work = tiling(elements: [0 21 22 25 40], size: [40, 40], choice: aleadub, seed: 1)
           emit work to "out/squares.svg" { paper: "none" }"""
    )
    for name in ["truchet", "molnar", "hatched", "multi-scale-cut", "squares"]:
        documents = [vpype_cli.execute(f"read out/{name}.svg {step}") for step in ("", "linesort")]
        ours, theirs = (document.pen_up_length() for document in documents)
        print(f"{name}: the pen travels {ours / theirs:.2f} times as far as after linesort")
        assert ours <= 1.25 * theirs


def check_images() -> None:
    """The three writers show a turned and clipped photograph alike."""
    gridlang(
        f"""let it = image("{EXAMPLES}/struycken/photographs/1.jpg").rotate(20)
            let all = it.clip(circle([0.5, 0.5], 0.4)) + image("{EXAMPLES}/drawings/moon.png").scale(0.3)
            for end in ["svg", "pdf", "png"] {{ emit all to "images.{{end}}" {{ width: 400px }} }}"""
    )
    run("qpdf", "--check", "images.pdf")
    run("pdftoppm", "-r", "96", "-png", "-singlefile", "images.pdf", "images-pdf")
    run("rsvg-convert", "images.svg", "-o", "images-svg.png")
    for other in ["images-pdf.png", "images-svg.png"]:
        assert difference("images.png", other) <= MOST_DIFFERENCE, other


def check_typst_recipe() -> None:
    recipe = (ROOT / "docs/pages.md").read_text().split("## Placing figures")[1]
    script, source = re.findall(r"```\w+\n(.*?)```", recipe, re.DOTALL)
    gridlang(script.replace('"examples/', f'"{EXAMPLES}/'))
    Path("catalogue.typ").write_text(source)
    run("typst", "compile", "catalogue.typ")
    text = run("pdftotext", "catalogue.pdf", "-")
    assert "Figure 14" in text and "2 10 21 40 VERTIDUB" in text


os.mkdir(sys.argv[1])
os.chdir(sys.argv[1])
check_book()
check_contents()
check_metadata()
check_users_text()
check_poster()
check_pen_travel()
check_images()
check_typst_recipe()
