"""A saved web page: the article alone."""

import trafilatura

from multigist.readers.blocks import NEVER_PROSE, is_code, parse_html
from multigist.readers.drafts import Draft, File, paragraphs
from multigist.readers.page_fields import page_draft


def drafts(file: File) -> list[Draft]:
    root = parse_html(file.text(), file.name)
    draft = page_draft(root, file.name)
    for element in list(root.iter()):
        if element.tag in NEVER_PROSE or is_code(element):
            element.clear(keep_tail=True)
    text = trafilatura.extract(root, include_comments=False, fast=True, favor_precision=True) or ""
    draft.text = paragraphs(line for line in text.split("\n") if line != draft.headline)
    return [draft]
