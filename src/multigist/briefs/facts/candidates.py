"""The phrases that may answer each aspect, and what the fitted model is told about them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from multigist.aspects.network import Stretch
from multigist.aspects.recognise import ACCEPT, Recognition
from multigist.grammar.parser import trees
from multigist.grammar.phrases import Phrase, phrases
from multigist.grammar.stance import SAYING, Mood, stances
from multigist.grammar.terms import term_set, terms
from multigist.grammar.thesaurus import noun_class
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.methods.guided.salience import Salience
from multigist.records.template import Aspect, Kind
from multigist.text.arrays import Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.prominence import prominence
from multigist.text.scorer import Features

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
    def span(self) -> tuple[int, int]:
        return self.tree.starts[self.phrase.first], self.tree.ends[self.phrase.last]


def promising(corpus: Corpus, recognition: Recognition, rated: Salience) -> list[list[int]]:
    """For each aspect, the few sentences that are worth parsing."""
    sentences = corpus.sentences
    usable = (corpus.original == np.arange(len(sentences))) & (sentences.length <= _LONGEST_SENTENCE)
    usable &= sentences.whole | (~sentences.whole).all()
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
    return found


def _answers(tree: Tree, kind: Kind) -> Iterator[Phrase]:
    """The phrases of this kind that mean alone what they mean in the sentence."""
    stance = stances(tree)
    for phrase in phrases(tree):
        first, last, head, form = phrase
        entity, cues = tree.entities[head], stance[head].cues
        if kind == "time":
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


def _stands_alone(tree: Tree, phrase: Phrase) -> bool:
    """Not "he was arrested", nor a bare "police said"."""
    if phrase.form != "clause":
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


def features(
    corpus: Corpus, recognition: Recognition, rated: Salience, found: list[Candidate], names: list[list[str]]
) -> Features:
    """`names` has each aspect's own flags."""
    aspect, sentence, start, end = np.array([(each.aspect, each.sentence, *each.span) for each in found]).T
    stretch = Stretch.of(corpus, np.unique(sentence))
    closer, chance = recognition.read(stretch)
    owner = stretch.sentence.searchsorted(sentence)
    first, after = corpus.tokens.start[stretch.token].searchsorted([start, end])
    size = (after - first).clip(1)

    def inside(values: Floats, low: Ints = first, high: Ints = after) -> Floats:
        running = np.concatenate([np.zeros_like(values[:1]), values.cumsum(0)])
        total: Floats = (
            running[high] - running[low] if values.ndim == 1 else running[high, aspect] - running[low, aspect]
        )
        return total

    mass, whole_mass = inside(chance), inside(chance, stretch.first[owner], stretch.after[owner])
    edge = np.vstack([chance, np.zeros_like(chance[:1])])
    term, used = corpus.tokens.term[stretch.token], prominence(corpus)
    rarity = corpus.idf[term].clip(1, 8) * corpus.content[stretch.token]
    weight = inside(rarity) + 1
    by_term = np.zeros((len(corpus.idf), chance.shape[1]))
    np.add.at(by_term, term, chance)
    elsewhere = np.log1p((by_term[term] - chance).clip(0)) * rarity[:, None]
    numbers: dict[str, ArrayLike] = {
        "mean token": np.log(mass / size + 0.01),
        "share of the mass": mass / (whole_mass + 0.01),
        "overlap with the mass": 2 * mass / (size + whole_mass),
        "first token": edge[first, aspect],
        "last token": edge[after - 1, aspect],
        "token before": edge[first - 1, aspect] * (first > stretch.first[owner]),
        "token after": edge[after, aspect] * (after < stretch.after[owner]),
        "marked elsewhere": inside(elsewhere) / weight,
        "sentence score": closer[owner, aspect],
        "best sentence score": closer.max(0)[aspect],
        "other aspects": inside(chance.max(1)) / size,
        "size": np.log(size),
        "weight": np.log(weight),
        "opens": np.log(rated.opens[sentence] + 0.01),
        "best opener": np.full(len(found), rated.opens.max()),
        "matters": np.log(rated.matters[sentence] + 0.01),
        "stale": rated.stale[sentence],
        "position": np.log1p(corpus.sentences.position[sentence].clip(max=20)),
        "quoted": inside(corpus.tokens.quoted[stretch.token].astype(float)) / size,
        "few reports": np.full(len(found), 1 / used.reports),
        "agreement of leads": np.full(len(found), np.sort(used.in_leads * corpus.idf)[-10:].mean()),
    }
    for name, values in (("share", used.share), ("leads", used.in_leads), ("headlines", used.in_headlines)):
        numbers[f"mean {name}"] = inside(values[term] * rarity) / weight
        numbers[f"total {name}"] = np.log1p(inside(values[term] * rarity))
    described = {
        key: _flags(each.tree, each.phrase)
        for key, each in {(each.sentence, each.phrase): each for each in found}.items()
    }
    return Features(numbers, [names[each.aspect] + described[each.sentence, each.phrase] for each in found])


def _flags(tree: Tree, phrase: Phrase) -> list[str]:
    first, last, head, form = phrase
    term, above, stance = terms(tree), tree.heads[head], stances(tree)[head]
    verb = next((each for each in tree.upwards(above) if tree.is_verb(each)), above)
    main = verb == tree.root or (tree.labels[verb] == "ccomp" and tree.heads[verb] == tree.root)
    subject = tree.child(head, *SUBJECTS) if form == "clause" else head
    before = tree.tags[first - 1] if first else ""
    return [
        f"{form} as {tree.labels[head]}",
        f"entity={tree.entities[subject or 0]}",
        f"class={noun_class(term[subject or 0])}",
        f"tag={tree.tags[head]}",
        f"head={term[head] if tree.tags[head] != 'NNP' or tree.entities[head] == 'DATE' else ''}",
        f"under={term[above] if tree.tags[above] != 'NNP' else ''}",
        f"verb={term[verb]}",
        f"main={main} {tree.labels[verb]}",
        f"before={tree.words[first - 1] if before == 'IN' else before}",
        f"starts={tree.tags[first]}",
        f"then={tree.labels[last + 1] if last + 1 < len(tree) else ''} {tree.tags[(last + 1) % len(tree)]}",
        f"stance={stance.negated} {stance.mood.name} {stance.claimed}",
        f"commas={min(tree.words[first:last].count(','), 2)}",
        f"doubt={int(5 * min(tree.sureness[first : last + 1]))}",
    ]
