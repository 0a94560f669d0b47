"""Which sentences are no part of the report: notices, bylines, credits and captions."""

import re
from collections import defaultdict
from functools import lru_cache

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools, Ints, ranges
from multigist.text.cleaning import notices
from multigist.text.corpus import Corpus
from multigist.text.scan import Scan

_POINTING = re.compile(
    r"(?:pictured\b|(?:left|right|cent(?:er|re)|above|below|inset)[),]|(?P<shirt>\d\d?\) [a-z]+s\b))"
)
_BIBLIOGRAPHY = re.compile(
    r"\n(?:\d+\.? )?(?:References|REFERENCES|Bibliography|BIBLIOGRAPHY|Works [Cc]ited):? *\n"
)
_VERB_WITHIN = 3  # tokens
_BEFORE_A_DATE = 9  # tokens; a report may open with its date, a caption ends with it
_ENCODED = 60  # characters a word; more is data, not prose
_ON_SUBJECT = 0.34  # the share of a notice's words, at most, that the reports use too
_LONGEST_CAPTION = 450  # characters; a longer paragraph with a credit in it also holds some of the report
# A copyright line, and the "(@name) May 5" under an embedded post.
_SIGNS = {"©": re.compile("©"), "@": re.compile(r"@\s?\w+\s?\)\s\w+\s\d")}


def boilerplate(scan: Scan, start: Ints, end: Ints, paragraph: Ints, flags: Ints) -> Bools:
    """For each of these sentences, whether it is boilerplate. `flags` are those of all its words."""
    first, after = scan.start.searchsorted([start, end])
    found: Bools = end - start > _ENCODED * (after - first + 1)
    found[_shared_notices(scan, start, first, after, (flags & words.SITE > 0).nonzero()[0])] = True
    opening = first[scan.flags_of(first) & words.OPENING_CUE > 0]
    labels: list[int] = []
    for cues, opens in ((opening, True), ((scan.flags & words.CUE > 0).nonzero()[0], False)):
        sentence = start.searchsorted(scan.start[cues], "right") - 1
        places = np.array([scan.word[cues], scan.end[cues], end[sentence], sentence])
        for word, after, limit, index in places.T[(sentence >= 0) & (places[1] <= places[2])].tolist():
            if match := _sequel(scan.vocabulary.words[word], opens).match(scan.text, after, limit):
                found[index] = True
                labels += [index] * (match.lastgroup == "label")
    if labels:
        own, following = paragraph.searchsorted([paragraph[labels], paragraph[labels] + 1])
        short = end[following - 1] - start[own] <= _LONGEST_CAPTION
        found[ranges(own[short], following[short])] = True
    for index in labels:
        if scan.text[start[index]] == "(":  # a note in brackets may hold several sentences
            found[
                index : start.searchsorted(scan.text.find(")", start[index], start[index] + _LONGEST_CAPTION))
            ] = True
    for heading in _BIBLIOGRAPHY.finditer(scan.text):
        following = scan.document_start[scan.document_start > heading.end()]
        found[slice(*start.searchsorted([heading.start(), following.min(initial=len(scan.text))]))] = True
    for sign, pattern in _SIGNS.items():
        if sign in scan.text:
            holder = start.searchsorted([match.start() for match in pattern.finditer(scan.text)], "right") - 1
            found[holder[holder >= 0]] = True
    return found


def _shared_notices(scan: Scan, start: Ints, first: Ints, after: Ints, suspects: Ints) -> list[int]:
    """Of sentences in a site's words, those that several documents have and that are on another subject."""
    copies = defaultdict(list)
    for index in suspects.tolist():
        copies[scan.word[first[index] : after[index]].tobytes()].append(index)
    repeated = [each for each in copies.values() if each[1:] and np.ptp(scan.document_at(start[each]))]
    if not repeated:
        return []
    term, found = scan.vocabulary.word_term[scan.word], []
    uses = np.bincount(term)
    for each in repeated:
        own = slice(first[each[0]], after[each[0]])
        content = term[own][scan.flags[own] & words.STOP == 0]
        if (uses[content] >= 2 * len(each)).sum() <= _ON_SUBJECT * len(content):
            found += each
    return found


@lru_cache(maxsize=2000)
def _sequel(cue: str, opens: bool) -> re.Pattern[str]:
    """What must follow this cue word in a caption or a notice."""

    def either(rules: notices.Rules) -> str:
        spelled = {cue, cue.lower()}
        return "|".join(pattern for listed, pattern in rules if spelled & set(listed.split())) or "(?!)"

    labels, others = (
        (notices.LABEL_OPENINGS, notices.NOTICE_OPENINGS) if opens else (notices.LABELS, notices.NOTICES)
    )
    pattern = f"(?P<label>{either(labels)})|{either(others)}"
    return re.compile(pattern.replace(" ", r"\s+"), re.IGNORECASE | re.DOTALL)


def caption_like(corpus: Corpus) -> Bools:
    """Sentences with the marks of a caption but no credit. They may be the report's, so they only count less.

    The marks are a full date after the present tense, "... Tuesday, Dec. 26, 2017", and a bracket that
    points into a picture: "(pictured)", "(left)", a shirt's number.
    """
    tokens, sentences, flags = corpus.tokens, corpus.sentences, corpus.tokens.flags
    found = np.zeros(len(sentences), bool)
    month = (flags[:-2] & words.CALENDAR > 0).nonzero()[0]
    month = month[
        (flags[month + 1] & flags[month + 2] & words.DIGIT > 0) & (flags[month - 1] & words.CALENDAR > 0)
    ]
    bracketed = (corpus.characters[tokens.start - 1] == ord("(")).nonzero()[0]
    for token in [*month.tolist(), *bracketed.tolist()]:
        sentence = tokens.sentence[token]
        before = flags[sentences.first[sentence] : token + _VERB_WITHIN]
        if flags[token] & words.CALENDAR:
            found[sentence] |= (
                len(before) > _BEFORE_A_DATE and not (before[:-_VERB_WITHIN] & words.PAST).any()
            )
        elif pointing := _POINTING.match(corpus.text, tokens.start[token]):
            found[sentence] |= not pointing["shirt"] or not (before & words.PAST).any()
    return found
