"""The verdict on a summary's sentence, and the fitted probability that its sources bear it out."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

import numpy as np

from multigist.briefs.attribution.match import Match
from multigist.claims.compare import Claim, Comparison, Doubt
from multigist.claims.precise import Entailment
from multigist.claims.support import Verdict, verify
from multigist.grammar.thesaurus import Relation, related
from multigist.records.citation import Attribution
from multigist.text import words
from multigist.text.arrays import Floats, ranges
from multigist.text.bigrams import bigrams
from multigist.text.corpus import Corpus
from multigist.text.scorer import Features, load_scorer
from multigist.text.word_vectors import load_word_vectors

NAME, PRECISE_NAME = "support", "support-precise"

_MOST_WORDS = 100  # of a sentence, that are looked for in context
_REACH = 2.0  # words, over which a neighbour's weight falls by e
_CONTRADICTED = 0.4  # what is left of the support of a sentence that a passage contradicts
_COMPARED = 3  # passages
_BY_CHANCE = attrgetter("chance")


def attributions(
    corpus: Corpus, matches: Sequence[Match], entailment: Entailment | None
) -> list[Attribution]:
    verdicts = verdicts_on(corpus, matches, entailment)
    support = [each.overall.support for each in verdicts]
    if corpus.language.is_english:
        by_trees = verdicts_on(corpus, matches, None) if entailment else verdicts
        scorer, described = load_scorer(NAME, corpus.model), features(corpus, matches, by_trees)
        if entailment:
            described = precise_features(corpus, matches, scorer.logits(described)[:, 0], entailment)
            scorer = load_scorer(PRECISE_NAME, corpus.model)
        support = scorer.chance(described).tolist()
    return [_attribution(corpus, *each) for each in zip(matches, verdicts, support, strict=True)]


def _attribution(corpus: Corpus, match: Match, judged: Verdict, support: float) -> Attribution:
    unmatched, overall = tuple(dict.fromkeys(each.text for each in match.unmatched)), judged.overall
    verdict: Literal["supported", "contradicted", "unverified"] = "unverified"
    reason = overall.reason
    if not match.passages:
        support = 0.0
    elif overall.verdict == "contradicts":
        verdict, support = "contradicted", support * _CONTRADICTED
    elif unmatched:
        reason = f'no source has "{unmatched[0]}"'
    elif overall.complete:
        verdict, reason = "supported", None
    return Attribution(
        corpus.sentence_text(match.sentence),
        tuple(map(corpus.cite_sentence, match.passages)),
        unmatched,
        match.overlap,
        verdict,
        round(support, 3),
        reason,
    )


def verdicts_on(corpus: Corpus, matches: Sequence[Match], entailment: Entailment | None) -> list[Verdict]:
    evidence = [[Claim(corpus, passage) for passage in _compared(corpus, each)] for each in matches]
    return verify([Claim(corpus, each.sentence) for each in matches], evidence, entailment)


def _compared(corpus: Corpus, match: Match) -> list[int]:
    return list(dict.fromkeys(corpus.original[match.passages].tolist()))[:_COMPARED]


def features(corpus: Corpus, matches: Sequence[Match], verdicts: Sequence[Verdict]) -> Features:
    tokens, pairs = corpus.tokens, bigrams(corpus)
    source = tokens.start < corpus.document_start[-1]
    known = (np.bincount(corpus.token_sense, source) > 0)[corpus.token_sense]
    known_pair = np.ones(len(source), bool)
    known_pair[pairs.token] = (np.bincount(pairs.bigram, source[pairs.token]) > 0)[pairs.bigram]
    rows = []
    for match, (overall, clauses, compared) in zip(matches, verdicts, strict=True):
        own = slice(corpus.sentences.first[match.sentence], corpus.sentences.after[match.sentence])
        weight = corpus.sense_weight[corpus.token_sense[own]] * (corpus.token_sense[own] > 0)
        lasting = _lasting(compared)
        doubts = sorted([0, 0, *(each.chance for each in lasting)])
        values = {
            "gravest doubt": doubts[-1],
            "second doubt": doubts[-2],
            "doubts": np.log1p(sum(doubts)),
            "overlap": match.overlap,
            "no passage": not match.passages,
            "unknown words": np.log1p(weight @ ~known[own]),
            "share of unknown words": weight @ ~known[own] / (weight.sum() + 1),
            "unknown pairs": np.log1p((~known_pair[own]).sum()),
            "share of unknown pairs": (~known_pair[own]).mean(),
            **_in_context(corpus, match),
            "supports": overall.support,
            "log of supports": np.log(overall.support + 0.01),
            "restates": overall.restatement,
            "contradicts": max(each.contradiction for each in (overall, *clauses)),
            "best clause": max(each.support for each in clauses),
            "is supported": overall.complete and not match.unmatched,
            "is contradicted": overall.verdict == "contradicts",
            **{
                f"unmatched {kind}": any(each.kind == kind for each in match.unmatched)
                for kind in ("number", "name", "quotation")
            },
        }
        rows.append(
            (values, [*sorted({each.description for each in lasting}), f"lasting={min(len(lasting), 6)}"])
        )
    return Features.of(rows)


def precise_features(
    corpus: Corpus, matches: Sequence[Match], logits: Floats, entailment: Entailment
) -> Features:
    """The entailment model's opinion, beside the logits of the default support."""
    pairs = [(_premise(corpus, each), corpus.sentence_text(each.sentence)) for each in matches]
    entailed, contradicted = entailment(pairs).T
    return Features({"default": logits, "entailed": entailed, "contradicted": contradicted})


