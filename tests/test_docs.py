"""The manual's examples run: every `python` block, and every `sh` block that works on examples/."""

import re
from pathlib import Path

import pytest

import multigist as mg

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@each_page
def test_a_pages_examples_run(page, run_examples):
    if page.name == "integrations.md":
        pytest.importorskip("langchain_core")
    run_examples(page.read_text("utf-8"))


@each_page
def test_a_pages_links_lead_to_files(page):
    text = re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_can_be_imported():
    assert [name for name in mg.__all__ if getattr(mg, name, None) is None] == []
