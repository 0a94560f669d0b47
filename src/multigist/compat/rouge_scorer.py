"""Replaces Google's rouge-score by a change of import: `from multigist.compat import rouge_scorer`."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol

from multigist.metrics.rouge.batch import Batch, Candidates, References, pair_up
from multigist.metrics.rouge.engine import score
from multigist.metrics.rouge.settings import Settings
from multigist.metrics.rouge.texts import split_sentences


class Score(NamedTuple):
    precision: float
    recall: float
    fmeasure: float


class Tokenizer(Protocol):
    def tokenize(self, text: str) -> Iterable[Hashable]: ...


class RougeScorer:
    """As in rouge-score, the target comes first, and `use_stemmer` does not apply to a caller's tokenizer.

    `split_summaries` uses multigist's sentence splitter, since NLTK's needs a download.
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
        self._tokenizer = tokenizer
        self._settings = Settings(tuple(self.rouge_types), use_stemmer and not tokenizer, "rouge-score")

    def score(self, target: str, prediction: str) -> dict[str, Score]:
        return self.score_batch([target], [prediction])[0]

    def score_multi(self, targets: Iterable[str], prediction: str) -> dict[str, Score]:
        """For each variant, the score against the target that gives the best F."""
        return self.score_batch([targets], [prediction])[0]

    def score_batch(
        self, targets: Iterable[str | Iterable[str]], predictions: Iterable[str]
    ) -> list[dict[str, Score]]:
        """Many at once, which rouge-score does not offer. Each of `targets` is a text or a list of texts."""
        if not (self._tokenizer or self._split_summaries):
            return self._rows(targets, predictions)
        batch = pair_up(predictions, targets)
        rows = self._rewritten_rows(batch, by_lines=False)
        if "rougeLsum" in self.rouge_types:
            for row, lined in zip(rows, self._rewritten_rows(batch, by_lines=True), strict=True):
                row["rougeLsum"] = lined["rougeLsum"]
        return rows

    def _rows(self, targets: References, predictions: Candidates) -> list[dict[str, Score]]:
        names = self._settings.variants if self.rouge_types else ()
        rows = score(predictions, targets, self._settings).rows()
        return [dict(zip(names, map(Score._make, row), strict=False)) for row in rows]

    def _rewritten_rows(self, batch: Batch, by_lines: bool) -> list[dict[str, Score]]:
        """A caller's tokenizer sees whole texts, except for rougeLsum. Each token is written as a number."""
        texts = batch.candidates + batch.references
        if by_lines and self._split_summaries:
            texts = split_sentences(texts)
        if tokenizer := self._tokenizer:
            numbers: dict[Hashable, str] = {}

            def numbered(text: str) -> str:
                return " ".join(
                    numbers.setdefault(token, str(len(numbers))) for token in tokenizer.tokenize(text)
                )

            parts = (filter(None, text.split("\n")) if by_lines else [text] for text in texts)
            texts = ["\n".join(map(numbered, lines)) for lines in parts]
        count = len(batch.candidates)
        batch = Batch(texts[:count], texts[count:], batch.starts)
        return self._rows(map(batch.references_of, range(count)), batch.candidates)
