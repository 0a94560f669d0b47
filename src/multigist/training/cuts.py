"""The model that tells which deletions leave a sound sentence."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from multigist.grammar import cuts, safe_cuts
from multigist.grammar.parser import trees
from multigist.text.analyse import analyse
from multigist.text.scorer import Scorer
from multigist.training.fitting import Examples, Recipe, fit_scorer
from multigist.training.labelled import Text

CUTS = Recipe(hidden=24, penalty=18, dropout=0.2, steps=2000, fewest_uses=3)  # chosen by cross-validation
_CLASSES = {"good": safe_cuts.SOUND, "pointless": safe_cuts.POINTLESS}


class CutRow(Text):
    cuts: tuple[tuple[int, int, Literal["good", "ungrammatical", "misleading", "pointless"]], ...] = ()


def cut_examples(rows: Sequence[CutRow], model: Path | None) -> Iterator[Examples]:
    """The labelled deletions that the tree proposes."""
    corpus = analyse([each.text for each in rows], model=model, clean=False)
    parsed = trees(corpus, range(len(corpus.sentences)))
    for tree, document in zip(parsed, corpus.sentences.document.tolist(), strict=True):
        origin = corpus.document_start[document]
        labels = {(origin + start, origin + end): label for start, end, label in rows[document].cuts}
        read = {
            each: _CLASSES.get(label, safe_cuts.WRONG)
            for each in cuts.proposals(tree)
            if (label := labels.get((tree.starts[each.first], tree.ends[each.last])))
        }
        if read:
            yield Examples(safe_cuts.features(tree, list(read)), np.eye(3)[list(read.values())])


def train_cuts(rows: Sequence[CutRow], model: Path | None) -> Scorer:
    return fit_scorer(list(cut_examples(rows, model)), CUTS)
