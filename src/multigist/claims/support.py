"""Finding the sentences that bear out a claim: in the other reports, whole or clause by clause."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from multigist.claims.compare import Claim, Comparison, compare
from multigist.claims.precise import Entailment
from multigist.grammar.parser import tree_of
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.text.arrays import Bags, Ints, run_starts
from multigist.text.semantic import Embedder
from multigist.text.similarity import cosines, held_share

# The share of a claim's words that a sentence must hold to be compared with it; the best few need less.
_LIKELY, _POSSIBLE, _FEW = 0.62, 0.4, 2
_MOST_WORDINGS, _MOST_PRECISE = 40, 3  # that one claim is compared with
PARAPHRASE = 0.8  # the cosine of embeddings from which a sentence is compared whatever its words


def supporters(
    claims: Sequence[Claim], entailment: Entailment | None = None, embedder: Embedder | None = None
) -> list[list[int]]:
    """For each claim of one corpus, a sentence that supports it from each other document that has one."""
    if not claims:
        return []
    corpus = claims[0].corpus
    likely = [_likely(claim, _MOST_PRECISE if entailment else _MOST_WORDINGS, embedder) for claim in claims]
    wordings = [{corpus.sentence_text(each): each for each in own.tolist()} for own in likely]
    pairs = [(n, text, each) for n, own in enumerate(wordings) for text, each in own.items()]
    verdicts = compare([(claims[n], Claim(corpus, each)) for n, _, each in pairs], entailment)
    agreed = {pair[:2] for pair, each in zip(pairs, verdicts, strict=True) if each.verdict == "supports"}
    return [
        sorted(each for each in own.tolist() if (n, corpus.sentence_text(each)) in agreed)
        for n, own in enumerate(likely)
    ]


def _likely(claim: Claim, most: int, embedder: Embedder | None) -> Ints:
    """The sentence of each other document that holds most of the claim, if it holds enough."""
    corpus, document = claim.corpus, claim.corpus.sentences.document
    share = held_share(senses_of(claim), corpus.senses, corpus.sense_weight)[0]
    share[corpus.original == corpus.original[claim.sentence]] = 2
    share[document == document[claim.sentence]] = 0
    if embedder:
        near = ((share > _POSSIBLE / 2) & (share < _LIKELY)).nonzero()[0]
        share[near[cosines(corpus, np.array([claim.sentence]), near, embedder)[0] >= PARAPHRASE]] = _LIKELY
    found = (
        share >= (_POSSIBLE if len(corpus.documents) <= _FEW + 1 or most == _MOST_PRECISE else _LIKELY)
    ).nonzero()[0]
    found = found[np.lexsort((-share[found], document[found]))]
    found = found[run_starts(document[found])]
    found = found[np.argsort(-share[found], kind="stable")]
    wordings = list(dict.fromkeys([corpus.original[claim.sentence], *corpus.original[found].tolist()]))[
        : most + 1
    ]
    kept: Ints = found if len(wordings) <= most else found[np.isin(corpus.original[found], wordings)]
    return kept


def senses_of(claim: Claim) -> Bags:
    corpus = claim.corpus
    if claim.tokens is None:
        return corpus.senses.take(np.array([claim.sentence]))
    tree = tree_of(corpus, claim.sentence)
    starts = [tree.starts[each] for each in claim.tokens if tree.words[each][:1].isalnum()]
    senses = corpus.token_sense.take(corpus.tokens.end.searchsorted(starts, "right"), mode="clip")
    return Bags.of(0 * senses[senses > 0], senses[senses > 0], 1)


class Verdict(NamedTuple):
    """Of a sentence against several passages."""

    overall: Comparison
    clauses: list[Comparison]  # the best for each clause, or for the sentence if it has one
    compared: list[Comparison]  # the whole sentence with each passage


def verify(
    claims: Sequence[Claim], evidence: Sequence[Sequence[Claim]], entailment: Entailment | None = None
) -> list[Verdict]:
    """A sentence is supported by one passage whole, or clause by clause by several."""
    compared = _compare_each(claims, evidence, entailment)
    whole = list(map(_best, compared))
    open_ones = [
        n
        for n, each in enumerate(whole)
        if not each.complete and len(evidence[n]) > 1 and claims[n].corpus.language.is_english
    ]
    split = {n: clauses(tree_of(claims[n].corpus, claims[n].sentence)) for n in open_ones}
    parts = [(n, claims[n]._replace(tokens=tokens)) for n, own in split.items() if own[1:] for tokens in own]
    of_clauses: list[list[Comparison]] = [[] for _ in claims]
    judged = _compare_each([part for _, part in parts], [evidence[n] for n, _ in parts], entailment)
    for (n, _), each in zip(parts, judged, strict=True):
        of_clauses[n].append(_best(each))
    return [
        Verdict(_combined(one, several) if several else one, several or [one], each)
        for one, several, each in zip(whole, of_clauses, compared, strict=True)
    ]


def _compare_each(
    claims: Sequence[Claim], evidence: Sequence[Sequence[Claim]], entailment: Entailment | None
) -> list[list[Comparison]]:
    """The entailment model is slow, so it reads only the passage that the trees favour."""
    judged = iter(
        compare([(claim, each) for claim, own in zip(claims, evidence, strict=True) for each in own])
    )
    found = [[next(judged) for _ in own] for own in evidence]
    if entailment:
        best = [(n, own.index(_best(own))) for n, own in enumerate(found) if own]
        again = compare([(claims[n], evidence[n][place]) for n, place in best], entailment)
        for (n, place), each in zip(best, again, strict=True):
            found[n][place] = each
    return found


def _best(comparisons: list[Comparison]) -> Comparison:
    return max(comparisons, key=_decisiveness, default=Comparison("neither"))


def _decisiveness(comparison: Comparison) -> tuple[bool, bool, bool, float]:
    verdict = comparison.verdict
    return (
        comparison.complete,
        verdict == "supports",
        verdict == "contradicts",
        comparison.support + comparison.restatement,
    )


def _combined(whole: Comparison, parts: list[Comparison]) -> Comparison:
    weakest = min(
        parts,
        key=lambda each: (
            each.verdict != "contradicts",
            each.verdict == "supports",
            each.complete,
            each.support,
        ),
    )
    if weakest.verdict == "supports":
        return weakest
    return (
        whole
        if whole.verdict == "supports" or (whole.verdict == "contradicts" and weakest.verdict == "neither")
        else weakest
    )


def clauses(tree: Tree) -> list[set[int]]:
    """The tokens of each statement that a sentence joins with "and" or a comma, each with its subject."""
    owner, anchors = [tree.root] * len(tree), {tree.root: range(0)}
    for token in tree.top_down[1:]:
        label, head = tree.labels[token], tree.heads[token]
        set_off = tree.word(tree.bounds[token][0] - 1) == "," and tree.child(token, "mark") is None
        joined = label == "conj" and tree.is_verb(token) and tree.labels[head] in ("ROOT", "ccomp", "conj")
        if joined or (
            set_off and (label in ("relcl", "appos") or (label == "advcl" and tree.tags[token] == "VBG"))
        ):
            anchor = head if label in ("relcl", "appos") else tree.subject(token)
            owner[token], anchors[token] = (
                token,
                range(0)
                if anchor is None or (tree.labels[anchor] in SUBJECTS and tree.heads[anchor] == token)
                else range(tree.bounds[anchor][0], anchor + 1),
            )
        else:
            owner[token] = owner[head]
    return [{n for n in range(len(tree)) if owner[n] == top} | {*anchor} for top, anchor in anchors.items()]
