"""The models that choose a brief's sentences, from labelled topics or from topics with references."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from multigist.aspects.recognise import recognise
from multigist.claims import updates
from multigist.claims.precise import CrossEncoder
from multigist.methods.guided import puzzles, questions, repeats, salience
from multigist.methods.guided.concepts import LONG, concepts
from multigist.methods.task import Task
from multigist.records.budget import Budget
from multigist.records.errors import InputError
from multigist.records.topic import Topic
from multigist.text.analyse import analyse, analyse_beside
from multigist.text.bigrams import bigrams
from multigist.text.corpus import Corpus
from multigist.text.intake import in_order
from multigist.text.relevance import focus
from multigist.text.scorer import Scorer, load_scorer
from multigist.training.fitting import Examples, Recipe, fit_scorer
from multigist.training.labelled import Case
from multigist.training.plain_articles import held_out_openings

# Chosen by cross-validation.
SENTENCES = Recipe(hidden=16, penalty=50, dropout=0.1, fewest_uses=100)
CONCEPTS = Recipe(hidden=16, penalty=500, steps=3000)  # with less penalty it learns its labellers' style
REPEATS = Recipe(hidden=16, penalty=8)
ANSWERS = Recipe(hidden=16, penalty=8, dropout=0.1)

PRECISE_ANSWERS = Recipe(penalty=1)
PUZZLES = Recipe(hidden=16, penalty=25, dropout=0.1)
FAMILIAR = Recipe(penalty=8)

_PAIRED = 30  # sentences of a topic, the likeliest to be chosen, whose pairs are examples
_SMALL_SIZES = (1, 2, 3, 4)  # part of each topic is an example too, to learn what changes with few documents


def sentence_examples(case: Case) -> dict[str, Examples]:
    found = salience.features(case.corpus, case.recognition)
    weight = [unit.weight for unit in case.topic.units]
    # A sentence that tells only a minor unit matters somewhat less.
    matters = np.minimum(0.4 + 0.2 * case.units @ weight, 1) * case.units.any(axis=1)
    answers = (
        case.sentences_in(case.topic.openers),
        matters if weight else [],
        case.sentences_in(case.topic.stale),
    )
    return {name: Examples(found, each) for name, each in zip(salience.NAMES, answers, strict=True)}


def train_sentences(cases: Sequence[Case]) -> dict[str, Scorer]:
    examples = list(map(sentence_examples, cases))
    return {name: fit_scorer([each[name] for each in examples], SENTENCES) for name in salience.NAMES}


def train_repeats(cases: Iterable[Case]) -> Scorer:
    return fit_scorer([repeat_examples(each) for each in cases if each.topic.units], REPEATS)


def puzzle_examples(case: Case) -> Iterator[Examples]:
    corpus, topic = case.corpus, case.topic
    if topic.opening and case.is_whole:
        told = np.zeros(len(corpus.vocabulary.terms), bool)
        told[corpus.tokens.term[case.sentences_in([topic.opening])[corpus.tokens.sentence]]] = True
        if len(read := case.sentences_in(topic.clear + topic.puzzling).nonzero()[0]):
            found = puzzles.features(corpus, case.salience, read, told)
            yield Examples(found, case.sentences_in(topic.puzzling)[read])


def train_puzzles(cases: Iterable[Case]) -> Scorer:
    return fit_scorer([each for case in cases for each in puzzle_examples(case)], PUZZLES)


def train_answers(cases: Iterable[Case], ranker: CrossEncoder | None) -> Scorer:
    return fit_scorer(
        [each for case in cases for each in answer_examples(case, ranker)],
        PRECISE_ANSWERS if ranker else ANSWERS,
    )


def repeat_examples(case: Case) -> Examples:
    """Yes where the first tells some units, and the second tells them all."""
    chosen = np.argsort(-case.salience.matters)[:_PAIRED]
    told = case.units[chosen].astype(int)
    shared, found = told @ told.T, repeats.features(case.corpus, case.salience, chosen)
    answers = shared / told.sum(axis=1, keepdims=True).clip(1)
    kept = (
        (case.corpus.original[chosen, None] != case.corpus.original[chosen]) & told.any(axis=1)[:, None]
    ).ravel()
    return Examples(found.take(kept.nonzero()[0]), (answers**2).ravel()[kept])


def train_familiarity(cases: Iterable[Case]) -> Scorer:
    return fit_scorer(
        [each for case in cases if case.topic.units for each in familiar_examples(case)], FAMILIAR
    )


def familiar_examples(case: Case) -> Iterator[Examples]:
    """The first reports count as read. Yes where a later sentence tells some units, and they told all."""
    documents, document = case.corpus.documents, case.corpus.sentences.document
    for read in _SMALL_SIZES[: len(documents) - 1]:
        later = replace(case, corpus=analyse(documents[read:], model=case.corpus.model))
        earlier = analyse_beside(later.corpus, documents[:read], clean=True)
        telling = later.units.any(axis=1).nonzero()[0]
        if len(telling) and len(earlier.sentences):
            found = updates.features(later.corpus, earlier, updates.nearest(later.corpus, earlier))
            untold = ~case.units[document < read].any(axis=0)
            yield Examples(found.take(telling), ~later.units[telling][:, untold].any(axis=1))


def concept_examples(corpus: Corpus, references: Sequence[str], aspects: str) -> Examples:
    length = np.mean([len(each.split()) for each in references])
    found = concepts(corpus, salience.salience(corpus, recognise(corpus, aspects)), float(length))
    held = [np.isin(found.bigrams.keys, bigrams(analyse_beside(corpus, [each])).keys) for each in references]
    return Examples(found.features, np.mean(held, axis=0))


def train_concepts(topics: Iterable[Topic], language: str, model: Path | None) -> Scorer:
    """A topic with no references has the openings of two held-out articles instead."""
    chance, parts = np.random.default_rng(0), []
    for given in topics:
        for topic in (
            [given] if given.references else held_out_openings([given], 2, language=language, words=LONG)
        ):
            some = [
                topic.documents[n]
                for n in chance.permutation(len(topic.documents))[: chance.choice(_SMALL_SIZES)]
            ]
            for documents, aspects in (
                (list(topic.documents), "auto"),
                (some, chance.choice(["auto", "none"])),
            ):
                if len((corpus := analyse(in_order(documents), language, model)).sentences):
                    parts.append(concept_examples(corpus, topic.references, str(aspects)))
    if not parts:
        raise InputError(
            "training needs topics with references, or of three or more different articles on one subject"
        )
    return fit_scorer(parts, CONCEPTS)


def answer_examples(case: Case, ranker: CrossEncoder | None) -> Iterator[Examples]:
    corpus = case.corpus
    task = Task(
        corpus, np.arange(len(corpus.sentences)), Budget(100), 0, recognition=case.recognition, ranker=ranker
    )
    for question in case.topic.questions:
        if query := focus(corpus, question.text):
            asked = replace(task, query=query)
            found, answers = questions.features(asked), case.sentences_in(question.spans)
            if ranker:
                best, found = questions.reranked(
                    asked, load_scorer(questions.NAME, corpus.model).chance(found)
                )
                answers = answers[best]
            yield Examples(found, answers)
