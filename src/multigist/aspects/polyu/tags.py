"""The three attributes that patterns test: a token's stem, part of speech and word class."""

from typing import NamedTuple

import numpy as np

from multigist.records.models import Model, load_model
from multigist.text import words
from multigist.text.corpus import Corpus
from multigist.text.wordnet import CLASSES, word_classes

NAME = "parts-of-speech"

_SUFFIX_TAGS = (("ing", "VBG"), ("ly", "RB"), ("ed", "VBN"), ("ous", "JJ"), ("ss", "NN"), ("s", "NNS"))


class Word(NamedTuple):
    lex: str
    pos: str
    sem: str  # empty if it has no class


def tagged_words(corpus: Corpus) -> list[Word]:
    """For each word of the vocabulary."""
    vocabulary, lexicon = corpus.vocabulary, load_model(NAME, corpus.model, _lexicon_from)
    nouns, verbs = (each.tolist() for each in word_classes(corpus))
    inside = np.bincount(
        np.delete(corpus.tokens.word, corpus.sentences.first), minlength=len(vocabulary.words)
    )
    columns = (vocabulary.word_term, vocabulary.word_flags, inside == 0)
    tagged = []
    for word, term, flags, opens in zip(vocabulary.words, *(each.tolist() for each in columns), strict=True):
        pos = "CD" if flags & words.NUMBER else part_of_speech(lexicon, word, opens)
        tagged.append(Word(vocabulary.terms[term], pos, _word_class(pos, flags, nouns[term], verbs[term])))
    return tagged


def part_of_speech(lexicon: dict[str, str], word: str, opens: bool) -> str:
    """The word's commonest Penn Treebank tag, or a guess from its spelling. `opens`: it starts a sentence."""
    if known := lexicon.get(word) or (lexicon.get(word.lower()) if opens else None):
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


def _lexicon_from(model: Model) -> dict[str, str]:
    return {word: tag for tag, joined in model.header["words"].items() for word in joined.split(" ")}
