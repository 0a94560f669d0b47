"""The models that read tolls, compare claims, find conflicts and rate support."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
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
from multigist.methods.guided.salience import salience
from multigist.records.document import Document
from multigist.text import words
from multigist.text.analyse import analyse
from multigist.text.corpus import Corpus
from multigist.text.english import HARMS
from multigist.text.scorer import Scorer
from multigist.training.fitting import Examples, Recipe, fit_scorer
from multigist.training.labelled import Case, LabelledTopic, Text

# Chosen by cross-validation.
TOLLS, CLAIMS = (
    Recipe(hidden=24, penalty=3, dropout=0.2, steps=800),
    Recipe(hidden=24, penalty=6, dropout=0.2, steps=800),
)

RIVALS, CONFLICTS, SUPPORT = (
    Recipe(penalty=4),
    Recipe(penalty=2),
    Recipe(hidden=16, penalty=6, dropout=0.2, steps=800),
)

_PRECISE_SHARE = 3  # one in so many rows is read by the entailment model

# The probabilities of neither, supports, contradicts and restates.
_RELATIONS = {
    "same": (0, 1, 0, 0),
    "substance": (0, 0.8, 0, 0.2),
    "main": (0, 0, 0, 1),
    "conflict": (0, 0, 1, 0),
    "update": (0.5, 0, 0.5, 0),
    "different": (1, 0, 0, 0),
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
    source: str
    summary: str
    supported: bool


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
    if entailment:
        rows = [each for n, each in enumerate(rows) if each.fiction or n % _PRECISE_SHARE == 0]
    features = evidence.features(aligned_pairs(rows, model), entailment)
    return fit_scorer([Examples(features, [_RELATIONS[row.relation] for row in rows])], CLAIMS)


def train_rival_figures(cases: Iterable[Case]) -> Scorer:
    """Equal figures beside one word mostly count one thing, and unequal ones mostly do not."""
    parts = [
        Examples(suspects.context_features(case.corpus, pairs), [equal] * len(pairs))
        for case in cases
        for equal in (False, True)
        if (pairs := suspects.figure_pairs(case.corpus, set(range(len(case.corpus.sentences))), equal=equal))
    ]
    return fit_scorer(parts, RIVALS)


def conflict_examples(case: Case) -> Iterator[Examples]:
    corpus, matters = case.corpus, salience(case.corpus, case.recognition).matters
    if found := conflicts.disputes(corpus, matters):
        labelled = {frozenset(place[:2] for place in pair) for pair in case.topic.disagreements}
        starts = (
            corpus.tokens.start[list(figures)] if figures else corpus.sentences.start[[one, other]]
            for (one, other, figures, *_), *_ in found
        )
        places = (
            frozenset((cited.document, cited.start) for cited in map(corpus.cite, own, own)) for own in starts
        )
        yield Examples(
            conflicts.features(corpus, matters, found, None), [each in labelled for each in places]
        )


def pair_cases(rows: Iterable[PairRow], model: Path | None) -> Iterator[Case]:
    """Written pairs as topics of two reports. They teach the plain disagreements, which are rare in news."""
    for row in (each for each in rows if each.fiction):
        corpus = analyse([Document(row.evidence.text, "a"), Document(row.claim.text, "b")], model=model)
        topic = LabelledTopic("", [])
        if row.relation == "conflict" and len(corpus.sentences) == 2:
            numbers = (corpus.tokens.flags & words.NUMBER * (row.kind == "figure")).nonzero()[0]
            cited = [
                corpus.cite(each, each) for each in (*corpus.sentences.start, *corpus.tokens.start[numbers])
            ]
            topic.disagreements = list(
                combinations([(each.document, each.start, each.end) for each in cited], 2)
            )
        yield Case(topic, corpus, "none")


def train_conflicts(cases: Iterable[Case]) -> Scorer:
    return fit_scorer([each for case in cases for each in conflict_examples(case)], CONFLICTS)


def support_examples(
    rows: Sequence[SummaryRow], model: Path | None, entailment: Entailment | None
) -> Iterator[Examples]:
    """An unsupported summary is used if just one of its sentences is in no supported one of its source."""
    sound = {(row.source, word) for row in rows if row.supported for word in _sentences(row.summary)}
    seen: set[tuple[str, str]] = set()
    for row in rows:
        doubtful = [
            each for each in _sentences(row.summary) if row.supported or (row.source, each) not in sound
        ]
        if (row.supported or len(doubtful) == 1) and (
            new := [each for each in doubtful if (row.source, each) not in seen]
        ):
            seen.update((row.source, each) for each in new)
            corpus = analyse([row.source, "\n\n".join(new)], model=model, clean=False)
            matches = match(corpus, None)
            found = verdict.features(corpus, matches, verdict.verdicts_on(corpus, matches, None), entailment)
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
        if each.fiction
    ]
    every = [*rows, *written]
    if entailment:  # it is slow, and adds only two weights
        every = [each for each in every if crc32(each.source.encode()) % _PRECISE_SHARE == 0]
    return fit_scorer(list(support_examples(every, model, entailment)), SUPPORT)
