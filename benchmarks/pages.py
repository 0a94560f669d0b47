"""The brief's page for 200 articles: making it, opening it in Chromium, and its slowest answer to a click."""

import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

import multigist as mg
from benchmarks.harness import Figure, duration, main, seconds

ARTICLES = 200
_SLOWEST_CLICK = """() => Math.max(...[...document.querySelectorAll(".words")].slice(0, 60).map((each) => {
    const start = performance.now();
    each.click();
    document.body.offsetHeight;
    return performance.now() - start;
}))"""


def measure(data: Path) -> list[Figure]:
    topics = mg.read_topics(data / "web-clusters.jsonl.gz")
    documents = list({each.id: each for topic in topics for each in topic.documents}.values())[:ARTICLES]
    brief = mg.summarize(documents, aspects="event")
    making, summarizing = seconds(brief.to_html, lambda: mg.summarize(documents, aspects="event"), rounds=2)
    figures = [
        Figure(f"The page of {ARTICLES} articles", duration(making), f"their brief: {duration(summarizing)}")
    ]
    if not (find_spec("playwright") and (chromium := shutil.which("chromium"))):
        return figures
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver, tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "brief.html")).write_text(brief.to_html(), encoding="utf-8")
        page = driver.chromium.launch(executable_path=chromium).new_page(offline=True)
        [opening] = seconds(lambda: page.goto(path.as_uri()), rounds=3)
        page.get_by_role("switch").check()
        click = page.evaluate(_SLOWEST_CLICK) / 1000
    return [
        *figures,
        Figure("The same in Chromium", f"opens in {duration(opening)}, slowest click {duration(click)}"),
    ]


if __name__ == "__main__":
    main(measure)
