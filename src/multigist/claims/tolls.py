"""Tolls: which numbers count people who were harmed, how, and whether as the total of the report's event."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from multigist.grammar.numbers import Number, numbers_in
from multigist.grammar.parser import trees
from multigist.grammar.stance import stances
from multigist.grammar.terms import term_set, terms
from multigist.grammar.thesaurus import noun_class
from multigist.grammar.tree import Tree
from multigist.text import words
from multigist.text.corpus import Corpus, cached
from multigist.text.english import HARMS
from multigist.text.scorer import Features, load_scorer

NAME = "tolls"

_ANYONE = term_set("people person other victim")
_YEAR = re.compile(r"\b(?:18|19|20)\d\d\b")
_NEAREST = 4  # words of harm that a number is paired with
_FARTHEST = 40  # tokens between the two


class Role(IntEnum):
    NO_TOLL = 0
    TOTAL = 1
    PART = 2
    OTHER_EVENT = 3
    FEARED = 4
    DENIED = 5
    FORMER = 6  # "rose from nine"


class Pairing(NamedTuple):
    """A number, and a word of harm that it may be the count of."""

    sentence: int
    tree: Tree
    number: Number
    harm: int


@dataclass(frozen=True)
class Toll:
    sentence: int
    document: int
    tree: Tree
    tokens: tuple[int, ...]  # of its number and its word of harm
    kind: str  # "dead", "injured"...
    value: int
    role: Role
    chance: float  # of that role

    @property
    def counted(self) -> str:
        """The term for who is counted, or "" for people in general."""
        number = self.tokens[1]
        noun = terms(self.tree)[self.tree.heads[number]] if self.tree.labels[number] == "nummod" else ""
        return "" if noun in _ANYONE or self.tree.words[self.tree.heads[number]] in HARMS else noun

    def worded(self, wanted: frozenset[str]) -> bool:
        """Whether one of these terms stands above it in the tree."""
        return any(
            terms(self.tree)[each] in wanted for token in self.tokens for each in self.tree.upwards(token)
        )


@cached
def read_tolls(corpus: Corpus) -> list[Toll]:
    return tolls_in(corpus)


def tolls_in(corpus: Corpus, among: list[int] | None = None) -> list[Toll]:
    if not corpus.language.is_english or not (found := pairings(corpus, among)):
        return []
    chances = load_scorer(NAME, corpus.model).chances(features(corpus, found))
    best: dict[tuple[int, int], Toll] = {}
    for row in np.argsort(chances[:, Role.NO_TOLL], kind="stable").tolist():
        sentence, tree, number, harm = found[row]
        if chances[row, Role.NO_TOLL] < 0.5 and (sentence, number.first) not in best:
            role = Role(1 + int(chances[row, 1:].argmax()))
            if role is Role.TOTAL and (
                tree.word(harm - 1) == "feared"
                or any(stances(tree)[each].mood for each in (number.last, harm))
            ):
                role = Role.FEARED
            best[sentence, number.first] = Toll(
                sentence,
                int(corpus.sentences.document[sentence]),
                tree,
                (number.first, number.last, harm),
                HARMS[tree.words[harm]],
                int(number.value),
                role,
                float(chances[row, role]),
            )
    return [best[place] for place in sorted(best)]


def pairings(corpus: Corpus, among: list[int] | None = None) -> list[Pairing]:
    flags = corpus.sentences.flags
    sentences = [
        each
        for each in ((flags & words.HARM).nonzero()[0].tolist() if among is None else among)
        if flags[each] & words.HARM and (flags[each] & words.NUMBER or _has_no(corpus, each))
    ]
    found = []
    for sentence, tree in zip(sentences, trees(corpus, sentences), strict=True):
        for number in _counts(tree):
            near = range(max(number.first - _FARTHEST, 0), min(number.last + _FARTHEST, len(tree)))
            harms = sorted((n for n in near if tree.words[n] in HARMS), key=lambda n: abs(n - number.last))
            found += [
                Pairing(sentence, tree, number, harm)
                for harm in harms[:_NEAREST]
                if not _does_it(tree, number, harm)
            ]
    return found


def _does_it(tree: Tree, number: Number, harm: int) -> bool:
    """As the gunmen do in "two gunmen killed nine"."""
    counted = tree.heads[number.last] if tree.labels[number.last] == "nummod" else number.last
    return (
        tree.subject(harm) == counted
        and tree.labels[counted] == "nsubj"
        and tree.is_verb(harm)
        and tree.child(harm, "dobj") is not None
    )


def _has_no(corpus: Corpus, sentence: int) -> bool:
    return not {"no", "nobody"}.isdisjoint(corpus.sentence_text(sentence).lower().split())


def _counts(tree: Tree) -> Iterator[Number]:
    for number in numbers_in(tree):
        # Not "Flight 370" or "aged 25", which follow their head.
        names = (
            tree.heads[number.last] < number.first and tree.labels[number.last] in ("nummod", "npadvmod")
        ) or tree.word(number.first - 1) == "aged"
        if not number.unit and not names and not isinstance(number.value, str) and number.value % 1 == 0:
            yield number
    for token, word in enumerate(tree.words):
        if word in ("no", "nobody") and tree.word(token + 1) != "one":
            yield Number(token, token, 0, "")


def features(corpus: Corpus, found: list[Pairing]) -> Features:
    rows = []
    first: dict[
        tuple[int, str], Pairing
    ] = {}  # of each kind in a document, with the two words close together
    for pairing in found:
        sentence, tree, number, harm = pairing
        up, down = tree.path(number.last, harm)
        key = int(corpus.sentences.document[sentence]), HARMS[tree.words[harm]]
        earlier = first.setdefault(key, pairing) if len(up) + len(down) <= 3 else first.get(key, pairing)
        ratio = np.log((float(number.value) + 1) / (float(earlier.number.value) + 1))
        position = int(corpus.sentences.position[sentence])
        values = {
            "path": len(up) + len(down),
            "distance": np.log(abs(harm - number.last) + 1),
            "size": np.log1p(float(number.value)),
            "early": 1 / (1 + position),
            "position": np.log1p(min(position, 30)),
            "first of its kind": earlier is pairing,
            "equal to the first": earlier is not pairing and not ratio,
            "above the first": min(max(ratio, 0), 3),
            "below the first": min(max(-ratio, 0), 3),
        }
        # Sorted, since the order of a set, and so the rounding of a sum, differs from process to process.
        rows.append((values, sorted([*_link(pairing, up, down), *_setting(corpus, pairing)])))
    return Features.of(rows)


def _link(pairing: Pairing, up: list[int], down: list[int]) -> list[str]:
    """What is counted, and how it is joined to the word of harm."""
    _, tree, number, harm = pairing
    term, labels, token = terms(tree), tree.labels, number.last
    counted = tree.heads[token] if labels[token] in ("nummod", "det", "compound") else token
    path = " ".join([*(labels[each] for each in up), "^", *(labels[each] for each in reversed(down))])
    low, high = sorted((token, harm))
    between = tree.tags[low + 1 : high]
    side = "before" if token < harm else "after"
    return [
        f"path={path}",
        f"path={path} {tree.tags[harm]}",
        f"harm={tree.words[harm]} {side}",
        f"harm is={labels[harm]} {side}",
        f"between={side} {' '.join(between[:5])}",
        f"counted={term[counted] if counted != token else ''}",
        f"counted is={labels[counted]} {side}",
        f"counted tag={tree.tags[counted]}",
        f"class={noun_class(term[counted]) if counted != token else 'none'}",
        f"entity={tree.entities[token]}",
        f"previous={tree.word(number.first - 1)}",
        f"previous tag={tree.tags[number.first - 1]}",
        f"next={tree.word(token + 1)}",
        f"after harm={tree.word(harm + 1)} {side}",
        f"zero={not number.value}",
        *{f"passes={tag}" for tag in between},
        *{f"step={labels[each]}" for each in (*up, *down)},
        *{f"through={term[each]}" for each in (*up[1:], *down[1:], tree.heads[up[-1] if up else token])},
    ]


def _setting(corpus: Corpus, pairing: Pairing) -> list[str]:
    """What tells of which event it is, and whether it is asserted."""
    sentence, tree, number, harm = pairing
    term, above, stance = terms(tree), list(tree.upwards(harm)), stances(tree)[number.last]
    today = corpus.documents[corpus.sentences.document[sentence]].date
    years, of_sentence = _of_sentence(tree)
    before = corpus.sentence_text(sentence - 1) if corpus.sentences.position[sentence] else ""
    return [
        f"stance={stance.negated} {stance.mood.name} {stance.claimed} {not number.value}",
        f"year={any(not today or each != today.year for each in years)} {not before}",
        f"year before={bool(_YEAR.search(before))}",
        *of_sentence,
        *{f"under={term[each]}" for each in above[1:]},
        *{f"within={tree.labels[each]}" for each in above[1:]},
        *{
            f"beside={term[each]}"
            for head in {harm, tree.heads[harm], tree.heads[number.last]}
            for each in tree.children[head]
        },
    ]


@cached
def _of_sentence(tree: Tree) -> tuple[list[float], set[str]]:
    """The years that it names, and the flags that all its numbers share."""
    dates = (each.value for each in numbers_in(tree) if tree.entities[each.last] == "DATE")
    flags = {f"opens={tree.words[0]}"}
    for term, tag, entity in zip(terms(tree), tree.tags, tree.entities, strict=True):
        if entity == "DATE" and tag != "CD":
            flags.add(f"date={term}")
        if tag[:2] in ("JJ", "RB", "IN", "MD"):
            flags.add(f"word={term}")
    return [each for each in dates if not isinstance(each, str) and 1000 <= each < 2100], flags
