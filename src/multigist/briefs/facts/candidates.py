"""The phrases that may answer each aspect."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from multigist.aspects.recognise import ACCEPT, Recognition
from multigist.grammar.anaphora import anaphora
from multigist.grammar.parser import trees
from multigist.grammar.phrases import Phrase, phrases
from multigist.grammar.stance import SAYING, Mood, stances
from multigist.grammar.terms import term_set, terms
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.methods.guided.salience import Salience
from multigist.records.template import Aspect, Kind
from multigist.text.corpus import Corpus, cached
from multigist.text.prominence import strays

_READ, _OPENERS = 3, 3  # sentences that are parsed for each aspect, and for all
_FAINT = 0.03  # a sentence with a lower score for an aspect is not read for it
_LONGEST_SENTENCE, _LONGEST_NAME = 80, 12  # words, and tokens
_TIMES, _PLACES = ("DATE", "TIME"), ("GPE", "LOC", "FAC")
_BLAMING = term_set(
    "claim blame suspect responsibility responsible accuse say identify"
)  # a clause with one of these names a culprit
_LOCATIVES = ("in", "at", "near", "off", "outside", "across", "on")


class Candidate(NamedTuple):
    aspect: int
    sentence: int
    tree: Tree
    phrase: Phrase

    @property
    def text(self) -> str:
        return self.tree.quote(self.phrase.first, self.phrase.last)

    @property
    def content(self) -> set[str]:
        return set(filter(None, _content_terms(self.tree)[self.phrase.first : self.phrase.last + 1]))

    @property
    def span(self) -> tuple[int, int]:
        return self.tree.starts[self.phrase.first], self.tree.ends[self.phrase.last]


@cached
def _content_terms(tree: Tree) -> list[str]:
    """With "" for a function word."""
    return [
        term * (tag[:2] in ("NN", "VB", "JJ", "CD")) for term, tag in zip(terms(tree), tree.tags, strict=True)
    ]


def promising(corpus: Corpus, recognition: Recognition, rated: Salience) -> list[list[int]]:
    """For each aspect, the few sentences that are worth parsing."""
    sentences = corpus.sentences
    usable = (corpus.original == np.arange(len(sentences))) & (sentences.length <= _LONGEST_SENTENCE)
    usable &= sentences.whole | (~sentences.whole).all()
    usable &= ~strays(corpus)[sentences.document]
    prior = usable * (rated.matters + rated.opens + 0.02) * (1 - rated.stale)
    promise = recognition.scores * (recognition.scores >= _FAINT) * np.sqrt(prior)[:, None]
    openers = [
        each for each in np.argsort(-rated.opens * usable, kind="stable")[:_OPENERS].tolist() if usable[each]
    ]
    scores = recognition.scores * usable[:, None]
    promise += (scores >= ACCEPT) & (scores == scores.max(axis=0))  # the surest is read wherever it stands
    best = np.argsort(-promise, axis=0, kind="stable")[:_READ].T.tolist()
    return [
        sorted({*openers, *(each for each in own if promise[each, aspect])})
        for aspect, own in enumerate(best)
    ]


def candidates(corpus: Corpus, aspects: tuple[Aspect, ...], read: list[list[int]]) -> list[Candidate]:
    every = sorted({each for own in read for each in own})
    tree = dict(zip(every, trees(corpus, every), strict=True))
    of_kind: dict[tuple[int, Kind], list[Phrase]] = {}
    found = []
    for number, (aspect, own) in enumerate(zip(aspects, read, strict=True)):
        for sentence in own:
            if (sentence, aspect.kind) not in of_kind:
                of_kind[sentence, aspect.kind] = list(_answers(tree[sentence], aspect.kind))
            found += [
                Candidate(number, sentence, tree[sentence], each) for each in of_kind[sentence, aspect.kind]
            ]
    return [each for each in found if not _is_bare_surname(corpus, each)]


def _is_bare_surname(corpus: Corpus, candidate: Candidate) -> bool:
    """Of a person whom the reports name in full elsewhere."""
    _, sentence, tree, (first, last, _, _) = candidate
    if first != last or tree.entities[first] != "PERSON":
        return False
    return any(
        corpus.vocabulary.terms[each] == terms(tree)[first] for each in anaphora(corpus).names[sentence]
    )


def _answers(tree: Tree, kind: Kind) -> Iterator[Phrase]:
    """The phrases of this kind that mean alone what they mean in the sentence."""
    stance = stances(tree)
    for phrase in phrases(tree):
        first, last, head, form = phrase
        entity, cues = tree.entities[head], stance[head].cues
        if form == "name" and kind != "place" and _is_part_of_a_name(tree, phrase, kind):
            fits = False
        elif kind == "time":
            fits = entity in _TIMES and form in ("noun", "name") and not stance[head].negated
        elif kind == "place":
            located = form == "noun" and tree.words[tree.heads[head]] in _LOCATIVES and entity not in _TIMES
            fits = form in ("noun", "name") and (entity in _PLACES or located) and not stance[head].negated
        elif entity in _TIMES or (kind == "name" and form != "clause" and last - first >= _LONGEST_NAME):
            fits = False
        elif kind == "name" and form != "clause":
            fits = form in ("noun", "name") and not (
                cues and (stance[head].negated or stance[head].mood is Mood.POSSIBLE)
            )
        elif kind == "name" and not (
            stance[head].negated or any(each in _BLAMING for each in terms(tree)[first : last + 1])
        ):
            fits = False
        else:
            fits = (
                all(first <= cue <= last for cue in cues) and form != "name" and _stands_alone(tree, phrase)
            )
        if fits:
            yield phrase


def _is_part_of_a_name(tree: Tree, phrase: Phrase, kind: Kind) -> bool:
    """As the group is in "a Red Front village", and the month in "the March on Orlo"."""
    modifies = tree.labels[phrase.head] in ("compound", "nmod")
    return not modifies and tree.word(phrase.first - 1) == "the" if kind == "time" else modifies


def _stands_alone(tree: Tree, phrase: Phrase) -> bool:
    """Not "he was arrested", nor a bare "police said"."""
    if phrase.form != "clause":
        if tree.labels[phrase.head] == "nsubj" and terms(tree)[tree.heads[phrase.head]] == "be":
            return False  # "the cause" in "the cause is unknown" is the question, not the answer
        return phrase.form != "noun" or tree.words[phrase.first] not in (
            "this",
            "these",
            "those",
            "that",
            "such",
        )
    subject = tree.child(phrase.head, *SUBJECTS)
    if tree.tags[subject or 0] in ("PRP", "DT") and not (
        tree.words[subject or 0] == "it" and stances(tree)[phrase.head].cues
    ):
        return False
    said = tree.child(phrase.head, "ccomp") if terms(tree)[phrase.head] in SAYING else None
    return said is None or tree.words[tree.bounds[said][0]] == "it"  # "the Front said it was responsible"
