"""Scoring: each distinct text is scanned once into term ids, and the kernels count over those."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numba
import numpy as np

from multigist.metrics.rouge.batch import Batch, Candidates, References, pair_up
from multigist.metrics.rouge.kernels.counts import count
from multigist.metrics.rouge.kernels.jit import Array
from multigist.metrics.rouge.kernels.scores import combine
from multigist.metrics.rouge.kernels.vocabulary import rewrite, scan
from multigist.metrics.rouge.plan import MAX_WORDS, Plan, plan_for
from multigist.metrics.rouge.results import RougeScores
from multigist.metrics.rouge.settings import Settings
from multigist.metrics.rouge.texts import prepare
from multigist.metrics.rouge.words import respell
from multigist.records.errors import LimitError

MAX_TEXT_BYTES = 5_000_000
THREAD_CHARACTERS = 100_000  # about half a millisecond of work, several times what starting a thread costs
PART_CHARACTERS = 16_000_000  # bounds the working memory; smaller parts stem the same words more often


class _TooLongError(Exception):
    """Holds the text and the limit that it is past."""


def score(
    candidates: Candidates, references: References, settings: Settings, names: Sequence[str] | None = None
) -> RougeScores:
    """`names` says what notes and errors call each candidate."""
    batch = pair_up(candidates, references, names)
    try:
        table, wordless = _score_in_parts(batch, plan_for(settings))
    except _TooLongError as error:
        text, limit = error.args
        item = next(i for i, ours in enumerate(batch.candidates) if text in (ours, *batch.references_of(i)))
        role = "the candidate" if text == batch.candidates[item] else "a reference"
        raise LimitError(f"{batch.name(item)}: {role} is longer than the limit of {limit}") from None
    return RougeScores(table, wordless, batch, settings)


def _score_in_parts(batch: Batch, plan: Plan) -> tuple[Array, frozenset[str]]:
    items = len(batch.candidates)
    if items < 2:
        return _score_part(batch, plan)
    size = sum(map(len, batch.candidates)) + sum(map(len, batch.references))
    # A caller's tokenizer may not be safe in threads.
    cores = 1 if plan.settings.tokenizer else numba.config.NUMBA_NUM_THREADS
    threads = max(min(cores, size // THREAD_CHARACTERS), 1)
    count = min(threads * (size // (threads * PART_CHARACTERS) + 1), items)
    parts = [batch.part(*ends) for ends in pairwise(items * i // count for i in range(count + 1))]
    if threads == 1:
        results = [_score_part(part, plan) for part in parts]
    else:
        # The threads end with the call, so a process that forks later inherits no dead pool.
        with ThreadPoolExecutor(threads) as pool:
            results = list(pool.map(_score_part, parts, [plan] * count))
    tables, wordless = zip(*results, strict=True)
    return np.concatenate(tables, axis=2), frozenset().union(*wordless)


def _score_part(batch: Batch, plan: Plan) -> tuple[Array, frozenset[str]]:
    """The scores, and the texts that have no words."""
    seen: dict[str, int] = {}
    items = np.array(
        [seen.setdefault(text, len(seen)) for text in batch.candidates + batch.references], np.int64
    )
    distinct = list(seen)
    encoded = prepare(distinct, plan.settings, plan.by_lines)
    terms, lines, texts, vocabulary, lengths = _terms(encoded, distinct, plan)
    starts = np.array(batch.starts, np.int64)
    counts = count(
        terms,
        lines,
        texts,
        vocabulary,
        items,
        starts,
        len(encoded) - len(distinct),
        plan.variants,
        plan.weight,
    )
    wordless = (
        frozenset(text for text, words in zip(distinct, lengths, strict=False) if not words)
        if 0 in lengths
        else frozenset()
    )
    return combine(counts, items, starts, plan.variants, *plan.combining), wordless


def _terms(
    encoded: list[bytes], distinct: list[str], plan: Plan
) -> tuple[Array, Array, Array, int, list[int]]:
    sizes = list(map(len, encoded))
    _refuse_past(MAX_TEXT_BYTES, "bytes", sizes, distinct)
    data = np.frombuffer(b"\n".join([*encoded, b""]), np.uint8)
    terms, lines, texts, store, size = scan(data, np.array(sizes, np.int64), plan.letters)
    vocabulary = store.tobytes()
    foreign = plan.split and not vocabulary.isascii()
    if plan.split and foreign:
        vocabulary = respell(vocabulary, plan.split)
    if foreign or plan.rewrites:
        terms, size = rewrite(terms, lines, np.frombuffer(vocabulary, np.uint8), *plan.lexicon)
    ends = lines[texts]
    lengths = (ends[1:] - ends[:-1]).tolist()
    unit = "words" if plan.max_words == MAX_WORDS else "words for ROUGE-W or skip-bigrams with so wide a gap"
    _refuse_past(plan.max_words, unit, lengths, distinct)
    return terms, lines, texts, size, lengths


def _refuse_past(limit: int, unit: str, sizes: list[int], distinct: list[str]) -> None:
    if sizes and max(sizes) > limit:
        raise _TooLongError(distinct[sizes.index(max(sizes)) % len(distinct)], f"{limit:,} {unit}")
