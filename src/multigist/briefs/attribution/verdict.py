"""The verdict on a summary's sentence, and the fitted probability that its sources bear it out."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

import numpy as np

from multigist.briefs.attribution.context import COMPARED, in_context
from multigist.briefs.attribution.match import Match
from multigist.claims.compare import Claim, Comparison, Doubt
from multigist.claims.precise import Entailment
from multigist.claims.support import Verdict, verify
from multigist.records.citation import Attribution
from multigist.text import words
from multigist.text.arrays import Floats
from multigist.text.bigrams import bigrams
from multigist.text.corpus import Corpus
from multigist.text.scorer import Features, load_scorer

NAME, PRECISE_NAME = "support", "support-precise"

_CONTRADICTED = 0.4  # what is left of the support of a sentence that a passage contradicts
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
    return list(dict.fromkeys(corpus.original[match.passages].tolist()))[:COMPARED]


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
            "rarest unknown word": (weight * ~known[own]).max(),
            "unknown names": np.log1p((~known[own] & (tokens.flags[own] & words.CAPITAL > 0)).sum()),
            "unknown pairs": np.log1p((~known_pair[own]).sum()),
            "share of unknown pairs": (~known_pair[own]).mean(),
            **in_context(corpus, match),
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


def _lasting(comparisons: list[Comparison]) -> list[Doubt]:
    """For each word that no passage has in its right place, the least doubt that one of them leaves."""
    worst = [{each.token: each for each in sorted(one.doubts, key=_BY_CHANCE)} for one in comparisons] or [{}]
    tokens = [token for token in worst[0] if all(token in each for each in worst)]
    return [min((each[token] for each in worst), key=_BY_CHANCE) for token in tokens]
