"""Holding any method's choice to the budget."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from multigist.records.budget import Budget
from multigist.text.corpus import Corpus
from multigist.text.passage import Passage

ELLIPSIS = "…"
_WORD = re.compile(r"\S+")


def fit(corpus: Corpus, passages: Sequence[Passage], budget: Budget, *, cut: bool) -> list[Passage]:
    """As many passages as fit, and with `cut` as much of the next as does."""
    texts = [each.text for each in passages]
    if not texts or budget.size(*texts) <= budget.limit:
        return list(passages)
    count = bisect_right(range(1, len(texts) + 1), budget.limit, key=lambda each: budget.size(*texts[:each]))
    fitting = list(passages[:count])
    if cut:
        words = texts[count].split()

        def size(kept: int) -> int:
            return budget.size(*texts[:count], _ended(words[:kept]))

        if kept := bisect_right(range(1, len(words)), budget.limit, key=size):
            fitting.append(_cut(corpus, passages[count], words[:kept]))
    return fitting


def _ended(words: list[str]) -> str:
    return " ".join(words) + ELLIPSIS


def _cut(corpus: Corpus, passage: Passage, words: list[str]) -> Passage:
    """The passage's first words, with the stretches that they come from."""
    whole = int(corpus.sentences.start[passage.sentence]), int(corpus.sentences.end[passage.sentence])
    left, kept = sum(map(len, words)), []
    for start, end in passage.kept or [whole]:
        stop = start
        for word in _WORD.finditer(corpus.text, start, end):
            if left <= 0:
                break
            stop, left = word.start() + min(len(word[0]), left), left - len(word[0])
        if stop > start:
            kept.append((start, stop))
    return Passage(passage.sentence, _ended(words), tuple(kept))