def _premise(corpus: Corpus, match: Match) -> str:
    """The passages, and the best one's opening, which tells who and what they are about."""
    passages, document = _compared(corpus, match), corpus.sentences.document
    opening = document.searchsorted(document[passages[:1]]).tolist()
    return " ".join(map(corpus.sentence_text, sorted({*opening, *passages})))


def _in_context(corpus: Corpus, match: Match) -> dict[str, float]:
    """Whether the sources have each word among the neighbours that it has here, or else a word like it."""
    tokens, sense, summary = (
        corpus.tokens,
        corpus.token_sense,
        corpus.tokens.start.searchsorted(corpus.document_start[-1]),
    )
    own = np.arange(corpus.sentences.first[match.sentence], corpus.sentences.after[match.sentence])
    own = own[sense[own] > 0][:_MOST_WORDS]
    near = np.unique(np.array(match.passages, np.int64)[:_COMPARED, None] + np.arange(-2, 3)).clip(
        0, tokens.sentence[summary] - 1
    )
    theirs = ranges(corpus.sentences.first[near], corpus.sentences.after[near])
    theirs = theirs[sense[theirs] > 0][: 5 * _MOST_WORDS]
    same = (sense[own, None] == sense[theirs]).astype(float)
    ours_near, theirs_near = (
        np.exp(-np.abs(np.subtract.outer(*[np.arange(len(each))] * 2)) / _REACH) - np.eye(len(each))
        for each in (own, theirs)
    )
    fit = (same * (ours_near @ (same @ theirs_near).clip(max=0.6))).max(axis=1, initial=0) / (
        ours_near.sum(axis=1) + 0.1
    )
    held, particular = same.any(axis=1), tokens.flags[own] & (words.CAPITAL | words.NUMBER) > 0
    known = load_word_vectors(corpus.model)
    ours_terms, their_terms = (
        [corpus.vocabulary.terms[each] for each in tokens.term[side]] for side in (own[~held], theirs)
    )
    likeness = (
        known.table[known.lexicon.rows(ours_terms)] @ known.table[known.lexicon.rows(their_terms)].T
    ).max(axis=1, initial=0)
    relations = [
        {related(each).get(other, 0) for other in {*their_terms} & related(each).keys()}
        for each in ours_terms
    ]
    negated = corpus.sentences.flags[[match.sentence, *match.passages[:1]]] & words.NEGATION > 0
    return {
        "context": fit.sum() / max(len(fit), 1),
        "worst context": fit[held].min(initial=0.6),
        "worst context of a name": fit[held & particular].min(initial=0.6),
        "names out of context": np.log1p((fit[particular] < 0.12).sum()),
        "words not nearby": np.log1p((~held).sum()),
        "least likeness": likeness.min(initial=1),
        "unlike words": np.log1p((1 - likeness).sum()),
        "unrelated words": np.log1p(sum(not each for each in relations)),
        "opposites": any(how & Relation.OPPOSITE for each in relations for how in each),
        "only it is negated": negated[0] and not negated[-1],
        "only its passage is negated": negated[-1] and not negated[0],
    }


def _lasting(comparisons: list[Comparison]) -> list[Doubt]:
    """For each word that no passage has in its right place, the least doubt that one of them leaves."""
    worst = [{each.token: each for each in sorted(one.doubts, key=_BY_CHANCE)} for one in comparisons] or [{}]
    tokens = [token for token in worst[0] if all(token in each for each in worst)]
    return [min((each[token] for each in worst), key=_BY_CHANCE) for token in tokens]
