"""Shorter forms of a sentence, by deletion only. The rules in `cuts` say what may go."""

from collections.abc import Iterable

from multigist.grammar.cuts.asides import ages, brackets, connective, fillers
from multigist.grammar.cuts.clauses import inner_clauses, last_clauses
from multigist.grammar.cuts.days import days
from multigist.grammar.cuts.enclosed import outside
from multigist.grammar.cuts.line import Cut, Line
from multigist.text.corpus import Corpus
from multigist.text.passage import Passage

_SHORTEST, _LONGEST = 4, 100  # words: fewer say too little, and more are seldom one sentence


def shortened(corpus: Corpus, sentence: int) -> list[Passage]:
    """Up to four forms, each shorter than the one before."""
    line = _line(corpus, sentence)
    if line is None:
        return []
    asides = [*connective(line), *brackets(line), *ages(line), *fillers(line)]
    inner, last, day = list(inner_clauses(line)), list(last_clauses(line)), list(days(line))
    if not (found := asides + inner + last + day):
        return []
    allowed = outside(corpus, sentence, line.text, found)
    forms: list[Passage] = []
    made: set[Cut] = set()
    for step in (asides, inner + last[:1], last[1:], day):
        if more := allowed.intersection(step):
            made |= more
            form = _without(corpus, sentence, line, made)
            if form.text.count(" ") + 1 >= _SHORTEST and form not in forms:
                forms.append(form)
    return forms


def _line(corpus: Corpus, sentence: int) -> Line | None:
    sentences = corpus.sentences
    if not corpus.language.is_english or sentences.open_quote[sentence]:
        return None
    if not _SHORTEST < sentences.length[sentence] <= _LONGEST:
        return None
    document, following = sentences.document[sentence], ""
    if sentence + 1 < len(sentences) and sentences.document[sentence + 1] == document:
        following = corpus.text[sentences.start[sentence + 1] : sentences.end[sentence + 1]]
    text = corpus.text[sentences.start[sentence] : sentences.end[sentence]]
    line = Line(text, following, cased=bool(corpus.cased[document]))
    return line if len(line.lower) == len(text) else None  # "İ" grows in lower case, which shifts offsets


def _without(corpus: Corpus, sentence: int, line: Line, cuts: Iterable[Cut]) -> Passage:
    kept, at = [], 0
    for cut in sorted(cuts):
        if cut.start > at:
            kept.append((at, cut.start))
        at = max(at, cut.end)
    if not (at == line.stop and kept and line.text[kept[-1][1] - 1] == "."):  # "in the U.S." has its stop
        kept.append((at, len(line.text)))
    text = " ".join("".join(line.text[start:end] for start, end in kept).split())
    if kept[0][0] and line.text[0].isupper() and text.partition(" ")[0].islower():  # "eBay" stays
        text = text[0].upper() + text[1:]
    origin = int(corpus.sentences.start[sentence])
    return Passage(
        sentence, text, tuple((origin + start, origin + end) for start, end in kept if end > start)
    )
