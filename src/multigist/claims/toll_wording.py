"""What the words around a toll say of it: another event's, a part of the total, raised, or superseded."""

import re
from dataclasses import dataclass

import numpy as np

from multigist.grammar.days import MONTHS
from multigist.grammar.figures import DEAD, Figures, figures
from multigist.grammar.roles import once, roles
from multigist.text import words
from multigist.text.corpus import Corpus

OPENING = 3  # sentences: a report gives its own event's toll within them
_REACH = 80  # tokens: text with no full stops has no sentences to go by

# Patterns over text.roles, in which this module writes `Y` for a year. First the marks of another event.
_ANY_MARK = re.compile("[eLEWYsMyK]")
_OWN_CLAUSE = re.compile(r"(?:[ -](?![WCk]|c [aqm#]).)*")
_ASIDE = re.compile(r",[wkxdb] [^,]*,(?!k)|W[^,k]*(?:,(?!k)|$)|^.*C")  # "The bridge, built in 1967, fell"
_OTHER_EVENT = re.compile(r"e(?! [TxA]| w o)|L y|E d y|y E|W[^k]*k|y i [^,]*$")  # similar, last year, worst
_LONGER_TIME = re.compile(r"s d|[iL] M(?![ ,]#)|[di] y|K")  # since the, in March, this year, the war
_LOOKS_BACK = re.compile(r"[ds] Y|Y,k|k [^,]*Y|^i (?:M )?Y")  # the 2004 tsunami; since 1987, when
_TURNS_AWAY = re.compile(r"(?:[^,.]* )?(?:i (?:M )?Y|L y|y e)[,.]|(?:i )?d e w")
# Then those of a part: including two, two of the dead, two in Lyon alone, two children, two men and a boy.
_PART_BEFORE = re.compile(r"(?:n[ ,]|B d [SV] b |o d [SV],)(?:[aqmd] ){0,3}$")
_PART_AFTER = re.compile(
    r" (?:[wNpz] )?(?:o (?:n|d [SVpwz])|[bS] B)|[^,c]*i (?:[dwN] ){1,3}n[,.]"
    r"| (?:[wNz][ ,-]){1,4}c #(?: [wNz]){1,3}(?:[,.]| [iaD])"
)
_SUBGROUP = re.compile(
    r" (?:[wm] )?[zN][ ,.-]| (?:[mwpbxA] ){0,4}[ghf]| [wz] c [d#] [wz](?! [bxSV] ?[VS])| p m"
)
_FORECAST = re.compile(r"f (?!x)(?:[^,C] ){0,6}$")
# And those of a second total: "but the hospital said four", "in all, nine", "police said nine had died."
_RESTATED = re.compile(r"[CE] (?:[^,C] ){0,5}[Ax]|^i [dT],|T [^VS]*[tarbRo] (?:[aqm] )*$|T o")
_IN_ONE_PLACE = re.compile(r"i (?:[dw] )*N")
_BARE = re.compile(r"(?: [pwbxASV])*(?:[,.]| c| i D)")
_DOUBTED = re.compile(r"(?:X|J (?![aqm]|d S|$))[^C]*$")
_DATE = re.compile(r"M(?=[ ,]#)|(?<=# )M")
# Over text, before and after a count of the missing.
_FOUND = r"(?:found|recovered|rescued|accounted\s+for)"
_FOUND_BEFORE = re.compile(
    rf"{_FOUND}\s+(?:(?:the\s+)?(?:bodies|body|remains)\s+of\s+)?(?:all\s+)?(?:the\s+)?$"
)
_FOUND_AFTER = re.compile(
    rf"(?:\s+\w+){{0,4}}?\s+(?:were|was|ha(?:ve|s|d)\s+(?:\w+\s+)?been)\s+(?:\w+\s+)?{_FOUND}"
)
_NOT_FOUND = re.compile(
    r"\b(?:no|not|none|never|yet|if|until|whether)\b|n['’]t|(?:one|two|three|\d|some)\s+of\s", re.I
)
_PLACE = re.compile(r"i (?:d )?(?:w ){0,2}N")


