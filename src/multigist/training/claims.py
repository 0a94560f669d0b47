"""The models that read tolls, compare claims, find conflicts and rate support."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal
from zlib import crc32

import msgspec
import numpy as np

from multigist.briefs.attribution import verdict
from multigist.briefs.attribution.match import match
from multigist.claims import compare, conflicts, evidence, suspects, tolls
from multigist.claims.alignment import Alignment
from multigist.claims.compare import Claim
from multigist.claims.precise import Entailment
from multigist.grammar.parser import tree_of
from multigist.records.document import Document
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools, Ints
from multigist.text.corpus import Corpus
from multigist.text.english import HARMS
from multigist.text.scorer import Scorer
from multigist.training.fitting import Examples, Recipe, fit_scorer
from multigist.training.labelled import Case, LabelledTopic, Marked, Text

# Chosen by cross-validation.
TOLLS = Recipe(hidden=24, penalty=3, dropout=0.2, steps=800)
CLAIMS, PRECISE_CLAIMS = Recipe(hidden=32, penalty=8, dropout=0.1), Recipe(hidden=8, penalty=1, steps=600)
RIVALS, CONFLICTS = (
    Recipe(hidden=16, penalty=4, dropout=0.1, steps=800),
    Recipe(hidden=8, penalty=3, steps=800),
)
SUPPORT, PRECISE_SUPPORT = Recipe(hidden=32, penalty=6, dropout=0.3), Recipe(steps=300)

_PRECISE_SHARE = 12  # one in so many rows is read by the entailment model, which is slow
_WRITTEN_SHARE = 5  # one in so many written pairs joins real news, which they would otherwise outweigh

# The probability of each `Gravity`.
_RELATIONS = {
    "same": (1, 0, 0, 0, 0),
    "substance": (0, 1, 0, 0, 0),
    "main": (0, 0, 1, 0, 0),
    "different": (0, 0, 0, 1, 0),
    "update": (0, 0, 0, 0.5, 0.5),
    "conflict": (0, 0, 0, 0, 1),
}


class TollLabel(msgspec.Struct):
    start: int
    kind: str
    role: Literal["total", "part", "other_event", "feared", "denied", "former"]


class TollRow(Text):
    tolls: tuple[TollLabel, ...] = ()


class PairRow(msgspec.Struct):
    claim: Text
    evidence: Text
    relation: Literal["same", "substance", "main", "conflict", "update", "different"]
    kind: str = ""
    fiction: bool = False


class SummaryRow(msgspec.Struct):
    source: str | Text
    summary: str
    supported: bool

    @property
    def article(self) -> str:
        return self.source if isinstance(self.source, str) else self.source.text


def toll_examples(row: TollRow, model: Path | None) -> list[Examples]:
    """A labelled number is paired with the word of its kind of harm that is nearest in the tree."""
    corpus = analyse([row.document()], model=model)
    if not (found := tolls.pairings(corpus)):
        return []
    answers = np.zeros(len(found), np.int64)
    for label in row.tolls:
        start = corpus.document_start[0] + label.start
        fitting = [
            (sum(map(len, tree.path(number.last, harm))) + abs(harm - number.last) / 4, place)
            for place, (_, tree, number, harm) in enumerate(found)
            if tree.starts[max(number.first - 1, 0)] <= start < tree.ends[number.last]
            and HARMS[tree.words[harm]] == label.kind
        ]
        if fitting:
            answers[min(fitting)[1]] = tolls.Role[label.role.upper()]
    return [Examples(tolls.features(corpus, found), np.eye(len(tolls.Role))[answers])]


def train_tolls(rows: Iterable[TollRow], model: Path | None) -> Scorer:
    return fit_scorer([each for row in rows for each in toll_examples(row, model)], TOLLS)


def aligned_pairs(rows: Sequence[PairRow], model: Path | None) -> list[Alignment]:
    corpus = analyse(
        [side.text for row in rows for side in (row.claim, row.evidence)], model=model, clean=False
    )
    longest = _longest_sentences(corpus)
    return compare.alignments(
        [(Claim(corpus, a), Claim(corpus, b)) for a, b in zip(longest[::2], longest[1::2], strict=True)]
    )


def _longest_sentences(corpus: Corpus) -> list[int]:
    order = np.argsort(corpus.sentences.length, kind="stable")
    longest = dict(zip(corpus.sentences.document[order].tolist(), order.tolist(), strict=True))
    return [longest.get(each, 0) for each in range(len(corpus.documents))]


def train_claims(rows: Sequence[PairRow], model: Path | None, entailment: Entailment | None) -> Scorer:
    """The entailment model's weights are fitted on rows that the trees' model has not seen."""
    held_out = [each for each in rows if entailment and _is_sampled(each)]
    rows = [each for each in rows if not (entailment and _is_sampled(each))]
    described, sizes = evidence.features(aligned_pairs(rows, model))
    scorer = fit_scorer([Examples(described, [_RELATIONS[each.relation] for each in rows], sizes)], CLAIMS)
    if not entailment:
        return scorer
    aligned = aligned_pairs(held_out, model)
    chances, _ = compare.weigh(aligned, scorer)
    asked = compare.is_unsettled(chances).nonzero()[0]
    read = compare.precise_features([aligned[n] for n in asked], chances[asked], entailment)
    return fit_scorer([Examples(read, [_RELATIONS[held_out[n].relation] for n in asked])], PRECISE_CLAIMS)


def _is_sampled(row: PairRow) -> bool:
    """The variants of a written pair share their sentences' first words, and so mostly stay together."""
    opening = min(row.claim.text, row.evidence.text)[:12]
    return crc32(opening.encode()) % _PRECISE_SHARE == 0


