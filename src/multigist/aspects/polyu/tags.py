"""The three attributes that patterns test: a token's stem, part of speech and word class."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from multigist.text import words
from multigist.text.corpus import Corpus
from multigist.text.wordnet import CLASSES, word_classes

_SUFFIX_TAGS = (("ing", "VBG"), ("ly", "RB"), ("ed", "VBN"), ("ous", "JJ"), ("ss", "NN"), ("s", "NNS"))


class Word(NamedTuple):
    lex: str
    pos: str
    sem: str  # empty if it has no class


def tagged_words(corpus: Corpus) -> list[Word]:
    """For each word of the vocabulary."""
    vocabulary = corpus.vocabulary
    nouns, verbs = (each.tolist() for each in word_classes(corpus))
    inside = np.bincount(
        np.delete(corpus.tokens.word, corpus.sentences.first), minlength=len(vocabulary.words)
    )
    columns = (vocabulary.word_term, vocabulary.word_flags, inside == 0)
    tagged = []
    for word, term, flags, opens in zip(vocabulary.words, *(each.tolist() for each in columns), strict=True):
        pos = "CD" if flags & words.NUMBER else part_of_speech(word, opens)
        tagged.append(Word(vocabulary.terms[term], pos, _word_class(pos, flags, nouns[term], verbs[term])))
    return tagged


def part_of_speech(word: str, opens: bool = False) -> str:
    """The word's commonest Penn Treebank tag, or a guess from its spelling. `opens`: it starts a sentence."""
    if known := _lexicon().get(word) or (_lexicon().get(word.lower()) if opens else None):
        return known
    if word[0].isupper():
        return "NNP"
    return next((tag for suffix, tag in _SUFFIX_TAGS if word.endswith(suffix)), "NN")


def _word_class(pos: str, flags: int, noun: int, verb: int) -> str:
    if flags & words.NUMBER:
        return "number"
    if flags & words.CALENDAR:
        return "date"
    if flags & words.STOP:
        return ""
    if pos.startswith("NNP"):
        return CLASSES[noun] if CLASSES[noun] in ("noun.location", "noun.group") else "name"
    return CLASSES[noun if pos.startswith("NN") else verb if pos.startswith("VB") else 0]


@cache
def _lexicon() -> dict[str, str]:
    """Brill's, which is all that textblob's PatternTagger looks at. Importing textblob would take 2 s."""
    package = find_spec("textblob")
    assert package is not None and package.origin is not None
    lines = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text("utf-8").splitlines()
    return {row[0]: row[1] for row in map(str.split, lines) if len(row) > 1 and row[0] != ";;;"}
