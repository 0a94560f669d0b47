"""Whether a sentence supports a claim, contradicts it, or neither. Every user of sameness asks here.

The two trees are aligned, and a fitted model weighs each difference. The pair is as grave as its gravest.
"""

from collections.abc import Collection, Sequence
from enum import IntEnum
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from multigist.claims.alignment import LIGHT_VERBS, Alignment, Difference
from multigist.claims.evidence import features
from multigist.claims.precise import Entailment
from multigist.grammar.parser import tree_of, trees
from multigist.grammar.stance import stances
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.text.arrays import Bools, Floats
from multigist.text.corpus import Corpus
from multigist.text.scorer import Features, Scorer, load_scorer

NAME, PRECISE_NAME = "claims", "claims-precise"

# Chosen by cross-validation on the labelled pairs, so that 19 supports in 20 are right.
_COMPLETE, _SUPPORT, _CONTRADICTION = 0.65, 0.82, 0.55
_PLAIN_CONTRADICTION = 0.2  # real reports convert units and share names, which makes the model too mild
_SETTLED = 0.97  # the probability from which the entailment model is not asked
_FIGURES = ("number", "unit", "day")


class Gravity(IntEnum):
    HARMLESS = 0
    DETAIL = 1  # the evidence leaves out a day, a title or a speaker
    FURTHER_FACT = 2  # it has the claim's main point, but not all
    OTHER_FACT = 3
    CONTRARY = 4


class Claim(NamedTuple):
    """A sentence, or in English some tokens of its tree."""

    corpus: Corpus
    sentence: int
    tokens: Collection[int] | None = None


class Doubt(NamedTuple):
    token: int  # of the claim
    description: str  # such as "missing name"
    chance: float  # that it is not harmless


class Comparison(NamedTuple):
    verdict: Literal["supports", "contradicts", "neither"]
    support: float = 0.0  # the probability of that
    contradiction: float = 0.0
    restatement: float = 0.0  # that the evidence has its main point, but not all
    reason: str | None = None  # the words that differ
    complete: bool = False  # it supports, and does not even leave out a day, a name or a thing
    doubts: tuple[Doubt, ...] = ()


_IDENTICAL = Comparison("supports", 1.0, complete=True)


def compare(pairs: Sequence[tuple[Claim, Claim]], entailment: Entailment | None = None) -> list[Comparison]:
    """Each pair is a claim and its evidence. With no parser for the language, only the same words support."""
    found = [_IDENTICAL if _same_words(*pair) else Comparison("neither") for pair in pairs]
    asked = [
        n for n, each in enumerate(found) if not each.complete and pairs[n][0].corpus.language.is_english
    ]
    if not asked:
        return found
    aligned, model = alignments([pairs[n] for n in asked]), pairs[0][0].corpus.model
    chances, of_differences = weigh(aligned, load_scorer(NAME, model))
    if entailment and (unsettled := is_unsettled(chances).nonzero()[0].tolist()):
        read = precise_features([aligned[n] for n in unsettled], chances[unsettled], entailment)
        chances[unsettled] = load_scorer(PRECISE_NAME, model).chances(read)
    for n, alignment, chance, own in zip(asked, aligned, chances.tolist(), of_differences, strict=True):
        found[n] = _judged(alignment, chance, own, precise=bool(entailment))
    return found


def alignments(pairs: Sequence[tuple[Claim, Claim]]) -> list[Alignment]:
    sides = [side for pair in pairs for side in pair]
    for corpus in {id(each.corpus): each.corpus for each in sides}.values():
        trees(corpus, [each.sentence for each in sides if each.corpus is corpus])  # quicker together
    found = []
    for claim, evidence in pairs:
        ours, theirs = tree_of(claim.corpus, claim.sentence), tree_of(evidence.corpus, evidence.sentence)
        found.append(Alignment(ours, claim.tokens or range(len(ours)), theirs))
    return found


def weigh(aligned: Sequence[Alignment], scorer: Scorer) -> tuple[Floats, list[list[list[float]]]]:
    """The probability of each `Gravity`: for each pair, and for each of its differences."""
    described, sizes = features(aligned)
    rows, starts = scorer.chances(described), sizes.cumsum() - sizes
    at_most, listed = np.multiply.reduceat(rows.cumsum(axis=1), starts), rows.tolist()
    return np.diff(at_most, prepend=0), [listed[at + 1 : at + n] for at, n in zip(starts, sizes, strict=True)]


def is_unsettled(chances: Floats) -> Bools:
    unsettled: Bools = chances[:, [Gravity.HARMLESS, Gravity.CONTRARY]].max(axis=1) < _SETTLED
    return unsettled


def precise_features(aligned: Sequence[Alignment], chances: Floats, entailment: Entailment) -> Features:
    """The entailment model's opinion, beside that of the trees."""
    judged = entailment([(each.evidence.quote(0, len(each.evidence) - 1), _text(each)) for each in aligned])
    numbers = dict(zip(("entailed", "contradicted"), judged.T, strict=True))
    return Features(numbers | {each.name: np.log(chances[:, each] + 0.01) for each in Gravity})