@dataclass(slots=True)
class Toll:
    first: int  # into Corpus.tokens
    after: int
    harm: int
    sentence: int
    document: int
    position: int
    kind: int
    value: float
    before: str  # the roles of its sentence up to the number
    rest: str  # and from the gap after the number on
    other: bool = False  # it is of another event

    @property
    def part(self) -> bool:
        """Whether it is put as a part of a total, an addition to it or a forecast of it."""
        before, rest = self.before, self.rest
        return bool(
            (self.kind == DEAD and (before.endswith("m ") or rest.startswith(" m")))
            or _PART_AFTER.match(rest)
            or _PART_BEFORE.search(before, len(before) - 16)
            or ("f" in before and _FORECAST.search(before))
        )

    @property
    def subgroup(self) -> bool:
        """Whether it counts only children, or Britons, or the badly hurt, or those feared dead."""
        return (
            bool(_SUBGROUP.match(self.rest))
            or self.before.endswith(("z c ", "g V "))
            or "f x V" in self.before
        )

    @property
    def hedged(self) -> bool:
        near = self.before[-10:] + self.rest[:12]
        return "h" in near or "f" in near

    @property
    def bound(self) -> bool:
        """Whether it is open, as "at least nine" and "no immediate reports of injuries" are."""
        return self.before.endswith(("q ", "q t ", "q d ")) or (not self.value and self.rest.startswith(" x"))

    @property
    def former(self) -> bool:
        return "E" in self.before.rpartition("C")[2]

    @property
    def doubted(self) -> bool:
        """Whether it is denied, or only claimed."""
        return bool(_DOUBTED.search(self.before))

    @property
    def raised(self) -> bool:
        return ("r" in self.before and "T" in self.before) or ",q F #" in self.rest

    @property
    def revised(self) -> bool:
        return "R" in self.before or ("T" in self.before and ("F #" in self.before or "F #" in self.rest))

    @property
    def restated(self) -> bool:
        """Whether it is put as a total, although its document has given one already."""
        if _IN_ONE_PLACE.match(self.before):
            return False
        return bool(
            _RESTATED.search(self.before) or ("A" in self.before + self.rest and _BARE.match(self.rest))
        )

    def found(self, corpus: Corpus) -> bool:
        """Whether it counts the missing only to say that they have been found."""
        text, start = corpus.text, corpus.tokens.start.item(self.first - len(self.before) // 2)
        number, harm = corpus.tokens.start.item(self.first), corpus.tokens.end.item(self.harm)
        told = _FOUND_BEFORE.search(text, start, number) or _FOUND_AFTER.match(
            text, harm, corpus.sentences.end[self.sentence]
        )
        return told is not None and not _NOT_FOUND.search(text, start, max(told.end(), harm))

    def places(self, corpus: Corpus) -> list[str]:
        """The first word of each name that follows "in" or "near"."""
        start = self.first - len(self.before) // 2
        sentence = self.before + "# " * (self.after - self.first - 1) + "#" + self.rest
        tokens = [start + found.end() // 2 for found in _PLACE.finditer(sentence)]
        return [corpus.vocabulary.words[corpus.tokens.word[token]] for token in tokens]


def read_tolls(corpus: Corpus) -> list[Toll]:
    found, sentences = figures(corpus), corpus.sentences
    rows = found.kind.nonzero()[0]
    if not len(rows):
        return []
    role, sentence = _with_years(corpus, found), found.sentence[rows]
    first, after = found.first[rows], found.after[rows]
    start = np.maximum(sentences.first[sentence], first - _REACH)
    end = np.minimum(sentences.after[sentence], after + _REACH)
    places = 2 * np.array(
        [np.maximum(sentences.first[sentence - 1], start - _REACH), start, first, after, end]
    )
    where = sentence, sentences.document[sentence], sentences.position[sentence]
    columns = np.array([first, after, found.harm[rows], *where, found.kind[rows]])
    tolls = []
    for fields, value, (previous, left, number, gap, right) in zip(
        columns.T.tolist(), found.value[rows].tolist(), places.T.tolist(), strict=True
    ):
        toll = Toll(*fields, value, role[left:number], role[gap - 1 : right])  # type: ignore[call-arg]
        if _ANY_MARK.search(role, previous if toll.position > 1 else left, right):
            toll.other = _is_other(
                toll, role[previous:left] if toll.position > 1 else ""
            ) or _in_another_month(corpus, toll, left, right)
        tolls.append(toll)
    return tolls


def _is_other(toll: Toll, previous: str) -> bool:
    """`previous` is the sentence before, which may have turned to another event."""
    before, clause = _ASIDE.sub(",", toll.before), _OWN_CLAUSE.match(toll.rest)[0]  # type: ignore[index]
    if toll.position == 0:
        return bool(
            _LOOKS_BACK.search(before) or "e" in clause or ("T" not in before and _OTHER_EVENT.search(before))
        )
    context = f"{before}#{clause}"
    if "Y" in context or _OTHER_EVENT.search(context):
        return True
    if toll.before.startswith("k w ") and _LONGER_TIME.search(toll.rest):  # "That quake killed six in May"
        return True
    if _TURNS_AWAY.match(previous) and "D" not in previous + toll.before + toll.rest:
        return True
    return bool(_LONGER_TIME.search(context)) and ("K" in context or not toll.raised)


def _in_another_month(corpus: Corpus, toll: Toll, left: int, right: int) -> bool:
    """Whether, past the opening, it names a month other than the reports' and those in their openings."""
    dated = _DATE.search(roles(corpus), left, right)
    if not dated or toll.position < OPENING or toll.raised:
        return False
    months = _months(corpus)
    return (
        bool(months)
        and corpus.vocabulary.words[corpus.tokens.word[dated.start() // 2]][:3].lower() not in months
    )


@once
def _months(corpus: Corpus) -> set[str]:
    tokens, spelled = corpus.tokens, corpus.vocabulary.words
    named = (tokens.flags & words.CALENDAR > 0) & (corpus.sentences.position < OPENING)[tokens.sentence]
    months = {spelled[word][:3].lower() for word in tokens.word[named].tolist()}.intersection(MONTHS)
    dates = [each.date for each in corpus.documents if each.date]
    return months | {MONTHS[date.month - 1 - earlier] for date in dates for earlier in (0, date.day < 15)}


def _with_years(corpus: Corpus, found: Figures) -> str:
    """The roles, with `Y` for each year but a document's own and those that open a report."""
    role, tokens = roles(corpus), corpus.tokens
    rows = ((found.value >= 1800) & (found.value < 2100) & (found.kind == 0)).nonzero()[0]
    first, sentence = found.first[rows], found.sentence[rows]
    years = [
        (2 * token, int(year), position)
        for token, year, width, position in zip(
            first.tolist(),
            found.value[rows].tolist(),
            (tokens.end[first] - tokens.start[first]).tolist(),
            corpus.sentences.position[sentence].tolist(),
            strict=True,
        )
        if width == 4
    ]
    current = {each.date.year for each in corpus.documents if each.date} or {
        year for place, year, position in years if not position and "M" in role[place - 4 : place]
    }
    marked = bytearray(role, "ascii")
    for place, year, _ in years:
        if year not in current:
            marked[place] = ord("Y")
    return marked.decode("ascii")
