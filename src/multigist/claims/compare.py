"""Whether a sentence supports a claim, contradicts it, or neither. Every user of sameness asks here."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from multigist.claims.alignment import Alignment, Difference
from multigist.claims.evidence import features, gravity
from multigist.claims.precise import Entailment
from multigist.grammar.parser import trees
from multigist.grammar.stance import stances
from multigist.grammar.tree import Tree
from multigist.text.corpus import Corpus
from multigist.text.scorer import load_scorer

NAME, PRECISE_NAME = "claims", "claims-precise"


# Chosen by cross-validation on the labelled pairs, so that 19 supports in 20 are right.
_SUPPORT, _CONTRADICTION = 0.7, 0.5


class Claim(NamedTuple):
    """A sentence, or in English some tokens of its tree."""

    corpus: Corpus
    sentence: int
    tokens: Collection[int] | None = None


class Comparison(NamedTuple):
    verdict: Literal["supports", "contradicts", "neither"]
    support: float = 0.0  # the probability of that
    contradiction: float = 0.0
    restatement: float = 0.0  # that the evidence has its main point, but not all
    reason: str | None = None  # the words that differ
    complete: bool = False  # it supports, and does not even leave out a day, a name or a thing


_IDENTICAL = Comparison("supports", 1.0, complete=True)


def compare(pairs: Sequence[tuple[Claim, Claim]], entailment: Entailment | None = None) -> list[Comparison]:
    """Each pair is a claim and its evidence. With no parser for the language, only the same words support."""
    found = [_IDENTICAL if _same_words(*pair) else Comparison("neither") for pair in pairs]
    asked = [
        n
        for n, (claim, _) in enumerate(pairs)
        if found[n] is not _IDENTICAL and claim.corpus.language.is_english
    ]
    if asked:
        aligned = alignments([pairs[n] for n in asked])
        scorer = load_scorer(PRECISE_NAME if entailment else NAME, pairs[0][0].corpus.model)
        chances = scorer.chances(features(aligned, entailment)).tolist()
        for n, alignment, chance in zip(asked, aligned, chances, strict=True):
            found[n] = judged(alignment, chance, bool(entailment))
    return found


def alignments(pairs: Sequence[tuple[Claim, Claim]]) -> list[Alignment]:
    wanted: dict[int, list[Claim]] = {}
    for each in (side for pair in pairs for side in pair):
        wanted.setdefault(id(each.corpus), []).append(each)
    tree: dict[tuple[int, int], Tree] = {}
    for key, claims in wanted.items():
        sentences = [each.sentence for each in claims]
        tree.update(zip(((key, each) for each in sentences), trees(claims[0].corpus, sentences), strict=True))
    found = []
    for claim, evidence in pairs:
        ours = tree[id(claim.corpus), claim.sentence]
        found.append(
            Alignment(ours, claim.tokens or range(len(ours)), tree[id(evidence.corpus), evidence.sentence])
        )
    return found


def _same_words(claim: Claim, evidence: Claim) -> bool:
    ours, theirs = (each.corpus.sentence_text(each.sentence) for each in (claim, evidence))
    return _spelled(ours) == _spelled(theirs)


def _spelled(text: str) -> list[str]:
    return [word.strip(".,;:!\"“”'‘’") for word in text.casefold().split()]


def judged(alignment: Alignment, chance: list[float], precise: bool) -> Comparison:
    _, support, contradiction, restatement = chance
    ranked = sorted(alignment.differences, key=lambda each: -gravity(alignment, each))
    gravest = gravity(alignment, ranked[0]) if ranked else 0
    if (
        not ranked
        and not any(alignment.ours.kinds[each] == "verb" for each in alignment.nodes)
        and len(alignment.tokens) < len(alignment.claim)
    ):
        support = 1.0  # a name or a phrase asserts nothing but its words
    reason = _reason(alignment, ranked[0]) if ranked else None
    if support >= _SUPPORT and gravest < (3 if precise else 2):
        return Comparison(
            "supports", support, contradiction, restatement, reason if gravest == 1 else None, gravest != 1
        )
    contradicts = contradiction >= _CONTRADICTION and (
        precise or any(_is_decisive(alignment, each) for each in ranked)
    )
    return Comparison(
        "contradicts" if contradicts else "neither", support, contradiction, restatement, reason
    )


def _is_decisive(alignment: Alignment, difference: Difference) -> bool:
    """An unknown substitute is no support, but no contradiction either."""
    return difference.theirs is not None and (
        difference.kind in ("mood", "claimed", "displaced") or gravity(alignment, difference) == 3
    )


def _reason(alignment: Alignment, difference: Difference) -> str:
    how, node, other = difference
    ours = _wording(alignment.claim, node, how)
    return (
        f'no source has "{ours}"'
        if other is None
        else f'"{ours}" where the source has "{_wording(alignment.evidence, other, how)}"'
    )


def _wording(tree: Tree, token: int, how: str) -> str:
    cues = stances(tree)[token].cues if how in ("negation", "mood") else ()
    if how == "claimed" and (speech := stances(tree)[token].speech) is not None:
        cues = (speech,)
    return tree.quote(min((token, *cues)), max((token, *cues)))
