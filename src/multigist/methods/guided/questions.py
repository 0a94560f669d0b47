"""How likely each sentence is to answer a question, and a brief of those that do."""

import re

import numpy as np

from multigist.grammar.anaphora import PRONOUN, anaphora, needed_terms
from multigist.grammar.thesaurus import Relation, related
from multigist.methods.guided.concepts import SHORT
from multigist.methods.guided.draft import LENGTH_POWER, Draft
from multigist.methods.guided.repeats import REPEAT, repeats
from multigist.methods.guided.salience import salience_of
from multigist.methods.task import Task
from multigist.text import words
from multigist.text.analyse import analyse_beside
from multigist.text.arrays import Bools, Floats, Ints, numbered, rows_in, run_starts
from multigist.text.bigrams import bigrams
from multigist.text.corpus import cached
from multigist.text.passage import Passage, whole
from multigist.text.scorer import Features, load_scorer
from multigist.text.word_vectors import load_word_vectors

NAME, PRECISE_NAME = "answers", "answers-precise"
# The probability that the best sentence must reach. The ranker's are sharper.
ANSWERED, ANSWERED_PRECISELY = 0.1, 0.22

_RERANKED = 20
_BEARS, _BEARS_AT_LENGTH = 0.12, 0.04  # of the best sentence's probability
_MOST_ANSWERS = 30
_OUT_OF_CONTEXT = 0.8  # what an answer is worth that needs the sentence before it
_KINDS = {
    "amount": r"how (?:many|much|long|old|far|big|large|high|deep|strong|fast)|what (?:share|percent)",
    "time": r"\bwhen\b|what (?:time|day|date|year)",
    "name": r"\b(?:who|whom|whose|where|which)\b",
    "reason": r"\bwhy\b|\bcause",
    "yes or no": r"^(?:is|are|was|were|do|does|did|has|have|had|will|can|could)\b",
    "words": r"\b(?:say|said|respon|react)",
}
_ASPECTS = {  # that tend to answer each kind
    "amount": ("WHO_AFFECTED", "DAMAGES", "SENTENCE"),
    "time": ("WHEN",),
    "name": ("WHERE", "WHO", "PERPETRATORS"),
    "reason": ("WHY", "THREATS"),
}


@cached
def answer_chances(task: Task) -> Floats:
    chances = load_scorer(NAME, task.corpus.model).chance(features(task))
    if task.ranker:
        best, found = reranked(task, chances)
        chances = np.zeros(len(chances))
        chances[best] = load_scorer(PRECISE_NAME, task.corpus.model).chance(found)
    return chances[task.corpus.original]


def is_answered(task: Task) -> bool:
    needed = ANSWERED_PRECISELY if task.ranker else ANSWERED
    return bool(answer_chances(task)[task.candidates].max() >= needed)


def bearing(task: Task) -> Bools:
    """The sentences that may go into a long answer."""
    chances = answer_chances(task)
    which: Bools = chances >= _BEARS_AT_LENGTH * chances[task.candidates].max()
    return which


def answers(draft: Draft) -> None:
    """Adds the best answer, and then those that promise most for their length and repeat nothing.

    A long brief gets only the best one here, and covers what else bears on the question as any brief does.
    """
    task, corpus = draft.task, draft.task.corpus
    merit = (
        answer_chances(task) * np.where(anaphora(corpus).needs_context, _OUT_OF_CONTEXT, 1) * ~draft.used_up
    )
    best = task.candidates[np.argsort(-merit[task.candidates], kind="stable")[:_MOST_ANSWERS]]
    best = best[merit[best] >= _BEARS * merit[best[0]]]
    best[1:] = best[1:][
        np.argsort(-merit[best[1:]] / corpus.sentences.length[best[1:]] ** LENGTH_POWER, kind="stable")
    ]
    repeated = repeats(corpus, draft.aim.salience, best) >= REPEAT
    for row, sentence in enumerate(best.tolist()):
        if draft.passages and draft.aim.words > SHORT:
            return
        if not draft.used_up[sentence] and not repeated[row, draft.chosen[best]].any():
            draft.add(
                next((each for each in _ways_to_quote(draft, sentence) if draft.size(each) <= draft.left), [])
            )


def _ways_to_quote(draft: Draft, sentence: int) -> list[list[Passage]]:
    """A "he" comes after the sentence that says who, unless it is the best answer and that does not fit."""
    corpus = draft.task.corpus
    if corpus.sentences.length[sentence] * draft.aim.size_of_a_word > 2 * draft.left:
        return []
    alone = [[each] for each in draft.aim.forms(sentence)]
    if (
        not corpus.sentences.position[sentence]
        or draft.intact[sentence - 1]
        or PRONOUN not in needed_terms(corpus, alone[0][0])
    ):
        return alone
    return [[whole(corpus, sentence - 1), *alone[0]]] * (not draft.used_up[sentence - 1]) + alone * (
        not draft.passages
    )


