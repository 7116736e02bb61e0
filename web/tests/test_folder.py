"""The visitor's one folder, in one tab and in two."""

import base64
import io
import json
import zipfile

import pytest
from driver import LONG_COUNT, ROOT, Playground
from playwright.sync_api import expect

STORE = """async ({ localStorage: items, ...databases }) => {
  for (const [key, value] of Object.entries(items)) localStorage[key] = JSON.stringify(value);
  for (const [name, files] of Object.entries(databases)) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    await new Promise((done) => (opening.onsuccess = done));
    const transaction = opening.result.transaction("files", "readwrite");
    for (const [path, it] of Object.entries(files)) {
      const file = it.stamp ? { ...it, bytes: new TextEncoder().encode(it.bytes) } : new Blob([it]);
      transaction.objectStore("files").put(file, path);
    }
    await new Promise((done) => (transaction.oncomplete = done));
  }
}"""
# Made with `zip -P pw`.
LOCKED_ZIP = base64.b64decode(
    "UEsDBAoACQAAAAusn12379yDDQAAAAEAAAABAAAAYaM6cskv5SqxXxWK2j1QSwcIt+/cgw0AAAABAAAAUEsBAh4D"
    "CgAJAAAAC6yfXbfv3IMNAAAAAQAAAAEAAAAAAAAAAQAAAKSBAAAAAGFQSwUGAAAAAAEAAQAvAAAAPAAAAAAA"
)
UNDO = "Undo a removal or replacement"
FULL = """(isFull) => {
  window.put ??= IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = isFull ? () => { throw new Error("full"); } : window.put;
}"""
DEAF = 'Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} })'
NO_BLOBS = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (value, key) {
  if ([value, ...Object.values(value)].some((it) => it instanceof Blob)) throw new Error("a Blob");
  return put.call(this, value, key);
};
navigator.storage.persist = async () => (window.hasAsked = true);"""


@pytest.fixture
def tab(playground, site):
    """Opens another tab of the same visitor."""

    def tab(first=""):
        page = playground.page.context.new_page()
        page.add_init_script(first)
        other = Playground(page, site.address)
        other.settle()
        return other

    return tab


def zip_of(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def with_storage(page, site, version):
    page.goto(site.address + "notices.txt")
    page.evaluate(STORE, json.loads((ROOT / f"tests/frozen/storage-{version}.json").read_text()))
    return Playground(page, site.address)


def test_what_was_stored_in_version_1_moves_into_the_folder(new_page, site):
    playground = with_storage(new_page(), site, 1)
    shares = "examples/struycken/shares 2.grid"
    for _ in range(2):
        expect(playground.results).to_have_text("Étude")
        playground.expect_files(shares, "library.grid", "my 2.grid", "my.grid", "notes/é.txt")
        playground.page.reload()
    for path, result in [("my 2.grid", "older"), (shares, "14")]:
        playground.press(f"Open {path}")
        expect(playground.results).to_have_text(result)

    playground.press("Remove all")
    playground.expect_files()
    playground.page.reload()
    playground.settle()
    playground.expect_files()


def test_what_was_stored_in_version_2_opens(new_page, site):
    expect(with_storage(new_page(), site, 2).results).to_have_text("Étude")


def test_two_tabs_have_the_same_scripts_and_files(playground, tab):
    playground.drop({"w.txt": b"old"})
    playground.run('emit plate(1, title: read("w.txt")) to "a.pdf"\nprint read("w.txt")')
    playground.expect_files("w.txt", "welcome.grid")
    other = tab()
    old = other.download("Download a.pdf")

    playground.drop({"w.txt": b"new"})
    expect(other.results.locator("pre")).to_have_text("new")
    other.settle()
    assert other.download("Download a.pdf") != old
    other.run("print 6 * 7007")
    expect(playground.results).to_have_text("42042")
    other.rename("mine")
    expect(playground.message).to_contain_text("welcome.grid is no longer in the folder")


def test_a_reload_in_the_middle_of_a_write_loses_nothing(playground):
    for text in ['print "first"', 'print "second"']:
        playground.page.evaluate("() => { IDBObjectStore.prototype.get = () => ({}); }")
        playground.run(text)
        playground.page.reload()
        playground.expect_files("welcome.grid")
        playground.press("New script")
        playground.press("Open welcome.grid")
        expect(playground.editor).to_have_text(text)


def test_a_tab_that_is_out_of_date_destroys_nothing(playground, tab):
    playground.run("print 1")
    playground.expect_files("welcome.grid")
    [remover, writer, witness] = [tab(DEAF), tab(DEAF), tab()]
    playground.run('print "newer"')
    expect(witness.results).to_have_text("newer")

    remover.press("Remove welcome.grid")
    expect(remover.message).to_contain_text("Kept welcome.grid")
    expect(remover.results).to_have_text("newer")
    writer.run('print "other"')
    expect(writer.message).to_contain_text("kept as welcome 2.grid")
    playground.expect_files("welcome 2.grid", "welcome.grid")
    assert playground.script() == 'print "newer"'


def test_a_file_of_a_folder_can_be_corrected_and_its_scripts_edited(playground, tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p/w.csv").write_text("wrong")
    (tmp_path / "p/words.grid").write_text('let mark = "?"')
    (tmp_path / "p/a.grid").write_text('use "words.grid"\nprint read("w.csv") + mark')
    playground.page.locator("#add-folder-chooser").set_input_files(tmp_path / "p")
    playground.press("Open p/words.grid")
    expect(playground.editor).to_contain_text("mark")
    playground.run('let mark = "!"')
    playground.press("Open p/a.grid")
    expect(playground.results).to_have_text("wrong!")

    playground.drop({"w.csv": b"right"})
    expect(playground.results).to_have_text("right!")
    playground.expect_files("p/a.grid", "p/w.csv", "p/words.grid")
    playground.drop({"w.csv": b"right"})
    expect(playground.message).to_contain_text("already")
    playground.press(UNDO)
    expect(playground.results).to_have_text("wrong!")


def test_no_file_replaces_one_of_the_examples(visit, tmp_path):
    playground = visit("#example=examples/struycken/shares.grid")
    expect(playground.editor).to_contain_text("works.csv")
    playground.run('print count(table(read("works.csv")))')
    playground.drop({"works.csv": b"a,b\n1,2"})
    expect(playground.message).to_contain_text('read("../../works.csv")')

    (tmp_path / "examples/struycken").mkdir(parents=True)
    (tmp_path / "examples/struycken/works.csv").write_text("a,b\n1,2")
    playground.page.locator("#add-folder-chooser").set_input_files(tmp_path / "examples")
    playground.expect_files("examples/struycken/shares 2.grid", "my examples/struycken/works.csv", "works.csv")
    playground.settle()
    expect(playground.results).to_have_text("14")


def test_a_script_can_be_renamed_but_not_over_another(playground):
    playground.run("let a = 42042")
    playground.rename("numbers")
    playground.expect_files("numbers.grid")
    playground.press("New script")
    playground.run('use "numbers.grid"\nprint a')
    expect(playground.results).to_have_text("42042")
    playground.rename("numbers.grid")
    expect(playground.message).to_contain_text("already")
    expect(playground.name).to_have_value("untitled.grid")
    playground.expect_files("numbers.grid", "untitled.grid")


def test_every_file_can_be_opened_and_removing_all_can_be_undone(playground):
    names = [f"{n}.grid" for n in range(1, 61)]
    playground.drop({name: f'print "{name}"'.encode() for name in names})
    playground.press("Open 60.grid")
    expect(playground.results).to_have_text("60.grid")
    playground.press("Remove all")
    playground.expect_files()
    playground.press("Undo")
    playground.expect_files(*names)
    expect(playground.results).to_have_text("60.grid")


def test_a_script_that_is_not_text_is_left_as_it_is(playground):
    playground.drop({"old.grid": 'print "Łódź"'.encode("cp1250")})
    playground.press("Open it")
    expect(playground.message).to_contain_text("UTF-8")
    playground.run("print 1")
    saved = zipfile.ZipFile(io.BytesIO(playground.download("Save the folder (ZIP)")))
    assert saved.read("old.grid").decode("cp1250") == 'print "Łódź"'


def test_the_whole_folder_travels_as_a_zip(playground, visit):
    playground.drop({"é.bin": bytes(range(256)), "w.txt": b"kept"})
    playground.run('print read("w.txt")')
    playground.expect_files("é.bin", "w.txt", "welcome.grid")
    saved = playground.download("Save the folder (ZIP)")
    assert zipfile.ZipFile(io.BytesIO(saved)).read("é.bin") == bytes(range(256))

    elsewhere = visit()
    elsewhere.drop({"gridlang.zip": saved[:-30]})
    expect(elsewhere.message).to_contain_text("damaged")
    elsewhere.drop({"gridlang.zip": saved})
    elsewhere.press("Open welcome.grid")
    expect(elsewhere.results).to_have_text("kept")


def test_it_stores_bytes_and_asks_that_they_be_kept(playground, tab):
    strict = tab(NO_BLOBS)
    strict.drop({"w.txt": b"kept"})
    playground.expect_files("w.txt")
    assert strict.page.evaluate("window.hasAsked")
    playground.page.get_by_text("Files", exact=True).click()
    expect(playground.page.get_by_text("Safari may clear them after a week")).to_be_visible()


def test_it_works_and_says_so_where_nothing_can_be_stored(tab):
    forgetful = tab('IDBFactory.prototype.open = () => { throw new Error("forbidden"); }')
    forgetful.drop({"w.txt": b"here"})
    expect(forgetful.message).to_contain_text("will not keep")
    forgetful.run('print read("w.txt")')
    expect(forgetful.results).to_have_text("here")


def test_a_copy_of_a_script_does_not_overwrite_the_original(playground):
    for files in [["untitled.grid"], ["untitled 2.grid", "untitled.grid"]]:
        playground.press("New script")
        playground.run('print "original"')
        playground.expect_files(*files)
    playground.run('print "copy"')
    playground.press("Open untitled.grid")
    expect(playground.results).to_have_text("original")


def test_a_full_storage_loses_nothing_and_works_again_later(playground, tab):
    playground.run('print "first"')
    playground.expect_files("welcome.grid")
    playground.page.evaluate(FULL, True)
    playground.run('print "second"')
    expect(playground.message).to_contain_text("will not keep")
    playground.page.evaluate(FULL, False)
    playground.run('print "third"')
    expect(tab().results).to_have_text("third")
    playground.expect_files("welcome.grid")

    playground.page.evaluate(FULL, True)
    playground.run('print "fourth"')
    playground.rename("mine")
    playground.expect_files("mine.grid")
    expect(playground.message).to_contain_text("will not keep")
    tab().expect_files("welcome.grid")
    playground.page.reload()
    expect(playground.results).to_have_text("fourth")


def test_undo_goes_back_step_by_step_and_says_where_a_file_went(playground):
    playground.run('print read("w.txt")')
    for text in ["one", "two", "three"]:
        playground.drop({"w.txt": text.encode()})
        expect(playground.results).to_have_text(text)
    playground.press("Remove all")
    playground.expect_files()
    playground.run("print 1")
    playground.expect_files("welcome.grid")

    playground.press(UNDO)
    expect(playground.message).to_contain_text("welcome.grid (as welcome 2.grid)")
    for text in ["three", "two"]:
        expect(playground.results).to_have_text(text)
        playground.press(UNDO)
    expect(playground.results).to_have_text("one")
    playground.expect_files("w.txt", "welcome 2.grid", "welcome.grid")


def test_a_tab_takes_up_a_file_that_has_been_put_back(playground, tab):
    playground.run('print "old"')
    playground.expect_files("welcome.grid")
    other = tab()
    playground.press("Remove welcome.grid")
    expect(other.message).to_contain_text("no longer in the folder")
    playground.press("Undo")
    expect(playground.results).to_have_text("old")
    playground.run('print "new"')
    expect(other.results).to_have_text("new")


def test_a_change_to_another_file_leaves_a_run_alone(playground, tab):
    other = tab()
    playground.paste(LONG_COUNT)
    playground.press("Stop")
    expect(playground.status).to_contain_text("Stopped")
    other.drop({"unrelated.txt": b"1"})
    playground.expect_files("unrelated.txt", "welcome.grid")
    expect(playground.results).to_have_attribute("aria-busy", "false", timeout=1)


def test_a_correction_goes_to_the_namesake_that_is_read(playground):
    both = zip_of({"p/w.txt": "p", "q/w.txt": "q"})
    playground.drop({"both.zip": both})
    playground.run('print read("q/w.txt")')
    expect(playground.results).to_have_text("q")
    playground.drop({"w.txt": b"mended"})
    expect(playground.results).to_have_text("mended")

    playground.drop({"both.zip": both})
    expect(playground.message).to_contain_text("Replaced q/w.txt")
    playground.press("Undo")
    expect(playground.results).to_have_text("mended")


def test_a_correction_that_fits_two_places_is_put_where_the_visitor_says(playground):
    paths = ["p/v.txt", "p/w.txt", "q/v.txt", "q/w.txt"]
    playground.drop({"both.zip": zip_of({path: path[0] for path in paths})})
    playground.expect_files(*paths)
    playground.run("print " + " + ".join(f'read("{path}")' for path in paths))
    playground.drop({"v.txt": b"!", "w.txt": b"!"})
    playground.press("Replace in q/")
    expect(playground.results).to_have_text("pp!!")
    playground.drop({"w.txt": b"?"})
    playground.press("Put at the top")
    playground.expect_files(*paths, "w.txt", "welcome.grid")


def test_a_subfolder_can_be_corrected(playground):
    playground.drop({"p.zip": zip_of({"p/data/w.txt": "old", "p/a.grid": 'print read("data/w.txt")'})})
    playground.press("Open p/a.grid")
    expect(playground.results).to_have_text("old")
    playground.drop({"data.zip": zip_of({"data/w.txt": "new", "data/more.txt": ""})})
    playground.press("Replace in p/")
    expect(playground.results).to_have_text("new")
    playground.expect_files("p/a.grid", "p/data/more.txt", "p/data/w.txt")


def test_an_old_copy_of_a_script_does_not_destroy_what_was_typed_since(playground):
    playground.run('print "newer"')
    playground.expect_files("welcome.grid")
    playground.drop({"welcome.grid": b'print "older"'})
    expect(playground.message).to_contain_text("What you had typed is kept as welcome 2.grid")
    # This version is on the visitor's disk, so it needs no rescue.
    playground.drop({"welcome.grid": b'print "third"'})
    expect(playground.results).to_have_text("third")
    playground.page.reload()
    playground.expect_files("welcome 2.grid", "welcome.grid")
    playground.press("Open welcome 2.grid")
    expect(playground.results).to_have_text("newer")


def test_undo_never_takes_a_rescued_script_away(playground):
    playground.run('print "a day of work"')
    playground.expect_files("welcome.grid")
    playground.drop({"welcome.grid": b'print "older"'})
    expect(playground.results).to_have_text("older")
    playground.run('print "older, and changed"')
    playground.press(UNDO)
    expect(playground.message).to_contain_text("Put back")
    playground.page.reload()
    playground.press("Open welcome 2.grid")
    expect(playground.results).to_have_text("a day of work")


def test_undoing_a_replacement_leaves_the_files_that_came_with_it(playground):
    playground.run('print read("a.txt")')
    playground.drop({"a.txt": b"old"})
    expect(playground.results).to_have_text("old")
    playground.drop({"a.txt": b"new", "b.txt": b""})
    expect(playground.message).to_contain_text("Replaced a.txt. Added b.txt.")
    expect(playground.results).to_have_text("new")
    playground.press("Undo")
    expect(playground.results).to_have_text("old")
    playground.expect_files("a.txt", "b.txt", "welcome.grid")


def test_a_zip_gives_its_true_names_and_bytes_or_nothing(playground):
    def named(name):
        """Python would mark the name as UTF-8, which other programs do not."""
        stand_in = "x" * len(name)
        return zip_of({stand_in: "1"}).replace(stand_in.encode(), name)

    playground.drop({"windows.zip": named("België.csv".encode("cp850"))})
    expect(playground.message).to_contain_text("which letters are meant")
    playground.drop({"locked.zip": LOCKED_ZIP})
    expect(playground.message).to_contain_text("has a password")
    playground.drop({"mac.zip": named("./Belgie\u0308.csv".encode())})
    playground.expect_files("België.csv")


def test_the_results_of_failed_runs_do_not_pile_up(playground):
    playground.run('print "good"')
    for text in ["a", "ab", "abc"]:
        playground.run(f'print "{text}"\nprint 1 / 0')
    expect(playground.results.locator("pre")).to_have_text(["abc", "good"])
