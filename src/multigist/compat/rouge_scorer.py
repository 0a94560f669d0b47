"""Replaces Google's rouge-score by a change of import: `from multigist.compat import rouge_scorer`."""

import re
import warnings
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from multigist.compat import scoring, tokenizers
from multigist.compat.scoring import Score
from multigist.compat.tokenize import as_text
from multigist.metrics.rouge.batch import Batch, pair_up
from multigist.metrics.rouge.engine import plan_for, score, score_pair
from multigist.metrics.rouge.settings import Settings, parse
from multigist.metrics.rouge.texts import respell_as_rouge_score, split_sentences
from multigist.records.errors import OptionError

_FOREIGN_WORD = re.compile(r"^[^\w\n]*+[^\W\d_a-z]{2}", re.M)  # not "café"
_new: Any = tuple.__new__  # twice as quick as Score._make


class RougeScorer(scoring.BaseScorer):
    """As in rouge-score, the target comes first, and `use_stemmer` does not apply to a caller's tokenizer.

    `split_summaries` uses multigist's own rules, since NLTK's splitter needs a download.
    """

    def __init__(
        self,
        rouge_types: Iterable[str],
        use_stemmer: bool = False,
        split_summaries: bool = False,
        tokenizer: Any = None,
    ) -> None:
        self.rouge_types = list(rouge_types)
        self._split_summaries = split_summaries
        self._tokenizer = tokenizer or tokenizers.DefaultTokenizer(use_stemmer)
        self._planned: object = None
        self._settings()  # refuses an unknown type

    def score(self, target: str, prediction: str) -> dict[str, Score]:
        if self._split_summaries or not type(target) is type(prediction) is str:
            return self.score_multi([target], prediction)
        if self._planned != (self.rouge_types, self._tokenizer):
            self._make_plan()
        triples, scores = score_pair(prediction, target, self._plan), {}
        for name in self._names:  # a comprehension costs a call
            scores[name] = _new(Score, next(triples))
        return scores

    def score_multi(self, targets: Iterable[str], prediction: str) -> dict[str, Score]:
        """For each variant, the score against the target that gives the best F."""
        targets = [targets] if isinstance(targets, str) else targets
        return self.score_batch([list(map(as_text, targets))], [as_text(prediction)])[0]

    def score_batch(
        self, targets: Iterable[str | Iterable[str]], predictions: Iterable[str]
    ) -> list[dict[str, Score]]:
        """Many at once, which rouge-score does not offer. Each of `targets` is a text or a list of texts."""
        if self._planned != (self.rouge_types, self._tokenizer):
            self._make_plan()
        batch = pair_up(predictions, targets)
        if self._split_summaries and "rougeLsum" in self.rouge_types:
            batch = Batch(split_sentences(batch.candidates), split_sentences(batch.references), batch.starts)
        triples = score(batch, self._plan.settings, self._plan).triples()
        return [{name: _new(Score, next(triples)) for name in self._names} for _ in batch.candidates]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_planned": None, "_plan": None}

    def _settings(self) -> Settings:
        for name in self.rouge_types:
            if parse(name).family == "N" and parse(name).size > 9:
                raise OptionError(f"Invalid rouge type: {name}")
        built_in = type(self._tokenizer) is tokenizers.DefaultTokenizer
        return Settings(
            tuple(self.rouge_types),
            stem=built_in and bool(self._tokenizer._stemmer),
            preset="rouge-score",
            tokenizer=None if built_in else self._tokenizer.tokenize,
        )

    def _make_plan(self) -> None:
        """At the first score, and again when a program has set `rouge_types` or `_tokenizer`."""
        settings = self._settings()
        self._plan = replace(plan_for(settings), respell=_respell_and_warn)
        self._names = settings.variants if self.rouge_types else ()
        self._planned = self.rouge_types[:], self._tokenizer


def _respell_and_warn(words: str) -> str:
    if _FOREIGN_WORD.search(words):
        warnings.warn(
            "rouge-score keeps only a-z and 0-9, and so drops words of other scripts here; "
            "give a tokenizer, or use multigist.rouge, which counts them",
            stacklevel=5,  # the caller of `score`
        )
    return respell_as_rouge_score(words)
