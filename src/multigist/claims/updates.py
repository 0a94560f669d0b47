"""What the reader of an update already knows."""

from typing import NamedTuple

import numpy as np

from multigist.claims.compare import Claim, compare
from multigist.claims.precise import Entailment
from multigist.claims.support import PARAPHRASE, senses_of, verify
from multigist.claims.tolls import read_tolls
from multigist.text import words
from multigist.text.arrays import Bags, Bools, Floats, Ints, sums
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder
from multigist.text.similarity import closest, held_share

# The share of a sentence's words that its nearest earlier ones must hold for it to be compared with them.
_LIKELY, _POSSIBLE = 0.7, 0.4
_FEW = 40  # sentences; with no more, the possible ones are compared too
_COMPARED = 3
_NEW_FIGURE = 0.3  # what is left of the familiarity of a sentence with a new figure


class Known(NamedTuple):
    reported: Bools  # for each sentence, whether the earlier documents support all of it
    familiarity: Floats  # from 0 to 1: how likely it is to be old news all the same


def already_known(
    corpus: Corpus, earlier: Corpus, entailment: Entailment | None, embedder: Embedder | None
) -> Known:
    senses, weight, size = corpus.senses, earlier.sense_weight, len(corpus.sentences)
    if not len(earlier.sentences):
        return Known(np.zeros(size, bool), np.zeros(size))
    nearest, unheld = _nearest(senses, earlier)
    total, used = (
        senses.total(weight) + 1e-9,
        sums(earlier.senses.item, earlier.senses.count, len(weight)) > 0,
    )
    held = 1 - unheld.total(weight) / total
    familiarity = ((held + senses.total(weight * used) / total) / 2) ** 2
    if embedder:
        ours, theirs = (
            embedder(list(map(each.sentence_text, range(len(each.sentences))))) for each in (corpus, earlier)
        )
        familiarity = np.maximum(
            familiarity, [PARAPHRASE * ((theirs @ vector).max() > PARAPHRASE) for vector in ours]
        )
    figures = np.bincount(corpus.token_sense, corpus.tokens.flags & words.NUMBER, len(weight)) > 0
    familiarity[unheld.total(figures) > 0] *= _NEW_FIGURE
    copies = dict(zip(earlier.fingerprint.tolist(), range(len(earlier.sentences)), strict=True))
    copy = np.array([copies.get(each, -1) for each in corpus.fingerprint.tolist()])
    likely = (held >= (_POSSIBLE if size <= _FEW else _LIKELY)) | (copy >= 0)
    asked = (likely & (corpus.original == np.arange(size))).nonzero()[0].tolist()
    sources = ([copy[n]] if copy[n] >= 0 else dict.fromkeys(nearest[:, n].tolist()) for n in asked)
    evidence = [[Claim(earlier, int(each)) for each in own if each >= 0] for own in sources]
    reported = np.zeros(size, bool)
    for n, (overall, _) in zip(
        asked, verify([Claim(corpus, n) for n in asked], evidence, entailment), strict=True
    ):
        reported[n] = overall.complete
        familiarity[n] = max(
            familiarity[n] * (1 - overall.contradiction), overall.support + overall.restatement / 2
        )
    told = {(each.kind, each.value) for each in read_tolls(earlier)}
    raised = [each.sentence for each in read_tolls(corpus) if (each.kind, each.value) not in told]
    familiarity[raised] *= _NEW_FIGURE
    return Known(reported[corpus.original], familiarity[corpus.original])


def _nearest(senses: Bags, earlier: Corpus) -> tuple[Ints, Bags]:
    """The nearest earlier sentence, the nearest to what it lacks, and the runner-up; and what is left."""
    found, rest, keys = [], senses, earlier.senses.row << 32 | earlier.senses.item
    for _ in range(2):  # a rewrite often merges two sentences
        found.append(closest(rest, earlier.senses, earlier.sense_weight))
        left = ~np.isin(found[-1][rest.row] << 32 | rest.item, keys)
        rest = Bags(rest.row[left], rest.item[left], rest.count[left], rest.size)
    return np.array([*found, closest(senses, earlier.senses, earlier.sense_weight, rank=1)]), rest


def is_known(claim: Claim, earlier: Corpus, entailment: Entailment | None = None) -> bool:
    """Whether one of the earlier sentences that hold most of a claim supports all of it."""
    share = held_share(senses_of(claim), earlier.senses, earlier.sense_weight)[0]
    best = [
        each for each in np.argsort(-share, kind="stable")[:_COMPARED].tolist() if share[each] >= _POSSIBLE
    ]
    return any(
        each.complete for each in compare([(claim, Claim(earlier, other)) for other in best], entailment)
    )
