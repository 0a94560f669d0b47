"""Documents to a brief."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from threading import current_thread, main_thread
from typing import Any

import numpy as np
from msgspec import structs
from threadpoolctl import ThreadpoolController

from multigist.aspects.recognise import ACCEPT, Aspects, recognise
from multigist.briefs.assemble import assemble
from multigist.briefs.facts.find import find_facts
from multigist.briefs.settings import Settings, digest, settings
from multigist.claims.conflicts import find_conflicts
from multigist.claims.precise import Precise, load_entailment, load_ranker
from multigist.claims.updates import already_known
from multigist.methods.candidates import candidates
from multigist.methods.guided.method import Guided
from multigist.methods.guided.questions import is_answered
from multigist.methods.guided.salience import salience_of
from multigist.methods.select import by_score
from multigist.methods.task import Method, Selection, Task
from multigist.records.brief import Brief, PageContext, Sentence, Source
from multigist.records.budget import Budget
from multigist.records.citation import Citation, Conflict, Fact
from multigist.records.document import Document
from multigist.records.errors import MAX_TOPIC_DOCUMENTS, OptionError
from multigist.records.note import Note
from multigist.text.analyse import analyse_beside
from multigist.text.arrays import Bools
from multigist.text.intake import Documents, as_documents, in_order, take_in
from multigist.text.relevance import focus
from multigist.text.semantic import Semantic, load_embedder


def summarize(
    docs: Documents,
    words: int | None = None,
    *,
    sentences: int | None = None,
    budget: Budget | None = None,
    method: str | Method = "guided",
    title: str | None = None,
    query: str | None = None,
    since: Documents | None = None,
    aspects: Aspects = "auto",
    trim: bool = False,
    cut: bool = False,
    language: str = "en",
    semantic: Semantic = False,
    precise: Precise = False,
    model: str | os.PathLike[str] | None = None,
) -> Brief:
    """A brief of documents on one subject, in which every sentence is quoted from them and cited.

    words, sentences, budget: the ceiling on its length; 100 words if none is given.
    method: a name, a method with its parameters set, or a function of a `Task`.
    title, query: what the subject is, and what the reader asks.
    since: documents that the reader has already seen.
    aspects: "auto", "none", a template's name, a TOML file or a `Template`.
    trim: shorten sentences by deletion.
    cut: fill the budget by cutting the last sentence, as benchmarks do.
    semantic: use sentence embeddings, from the default model or a folder. Needs the `semantic` extra.
    precise: judge claims and answers with cross-encoders, the default ones or a folder's. Needs that extra.
    model: a folder made by `multigist train`.
    """
    chosen = settings(
        words=words,
        sentences=sentences,
        budget=budget,
        method=method,
        aspects=aspects,
        trim=trim,
        cut=cut,
        language=language,
        semantic=semantic,
        precise=precise,
        model=model,
    )
    return make_brief(
        as_documents(docs, MAX_TOPIC_DOCUMENTS),
        chosen,
        title,
        query,
        [] if since is None else as_documents(since),
    )


@contextmanager
def _one_thread() -> Iterator[None]:
    """A brief's matrices are so small that more threads only wait for each other.

    The limit is the whole process's, so only the main thread sets it: two would restore each other's.
    """
    with _openblas().limit(limits=1) if current_thread() is main_thread() else nullcontext():
        yield


@cache
def _openblas() -> Any:
    return ThreadpoolController().select(internal_api="openblas")


@_one_thread()
def make_brief(
    documents: list[Document], chosen: Settings, title: str | None, query: str | None, since: list[Document]
) -> Brief:
    for name, text in (("title", title), ("query", query)):
        if not isinstance(text, str | None):
            raise OptionError(f"{name} must be a string, not {type(text).__name__}")
    task, known, notes = _task(documents, chosen, title, query, since)
    if task.earlier and (unseen := getattr(chosen.method, "unseen", None)):
        task = replace(task, candidates=unseen(task))  # the method's paper has its own rule for updates
    corpus, recognition = task.corpus, task.recognition
    sentences: tuple[Sentence, ...] = ()
    if task.query and not task.query.match.any():
        notes.append(Note("query-unmatched", f"nothing in the documents matches the query {query!r}"))
        recognition = None
    elif not len(task.candidates) or (task.query and not task.query.match[task.candidates].any()):
        notes.append(
            Note(
                "nothing-new", "nothing new since the earlier documents" + " on the query" * bool(task.query)
            )
        )
    else:
        sentences, more = assemble(task, _select(task, chosen.method))
        notes += more
        if task.query and task.query.is_question and not is_answered(task):
            notes.append(
                Note("query-unanswered", f"no sure answer to {query!r}; these sentences come nearest")
            )
    facts = find_facts(task, recognition) if recognition else {}
    bare = chosen.aspects == "none" and not isinstance(chosen.method, Guided)  # a baseline, and no more
    conflicts: tuple[Conflict, ...] = ()
    if sentences and not bare:
        conflicts = find_conflicts(corpus, salience_of(task).matters, task.entailment)
    sentences, facts = _marked(sentences, facts, conflicts)
    asked = recognition.template.aspects if recognition else ()
    return Brief(
        text=" ".join(each.text for each in sentences),
        sentences=sentences,
        facts=facts,
        sources={
            each.id: Source(each.headline, each.date, each.source, each.url, dict(each.meta))
            for each in corpus.documents
        },
        category=recognition.template.name if recognition else None,
        not_found=tuple(aspect.name for aspect in asked if aspect.name not in facts),
        notes=tuple(notes),
        signature=chosen.signature + _asked(title, query, since),
        labels={aspect.name: aspect.label for aspect in asked},
        conflicts=conflicts,
    ).with_context(_page_context(task, known, title, query))


def _task(
    documents: list[Document], chosen: Settings, title: str | None, query: str | None, since: list[Document]
) -> tuple[Task, Bools | None, list[Note]]:
    corpus, latest, notes = take_in(documents, chosen.language, chosen.model)
    embedder = load_embedder(chosen.semantic) if chosen.semantic else None
    earlier = analyse_beside(corpus, in_order(since), clean=True) if since else None
    recognition = recognise(corpus, chosen.aspects, semantic=chosen.semantic)
    if not recognition and chosen.aspects != "none" and not corpus.language.is_english:
        notes.append(
            Note("aspects-off", f"aspects are off: their models are for English, not {corpus.language.name}")
        )
    asked, entailment = focus(corpus, query, embedder), load_entailment(chosen.precise)
    known, familiarity = already_known(corpus, earlier, entailment, embedder) if earlier else (None, None)
    return (
        Task(
            corpus=corpus,
            candidates=candidates(corpus, known, asked.match > 0 if asked else None),
            budget=chosen.budget,
            latest=latest,
            cut=chosen.cut,
            trim=chosen.trim,
            title=focus(corpus, title, embedder),
            query=asked,
            earlier=earlier,
            recognition=recognition,
            embedder=embedder,
            familiarity=familiarity,
            entailment=entailment,
            ranker=load_ranker(chosen.precise) if asked and asked.is_question else None,
        ),
        known,
        notes,
    )


def _marked(
    sentences: tuple[Sentence, ...], facts: dict[str, tuple[Fact, ...]], conflicts: tuple[Conflict, ...]
) -> tuple[tuple[Sentence, ...], dict[str, tuple[Fact, ...]]]:
    """With a mark on each that states one side of a conflict."""
    sides = [place for each in conflicts for side in each.sides for place in side.citations]

    def takes_a_side(citations: tuple[Citation, ...]) -> bool:
        return any(
            one.document == other.document
            and 2 * (min(one.end, other.end) - max(one.start, other.start)) > other.end - other.start
            for one in citations
            for other in sides
        )

    return tuple(structs.replace(each, disputed=takes_a_side(each.citations)) for each in sentences), {
        name: tuple(
            structs.replace(each, status="disputed")
            if not each.counts and takes_a_side(each.citations[:1])
            else each
            for each in own
        )
        for name, own in facts.items()
    }


def _page_context(task: Task, known: Bools | None, title: str | None, query: str | None) -> PageContext:
    corpus, recognition = task.corpus, task.recognition
    answering = (
        zip(recognition.template.aspects, recognition.scores.T >= ACCEPT, strict=True) if recognition else ()
    )
    aspects = tuple((aspect, corpus.cite_sentences(which.nonzero()[0])) for aspect, which in answering)
    reported = None if known is None else corpus.cite_sentences(known.nonzero()[0])
    return PageContext(corpus.documents, corpus.language.code, title, query, aspects, reported)


def _select(task: Task, method: Method) -> Selection:
    result = method(task)
    if isinstance(result, Selection):
        return result
    scores, size = np.asarray(result), len(task.corpus.sentences)
    if scores.shape != (size,) or scores.dtype.kind not in "biuf" or not np.isfinite(scores).all():
        raise OptionError(
            f"a method must return a Selection, or a finite number for each of the {size} sentences"
        )
    return by_score(task, scores.astype(np.float64))


def _asked(title: str | None, query: str | None, since: Iterable[Document]) -> str:
    """The signature's part that differs from topic to topic."""
    seen = sorted({each.text for each in since})
    parts = {
        "title": title and repr(title),
        "query": query and repr(query),
        "since": seen and f"#{digest(*seen)}",
    }
    return "".join(f"|{name}={value}" for name, value in parts.items() if value)