def reranked(task: Task, chances: Floats) -> tuple[Ints, Features]:
    """The likeliest few sentences, and the cross-encoder's view. Shared words would mislead beside it."""
    assert task.query and task.ranker
    corpus = task.corpus
    best = np.argsort(-chances * (corpus.original == np.arange(len(chances))), kind="stable")[:_RERANKED]
    score = task.ranker.logits([(task.query.text, corpus.sentence_text(each)) for each in best])[:, -1]
    return best, Features(
        {"ranker": score, "behind": score - score.max(), "matters": salience_of(task).matters[best]}
    )


def features(task: Task) -> Features:
    assert task.query
    corpus, text, sentences, tokens = (
        task.corpus,
        task.query.text.lower(),
        task.corpus.sentences,
        task.corpus.tokens,
    )
    asked, size = analyse_beside(corpus, [task.query.text]), len(sentences)
    telling = asked.token_sense > 0
    wanted, first = np.unique(asked.tokens.term[telling], return_index=True)
    exact, likeness = _likeness(task, [asked.vocabulary.terms[each] for each in wanted])
    has, near = (np.maximum.reduceat(each[tokens.term], sentences.first) for each in (exact, likeness))
    holders = has.sum(axis=0)
    weight = asked.idf[wanted].clip(1, 8) * np.log1p(size / (holders + 2))
    weight /= weight.sum()
    common = weight * (asked.tokens.flags[telling][first] & words.CAPITAL == 0)
    before = np.roll(has, 1, axis=0) * ~run_starts(sentences.document)[:, None]
    pairs, new = bigrams(corpus), (exact.sum(axis=1) == 0)[tokens.term]
    matches = {
        "has": has @ weight,
        "near": near @ weight,
        "near common words": near @ common / (common.sum() + 0.01),
        "with the sentence before": np.maximum(near, before) @ weight,
        "pairs": np.log1p(
            np.bincount(
                tokens.sentence[pairs.token], np.isin(pairs.keys, bigrams(asked).keys)[pairs.bigram], size
            )
        ),
    }
    marks = {
        name: np.logical_or.reduceat((tokens.flags & (flag | words.STOP) == flag) & new, sentences.first)
        for name, flag in (
            ("number", words.NUMBER),
            ("calendar", words.CALENDAR),
            ("name", words.CAPITAL),
            ("speech", words.SPEECH),
            ("hedge", words.HEDGE),
        )
    }
    kinds = {name: bool(re.search(pattern, text)) for name, pattern in _KINDS.items()}
    of_question = {
        "absent": weight @ (holders == 0),
        "far": weight @ (1 - near.max(axis=0)),
        "terms": np.log(len(wanted)),
        **kinds,
    }
    return Features(
        {
            **matches,
            **{f"{name}, beside the best": each - each.max() for name, each in matches.items()},
            **{name: np.full(size, each) for name, each in of_question.items()},
            **{
                f"{mark} for {kind}": held * is_kind
                for mark, held in marks.items()
                for kind, is_kind in kinds.items()
            },
            **{
                f"aspect for {kind}": _of_aspects(task, names) * kinds[kind]
                for kind, names in _ASPECTS.items()
            },
            "rarest": near[:, weight.argmax()],
            "worst": (near + (1 - weight / weight.max())).min(axis=1),
            "matters": np.log(salience_of(task).matters + 0.01),
            "stale": salience_of(task).stale,
            "length": np.log(sentences.length),
            "position": np.log1p(sentences.position.clip(max=30)),
            "needs context": anaphora(corpus).needs_context,
        }
    )


def _of_aspects(task: Task, names: tuple[str, ...]) -> Floats:
    """Each sentence's best score for these aspects, as a share of the best sentence's."""
    if not task.recognition:
        return np.zeros(len(task.corpus.sentences))
    columns = [each.name in names for each in task.recognition.template.aspects]
    scores: Floats = task.recognition.scores[:, columns].max(axis=1, initial=0)
    return scores / max(float(scores.max()), 0.3)


def _likeness(task: Task, wanted: list[str]) -> tuple[Floats, Floats]:
    """For each term of the corpus and each of the question: whether they are one, and how near they are."""
    terms = task.corpus.vocabulary.terms
    vectors, rows = load_word_vectors(task.corpus.model), numbered(terms)
    near = (
        vectors.table[vectors.lexicon.rows(terms)] @ vectors.table[vectors.lexicon.rows(wanted)].T - 0.3
    ).clip(0, 0.6)
    exact, synonym = np.zeros((2, len(terms) + 1, len(wanted)))
    for column, term in enumerate(wanted):
        exact[rows.get(term, 0), column] = 1
        synonym[
            rows_in(
                rows,
                [each for each, how in related(term).items() if how & (Relation.SYNONYM | Relation.DERIVED)],
            ),
            column,
        ] = 0.8
    return exact[1:], np.maximum(near, np.maximum(exact, synonym)[1:])
