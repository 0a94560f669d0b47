"""Documents that are no reports, or not in the chosen language."""

import re

import numpy as np

from multigist.records.note import Note
from multigist.text import other_languages, words
from multigist.text.arrays import Bags, Bools, Floats, sums
from multigist.text.corpus import Corpus
from multigist.text.language import language_of
from multigist.text.scan import UNSPACED, WORD, kind_of, kinds_of

_NOT_A_REPORT = re.compile(
    r"""\n[^\w"“'\n]*(?:search\sresults
        | (?:showing|no|about|\d)[\d,\s–-]*(?:of\s[\d,]+\s)?results\s(?:for|found|\() | results\sfor\W*["“':]
        | your\ssearch\s
        | (?:hi|hello|hey)\W+(?:chatgpt|claude|there)
        | (?:give|tell)\sme\s
        | you\ssearched\sfor | did\syou\smean
        | (?:error\s)?40[34]\W+(?:page\s|error\W+)?(?:not\sfound|forbidden) | page\snot\sfound
        | access\sdenied\W*$ | (?:system|user|human|assistant|prompt)\s?: | as\san\sai\b
        | (?:you\sare|act\sas)\s.{0,60}\b(?:assistant|chatgpt|ai|model|journalist|editor|summari[sz]er)\b
        | ignore\s(?:all|any|the|your|previous|prior)\b.{0,30}\binstructions
        | (?:please\s|can\syou\s)?(?:summari[sz]e|rewrite|write|generate)\s(?:the|this|these|an?|me)\s)""",
    re.VERBOSE | re.MULTILINE,
)
_NOT_A_REPORT_ANYWHERE = re.compile(
    r""" (?:[-|] (?:google |bing )?search\s*$|(?:answer|respond|reply) in \w+ (?:words|sentences|bullet))""",
    re.MULTILINE,
)
_TOP = 160  # characters in which such a page gives itself away
# Junk in scraped clusters shares under this much of its senses with the other documents; reports share more.
_UNRELATED = 0.15
_REPORTING = 0.4  # the share of a report's words, at least, in whole sentences that do not address the reader
_FUNCTION_WORDS = 0.12  # running text has 35% or more; another language's has under 10% of this one's
_ENOUGH_TOKENS = 20
_GREEK = 0x370  # the code point at which the Latin letters end
_FIRST_UNSPACED = 0xE00  # the code point at which Thai starts
_SAMPLE = 1000  # characters


def junk(corpus: Corpus) -> Bools:
    """Blank documents, search pages, prompts and a site's own pages."""
    sentences, size = corpus.sentences, len(corpus.documents)
    length = sums(sentences.document, sentences.length, size)
    tops = [f"\n{each.text[:_TOP]}".lower() for each in corpus.documents]
    found: Bools = (length == 0) | [
        bool(_NOT_A_REPORT.search(top) or _NOT_A_REPORT_ANYWHERE.search(top)) for top in tops
    ]
    reports = sentences.whole & (sentences.flags & (words.SITE | words.SPEAKER) == 0)
    doubtful = sums(sentences.document, sentences.length * reports, size) < _REPORTING * length
    # A review says "I" and "you" too, but in whole sentences and without a site's words.
    doubtful &= sums(sentences.document, ~sentences.whole | (sentences.flags & words.SITE > 0), size) > 0
    if corpus.language.is_english and (doubtful & ~found).any() and 2 * doubtful.sum() < size:
        found |= doubtful & (_relatedness(corpus) < _UNRELATED)
    return found


def _relatedness(corpus: Corpus) -> Floats:
    """For each document, the share of its senses that another document has."""
    size = len(corpus.documents)
    held = Bags.of(corpus.sentences.document[corpus.senses.row], corpus.senses.item, size)
    values: Floats = held.total(np.bincount(held.item) > 1) / np.bincount(held.row, minlength=size).clip(1)
    return values


def unspaced(corpus: Corpus) -> Bools:
    """For each document, whether most of its letters are of a script such as Chinese or Thai."""
    size = len(corpus.documents)
    far = corpus.characters[corpus.characters >= _FIRST_UNSPACED]
    if not any(kind_of(chr(code)) & UNSPACED for code in set(far.tolist())):
        return np.zeros(size, bool)
    kinds = kinds_of(corpus.characters)
    letters, without = (
        np.add.reduceat(kinds & bit > 0, corpus.document_start, dtype=np.int64) for bit in (WORD, UNSPACED)
    )
    mostly: Bools = 3 * without > letters  # such a letter stands for about two of ours
    return mostly


def language_notes(corpus: Corpus) -> list[Note]:
    language, tokens, sentences = corpus.language, corpus.tokens, corpus.sentences
    if not language.function_words:
        return []
    document = sentences.document
    latin = language.code != "ru"  # Russian has few function words, and its script tells it
    # Single letters are words of too many languages to tell.
    is_function_word = tokens.flags & (words.STOP | words.INITIAL) == words.STOP
    function_words = sums(document, np.add.reduceat(is_function_word, sentences.first, dtype=np.int64), 0)
    counted = sums(document, sentences.after - sentences.first, 0)
    enough = (counted >= _ENOUGH_TOKENS) | (counted.max() < _ENOUGH_TOKENS <= counted.sum())
    other_script = sums(document, (corpus.characters[tokens.start[sentences.first]] >= _GREEK) == latin, 0)
    wrong_script = 2 * other_script > np.bincount(document)
    few = function_words < (_FUNCTION_WORDS if latin else 0) * counted
    foreign = (wrong_script | enough & few).nonzero()[0]
    if not len(foreign):
        return []
    first = corpus.documents[foreign[0]]
    others = f" (and {len(foreign) - 1} more)" if len(foreign) > 1 else ""
    sample = first.text[:_SAMPLE].lower().split()
    hits = {
        code: sum(map(language_of(code).function_words.__contains__, sample))
        for code in ("en", *other_languages.LISTS)
    }
    guess = max(hits, key=hits.__getitem__)
    likely = guess != language.code and hits[guess] > _FUNCTION_WORDS * len(sample)
    advice = f"; it may be {language_of(guess).name} (language {guess})" if likely else ""
    return [Note("language", f"{first.id}{others} does not read as {language.name} prose{advice}")]
