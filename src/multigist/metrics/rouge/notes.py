"""What the reader of ROUGE scores must be told."""

import re
from collections.abc import Callable, Iterator

from multigist.metrics.rouge.batch import Batch
from multigist.metrics.rouge.settings import Settings
from multigist.metrics.rouge.texts import is_one_line
from multigist.records.note import Note, listed

# A full stop after a word too long for most abbreviations, or standing alone, and then more text.
_SENTENCE_END = re.compile(r"(?:(?:\w{4}|\s)\.|[!?])[\"'”’)]*\s+\w")
_FOREIGN_LETTER = re.compile(r"[^\W\d_a-zA-Z]")
_ASCII_LETTER = re.compile("[a-zA-Z]")


def notes_on(batch: Batch, wordless: frozenset[str], settings: Settings) -> Iterator[Note]:
    preset = f"the {settings.preset} preset"
    if wordless and (named := _name(batch, wordless.__contains__)):
        yield Note("rouge-empty", f"no words to score in {named}; such a pair scores 0")
    if settings.preset and not settings.tokenizer and (named := _name(batch, _is_mostly_foreign)):
        yield Note(
            "rouge-ascii-only",
            f"{preset} keeps only a-z and 0-9, and so drops most or all of {named}; "
            "without a preset, words of any script count",
        )
    by_lines = {"rougeLsum", "rougeL", "rougeW"} if settings.official else {"rougeLsum"}
    lined = ", ".join(name for name in settings.variants if name in by_lines)
    if settings.preset and lined and (named := _name(batch, _is_unsplit)):
        yield Note(
            "rouge-unsplit",
            f"{preset} does not split sentences, so for {lined} a line of several counts as one in {named}; "
            "put each sentence on its own line",
        )
    if settings.jackknife and (items := _own_references(batch)):
        yield Note(
            "rouge-own-reference",
            f"a candidate that is one of its references is scored against the others: {listed(items)}",
        )


def _is_mostly_foreign(text: str) -> bool:
    return not text.isascii() and len(_FOREIGN_LETTER.findall(text)) > len(_ASCII_LETTER.findall(text))


def _is_unsplit(text: str) -> bool:
    return is_one_line(text) and _SENTENCE_END.search(text) is not None


def _own_references(batch: Batch) -> list[str]:
    return [
        batch.name(item)
        for item, candidate in enumerate(batch.candidates)
        if len(references := batch.references_of(item)) > 1 and candidate in references
    ]


def _name(batch: Batch, is_meant: Callable[[str], bool]) -> str:
    meant = set(filter(is_meant, {*batch.candidates, *batch.references}))
    places = []
    for item, candidate in enumerate(batch.candidates if meant else ()):
        if candidate in meant:
            places.append(f"the candidate of {batch.name(item)}")
        if not meant.isdisjoint(batch.references_of(item)):
            places.append(f"a reference of {batch.name(item)}")
    return listed(places)
