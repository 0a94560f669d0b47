"""How long a summary is, and how much of it is copied. More of these is neither better nor worse.

Coverage and density are of extractive fragments (Grusky, Naaman and Artzi 2018).
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial

from multigist.metrics.metric import Case, TopicMetric
from multigist.metrics.rouge.settings import Tokenizer
from multigist.metrics.rouge.texts import any_script_words

Words = list[Hashable]


def fragments(summary: Words, source: Words, places: dict[Hashable, list[int]]) -> list[int]:
    """The lengths of the shared runs. As in the paper, the search goes on from the end of each match."""
    lengths, start = [], 0
    while start < len(summary):
        longest = passed = 0
        for place in places.get(summary[start], ()):
            if place >= passed:
                size = 1
                while start + size < len(summary) and summary[start + size] == source[place + size]:
                    size += 1
                longest, passed = max(longest, size), place + size
        lengths.append(longest)
        start += longest or 1
    return lengths


def _of_fragments(power: int, case: Case) -> list[float]:
    source, places = case.shared(_source, _documents(case), case.options["tokenizer"])
    summaries = (_words(row.summary, case.options["tokenizer"]) for row in case.summaries)
    return [
        sum(length**power for length in fragments(words, source, places)) / max(len(words), 1)
        for words in summaries
    ]


def _novel(n: int, case: Case) -> list[float]:
    """The share of the summary's distinct n-grams that no document has."""
    known = _ngrams(case.shared(_source, _documents(case), case.options["tokenizer"])[0], n)
    summaries = (_ngrams(_words(row.summary, case.options["tokenizer"]), n) for row in case.summaries)
    return [len(grams - known) / max(len(grams), 1) for grams in summaries]


def _length(case: Case) -> list[int]:
    return [len(row.summary.split()) for row in case.summaries]


def _documents(case: Case) -> tuple[str, ...]:
    return tuple(document.text for document in case.topic.documents)


def _source(
    documents: tuple[str, ...], tokenizer: Tokenizer | None
) -> tuple[Words, dict[Hashable, list[int]]]:
    """The documents' words, each document ended by None so that no run passes it; and each word's places."""
    words, places = (
        [word for text in documents for word in (*_words(text, tokenizer), None)],
        defaultdict(list),
    )
    for place, word in enumerate(words):
        places[word].append(place)
    return words, places


def _words(text: str, tokenizer: Tokenizer | None) -> Words:
    return list((tokenizer or any_script_words)(text))


def _ngrams(words: Words, n: int) -> set[tuple[Hashable, ...]]:
    return set(zip(*(words[skipped:] for skipped in range(n)), strict=False))


_FORMULAS = {"coverage": partial(_of_fragments, 1), "density": partial(_of_fragments, 2)}
_FORMULAS |= {f"novel-{n}grams": partial(_novel, n) for n in range(1, 5)}
METRICS = (
    TopicMetric("length", _length, needs=()),
    *(
        TopicMetric(name, each, needs=("documents",), options={"tokenizer": None})
        for name, each in _FORMULAS.items()
    ),
)
