"""What in a document is no part of the report: datelines, notices, bylines, credits and captions."""

import re
from collections import defaultdict
from functools import lru_cache

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools, Ints, ranges
from multigist.text.cleaning import notices
from multigist.text.corpus import Corpus
from multigist.text.scan import Scan

_DASH = r"(?:\s*(?:-\s?-+|[—―]|&MD;)\s*|\s+[-–_|]\s+|\.?\s*[-–]\s+|(?<=\))[-_]\s*)"
_NAME = r"[^\W\d_a-z][\w.'’]*(?:-\w+)*"
_CAPITALS = r"[^\W\d_a-zà-ÿа-я]{2,}|[A-Z]\.[A-Z]\.|[A-Z]{2}\."
_DETAIL = rf"\s?[,/]\s?(?:{_NAME}|\d+\.?)(?:\s(?:{_NAME}|\d+\.?|and|of)){{0,3}}"
_PLACE = rf"{_NAME}(?:\s(?:{_NAME}|de|del|es|al)){{0,3}}"
_UPPER_PLACE = rf"(?!(?:THE|AN?)\s)(?:{_CAPITALS})(?:[\s'’-](?:{_CAPITALS})){{0,3}}"
_SENTENCE = r"(?=[\"“‘'`¿]*[^\W_a-z])"
_NOT_AN_ASIDE = r"(?![^.!?]{0,90}(?:—|--|\s[-–_]\s))"  # "Ann Lee — Ohio's governor — said"
_AGENCY = r"AP|AFP|Reuters|UPI|CNN\w*|Xinhua|dpa|EFE|ANI|PTI|IANS|Bloomberg|BUSINESS\sWIRE|HealthDay\sNews"
# These look like datelines, but the sentence means something else without them, or `notices` needs them.
_LABELS = """ATTENTION ATTN EDS EDITORS? NOTE FILE PHOTOS? VIDEO READ RELATED WATCH MORE CORRECTION FALSE TRUE
    CLAIM FACT MYTH RUMOU?R HOAX FAKE OPINION SATIRE UNCONFIRMED VERDICT QUESTION"""

_ANYWHERE = rf"""(?:{_PLACE}(?:{_DETAIL}){{0,3}}\s?)?
        (?:\([^()\n]{{2,40}}\)|/PR[\w-]+/)(?:{_DASH}|:\s+){_SENTENCE}
    | {_UPPER_PLACE}(?:{_DETAIL}){{0,3}}{_DASH}{_SENTENCE}(?:{_NOT_AN_ASIDE}|(?=.[a-z\s]{{2}}))
    | (?i:updated?|breaking(?:\snews)?)\s?:\s+
    | (?:URGENT|BULLETIN|A(?:dvertisement|DVERTISEMENT)|Story\shighlights)\s+{_SENTENCE}"""
# `place` may be a speaker or a subject instead, "FBI:" or "Ann Lee -", so it must be known as a place.
_AT_THE_TOP = rf"""{_ANYWHERE}
    | (?:{_PLACE}(?:{_DETAIL}){{0,3}}\s?)?\(\s?(?:{_AGENCY})\s?\)\s*{_SENTENCE}
    | {_UPPER_PLACE}(?:{_DETAIL}){{0,3}}\s\(\w+\)\s+(?=[A-Z][a-z\s])
    | (?:[a-z]+\s(?:,\s)?){{0,3}}\(\s?(?i:{_AGENCY})\s?\)(?:{_DASH}|(?<=cnn\s\))\s|(?<=cnn\))\s?)
    | {_UPPER_PLACE}(?:{_DETAIL}){{1,3}}?(?:\s?:\s+|(?<=[a-z.])-(?=The\s|An?\s))
    | {_PLACE}(?:{_DETAIL}){{1,3}}{_DASH}{_SENTENCE}{_NOT_AN_ASIDE}
    | By\s[A-Z\s.]+c\.\d{{4}}\s[\w.\s]+?Service\s+
    | (?P<place>{_UPPER_PLACE}(?=\s?:)|{_PLACE}(?!\s?:))(?:\s?:\s+|{_DASH}){_SENTENCE}{_NOT_AN_ASIDE}"""