def figure_examples(case: Case) -> Iterator[Examples]:
    """Of the pairs of figures in a labelled disagreement, the one most alike is taken for it."""
    corpus = case.corpus
    if rivals := suspects.rival_figures(corpus, case.salience.matters):
        answers, starts = np.zeros(len(rivals.tokens)), corpus.tokens.start[rivals.tokens]
        for inside in _in_disagreements(case, starts, corpus.tokens.end[rivals.tokens]):
            answers[inside.nonzero()[0][:1]] = 1
        yield Examples(rivals.features, answers)


def conflict_examples(case: Case) -> Iterator[Examples]:
    corpus, matters = case.corpus, case.salience.matters
    if found := conflicts.disputes(corpus, matters):
        sides = [(tree_of(corpus, side.sentence), side.token) for each in found for side in each[:2]]
        starts, ends = np.reshape(
            [(tree.starts[n], tree.ends[n]) for tree, n in sides], (-1, 2, 2)
        ).transpose(2, 0, 1)
        answers = np.any([np.zeros(len(found)), *_in_disagreements(case, starts, ends)], axis=0)
        yield Examples(conflicts.features(corpus, matters, found, None), answers)


def _in_disagreements(case: Case, starts: Ints, ends: Ints) -> Iterator[Bools]:
    """For each labelled disagreement, which pairs of stretches both touch a side of it."""
    for sides in (*case.topic.disagreements, *(each.spans for each in case.topic.conflicts)):
        touches = np.zeros(starts.shape, bool)
        for start, end in case.offsets(sides):
            touches |= (starts < end) & (ends > start)
        yield touches[:, 0] & touches[:, 1]


def pair_cases(rows: Iterable[PairRow], model: Path | None) -> Iterator[Case]:
    """Written pairs as topics of two reports. They teach the plain disagreements, which are rare in news."""
    for row in [each for each in rows if each.fiction][::2]:
        corpus = analyse([Document(row.evidence.text, "a"), Document(row.claim.text, "b")], model=model)
        topic = LabelledTopic("", [])
        if row.relation == "conflict" and len(corpus.sentences) == 2:
            sides = [corpus.cite_sentence(each) for each in (0, 1)]
            topic.conflicts = [Marked(row.kind, [(each.document, each.start, each.end) for each in sides])]
        yield Case(topic, corpus, "none")


def train_rival_figures(cases: Iterable[Case]) -> Scorer:
    return fit_scorer([each for case in cases for each in figure_examples(case)], RIVALS)


def train_conflicts(cases: Iterable[Case]) -> Scorer:
    return fit_scorer([each for case in cases for each in conflict_examples(case)], CONFLICTS)


def support_examples(
    rows: Sequence[SummaryRow], model: Path | None, precise: tuple[Scorer, Entailment] | None = None
) -> Iterator[Examples]:
    """An unsupported summary is used if just one of its sentences is in no supported one of its source."""
    sound = {(row.article, word) for row in rows if row.supported for word in _sentences(row.summary)}
    seen: set[tuple[str, str]] = set()
    for row in rows:
        doubtful = [
            each for each in _sentences(row.summary) if row.supported or (row.article, each) not in sound
        ]
        if (row.supported or len(doubtful) == 1) and (
            new := [each for each in doubtful if (row.article, each) not in seen]
        ):
            seen.update((row.article, each) for each in new)
            corpus = analyse([row.article, "\n\n".join(new)], model=model, clean=False)
            matches = match(corpus, None)
            found = verdict.features(corpus, matches, verdict.verdicts_on(corpus, matches, None))
            if precise:
                found = verdict.precise_features(corpus, matches, precise[0].logits(found)[:, 0], precise[1])
            yield Examples(found, [row.supported] * len(matches))


def _sentences(text: str) -> list[str]:
    corpus = analyse([text], clean=False)
    return list(map(corpus.sentence_text, range(len(corpus.sentences))))


def train_support(
    rows: Sequence[SummaryRow], pairs: Sequence[PairRow], model: Path | None, entailment: Entailment | None
) -> Scorer:
    written = [
        SummaryRow(each.evidence.text, each.claim.text, each.relation == "same")
        for each in pairs
        if each.fiction and crc32(each.claim.text.encode()) % _WRITTEN_SHARE == 0
    ]
    kept: list[SummaryRow] = []
    held_out: list[SummaryRow] = []  # for the entailment model's weights, as in `train_claims`
    for row in (*rows, *written):
        (held_out if entailment and crc32(row.article.encode()) % _PRECISE_SHARE == 0 else kept).append(row)
    scorer = fit_scorer(list(support_examples(kept, model)), SUPPORT)
    if not entailment:
        return scorer
    return fit_scorer(list(support_examples(held_out, model, (scorer, entailment))), PRECISE_SUPPORT)
