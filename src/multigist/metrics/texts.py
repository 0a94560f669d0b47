"""A topic's texts, analysed once for all the metrics and folds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from multigist.metrics.metric import Case, Options
from multigist.text.analyse import analyse
from multigist.text.arrays import Bags, Ints
from multigist.text.corpus import Corpus

TEXT_OPTIONS: Options = {"language": "en", "model": None}


@dataclass(frozen=True, eq=False)
class Texts:
    """References, units and summaries as the documents of one corpus. Equal texts are one document."""

    corpus: Corpus
    row: dict[str, int]

    def rows(self, texts: Iterable[str]) -> Ints:
        return np.fromiter(map(self.row.__getitem__, texts), np.int64)

    def summaries(self, case: Case) -> Ints:
        return self.rows(each.summary for each in case.summaries)

    @cached_property
    def owner(self) -> Ints:
        """For each token, the row of its text."""
        return self.corpus.sentences.document[self.corpus.tokens.sentence]

    @cached_property
    def terms(self) -> Bags:
        """Each text's content terms."""
        content = self.corpus.content
        return Bags.of(self.owner[content], self.corpus.tokens.term[content], len(self.row))


def texts_of(case: Case) -> Texts:
    return case.shared(_analysed, case.texts, case.options["language"], model_folder(case.options))


def model_folder(options: Options) -> Path | None:
    return None if options["model"] is None else Path(options["model"])


def pairs(groups: Ints, reach: int) -> tuple[Ints, Ints]:
    """The places of every two members of one group that lie at most `reach` apart."""
    firsts = [(groups[:-step] == groups[step:]).nonzero()[0] for step in range(1, reach + 1)]
    return np.concatenate(firsts), np.concatenate([first + step for step, first in enumerate(firsts, 1)])


def _analysed(texts: tuple[str, ...], language: str, model: Path | None) -> Texts:
    return Texts(analyse(texts, language, model, clean=False), {text: row for row, text in enumerate(texts)})
