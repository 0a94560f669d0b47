"""The model that tells an update's developments from its filler."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
import numpy as np

from multigist.claims.updates import already_known
from multigist.methods.guided import news
from multigist.methods.task import Task
from multigist.records.budget import Budget
from multigist.text.analyse import analyse, analyse_beside
from multigist.text.intake import in_order
from multigist.text.scorer import Scorer
from multigist.training.fitting import Examples, Recipe, fit_scorer
from multigist.training.labelled import Case, LabelledTopic, Place, Text

NEWS = Recipe(penalty=30, fewest_uses=20)  # chosen by cross-validation


class UpdateRow(LabelledTopic, kw_only=True):
    since: list[Text]
    news: list[tuple[Place, float]]  # sentences, each with how surely it is new and of substance


def train_news(rows: Iterable[UpdateRow], model: Path | None) -> Scorer:
    return fit_scorer([each for row in rows for each in news_examples(row, model)], NEWS)


def news_examples(row: UpdateRow, model: Path | None) -> Iterator[Examples]:
    """The row as it is, and then without aspects and either headlines or dates."""
    for aspects, lacking in (("auto", {}), ("none", {("headline", "date")[len(row.news) % 2]: None})):
        today, before = (
            in_order([msgspec.structs.replace(each, **lacking).document() for each in texts])
            for texts in (row.documents, row.since)
        )
        case = Case(row, corpus := analyse(today, model=model), aspects)
        earlier, every = analyse_beside(corpus, before, clean=True), np.arange(len(corpus.sentences))
        task = Task(
            corpus,
            every,
            Budget(100),
            0,
            earlier=earlier,
            recognition=case.recognition,
            familiarity=already_known(corpus, earlier, None, None).familiarity,
        )
        labelled = {int(n): sure for place, sure in row.news for n in every[case.sentences_in([place])]}
        found = news.features(task)
        found.flags = found.flag_lists()
        yield Examples(found.take(list(labelled)), list(labelled.values()))
