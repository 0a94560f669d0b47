"""Scoring: texts are scanned once into term ids, and the kernels count over those."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from multigist.metrics.rouge.batch import Batch, Candidates, References, pair_up
from multigist.metrics.rouge.kernels.counts import count
from multigist.metrics.rouge.kernels.jit import Array
from multigist.metrics.rouge.kernels.scores import COLUMNS, NOBODY, combine
from multigist.metrics.rouge.plan import MAX_LINES, MAX_WORDS, Plan, plan_for
from multigist.metrics.rouge.results import RougeScores
from multigist.metrics.rouge.settings import Settings
from multigist.metrics.rouge.terms import term_ids
from multigist.metrics.rouge.texts import MAX_CHARACTERS, prepare
from multigist.records.errors import LimitError

THREAD_CHARACTERS = 100_000  # about half a millisecond of work, several times what starting a thread costs
PART_CHARACTERS = 16_000_000  # bounds the working memory; smaller parts stem the same words more often
SAMPLE = 500  # texts from which a batch's size is judged; visiting all would keep the threads waiting
_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]  # those that the process may use, unless it is set
_INDEX = np.dtype(np.int64)
_NONE = frozenset[str]()


class _TooLongError(Exception):
    """Holds the text and the limit that it is past."""


def score(
    candidates: Candidates, references: References, settings: Settings, names: Sequence[str] | None = None
) -> RougeScores:
    """`names` says what notes and errors call each candidate."""
    batch = pair_up(candidates, references, names)
    table = np.zeros((len(settings.variants), COLUMNS, len(batch.candidates)))
    try:
        wordless = _score_in_parts(batch, plan_for(settings), table)
    except _TooLongError as error:
        text, limit = error.args
        item = next(i for i, ours in enumerate(batch.candidates) if text in (ours, *batch.references_of(i)))
        role = "the candidate" if text == batch.candidates[item] else "a reference"
        raise LimitError(f"{batch.name(item)}: {role} is longer than the limit of {limit}") from None
    return RougeScores(table, wordless, batch, settings)


def _score_in_parts(batch: Batch, plan: Plan, table: Array) -> frozenset[str]:
    items = len(batch.candidates)
    size = _size(batch.candidates) + _size(batch.references) if items > 1 else 0
    if size < 2 * THREAD_CHARACTERS:
        return _score_part(batch, plan, table, 0)
    # A caller's tokenizer may not be safe in threads.
    cores = 1 if plan.settings.tokenizer else _CORES
    threads = min(cores, size // THREAD_CHARACTERS, items)
    pieces = min(threads * (size // (threads * PART_CHARACTERS) + 1), items)
    ends = [items * i // pieces for i in range(pieces + 1)]

    def part(first: int, end: int) -> frozenset[str]:
        return _score_part(batch.part(first, end), plan, table, first)

    if threads == 1:
        return _NONE.union(*map(part, ends, ends[1:]))
    # The threads end with the call, so a process that forks later inherits no dead pool.
    with ThreadPoolExecutor(threads) as pool:
        return _NONE.union(*pool.map(part, ends, ends[1:]))


def _size(texts: list[str]) -> int:
    """About how many characters they hold."""
    step = len(texts) // SAMPLE + 1
    return step * sum(map(len, texts[::step]))


def _score_part(batch: Batch, plan: Plan, table: Array, offset: int) -> frozenset[str]:
    """Write the scores to the table, and return the texts that have no words."""
    given, references = _texts(batch)
    starts = np.asarray(batch.starts, _INDEX) if type(batch.starts) is list else np.arange(len(batch.starts))
    texts = prepare(given, plan.settings, plan.by_lines)
    sizes = list(map(len, texts))
    characters = sum(sizes)
    if characters > MAX_CHARACTERS:
        _refuse_past(MAX_CHARACTERS, "characters", sizes, given)
    ids, lines, text_starts, terms = term_ids(texts, characters, plan)
    if plan.by_lines and len(lines) > MAX_LINES:
        _refuse_past(MAX_LINES, "sentences", np.diff(text_starts).tolist(), given)
    shift = len(texts) - len(given)
    counts, fewest, most = count(
        ids, lines, text_starts, terms, references, starts, shift, plan.variants, plan.weight, plan.max_words
    )
    wordless = _NONE
    if fewest == 0 or most > plan.max_words:
        lengths = np.diff(lines[text_starts]).tolist()
        unit = "words" if plan.max_words == MAX_WORDS else "words for ROUGE-W or so wide a gap"
        _refuse_past(plan.max_words, unit, lengths, given)
        wordless = frozenset(text for text, words in zip(given, lengths, strict=False) if not words)
    own = _own_references(batch) if plan.settings.jackknife else starts  # unread without the jackknife
    combine(table, offset, counts, starts, own, plan.variants, *plan.combining)
    return wordless


def _texts(batch: Batch) -> tuple[list[str], Array]:
    """The candidates and then the references; and which text each reference is."""
    first, references = len(batch.candidates), batch.references
    # Hashing a text costs a third of scanning it, so repeats are sought only if one is seen.
    if len(references) < 3 or references.count(references[len(references) // 2]) == 1:
        return batch.candidates + references, np.arange(first, first + len(references))
    places = dict(zip(dict.fromkeys(references), range(first, first + len(references)), strict=False))
    return [*batch.candidates, *places], np.array(list(map(places.__getitem__, references)), _INDEX)


def _own_references(batch: Batch) -> Array:
    """Which of its references each candidate is."""
    groups = zip(batch.candidates, map(batch.references_of, range(len(batch.candidates))), strict=True)
    return np.array([group.index(text) if text in group else NOBODY for text, group in groups], _INDEX)


def _refuse_past(limit: int, unit: str, sizes: list[int], texts: list[str]) -> None:
    if max(sizes) > limit:
        raise _TooLongError(texts[sizes.index(max(sizes)) % len(texts)], f"{limit:,} {unit}")
