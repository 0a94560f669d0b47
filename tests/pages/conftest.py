"""Real Chromium, offline, for pages opened from disk."""

import shutil

import pytest

QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
)
PHONE = {"width": 375, "height": 740}
DESK = {"width": 1280, "height": 900}


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright's event loop would still be running in other packages' tests.
    playwright = pytest.importorskip("playwright.sync_api", reason="the page tests need playwright")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("the page tests need chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    """Opens an HTML file in a fresh profile. Other keywords are Playwright's, such as color_scheme.

    The test fails if a page logs an error, opens a dialog or asks for anything but its own file.
    """
    contexts, problems = [], []

    def open_page(path, *, phone=False, **options):
        context = browser.new_context(viewport=PHONE if phone else DESK, offline=True, **options)
        context.set_default_timeout(15_000)
        contexts.append(context)
        page, address = context.new_page(), path.resolve().as_uri()
        page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("dialog", lambda dialog: (problems.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or problems.append(sent.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
