"""One sentence as a dependency tree. The tags are the Penn Treebank's, and the labels are spaCy's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
FINITE = ("VBD", "VBZ", "VBP", "MD")


@dataclass(eq=False)
class Tree:
    """Parallel lists, a place for each token. The root is its own head. Offsets count in `text`."""

    text: str = field(repr=False)
    starts: list[int]
    ends: list[int]
    words: list[str]  # in small letters
    tags: list[str]
    labels: list[str]
    entities: list[str]  # "PERSON", "DATE"...; "" outside any
    heads: list[int]
    sureness: list[float]  # the probability of each head

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def root(self) -> int:
        return self.labels.index("ROOT")

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for token, head in enumerate(self.heads):
            if head != token:
                children[head].append(token)
        return children

    @cached_property
    def top_down(self) -> list[int]:
        """Every token, each after its head."""
        order, children = [self.root], self.children
        for token in order:
            order += children[token]
        return order

    @cached_property
    def bounds(self) -> list[list[int]]:
        """The first and last token of each token's subtree."""
        bounds = [[token, token] for token in range(len(self))]
        for token in reversed(self.top_down):
            own, above = bounds[token], bounds[self.heads[token]]
            if own[0] < above[0]:
                above[0] = own[0]
            if own[1] > above[1]:
                above[1] = own[1]
        return bounds

    def child(self, token: int, *labels: str) -> int | None:
        """The first child with one of these labels."""
        for each in self.children[token]:
            if self.labels[each] in labels:
                return each
        return None

    def upwards(self, token: int) -> Iterator[int]:
        """The token, its head, and so on to the root."""
        yield token
        while token != self.heads[token]:
            token = self.heads[token]
            yield token

    def path(self, one: int, other: int) -> tuple[list[int], list[int]]:
        """The tokens from each up to, but without, the lowest that is above both."""
        up, down = list(self.upwards(one)), list(self.upwards(other))
        while up and down and up[-1] == down[-1]:
            del up[-1], down[-1]
        return up, down

    def subject(self, verb: int) -> int | None:
        """Its own, or the one that it shares: "she" for "won" in "she ran and won"."""
        while (found := self.child(verb, *SUBJECTS)) is None and self.labels[verb] in (
            "conj",
            "xcomp",
            "advcl",
        ):
            verb = self.heads[verb]
        return found

    def is_verb(self, token: int) -> bool:
        return self.tags[token].startswith("VB")

    def is_finite(self, verb: int) -> bool:
        auxiliary = self.child(verb, *AUXILIARIES)
        return self.tags[verb if auxiliary is None else auxiliary] in FINITE

    def word(self, token: int) -> str:
        """The word at a place, or "" outside the sentence."""
        return self.words[token] if 0 <= token < len(self.words) else ""

    def quote(self, first: int, last: int) -> str:
        return " ".join(self.text[self.starts[first] : self.ends[last]].split())
