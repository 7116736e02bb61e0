"""Links, files and downloads, on their ways into the page and out of it."""

from driver import LONG_COUNT, ROOT, Playground, link_to
from playwright.sync_api import expect


def test_dropped_files_serve_read_use_and_scan_and_survive_a_reload(playground):
    page = playground.page
    script = """use "mine.grid"
print greeting + table(read("works.csv")).first().title
print recover(scan("foto é.jpg")).input()"""
    playground.run(script)
    expect(playground.notices).to_contain_text("drop the file on the page")

    files = {
        "mine.grid": 'let greeting = "Chère "'.encode("utf-16"),
        "works.csv": "Title;Year\r\nÉtude;1969\r\n".encode("utf-8-sig"),
        "foto e\u0301.jpg": (ROOT / "examples/struycken/simulated-scan.jpg").read_bytes(),
    }
    playground.drop(files, ".cm-content")
    for _ in range(2):
        expect(playground.results).to_contain_text("Chère Étude")
        expect(playground.results).to_contain_text("DUB")
        assert playground.script() == script
        page.reload()

    playground.press("Remove works.csv")
    expect(playground.notices).to_contain_text("cannot read works.csv")
    playground.press("Open mine.grid")
    expect(playground.editor).to_have_text('let greeting = "Chère "')


def test_the_page_says_how_to_name_a_dropped_file(playground):
    playground.drop({"IMG 42.JPG": b""})
    expect(playground.page.locator("#message")).to_contain_text('scan("IMG 42.JPG")')
    playground.run('print scan("IMG 42.jpg")')
    expect(playground.notices).to_contain_text("did you mean IMG 42.JPG?")


def test_a_script_in_an_added_folder_reaches_the_rest_of_it(playground, tmp_path):
    (tmp_path / "project/scripts").mkdir(parents=True)
    (tmp_path / "project/title.txt").write_text("Étude")
    (tmp_path / "project/scripts/a.grid").write_text('print read("../title.txt")')
    playground.page.locator("#add-folder-chooser").set_input_files(tmp_path / "project")
    playground.press("Open project/scripts/a.grid")
    expect(playground.results).to_have_text("Étude")


def test_each_emit_downloads_as_it_is_now(playground):
    script = 'emit [1, 2] to "out/a.csv"\nemit sudoku(box: 2) to "b.png" {{ dpi: {} }}'
    playground.run(script.format(100))
    assert playground.download("Download out/a.csv").split() == [b"1", b"2"]
    coarse = playground.download("Download b.png")
    playground.run(script.format(200))
    assert len(playground.download("Download b.png")) > len(coarse)


def test_a_link_carries_the_script_and_costs_nobody_their_own(visit, site):
    sender = visit(permissions=["clipboard-read", "clipboard-write"])
    sender.run('print "héllo 😀 +/="')
    sender.press("Copy link")
    expect(sender.page.locator("#message")).to_contain_text("copied")
    link = sender.page.evaluate("navigator.clipboard.readText()")

    receiver = visit()
    receiver.run('print "my own work"')
    receiver.page.reload()
    expect(receiver.results).to_contain_text("my own work")

    receiver.page.goto(link)
    expect(receiver.results).to_contain_text("héllo 😀 +/=")
    receiver.run('print "changed"')
    receiver.page.reload()
    expect(receiver.results).to_contain_text("changed")
    receiver.press("Open welcome.grid")
    expect(receiver.results).to_contain_text("my own work")

    later = Playground(receiver.page.context.new_page(), site.address)
    expect(later.results).to_contain_text("changed")


def test_a_link_names_the_files_that_the_receiver_will_lack(visit):
    sender = visit(permissions=["clipboard-read", "clipboard-write"])
    sender.drop({"a.grid": b'let a = read("b.txt")', "b.txt": b"bee", "unused.txt": b""})
    sender.expect_files("a.grid", "b.txt", "unused.txt")
    sender.run('use "a.grid"\nprint a + read("examples/metcalf-25.txt")')
    sender.press("Copy link")
    expect(sender.message).to_contain_text("It does not carry a.grid and b.txt, which")
    sender.run('print 1 / 0\nprint read("b.txt")')
    sender.press("Copy link")
    expect(sender.message).to_contain_text("It does not carry b.txt, which")


