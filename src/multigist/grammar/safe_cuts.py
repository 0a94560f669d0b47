"""Which of the proposed cuts leave a sound sentence that claims no more than before: a fitted model."""

from collections.abc import Sequence
from itertools import compress
from math import log
from pathlib import Path

from multigist.grammar.cuts import FIGURES, POINTERS, Cut, proposals
from multigist.grammar.stance import SAYING, stances
from multigist.grammar.terms import terms
from multigist.grammar.thesaurus import noun_class
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.text.scorer import Features, load_scorer

NAME = "cuts"
SOUND, POINTLESS, WRONG = range(3)  # what remains; it is wrong if it is ungrammatical or misleads
_MOST_POINTLESS, _MOST_WRONG = 0.1, 0.04  # probabilities; by cross-validation, one cut in 50 is then wrong


def safe_cuts(tree: Tree, model: Path | None) -> list[Cut]:
    if not (found := proposals(tree)):
        return []
    chances = load_scorer(NAME, model).chances(features(tree, found))
    safe = (chances[:, POINTLESS] <= _MOST_POINTLESS) & (chances[:, WRONG] <= _MOST_WRONG)
    return list(compress(found, safe))


def features(tree: Tree, found: Sequence[Cut]) -> Features:
    return Features.of([_described(tree, each) for each in found])


def _described(tree: Tree, cut: Cut) -> tuple[dict[str, float], list[str]]:
    """How sure the parser is, whether the head can do without the cut, and how the two edges join."""
    first, last, token, _ = cut
    words, tags, labels, entities, term = tree.words, tree.tags, tree.labels, tree.entities, terms(tree)
    head, label, end = tree.heads[token], labels[token], len(tree) - 1
    inside, later, rest = range(first, last + 1), range(last + 1, end), [*range(first), *range(last + 1, end)]
    opening, following = first + (words[first] == ","), min(last + 1 + (words[last + 1] == ","), end)
    inner, place = tree.child(token, "pobj", "pcomp") or token, "inside" if first and later else bool(later)
    nouns = {term[n] for n in inside if tags[n].startswith("NN")}
    others = [each for each in tree.children[head] if each not in inside and labels[each] != "punct"]
    # A figure may hold only for the time or place that is cut.
    figure = any(entities[n] in FIGURES and n not in inside for n in range(*tree.bounds[head]))
    resumed = next((n for n in tree.upwards(following) if tree.bounds[tree.heads[n]][0] < first), tree.root)
    numbers = {
        "sureness": tree.sureness[token],
        "sureness of its head": tree.sureness[head],
        "least sureness inside": min(tree.sureness[n] for n in (token, *inside) if words[n] != ","),
        "least sureness after": min(tree.sureness[last + 1 : min(last + 4, end)], default=1),
        "mean sureness": sum(tree.sureness) / len(tree),
        "length": log(len(inside)),
        "length of the rest": log(len(rest) + 1),
        "words before": log(first + 1),
        "from its head": log(abs(first - head) + 1),
        "rest of its head's phrase": log(max(tree.bounds[head][1] - head - len(inside), 1)),
        "pointed to": bool(nouns) and any(words[n] in POINTERS for n in later),
        "named again": any(term[n] in nouns for n in later),
        "names": sum(tags[n] == "NNP" for n in inside) / len(inside),
        "verbs": log(1 + sum(map(tree.is_verb, inside))),
        "superlative": any(tags[n] in ("JJS", "RBS") or entities[n] == "ORDINAL" for n in rest),
        "dash": ":" in tags,
        "commas inside": words[first + 1 : last].count(","),
        "commas left": sum(words[n] == "," for n in rest),
        "subject meets its verb": labels[head] in SUBJECTS and tree.is_verb(last + 1),
    }

    def plain(token: int) -> str:
        return entities[token] if tags[token] in ("NNP", "CD") else term[token]

    has_object = tree.child(head, "dobj", "ccomp", "attr", "xcomp") is not None
    flags = {
        "commas": (label, place, words[first] == ",", "," in words[last : last + 2]),
        "opening": (label, plain(opening)),
        "opening's place": (plain(opening), place),
        "under": (label, labels[head]),
        "tags": (label, tags[token], tags[head]),
        "entities": (label, entities[token], entities[head]),
        "head": (plain(head),),
        "head and opening": (plain(head), plain(opening)),
        "object": (label, tags[head], has_object, first == head + 1, place),
        "stance": (stances(tree)[head].mood.name, stances(tree)[head].claimed),
        "left": (tags[head], *(labels[each] for each in others if each > head)),
        "inner": (plain(inner),),
        "inner's kind": (plain(opening), entities[inner] or noun_class(term[inner])),
        "scope": (entities[inner], figure, term[head] in SAYING),
        "word before": (plain(first - 1),),
        "word after": (plain(last + 1),),
        "tag before": (tags[first - 1], place),
        "last tag": (tags[last],),
        "joint": (tags[first - 1], tags[last + 1]),
        "after": (words[last + 1] == ",", tags[following], labels[following]),
        "first edge": (label, entities[first - 1], entities[opening]),
        "last edge": (entities[last - (words[last] == ",")], entities[following]),
        "resumes": (labels[resumed], tree.heads[resumed] == head, place),
    }
    beside = sorted({f"beside={labels[each]} {each > token}" for each in others})
    return numbers, [*(f"{name}={' '.join(map(str, parts))}" for name, parts in flags.items()), *beside]