def _text(alignment: Alignment) -> str:
    tree, kept = alignment.claim, alignment.tokens
    spaced = (
        " " * (n - 1 not in kept or tree.starts[n] > tree.ends[n - 1]) + tree.quote(n, n)
        for n in sorted(kept)
    )
    return "".join(spaced).strip()


def _same_words(claim: Claim, evidence: Claim) -> bool:
    ours, theirs = (each.corpus.sentence_text(each.sentence) for each in (claim, evidence))
    return _spelled(ours) == _spelled(theirs)


def _spelled(text: str) -> list[str]:
    return [word.strip(".,;:!\"“”'‘’") for word in text.casefold().split()]


def _judged(
    alignment: Alignment, chance: list[float], of_differences: list[list[float]], *, precise: bool
) -> Comparison:
    same, detail, restatement, _, contradiction = chance
    ours, differences = alignment.ours, alignment.differences
    is_phrase = len(alignment.tokens) < len(alignment.claim) and all(
        ours.kinds[n] != "verb" for n in alignment.nodes
    )
    if is_phrase and not differences:
        return _IDENTICAL  # a name or a phrase asserts nothing but its words
    weighed = list(zip(differences, of_differences, strict=True))
    doubts = tuple(_doubt(alignment, *each) for each in weighed)
    found = Comparison("neither", same + detail, contradiction, restatement, doubts=doubts)
    if not any(_rules_out(alignment, each, precise) for each in differences):
        # A day that the evidence leaves out is a detail, but never harmless.
        others = [
            own[Gravity.HARMLESS]
            for (how, node, _), own in weighed
            if (how, ours.kinds[node]) != ("missing", "day")
        ]
        if same >= _COMPLETE and len(others) == len(weighed):
            return found._replace(verdict="supports", complete=True)
        if found.support >= _SUPPORT or (len(others) < len(weighed) and prod(others) >= _SETTLED):
            found = found._replace(verdict="supports")
    decisive = precise or any(each.theirs is not None for each in differences)
    if decisive and contradiction >= (_PLAIN_CONTRADICTION if _is_plain(alignment) else _CONTRADICTION):
        found = found._replace(verdict="contradicts")
    if not weighed:
        return found
    gravest, _ = min(weighed, key=lambda each: each[1][Gravity.HARMLESS] - each[1][Gravity.CONTRARY])
    return found._replace(reason=_reason(alignment, gravest))


def _doubt(alignment: Alignment, difference: Difference, chances: list[float]) -> Doubt:
    how, node, _ = difference
    kind = "framing" if node in alignment.ours.framing else alignment.ours.kinds[node]
    return Doubt(node, f"{how} {kind}", 1 - chances[Gravity.HARMLESS])


def _is_plain(alignment: Alignment) -> bool:
    """Whether the two differ only in a figure, a unit or a name, or in the places of two."""
    found = {(how, alignment.ours.kinds[node]) for how, node, _ in alignment.differences}
    return len(found) == 1 and all(
        how in ("replaced", "swapped") and kind in (*_FIGURES, "name") for how, kind in found
    )


def _rules_out(alignment: Alignment, difference: Difference, precise: bool) -> bool:
    """Another figure or day always does. So does an unknown substitute, unless `precise` vouches."""
    how, node, _ = difference
    kind = alignment.ours.kinds[node]
    if how == "replaced" and kind in _FIGURES:
        return True
    if precise or node in alignment.ours.framing:
        return False
    if how == "missing":
        return _is_essential(alignment, node)
    return how in ("opposite", "negation", "swapped", "mood") or (
        how == "replaced" and kind not in ("pronoun", "link")
    )


def _is_essential(alignment: Alignment, node: int) -> bool:
    """A clause needs its subject and its verb, but "made an arrest" is in "arrested"."""
    tree, partner = alignment.claim, alignment.partner
    if alignment.ours.kinds[node] != "verb":
        named = alignment.ours.kinds[node] == "pronoun" or tree.child(node, "appos") in partner
        return tree.labels[node] in SUBJECTS and not named
    thing = tree.child(node, "dobj")
    is_light = alignment.ours.keys[node] in LIGHT_VERBS or (
        thing in partner and alignment.evidence.is_verb(partner[thing])
    )
    return tree.is_finite(node) and not is_light


def _reason(alignment: Alignment, difference: Difference) -> str:
    how, node, other = difference
    ours = _wording(alignment.claim, node, how)
    if other is None:
        return f'no source has "{ours}"'
    theirs = _wording(alignment.evidence, other, how)
    return (
        f'the source adds "{theirs}" to "{ours}"'
        if how == "added"
        else f'"{ours}" where the source has "{theirs}"'
    )


def _wording(tree: Tree, token: int, how: str) -> str:
    cues = stances(tree)[token].cues if how in ("negation", "mood") else ()
    if how == "claimed" and (speech := stances(tree)[token].speech) is not None:
        cues = (speech,)
    if (number := tree.child(token, "nummod")) is not None and abs(number - token) == 1:
        cues = (*cues, number)
    return tree.quote(min((token, *cues)), max((token, *cues)))
