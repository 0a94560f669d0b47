"""What a brief's page needs of the analysis. It is done again for a page, so that no brief holds a corpus."""

from multigist.methods.task import Task
from multigist.records.brief import Backing
from multigist.text.novelty import told


def backing(task: Task, title: str | None, query: str | None) -> Backing:
    corpus, aspects, known = task.corpus, [], None
    if task.recognition:
        spans = task.recognition.spans()
        for index, aspect in enumerate(task.recognition.template.aspects):
            own = spans.aspect == index
            aspects.append((aspect, tuple(map(corpus.cite, spans.start[own], spans.end[own]))))
    if task.earlier:
        old = told(corpus, task.earlier, task.embedder).nonzero()[0]
        known = tuple(map(corpus.cite_sentence, old.tolist()))
    return Backing(corpus.documents, corpus.language.code, title, query, tuple(aspects), known)
