"""Cuts of clauses that are set off from the rest, and only add to what it says."""

from collections.abc import Iterator
from itertools import pairwise

from multigist.grammar.cuts import wording
from multigist.grammar.cuts.line import WORD, Cut, Line, Part, has_figure, is_verb
from multigist.grammar.cuts.wording import listed, pattern

_ARTICLES = listed("a an the")
_NOT_MAIN = wording.PREPOSITIONS | wording.SUBORDINATORS | wording.RELATIVES | listed("what how why")
_GENERIC = listed("all any anyone anybody every everyone each those people someone no only")
_EMPTY_NOUNS = _GENERIC | listed("one ones thing things part way place places area areas kind sort something")
_JUDGING = wording.REPORTING | wording.inflected("call brand label denounce condemn criticize criticise deny")
_SAID = listed("said says say told according reported reports announced confirmed")
_ROLES = listed("director president chairman chief head leader founder professor author owner home part one")
_DESCRIBING = listed("based located founded born built headquartered situated established")
_SUMMING_UP = listed("move decision step incident event sign development feat milestone victory result")
_SCOPES = wording.NEGATIONS | wording.CONDITIONS
_HE_OR_SHE = listed("he she him her his")
_IT_OR_THEY = wording.POINTERS - _HE_OR_SHE
# A clause or pair that has begun and needs what follows the comma: "said that after the storm,".
_UNFINISHED = pattern(
    r"""\b(?: (?:that|said|says|and|but|because)~(?:after|before|when|while|as|since|although|though|because
                                                |in|on|at|with|for|during|by|despite)
            | between | both | either | whether | how | why | what | too | enough )\b | [:;]"""
)
_TIME_APART = pattern(r",~(?:nearly~|almost~|about~)?(?:\w+~)?(?:hour|day|week|month|year)s?~after\s")
_DISTANCE = pattern(
    r",~(?:about~|some~|around~)?[\d.,]+\s*(?:miles|km|kilomet\w+)~(?:\([^()]*\)~)?(?:north|south|east|west|from)"
)
_SECOND_VERB = pattern(r"\sand~(?:has|have|was|were|is|are|will)\s")
_BREAK = pattern(r"[—–;?!]|:\s|--|\s-\s")  # what follows one may belong to the main clause
_LONGEST_SOURCE = 9  # words in a closing "the county's fire chief said on Friday"
_SUBJECT_WORDS = 4  # of a clause, among which its subject ends


def inner_clauses(line: Line) -> Iterator[Cut]:
    """Between a subject and its verb: "The dam, which opened in 1960, failed"."""
    if len(line.parts) < 3 or not line.words.isdisjoint(wording.CONTESTABLE):
        return
    subject, *others = line.parts
    verbs = [part for part in others[1:] if part.words and is_verb(part.words[0])]
    if len(verbs) != 1 or not _is_subject(subject):
        return
    asides, following = others[: others.index(verbs[0])], line.words_in(verbs[0].start, line.stop)
    if (
        _describes(line, subject, asides[0])
        and all(map(line.is_name_or_year, asides[1:]))
        and _JUDGING.isdisjoint(following)  # it tells who the source is
        and wording.POINTERS.isdisjoint(following)
        and _is_spare(line, subject.end, verbs[0].start)
    ):
        yield Cut(subject.end, verbs[0].start + 1)


def last_clauses(line: Line) -> Iterator[Cut]:
    """After a whole main clause, last first: "The dam failed, flooding two farms". A closing source stays."""
    parts = line.parts
    if not line.text.endswith(".") or not line.words.isdisjoint(wording.CONTESTABLE):
        return
    if len(parts) > 1 and _is_source(parts[-1]):
        parts = parts[:-1]
    end = parts[-1].end
    for index in range(len(parts) - 1, 0, -1):
        before, part = parts[index - 1 : index + 1]
        if _adds(line, before, part):
            if not _is_spare(line, part.start, end):
                return
            if _stands_alone(line, parts[:index]):
                yield Cut(part.start, end)
        elif not line.is_name_or_year(part):
            return
    if "and" in line.words and (found := _SECOND_VERB.search(line.lower, 0, parts[0].end)):
        first = Part(0, found.start(), line.words_in(0, found.start()))
        if (
            _ends_a_statement(line, first)
            and _stands_alone(line, [first])
            and _is_spare(line, first.end, end)
        ):
            yield Cut(first.end, end)


def _is_subject(part: Part) -> bool:
    return (
        bool(part.words)
        and part.words[0] not in _NOT_MAIN
        and not any(map(is_verb, part.words))
        and _GENERIC.isdisjoint(part.words)
    )


def _is_source(part: Part) -> bool:
    if len(part.words) > _LONGEST_SOURCE or _SAID.isdisjoint(part.words):
        return False
    first = part.words[0]
    if first in _SAID:  # in "Ana Ruiz, his lawyer, said" the source starts earlier
        return first == "according"
    return not (first in _NOT_MAIN or first in ("and", "but") or first.endswith("ing"))


