"""The order in which the chosen sentences are read."""

import numpy as np

from multigist.grammar.anaphora import Anaphora
from multigist.methods.task import Task
from multigist.text.passage import Passage, token_ranges

_ANSWERS = 0.5


def reading_order(task: Task, passages: list[Passage], leans: Anaphora) -> list[Passage]:
    """The opening, then by aspect and by place in the report. One report's sentences keep their order."""
    if not passages:
        return []
    runs: list[list[Passage]] = []
    for passage in sorted(passages):
        leaning = leans.leaning[passage.sentence] or len(leans.nouns[passage.sentence])
        if leaning and runs and runs[-1][-1].sentence == passage.sentence - 1:
            runs[-1].append(passage)
        else:
            runs.append([passage])
    opening = next(run for run in runs if passages[0] in run)
    rest = [run for run in runs if run is not opening]

    document = task.corpus.sentences.document
    own = {
        each: iter([run for run in rest if document[run[0].sentence] == each])
        for each in {document[run[0].sentence] for run in rest}
    }
    rest = [
        next(own[document[run[0].sentence]])
        for run in sorted(rest, key=lambda run: _place(task, run[0].sentence))
    ]
    return [passage for run in _introduced_first(task, [opening, *rest], leans) for passage in run]


def _place(task: Task, sentence: int) -> tuple[float, int]:
    position = int(task.corpus.sentences.position[sentence])
    if task.recognition is None:
        return 0, position
    scores = task.recognition.scores[sentence]
    answered = (scores >= _ANSWERS).nonzero()[0]
    return float(np.average(answered, weights=scores[answered])) if len(answered) else len(scores), position


def _introduced_first(task: Task, runs: list[list[Passage]], leans: Anaphora) -> list[list[Passage]]:
    """Puts "Smith said" and "the report said" after the sentence that tells which is meant."""
    needs = [{*leans.names[run[0].sentence].tolist(), *leans.nouns[run[0].sentence].tolist()} for run in runs]
    introducer: dict[int, int] = {}
    wanted, terms = set().union(*needs), task.corpus.tokens.term
    for index, run in enumerate(runs if wanted else ()):
        for first, last in (tokens for each in run for tokens in token_ranges(task.corpus, each)):
            for term in wanted.intersection(terms[first:last].tolist()) - needs[index]:
                introducer.setdefault(term, index)
    after = [max((introducer.get(term, 0) for term in each), default=0) + 0.5 for each in needs]
    return [
        runs[index]
        for index in sorted(range(len(runs)), key=lambda index: index and max(index, after[index]))
    ]
