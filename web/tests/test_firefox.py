"""The playground in Firefox, which is driven by its own protocol, Marionette."""

import shutil
import socket

import pytest
from driver import ROOT
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    firefox = Marionette(
        bin=shutil.which("firefox-esr"),
        port=port,
        headless=True,
        gecko_log=str(tmp_path / "firefox.log"),
        prefs=downloads,
    )
    firefox.start_session({"strictFileInteractability": False})
    firefox.timeout.implicit = 120
    yield firefox
    firefox.cleanup()


def test_writing_keeping_and_downloading(firefox, site, tmp_path):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def wait(holds):
        Wait(firefox, timeout=120).until(lambda _: holds())

    def await_text(selector, text):
        wait(lambda: text in find(selector).get_property("textContent"))

    firefox.navigate(site.address)
    await_text(".results", "7040")
    assert find(".results svg").rect["width"] > 100
    find("[type=range][aria-label=copies]").send_keys(Keys.ARROW_RIGHT)
    await_text(".cm-content", "copies = 4 in")

    find("#add-files-chooser").send_keys(str(ROOT / "examples/struycken/works.csv"))
    await_text("#files", "works.csv")
    find(".cm-content").send_keys(Keys.CONTROL, "a", Keys.NULL)
    find(".cm-content").send_keys('emit count(table(read("works.csv"))) * 3003 to "n.txt"')
    await_text(".results", "42042")

    tab = firefox.open(type="tab", focus=True)["handle"]
    firefox.switch_to_window(tab)
    firefox.navigate(site.address)
    await_text(".results", "42042")
    find("[aria-label='Download n.txt']:enabled").click()
    saved = tmp_path / "n.txt"
    wait(lambda: saved.exists() and saved.read_text() == "42042\n")
