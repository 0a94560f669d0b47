"""Markdown and citation marks, as language models write them. They are no part of what a summary says."""

import re

_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(.*)", re.M)
_LIST_MARK = re.compile(r"(\A\s*|\n[ \t\r]*\n[ \t]*|\n[ \t]*)(?:[-*+•]|(\d{1,2})[.)])[ \t]+")
_PLACE = r"\((?:https?://|www\.)(?:[^\s()]|\([^\s()]{0,99}\)){1,2000}\)"
_NUMBERS = r"\d{1,3}(?:[,–-] ?\d{1,3}){0,20}"
_SOURCE = rf"(?i:source|doc|document)s? ?{_NUMBERS}"
_CITATION = re.compile(
    rf" ?(?:\[(?:\^?{_NUMBERS}|{_SOURCE})\](?:{_PLACE})?|\({_SOURCE}\)|\(\[[^\[\]]{{1,200}}\]{_PLACE}\)"
    r"|【\d[^【】]{0,80}】)"
)
_LINK = re.compile(rf"\[([^\[\]]{{1,200}})\]{_PLACE}")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|__)(?=[^\s*])([^*\n]{1,500}?)(?<!\s)\1(?![\w*])")


def without_marks(text: str) -> str:
    text = _LINK.sub(r"\1", _CITATION.sub("", _HEADING.sub(r"\n\1\n", text)))
    return _without_list_marks(_EMPHASIS.sub(r"\2", text))


def _without_list_marks(text: str) -> str:
    """Inside a paragraph, a number out of turn ends a wrapped sentence and is kept."""
    last = 0

    def replacement(mark: re.Match[str]) -> str:
        nonlocal last
        if mark[2]:
            if mark.start() and mark[1].count("\n") == 1 and int(mark[2]) not in (1, last + 1):
                return mark[0]
            last = int(mark[2])
        return "\n\n"

    return _LIST_MARK.sub(replacement, text)
