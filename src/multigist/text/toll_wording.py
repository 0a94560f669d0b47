"""What the words around a toll say of it: another event's, a part of the total, raised, or superseded."""

import re
from dataclasses import dataclass

import numpy as np

from multigist.text.corpus import Corpus
from multigist.text.figures import DEAD, Figures, figures
from multigist.text.roles import roles

# Patterns over text.roles, in which this module writes `Y` for a year.
_OWN_CLAUSE = re.compile(r"(?:[ -](?![WCk]|c [aqm#]).)*")
_ASIDE = re.compile(r",[wkxdb] [^,]*,(?!k)|W[^,k]*(?:,(?!k)|$)|^.*C")  # "The bridge, built in 1967, fell"
_OTHER_EVENT = re.compile(r"e(?! [TxA]| w o)|L y|E d y|y E|W[^k]*k|y i [^,]*$")
_OTHER_DAY = re.compile(r"Y|s d|[iL] M(?![ ,]#)|[di] y")
_LOOKS_BACK = re.compile(r"[ds] Y|Y,k|k [^,]*Y")
_PART_BEFORE = re.compile(r"(?:n[ ,](?:d [SV] b )?|o d [SV],)(?:[aqmd] ){0,3}$")
_PART_AFTER = re.compile(r" (?:[wNpz] )?(?:o (?:n|d [SVp])|[bS] n)|[^,c]*i (?:[dwN] ){1,3}n[,.]")
_SUBGROUP = re.compile(
    r" (?:[wm] )?[zN][ ,.-]| (?:[mwpbxA] ){0,4}[gh]| [wz] c [d#] [wz](?! [bxSV] ?[VS])| p m"
)
_FORECAST = re.compile(r"f (?:[^,C] ){0,6}$")
_RESTATED = re.compile(r"[CE] (?:[^,C] ){0,5}[Ax]|T")
_WITHDRAWN = re.compile(r"[EX](?![^C]*C)")
_BARE = re.compile(r"(?: [pwbxASV])*(?:[,.]| c| i D)")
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
    def clause(self) -> str:
        """The roles after the number, up to the next pause."""
        return _OWN_CLAUSE.match(self.rest)[0]  # type: ignore[index]

    @property
    def part(self) -> bool:
        further = self.kind == DEAD and (self.before.endswith("m ") or self.rest.startswith(" m"))
        return further or bool(
            _PART_BEFORE.search(self.before, len(self.before) - 16) or _PART_AFTER.match(self.rest)
        )

    @property
    def forecast(self) -> bool:
        return "f" in self.before and bool(_FORECAST.search(self.before))

    @property
    def subgroup(self) -> bool:
        """Whether it counts only children, or Britons, or the badly hurt, or those feared dead."""
        return bool(_SUBGROUP.match(self.rest)) or self.before.endswith(("z c ", "g V "))

    @property
    def bound(self) -> bool:
        """Whether it is open, as "at least nine" and "no immediate reports of injuries" are."""
        return self.before.endswith(("q ", "q t ", "q d ")) or (not self.value and self.rest.startswith(" x"))

    @property
    def former(self) -> bool:
        """Whether its own report gives it as an earlier figure, or as a wrong one."""
        return bool(_WITHDRAWN.search(self.before))

    @property
    def raised(self) -> bool:
        return ("r" in self.before and "T" in self.before) or ",q F #" in self.rest

    @property
    def revised(self) -> bool:
        return "R" in self.before or ("T" in self.before and ("F #" in self.before or "F #" in self.rest))

    @property
    def restated(self) -> bool:
        """Whether it is put as a total, although its document has given one already."""
        return bool(
            _RESTATED.search(self.before) or ("A" in self.before + self.rest and _BARE.match(self.rest))
        )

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
    columns = np.array(
        [
            sentences.first[sentence],
            sentences.after[sentence],
            found.first[rows],
            found.after[rows],
            found.harm[rows],
            sentence,
            sentences.document[sentence],
            sentences.position[sentence],
            found.kind[rows],
        ]
    )
    tolls = []
    for (start, end, first, after, *others), value in zip(
        columns.T.tolist(), found.value[rows].tolist(), strict=True
    ):
        before, rest = (
            role[2 * max(start, first - _REACH) : 2 * first],
            role[2 * after - 1 : 2 * min(end, after + _REACH)],
        )
        toll = Toll(first, after, *others, value, before, rest)  # type: ignore[call-arg]
        toll.other = _is_other(corpus, toll)
        tolls.append(toll)
    return tolls


_REACH = 80  # tokens: text with no full stops has no sentences to go by
_ANY_CUE = re.compile("[eLEWYsMy]")


def _is_other(corpus: Corpus, toll: Toll) -> bool:
    if not _ANY_CUE.search(toll.before + toll.rest):
        return False
    before = _ASIDE.sub(",", toll.before)
    context = f"{before}#{toll.clause}"
    if toll.position == 0:
        return bool(
            _LOOKS_BACK.search(before)
            or (_OTHER_EVENT.search(before) and "T" not in before)
            or "e" in toll.clause
        )
    return bool(_OTHER_EVENT.search(context) or _OTHER_DAY.search(context)) and not toll.raised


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