# This turns most paragraphs away at once.
_SIGN_AHEAD = r"(?=[^-(:—–―_|&]{0,90}+[-(:—–―_|&]|[UBAS](?:[A-Z]|dv|tory))"
_LATER, _EARLY = (
    re.compile(rf"{_SIGN_AHEAD}(?!(?i:{'|'.join(_LABELS.split())})\b)(?:{lead_in})", re.VERBOSE)
    for lead_in in (_ANYWHERE, _AT_THE_TOP)
)
_LIST_MARK = re.compile(r"[•·▪●◦‣■►]\s*|(?:[-*–—>]|#+|\d{1,2}\)|(?P<ordinal>\d{1,2}\.))\s+|_\s?(?=[A-Z])")
_OF_A_SUBJECT = re.compile(r"\w+['’]s\b")  # "Ann Lee - Ohio's governor, resigned"
_CITIES = """London Washington New York Paris Berlin Moscow Beijing Tokyo Delhi Mumbai Kolkata Chennai
    Bengaluru Islamabad Karachi Lahore Kabul Dubai Riyadh Cairo Jerusalem Sydney Singapore Kuala Lumpur"""

# These end a headline or a dateline that lost its line break.
_TAG = re.compile(rf"\(\s?(?:{_AGENCY})\s?\){_DASH}{_SENTENCE}{_NOT_AN_ASIDE}")
_TIME = r"\d\d?\s?[:.]\s?\d\d(?:\s?:\s?\d\d)?\s?(?:[AaPp]\.?\s?[Mm]\b\.?)?(?:\s?[A-Z]{1,2}[TC]\b)?"
_DAY = r"(?:[A-Z][a-z]+\.?,?\s)?(?:[A-Z][A-Za-z]{2,8}\.?\s\d\d?,?|\d\d?\s[A-Z][a-z]{2,8},?)\s\d{4}"
_SAID = r"(?:(?:Last\s)?[Uu]pdated|Published|Posted)\s?:?\s(?:on\s)?"
_STAMP = re.compile(
    rf"\b(?=[A-Z\du])(?:{_SAID}(?:{_TIME}\W{{1,3}})?{_DAY}(?:\W{{1,5}}(?:at\s)?{_TIME})?|{_DAY}\W{{1,5}}(?:at\s)?{_TIME})"
    rf"(?<![a-z]{{2}})\s+{_SENTENCE}(?!(?:[A-Z]{{1,2}}T|[AP]M|Eastern|Pacific|Central)\b)"
)
_STAMP_REACH = 50  # characters on each side of its year
_TOP = 400  # characters: room for a headline, a byline and a date above the first paragraph

_POINTING = re.compile(
    r"(?:pictured\b|(?:left|right|cent(?:er|re)|above|below|inset)[),]|(?P<shirt>\d\d?\) [a-z]+s\b))"
)
_BIBLIOGRAPHY = re.compile(
    r"\n(?:\d+\.? )?(?:References|REFERENCES|Bibliography|BIBLIOGRAPHY|Works [Cc]ited):? *\n"
)
_VERB_WITHIN = 3  # tokens
_RARE_NAME = 5.0  # IDF; "UPDATE:" is no speaker
_BEFORE_A_DATE = 9  # tokens; a report may open with its date, a caption ends with it
_ENCODED = 60  # characters a word; more is data, not prose
_ON_SUBJECT = 0.34  # the share of a notice's words, at most, that the reports use too
_LONGEST_CAPTION = 450  # characters; a longer paragraph with a credit in it also holds some of the report
# A copyright line, and the "(@name) May 5" under an embedded post.
_SIGNS = {"©": re.compile("©"), "@": re.compile(r"@\s?\w+\s?\)\s\w+\s\d")}


def without_lead_ins(scan: Scan, start: Ints, end: Ints) -> tuple[Ints, Ints, Ints]:
    """The paragraphs, each from its first sentence on, and where the items of lists start.

    A lead-in stands before that sentence: a dateline, a time stamp, an agency's tag or a list mark.
    """
    start, end = _without(_stamps(scan), start, end)
    early = start - scan.document_start[scan.document_at(start)] < _TOP
    flags = scan.flags_of(scan.start.searchsorted(start))
    doubtful: Bools = early | (flags & (words.UPPER | words.DIGIT) > 0) | (scan.kinds[start] == 0)
    start, items = start.copy(), []
    for index, top, first, last in np.array([np.arange(len(start)), early, start, end]).T[doubtful].tolist():
        mark = _LIST_MARK.match(scan.text, first, last)
        if mark and not (mark["ordinal"] and scan.language.dotted_ordinals):
            items.append(first := mark.end())
        lead_in = _EARLY if top else _LATER
        while (found := lead_in.match(scan.text, first, last)) and _is_lead_in(scan, found):
            first = found.end()
        start[index] = first
    tags = [found.span() for found in _TAG.finditer(scan.text)]
    return *_without(tags, start, end), np.array(items, np.int64)


