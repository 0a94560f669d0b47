"""Makes docs/brief.png from examples/. Run from the root; needs playwright and chromium."""

import shutil

from playwright.sync_api import sync_playwright

import multigist as mg

brief = mg.summarize(mg.read("examples/monday"), words=60)
most_cited = max(brief.sentences, key=lambda sentence: len(sentence.citations))

with sync_playwright() as driver:
    browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1200, "height": 860}, device_scale_factor=1.5, offline=True)
    page.set_content(brief.to_html())
    page.locator(".sentence .words").nth(brief.sentences.index(most_cited)).click()
    page.get_by_role("switch").check()
    page.screenshot(path="docs/brief.png", animations="disabled")
