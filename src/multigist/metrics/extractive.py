"""How long a summary is, and how much of it is copied. More of these is neither better nor worse.

Coverage and density are of extractive fragments (Grusky, Naaman and Artzi 2018).
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial

from multigist.metrics.metric import Case, TopicMetric
from multigist.metrics.rouge.settings import Tokenizer, checked_tokenizer
from multigist.metrics.rouge.texts import any_script_words, tokens_of

Words = list[Hashable]
Places = dict[Hashable, list[int]]


def fragments(summary: Words, source: Words, places: Places) -> list[int]:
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
    source, places = _source(case)
    return [
        sum(length**power for length in fragments(words, source, places)) / max(len(words), 1)
        for words in _summaries(case)
    ]


def _novel(n: int, case: Case) -> list[float]:
    """The share of the summary's distinct n-grams that no document has."""
    known = _ngrams(_source(case)[0], n)
    summaries = (_ngrams(words, n) for words in _summaries(case))
    return [len(grams - known) / max(len(grams), 1) for grams in summaries]


def _length(case: Case) -> list[int]:
    return [len(row.summary.split()) for row in case.summaries]


def _summaries(case: Case) -> list[Words]:
    tokenizer = checked_tokenizer(case.options["tokenizer"]) or any_script_words
    return [list(tokens_of(row.summary, tokenizer)) for row in case.summaries]


def _source(case: Case) -> tuple[Words, Places]:
    tokenizer = checked_tokenizer(case.options["tokenizer"]) or any_script_words
    return case.shared(_indexed, tuple(document.text for document in case.topic.documents), tokenizer)


def _indexed(documents: tuple[str, ...], tokenizer: Tokenizer) -> tuple[Words, Places]:
    """The documents' words, each document ended by None so that no run passes it; and each word's places."""
    words: Words = [word for text in documents for word in (*tokens_of(text, tokenizer), None)]
    places = defaultdict(list)
    for place, word in enumerate(words):
        places[word].append(place)
    return words, places


def _ngrams(words: Words, n: int) -> set[tuple[Hashable, ...]]:
    return set(zip(*(words[skipped:] for skipped in range(n)), strict=False))


_metric = partial(TopicMetric, needs=("documents",), options={"tokenizer": None})
METRICS = (
    TopicMetric("length", _length, needs=()),
    _metric("coverage", partial(_of_fragments, 1)),
    _metric("density", partial(_of_fragments, 2)),
    *(_metric(f"novel-{n}grams", partial(_novel, n)) for n in range(1, 5)),
)
