"""Replaces Google's rouge-score by a change of import: `from multigist.compat import rouge_scorer`."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple, Protocol, cast

from multigist.metrics.rouge.batch import pair_up
from multigist.metrics.rouge.engine import score
from multigist.metrics.rouge.settings import Settings
from multigist.metrics.rouge.texts import split_sentences


class Score(NamedTuple):
    precision: float
    recall: float
    fmeasure: float


_score = cast(Callable[[list[float]], Score], partial(tuple.__new__, Score))  # twice as quick as _make


class Tokenizer(Protocol):
    def tokenize(self, text: str) -> Iterable[Hashable]: ...


class RougeScorer:
    """As in rouge-score, the target comes first, and `use_stemmer` does not apply to a caller's tokenizer.

    `split_summaries` uses multigist's own rules, since NLTK's splitter needs a download.
    """

    def __init__(
        self,
        rouge_types: Iterable[str],
        use_stemmer: bool = False,
        split_summaries: bool = False,
        tokenizer: Tokenizer | None = None,
    ) -> None:
        self.rouge_types = list(rouge_types)
        self._split_summaries = split_summaries and "rougeLsum" in self.rouge_types
        self._settings = Settings(
            tuple(self.rouge_types),
            stem=use_stemmer and not tokenizer,
            preset="rouge-score",
            tokenizer=tokenizer.tokenize if tokenizer else None,
        )

    def score(self, target: str, prediction: str) -> dict[str, Score]:
        return self.score_batch([target], [prediction])[0]

    def score_multi(self, targets: Iterable[str], prediction: str) -> dict[str, Score]:
        """For each variant, the score against the target that gives the best F."""
        return self.score_batch([targets], [prediction])[0]

    def score_batch(
        self, targets: Iterable[str | Iterable[str]], predictions: Iterable[str]
    ) -> list[dict[str, Score]]:
        """Many at once, which rouge-score does not offer. Each of `targets` is a text or a list of texts."""
        if self._split_summaries:
            batch = pair_up(predictions, targets)
            predictions = split_sentences(batch.candidates)
            targets = [split_sentences(batch.references_of(item)) for item in range(len(predictions))]
        names = self._settings.variants if self.rouge_types else ()
        rows = score(predictions, targets, self._settings).rows()
        return [dict(zip(names, map(_score, row), strict=False)) for row in rows]
