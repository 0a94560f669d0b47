"""The term of each token of a tree: its stem, with irregular forms undone. "Said" and "says" are "say"."""

from functools import cache, lru_cache

from multigist.grammar.tree import Tree
from multigist.records.models import SHIPPED
from multigist.text.corpus import cached
from multigist.text.language import language_of

_INFLECTED = frozenset(("VBD", "VBN", "VBZ", "VBP", "NNS"))


@cached
def terms(tree: Tree) -> list[str]:
    return [term_of(word, tag in _INFLECTED) for word, tag in zip(tree.words, tree.tags, strict=True)]


@lru_cache(maxsize=50_000)
def term_of(word: str, inflected: bool = False) -> str:
    return language_of("en").look_up(_irregular().get(word, word) if inflected else word)[0]


def term_set(listed: str) -> frozenset[str]:
    return frozenset(map(term_of, listed.split()))


@cache
def _irregular() -> dict[str, str]:
    lines = (SHIPPED / "rouge" / "wordnet-exceptions.txt").read_text("utf-8").splitlines()
    # The stemmer leaves "-eed" alone, and WordNet takes "freed" for regular.
    return {form: base for form, base, *_ in map(str.split, lines)} | {"freed": "free"}
