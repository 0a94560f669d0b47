"""The thesaurus, from WordNet's database files (see wndb(5WN)) and a file of groups of news words."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from multigist.grammar.terms import term_of
from multigist.grammar.thesaurus import Relation
from multigist.readers.files import read_text
from multigist.records.models import Model
from multigist.training.wordnet import rows_of

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_MOST_SIMILAR = 12
_SENSES = 2  # of a word, the commonest: its rarer ones make false synonyms
_PARTICLES = frozenset("up down out off in on over away back aside through".split())

Pair = tuple[str, str, Relation]
Synset = tuple[str, str]


def train_thesaurus(wordnet: Path, groups: Path) -> Model:
    table: defaultdict[str, defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))
    for one, other, relation in (*_wordnet_pairs(wordnet), *_group_pairs(groups)):
        if (ours := _key(one)) and (theirs := _key(other)) and ours != theirs:
            table[ours][theirs] |= relation
            table[theirs]
    terms = sorted(table)
    row = {term: number for number, term in enumerate(terms)}
    entries = np.array([(row[other], table[term][other]) for term in terms for other in sorted(table[term])])
    arrays = {
        "starts": np.cumsum([0, *(len(table[term]) for term in terms)]).astype(np.uint32),
        "others": entries[:, 0].astype(np.min_scalar_type(len(terms))),
        "relations": entries[:, 1].astype(np.uint8),
    }
    return Model({"terms": " ".join(terms)}, arrays)


def _key(word: str) -> str | None:
    first, _, rest = word.replace(".", "").partition("_")
    if not first.isalpha() or not first.islower() or (rest and rest not in _PARTICLES):
        return None
    return f"{term_of(first)}_{rest}" if rest else term_of(first)


def _group_pairs(path: Path) -> Iterator[Pair]:
    """A line is some synonyms and, after a bar, their opposites. After "word:" they are that word's alone."""
    for line in read_text(path).splitlines():
        head, _, rest = line.rpartition(":")
        ours, theirs = (side.split() for side in rest.partition("|")[::2])
        same = product(head.split(), ours) if head else (*combinations(ours, 2), *combinations(theirs, 2))
        for pairs, relation in (
            (same, Relation.SYNONYM),
            (product(head.split() or ours, theirs), Relation.OPPOSITE),
        ):
            yield from ((*each, relation) for pair in pairs for each in (pair, pair[::-1]))


class Pointer(NamedTuple):
    sign: str
    target: Synset
    source_word: int  # counted from 1; 0 where it joins whole synsets
    target_word: int


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.words: dict[Synset, list[str]] = {}
        self.usual: defaultdict[Synset, list[str]] = defaultdict(list)  # those of which it is a common sense
        self.pointers: defaultdict[Synset, list[Pointer]] = defaultdict(list)
        for letter, part in _PARTS.items():
            for row in rows_of(folder / f"index.{part}", list):
                for offset in row[-int(row[2]) :][:_SENSES]:
                    self.usual[letter, offset].append(row[0])
            for row in rows_of(folder / f"data.{part}", list):
                end = 4 + 2 * int(row[3], 16)
                self.words[letter, row[0]] = [each.partition("(")[0] for each in row[4:end:2]]
                for at in range(end + 1, end + 1 + 4 * int(row[end]), 4):
                    sign, offset, kind, ends = row[at : at + 4]
                    self.pointers[letter, row[0]].append(
                        Pointer(sign, (kind.replace("s", "a"), offset), int(ends[:2], 16), int(ends[2:], 16))
                    )

    def linked(self, synset: Synset, sign: str) -> list[Synset]:
        return [each.target for each in self.pointers[synset] if each.sign == sign]

    def similar_words(self, synset: Synset) -> list[str]:
        return [word for each in (synset, *self.linked(synset, "&")) for word in self.usual[each]][
            :_MOST_SIMILAR
        ]


def _wordnet_pairs(folder: Path) -> Iterator[Pair]:
    net = WordNet(folder)
    for synset, usual in list(net.usual.items()):
        own = [each for each in usual if each in net.words[synset]]  # names are written with a capital there
        yield from ((one, other, Relation.SHARES_A_SENSE) for one, other in permutations(own, 2))
        for sign, target, source, end in net.pointers[synset]:
            word, linked = net.words[synset][source - 1], net.words[target][end - 1]
            if sign in "+\\" and source and word in own:
                yield from ((word, linked, Relation.DERIVED), (linked, word, Relation.DERIVED))
            elif sign == "@":
                yield from ((*pair, Relation.BROADER) for pair in product(net.usual[target], own))
                for above in net.linked(target, "@") if synset[0] == "n" else ():
                    yield from ((*pair, Relation.BROADER) for pair in product(net.usual[above][:1], own[:1]))
            elif sign == "!":
                yield word, linked, Relation.ANTONYM
                yield from (
                    (*pair, Relation.NEAR_ANTONYM)
                    for pair in product(net.similar_words(synset), net.similar_words(target))
                )
