"""What a method is given, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from numpy.typing import ArrayLike

from multigist.claims.precise import CrossEncoder, Entailment
from multigist.methods.trim import shortened
from multigist.records.budget import Budget
from multigist.records.note import Note
from multigist.text.arrays import Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.passage import Passage, whole
from multigist.text.relevance import Focus
from multigist.text.semantic import Embedder

if TYPE_CHECKING:
    from multigist.aspects.recognise import Recognition


@dataclass(frozen=True)
class Task:
    """`candidates` are the sentences that may be chosen, in order: no repeats, and nothing already known."""

    corpus: Corpus
    candidates: Ints
    budget: Budget
    latest: int  # the most recent document
    cut: bool = False
    trim: bool = False
    title: Focus | None = None
    query: Focus | None = None
    earlier: Corpus | None = None  # what the reader has seen, with the same term ids
    recognition: "Recognition | None" = None
    embedder: Embedder | None = None
    familiarity: Floats | None = None  # under `since`, how likely each sentence is to be old news
    entailment: Entailment | None = None  # these two under `precise`
    ranker: CrossEncoder | None = None

    def passages(self, sentence: int) -> list[Passage]:
        """The sentence whole and then, under `trim`, its shorter forms."""
        if not self.trim:
            return [whole(self.corpus, sentence)]
        return [whole(self.corpus, sentence), *shortened(self.corpus, sentence)]


class Selection(NamedTuple):
    """The passages in reading order. Under `cut` the last may run past the budget, and is cut there.

    `scores` has a value for every sentence of the corpus.
    """

    passages: Sequence[Passage]
    scores: Floats
    notes: Sequence[Note] = ()


# A method may return just a score for each sentence, and leave the choosing to `select.by_score`.
Method = Callable[[Task], Selection | ArrayLike]