def test_a_link_is_kept_once_and_may_end_a_sentence(visit, site):
    playground = visit(link_to("print 6 * 7007", name="gift.grid") + ".")
    expect(playground.results).to_have_text("42042")
    playground.expect_files("gift.grid")
    for text in ["print 6 * 7007", "print 2"]:
        tab = Playground(playground.page.context.new_page(), site.address + link_to(text, "gift.grid"))
        tab.settle()
    playground.expect_files("gift 2.grid", "gift.grid")


def test_part_of_a_run_is_not_offered_as_the_whole(playground):
    first = 'emit 1 to "a.txt"\n'
    playground.run(first + 'emit 2 to "b.txt"')
    playground.run(first + 'emit 1 / 0 to "b.txt"')
    assert not playground.offers("All files (ZIP)") and not playground.offers("Download b.txt")
    with playground.page.expect_download() as download:
        playground.press("Only the files so far (ZIP)")
    assert download.value.suggested_filename == "welcome (incomplete).zip"

    playground.paste(first + LONG_COUNT)
    playground.press("Stop")
    expect(playground.button("Only the files so far (ZIP)")).to_be_enabled()


def test_a_second_report_and_a_keystroke_during_one_are_not_lost(playground):
    slow = "count([n for n in 1..3000000 if n % 7 == 0])"
    playground.run(f'remark "{{{slow}}}"\nclaim "as first written": true')
    reports = []
    playground.page.on("download", lambda download: reports.append(download))
    playground.press("Report (HTML)")
    playground.press("Report (PDF)")
    playground.run("print 6 * 7007")
    expect(playground.results).to_have_text("42042")
    expect(playground.message).to_contain_text("report.pdf is ready")
    if len(reports) < 2:
        playground.page.wait_for_event("download")
    assert "as first written" in reports[0].path().read_text()
    assert reports[1].path().read_bytes().startswith(b"%PDF")


def test_the_frozen_link_opens(visit):
    playground = visit((ROOT / "tests/frozen/link-1.txt").read_text().strip())
    expect(playground.results).to_have_text("14 œuvres")


def test_a_damaged_link_says_so(visit):
    whole = link_to("print 1234567 * 7654321")
    for link in [whole[:-9], "#script=%%%", link_to(" " * 50_000_000)]:
        playground = visit(link)
        expect(playground.page.locator("#message")).to_contain_text("damaged")
        expect(playground.results).to_contain_text("magic squares")


def test_a_link_puts_only_text_and_drawings_on_the_page(visit):
    markup = "\"'></title></text></svg></pre><img src=x onerror=alert(1)><a href=//a.test>"
    script = f'''let t = """{markup}"""
let p = plate(sudoku(box: 2), title: t, note: t)
print t
print [{{ a: t }}]
emit document([heading(t), t, p, [{{ a: t }}]], title: t) to "a.svg"
emit [t] to "a.json"
emit p to """"'><img src=x>.svg"""
claim "{{t}}": p == p.rotate(90) {{ source: t, assumes: t }}
claim "{{t}}": untested(t)
print sudoku(t) # {markup}
'''
    playground = visit(link_to(script, name="\"'><img src=x>.grid", folder="//a.test/"))
    expect(playground.notices).to_contain_text("<img src=x")
    expect(playground.results).to_contain_text("Untested")
    expect(playground.results.locator("pre").first).to_have_text(markup)

    found = playground.page.evaluate(
        """() => [...document.querySelectorAll(".results *, .notices *, #files *")]
             .flatMap((it) => [it.localName, ...it.getAttributeNames()])"""
    )
    forbidden = {"a", "img", "image", "script", "style", "iframe", "href", "src"}
    assert [name for name in found if name in forbidden or name.startswith("on")] == []


def test_a_link_reaches_nothing_but_the_examples(visit):
    for link, words in [
        (link_to('print read("index.html")'), "no such file"),
        (link_to('print read("../index.html")', folder="examples/"), "no such file"),
        ("#example=index.html", "did not load"),
        ("#manual=..%2Findex", "did not load"),
    ]:
        expect(visit(link).page.locator("body")).to_contain_text(words)
