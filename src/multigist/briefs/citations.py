"""The sentences of other documents that say the same as a given one."""

from functools import cached_property

import numpy as np

from multigist.briefs.particulars import Naming, Number, holds, naming, numbers
from multigist.text import english, words
from multigist.text.arrays import Bags, Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder
from multigist.text.similarity import cosines, overlaps

# The share of a sentence that another must hold; set by reading pairs from the web clusters.
_SAME = 0.65
_FEW = 5  # senses; so few turn up together by chance in a sentence that says much else
_PARAPHRASE_OVERLAP, _PARAPHRASE_COSINE = 0.3, 0.85
_AT_A_TIME = 32
_OPPOSITES = [
    (set(one.split()), set(other.split()))
    for one, other in (
        pair.split("/")
        for pair in """won win wins / lost lose loses, before / after, more / less fewer, above / below,
        higher highest / lower lowest, up / down, for / against, raised / cut lowered, bought buy / sold sell,
        accepted / rejected, supported supports backed / opposed opposes, succeeded / failed, man / woman,
        boy / girl, north northern / south southern, east eastern / west western,
        will / has have had was were, morning / afternoon evening night, legal / illegal, safe / unsafe,
        likely / unlikely""".split(",")
    )
]
_POLES = {word for one, other in _OPPOSITES for word in one | other}


def held_share(asked: Bags, among: Bags, weight: Floats) -> Floats:
    """How much of each asked row every row of `among` holds, from 0 to 1."""
    shares: Floats = overlaps(asked, among, weight) / np.maximum(asked.total(weight), 1e-9)[:, None]
    return shares


def saying_the_same(corpus: Corpus, sentences: Ints, embedder: Embedder | None = None) -> list[list[int]]:
    """For each sentence, the best one of each other document that agrees with it."""
    found = []
    for start in range(0, len(sentences), _AT_A_TIME):
        some = sentences[start : start + _AT_A_TIME]
        shares = held_share(corpus.senses.take(some), corpus.senses, corpus.sense_weight)
        found += [agreeing(corpus, *pair, embedder) for pair in zip(some.tolist(), shares, strict=True)]
    return found


def agreeing(corpus: Corpus, sentence: int, share: Floats, embedder: Embedder | None) -> list[int]:
    """`share` is the sentence's row of `held_share`."""
    document = corpus.sentences.document
    elsewhere = document != document[sentence]
    share = np.where(corpus.original == corpus.original[sentence], 2, share) * elsewhere
    if embedder:
        near = ((share >= _PARAPHRASE_OVERLAP) & (share < _SAME)).nonzero()[0]
        share[near[cosines(corpus, np.array([sentence]), near, embedder)[0] >= _PARAPHRASE_COSINE]] = _SAME
    others = (share >= _SAME).nonzero()[0]
    if not len(others):
        return []
    others = others[np.argsort(-share[others], kind="stable")]
    ours = _Statement(corpus, sentence)
    best: dict[int, int] = {}
    for other, source in zip(others.tolist(), document[others].tolist(), strict=True):
        if source not in best and _agree(ours, _Statement(corpus, other)):
            best[source] = other
    return sorted(best.values())


class _Statement:
    """A sentence's particulars, each worked out only if the comparison gets that far."""

    def __init__(self, corpus: Corpus, sentence: int) -> None:
        self.corpus, self.sentence = corpus, sentence
        self.text = corpus.text[corpus.sentences.start[sentence] : corpus.sentences.end[sentence]]
        self.flags = int(corpus.sentences.flags[sentence])

    @cached_property
    def senses(self) -> set[int]:
        return set(self.corpus.senses[self.sentence].tolist())

    @cached_property
    def developments(self) -> set[int]:
        return {sense for sense in self.senses if sense <= len(english.EVENTS)}

    @cached_property
    def numbers(self) -> list[Number]:
        return numbers(self.corpus, self.sentence)

    @cached_property
    def naming(self) -> Naming:
        return naming(self.corpus, self.sentence)

    @cached_property
    def words(self) -> set[str]:
        return set(self.text.lower().replace(",", " ").replace(".", " ").split())


def _agree(ours: _Statement, theirs: _Statement) -> bool:
    """The other may leave out a day or a name, but not a figure or a development, and may change none."""
    if ours.text == theirs.text:
        return True
    return (
        not (ours.flags ^ theirs.flags) & words.NEGATION
        and not theirs.flags & ~ours.flags & words.HEDGE
        and ("?" in ours.text[-2:]) == ("?" in theirs.text[-2:])
        and ours.developments <= theirs.senses
        and _enough_in_common(ours, theirs)
        and all(holds(theirs.numbers, each) for each in ours.numbers)
        and _same_names(ours.naming, theirs.naming)
        and not _opposed(ours.words - theirs.words, theirs.words - ours.words)
    )


def _enough_in_common(ours: _Statement, theirs: _Statement) -> bool:
    shared = len(ours.senses & theirs.senses)
    return shared >= _FEW or 2 * shared >= len(theirs.senses)


def _same_names(ours: Naming, theirs: Naming) -> bool:
    changed = ours.names - theirs.terms and theirs.names - ours.terms
    swapped = any(
        (other := theirs.doer.get(word, name)) != name and other in ours.names and name in theirs.names
        for word, name in ours.doer.items()
    )
    return not changed and not swapped and (ours.days <= theirs.days or theirs.days <= ours.days)


def _opposed(only_ours: set[str], only_theirs: set[str]) -> bool:
    ours, theirs = (_POLES & each for each in (only_ours, only_theirs))
    return bool(ours and theirs) and any(
        (one & ours and other & theirs) or (other & ours and one & theirs) for one, other in _OPPOSITES
    )
