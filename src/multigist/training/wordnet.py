"""The table of word classes and synonyms, from WordNet's database files (see wndb(5WN) and cntlist(5WN))."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from multigist.readers.files import read_text
from multigist.records.errors import InputError
from multigist.text.arrays import numbered
from multigist.text.language import language_of
from multigist.text.wordnet import CLASSES, WordNet

_PARTS = {"noun": "1", "verb": "2", "adj": "35"}  # with the digits that stand for each in a sense key

Row = TypeVar("Row")


class _Sense(NamedTuple):
    """A word's first sense in one part of speech. The least is the commonest."""

    rarity: tuple[int, int]
    part: str
    synset: int
    word_class: int


def train_wordnet(folder: Path) -> WordNet:
    senses: dict[str, list[_Sense]] = {}
    for term, sense in _first_senses(folder):
        senses.setdefault(term, []).append(sense)
    if not senses:
        raise InputError(f"{folder}: its WordNet files hold no words")
    terms = sorted(senses)
    ranked = [sorted(senses[term]) for term in terms]
    synsets = [(each[0].part, each[0].synset) for each in ranked]
    shared = [synset for synset, stems in Counter(synsets).items() if stems > 1]
    concept = {synset: number for number, synset in enumerate(shared, 1)}
    nouns, verbs = (
        np.array(
            [0, *(next((sense.word_class for sense in each if sense.part == part), 0) for each in ranked)]
        )
        for part in ("noun", "verb")
    )
    concepts = np.array([0, *(concept.get(synset, 0) for synset in synsets)])
    return WordNet(numbered(terms), nouns, verbs, concepts)


def _first_senses(folder: Path) -> Iterator[tuple[str, _Sense]]:
    english = language_of("en")
    uses: Counter[tuple[str, str]] = Counter()
    for word, digit, count in rows_of(folder / "cntlist.rev", _use):
        uses[word, digit] += count
    for part, digits in _PARTS.items():
        classes = dict(rows_of(folder / f"data.{part}", lambda row: (int(row[0]), int(row[1]))))
        first = dict(rows_of(folder / f"index.{part}", lambda row: (row[0], int(row[-int(row[2])]))))
        irregular = rows_of(folder / f"{part}.exc", lambda row: (row[0], row[1]))
        for form, word in [*zip(first, first, strict=True), *irregular]:
            if form.isalpha() and word in first:
                rarity = (-sum(uses[word, digit] for digit in digits), len(form))
                word_class = classes.get(first[word], 0)
                sense = _Sense(rarity, part, first[word], word_class * (word_class < len(CLASSES)))
                yield english.look_up(form)[0], sense


def _use(row: list[str]) -> tuple[str, str, int]:
    word, key = row[0].split("%")
    return word, key[0], int(row[2])


def rows_of(path: Path, parse: Callable[[list[str]], Row]) -> Iterator[Row]:
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line and not line.startswith(" "):  # the licence's lines do
            try:
                yield parse(line.split())
            except (IndexError, ValueError):
                raise InputError(f"{path}: line {number}: not in WordNet's format") from None
