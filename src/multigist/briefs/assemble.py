"""A method's choice to the sentences of a brief."""

import numpy as np

from multigist.aspects.recognise import ACCEPT, Recognition
from multigist.briefs.fitting import fit
from multigist.claims.compare import Claim
from multigist.claims.support import supporters
from multigist.grammar.anaphora import kept_tokens
from multigist.grammar.days import sentence_day
from multigist.grammar.parser import tree_of
from multigist.methods.task import Selection, Task
from multigist.records.brief import Sentence
from multigist.records.note import Note
from multigist.text.passage import Passage


def assemble(task: Task, selection: Selection) -> tuple[tuple[Sentence, ...], list[Note]]:
    corpus, notes = task.corpus, list(selection.notes)
    passages = fit(corpus, selection.passages, task.budget, cut=task.cut)
    if not passages:
        best = int(task.candidates[selection.scores[task.candidates].argmax()])
        passages = fit(corpus, selection.passages[:1] or task.passages(best)[:1], task.budget, cut=True)
        if not passages or passages[0].kept:
            outcome = "the best one was cut" if passages else "nor does one word"
            notes.append(
                Note("no-sentence-fits", f"no whole sentence fits the budget of {task.budget}; {outcome}")
            )
    others = supporters([_claim(task, each) for each in passages], task.entailment, task.embedder)
    return tuple(_sentence(task, selection, *pair) for pair in zip(passages, others, strict=True)), notes


def _claim(task: Task, passage: Passage) -> Claim:
    if not passage.kept or not task.corpus.language.is_english:
        return Claim(task.corpus, passage.sentence)
    return Claim(
        task.corpus, passage.sentence, set(kept_tokens(tree_of(task.corpus, passage.sentence), passage))
    )


def _sentence(task: Task, selection: Selection, passage: Passage, others: list[int]) -> Sentence:
    corpus = task.corpus
    return Sentence(
        text=passage.text,
        score=round(float(selection.scores[passage.sentence]), 6),
        aspects=_aspects(task.recognition, passage) if task.recognition else (),
        citations=tuple(map(corpus.cite_sentence, [passage.sentence, *others])),
        kept=tuple(corpus.cite(*stretch) for stretch in passage.kept),
        date=sentence_day(corpus, passage.sentence),
    )


def _aspects(recognition: Recognition, passage: Passage) -> tuple[str, ...]:
    """Those of the sentence, less any whose every answer was deleted."""
    answered = set((recognition.scores[passage.sentence] >= ACCEPT).nonzero()[0].tolist())
    if passage.kept:
        spans = recognition.spans(np.array([passage.sentence]))
        start, end = np.array(passage.kept).T
        left = ((spans.start[:, None] < end) & (spans.end[:, None] > start)).any(axis=1)
        answered -= {*spans.aspect.tolist()} - {*spans.aspect[left].tolist()}
    return tuple(recognition.template.aspects[each].name for each in sorted(answered))