def _is_lead_in(scan: Scan, found: re.Match[str]) -> bool:
    if found.lastgroup != "place":
        return True
    if ":" not in found[0] and not _OF_A_SUBJECT.match(found.string, found.end()):
        return True
    place = " ".join(found["place"].title().split())
    is_city = set(place.split()) <= set(_CITIES.split())
    return is_city or scan.text.find(f" in {place}", found.end(), found.end() + 10 * _TOP) > 0


def _stamps(scan: Scan) -> list[tuple[int, int]]:
    spans = []
    numbers = (scan.flags & words.DIGIT > 0).nonzero()[0]
    years = scan.start[numbers[scan.end[numbers] - scan.start[numbers] == 4]]
    reached = 0
    for year in years[years - scan.document_start[scan.document_at(years)] < _TOP].tolist():
        found = _STAMP.search(scan.text, max(reached, year - _STAMP_REACH), year + _STAMP_REACH)
        if found and scan.text[found.start() - 4 : found.start()].lower() != " on ":
            spans.append(found.span())
            reached = found.end()
    return spans


def _without(spans: list[tuple[int, int]], start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The paragraphs, split where one of these spans lies inside."""
    if not spans:
        return start, end
    tags = np.array(spans)
    owner = start.searchsorted(tags[:, 0], "right") - 1
    tags = tags[(owner >= 0) & (tags[:, 1] < end[owner])]
    return np.sort(np.concatenate([start, tags[:, 1]])), np.sort(np.concatenate([end, tags[:, 0]]))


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
            if match := _pattern_after(scan.vocabulary.words[word], opens).match(scan.text, after, limit):
                found[index] = True
                labels += [index] * (match.lastgroup == "label")
    if labels:
        own, following = paragraph.searchsorted([paragraph[labels], paragraph[labels] + 1])
        short = end[following - 1] - start[own] <= _LONGEST_CAPTION
        found[ranges(own[short], following[short])] = True
    for index in labels:
        if scan.text[start[index]] == "(":  # a note in brackets may hold several sentences
            closing = scan.text.find(")", start[index], start[index] + _LONGEST_CAPTION)
            found[index : start.searchsorted(closing)] = True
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
def _pattern_after(cue: str, opens: bool) -> re.Pattern[str]:
    """What must follow this cue word in a caption or a notice."""

    def either(rules: notices.Rules) -> str:
        spelled = {cue, cue.lower()}
        return "|".join(pattern for listed, pattern in rules if spelled & set(listed.split())) or "(?!)"

    labels = notices.LABEL_OPENINGS if opens else notices.LABELS
    others = notices.NOTICE_OPENINGS if opens else notices.NOTICES
    pattern = f"(?P<label>{either(labels)})|{either(others)}"
    return re.compile(pattern.replace(" ", r"\s+"), re.IGNORECASE | re.DOTALL)


def caption_like(corpus: Corpus) -> Bools:
    """Sentences with the marks of a caption but no credit. They may be the report's, so they only count less.

    The marks are a full date after the present tense, "... Tuesday, Dec. 26, 2017", and a bracket that
    points into a picture: "(pictured)", "(left)", a shirt's number. A label before a colon, "May 21:" or a
    transcript's "RASK:", counts as one too.
    """
    tokens, sentences, flags = corpus.tokens, corpus.sentences, corpus.tokens.flags
    found = np.zeros(len(sentences), bool)
    month = (flags[:-2] & words.CALENDAR > 0).nonzero()[0]
    has_day_and_year = flags[month + 1] & flags[month + 2] & words.DIGIT > 0
    month = month[has_day_and_year & (flags[month - 1] & words.CALENDAR > 0)]
    bracketed = (corpus.characters[tokens.start - 1] == ord("(")).nonzero()[0]
    for token in [*month.tolist(), *bracketed.tolist()]:
        sentence = tokens.sentence[token]
        before = flags[sentences.first[sentence] : token + _VERB_WITHIN]
        if flags[token] & words.CALENDAR:
            is_past = (before[:-_VERB_WITHIN] & words.PAST).any()
            found[sentence] |= len(before) > _BEFORE_A_DATE and not is_past
        elif pointing := _POINTING.match(corpus.text, tokens.start[token]):
            found[sentence] |= not pointing["shirt"] or not (before & words.PAST).any()
    label = (corpus.characters[tokens.end] == ord(":")).nonzero()[0]
    first = sentences.first[tokens.sentence[label]]
    dated = (flags[first] & words.CALENDAR > 0) & (flags[label] & words.DIGIT > 0) & (label - first <= 2)
    term = tokens.term[label]
    speaks = (flags[label] & words.UPPER > 0) & (label == first) & (np.bincount(term)[term] > 1)
    found[tokens.sentence[label[dated | (speaks & (corpus.idf[term] > _RARE_NAME))]]] = True
    return found