def _describes(line: Line, noun: Part, aside: Part) -> bool:
    """Whether `aside` tells more of something that `noun` has already picked out."""
    if len(aside.words) < 3 or not noun.words:
        return False
    first, named = aside.words[0], line.ends_in_name(noun)
    if first in ("who", "whose"):  # "drivers, who speed," may mean just those who do
        return named or noun.words[-1] in wording.PERSONS
    if first in wording.RELATIVES:
        return noun.words[-1] not in _EMPTY_NOUNS
    if first == "including":  # "$50, including tax" defines its figure
        return not has_figure(noun.words) or has_figure(aside.words[1:2])
    if first in _DESCRIBING:
        return named or noun.words[0] == "the"
    return named and (_is_noun_phrase(aside) or bool(_DISTANCE.match(line.lower, aside.start)))


def _is_noun_phrase(part: Part) -> bool:
    words = part.words
    if not (words[0] in _ARTICLES or (words[0] in _ROLES and words[1] in ("of", "to"))):
        return False
    if "and" in words:  # it may be the rest of a list
        return False
    for word, following in pairwise([*words, ""]):
        if word in wording.EMBEDS:
            break
        if word in wording.VERBS or (is_verb(word) and following != "by"):
            return False
    return True


def _adds(line: Line, before: Part, part: Part) -> bool:
    if len(part.words) < 3 or not before.words or _ends_in_source(before):
        return False
    first = part.words[0]
    if first in wording.RELATIVES:
        return _describes(line, before, part)
    if not line.words.isdisjoint(_SCOPES):
        return False
    if first in wording.PARTICIPLES:
        return not any(word.endswith("ing") for word in before.words[-6:])  # or it is one of a list
    if first == "and":
        return _ends_a_statement(line, before) and _opens_a_statement(part.words[1 : _SUBJECT_WORDS + 1])
    if first in ("a", "an") and not _SUMMING_UP.isdisjoint(part.words[1:3]):
        return _is_noun_phrase(part)
    if _TIME_APART.match(line.lower, part.start):
        return not has_figure(line.words_in(0, part.start))
    return _describes(line, before, part)


def _ends_in_source(part: Part) -> bool:
    """In "said Ana Ruiz, his lawyer", what follows the comma tells whose word it is."""
    verbs = [word for word in part.words if is_verb(word) or word in wording.REPORTING]
    return bool(verbs) and verbs[-1] in wording.REPORTING


def _opens_a_statement(words: list[str]) -> bool:
    """After a noun, "-ed" proves nothing: "and papers seized in the raid" is the rest of a list."""
    return is_verb(words[0]) or words[0] in wording.PRONOUNS or not wording.AUXILIARIES.isdisjoint(words)


def _ends_a_statement(line: Line, part: Part) -> bool:
    """Whether "and" after it starts a second statement, not the rest of a relative clause or a threat."""
    return (
        part.start == 0
        and line.text[: part.end].rstrip()[-1:].isalnum()  # a quotation may end in a comma
        and not is_verb(part.words[-1] if part.words else "is")
        and wording.EMBEDS.isdisjoint(part.words)
        and line.words.isdisjoint(_SCOPES)
        and line.words.isdisjoint(wording.HEDGES)
    )


def _stands_alone(line: Line, parts: list[Part]) -> bool:
    last = parts[-1].words
    return (
        any(map(_is_main, parts))
        and last[-1] not in wording.REPORTING
        and (_is_main(parts[-1]) or line.is_name_or_year(parts[-1]) or len(last) > _SUBJECT_WORDS)
        and not _UNFINISHED.search(line.lower, 0, parts[-1].end)
    )


def _is_main(part: Part) -> bool:
    words = part.words[1:] if part.words[:1] in (["but"], ["and"]) else part.words
    if (
        not words
        or words[0] in _NOT_MAIN
        or words[0].endswith("ing")
        or (not part.start and is_verb(words[0]))
    ):
        return False
    for word in words:
        if word in wording.EMBEDS:
            return False
        if is_verb(word):
            return True
    return False


def _is_spare(line: Line, start: int, end: int) -> bool:
    """Whether the words qualify nothing, and nothing after them points back to them."""
    words = line.words_in(start, end)
    if not wording.NEVER_CUT.isdisjoint(words) or _BREAK.search(line.text, start, end):
        return False
    kept, following = line.words_in(0, start), line.words_in(end, line.stop)
    if any(the == "the" and noun in words and noun not in kept for the, noun in pairwise(following)):
        return False
    next_words = WORD.findall(line.next_sentence.lower())
    if not _IT_OR_THEY.isdisjoint([*following, *next_words[:2]]):
        return False
    names_someone = not (line.cased and line.text[start:end].islower() and wording.PERSONS.isdisjoint(words))
    return not names_someone or _HE_OR_SHE.isdisjoint([*following, *next_words])
