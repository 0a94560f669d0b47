"""Which sentences are no part of the report: notices, bylines, credits and captions."""

import re
from functools import lru_cache

import numpy as np

from multigist.text import notices, words
from multigist.text.arrays import Bools, Ints
from multigist.text.corpus import Corpus
from multigist.text.scan import Scan

_POINTING = re.compile(r"(?:pictured\b|(?:left|right|cent(?:er|re)|above|below|inset)[),]|(?P<shirt>\d\d?\) [a-z]+s\b))")
_VERB_WITHIN = 3  # tokens
_BEFORE_A_DATE = 9  # tokens; a report may open with its date, a caption ends with it
_LONGEST_CAPTION = 450  # characters; a longer paragraph with a credit in it also holds some of the report
_TWEET = re.compile(r"@\s?\w+\s?\)\s\w+\s\d")  # "(@name) May 5", under an embedded post


def boilerplate(scan: Scan, start: Ints, end: Ints, paragraph: Ints) -> Bools:
    """For each of these sentences, whether it is boilerplate."""
    found = np.zeros(len(start), bool)
    first = scan.start.searchsorted(start)
    opening = first[scan.flags_of(first) & words.OPENING_CUE > 0]
    for tokens, opens in ((opening, True), ((scan.flags & words.CUE > 0).nonzero()[0], False)):
        sentence = start.searchsorted(scan.start[tokens], "right") - 1
        places = zip(scan.word[tokens].tolist(), scan.end[tokens].tolist(), end[sentence].tolist(), sentence.tolist(), strict=True)
        for word, after, limit, index in places:
            if (match := _sequel(scan.vocabulary.words[word], opens).match(scan.text, after, limit)) and after <= limit and index >= 0:
                found[index] = True
                if match.lastgroup == "caption":
                    own, following = paragraph.searchsorted([paragraph[index], paragraph[index] + 1])
                    found[own:following] |= end[following - 1] - start[own] <= _LONGEST_CAPTION
    signs = [match.start() for match in _TWEET.finditer(scan.text)] if "@" in scan.text else []
    if "©" in scan.text:
        signs += (scan.characters == ord("©")).nonzero()[0].tolist()
    if signs:
        found[(start.searchsorted(signs, "right") - 1).clip(0)] = True
    return found


@lru_cache(maxsize=2000)
def _sequel(cue: str, opens: bool) -> re.Pattern[str]:
    """What must follow this cue word in a caption or a notice."""

    def either(rules: notices.Rules) -> str:
        spelled = {cue, cue.lower()}
        return "|".join(pattern for listed, pattern in rules if spelled & set(listed.split())) or "(?!)"

    captions, others = (notices.CAPTION_OPENINGS, notices.NOTICE_OPENINGS) if opens else (notices.CAPTIONS, notices.NOTICES)
    pattern = f"(?P<caption>{either(captions)})|{either(others)}"
    return re.compile(pattern.replace(" ", r"\s+"), re.IGNORECASE | re.DOTALL)


def caption_like(corpus: Corpus) -> Bools:
    """Sentences with the marks of a caption but no credit. They may be the report's, so they only count less.

    The marks are a full date after the present tense, "... Tuesday, Dec. 26, 2017", and a bracket that
    points into a picture: "(pictured)", "(left)", a shirt's number.
    """
    tokens, sentences, flags = corpus.tokens, corpus.sentences, corpus.tokens.flags
    found = np.zeros(len(sentences), bool)
    month = (flags[:-2] & words.CALENDAR).nonzero()[0]
    month = month[(flags[month + 1] & flags[month + 2] & words.DIGIT > 0) & (flags[month - 1] & words.CALENDAR > 0)]
    bracketed = (corpus.characters[tokens.start - 1] == ord("(")).nonzero()[0]
    for token in [*month.tolist(), *bracketed.tolist()]:
        sentence = tokens.sentence[token]
        before = flags[sentences.first[sentence] : token + _VERB_WITHIN]
        if flags[token] & words.CALENDAR:
            found[sentence] |= len(before) > _BEFORE_A_DATE and not (before[:-_VERB_WITHIN] & words.PAST).any()
        elif pointing := _POINTING.match(corpus.text, tokens.start[token]):
            found[sentence] |= not pointing["shirt"] or not (before & words.PAST).any()
    return found
