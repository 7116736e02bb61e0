"""Drives web/dist and `gridlang watch` in Chromium. Both commands must be on the PATH."""

import pytest
from driver import Playground, chromium, served
from playwright.sync_api import expect

# A slow machine must not fail a test, and no test measures time.
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def site():
    with served() as site:
        yield site


@pytest.fixture
def new_page(browser):
    """Each page is a new visitor's. None may fail, or ask anything of another site."""
    contexts = []
    faults = []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    def note_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def new_page(**options):
        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE)
        context.on("request", note_request)
        context.on("console", note_message)
        context.on("weberror", lambda failure: faults.append(failure.error))
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(new_page, site):
    return lambda hash="", **options: Playground(new_page(**options), site.address + hash)


@pytest.fixture
def playground(visit):
    playground = visit()
    playground.settle()
    return playground
