"""`rouge`: settings are turned into the kernels' rules, and a batch into parts for them to run."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numba
import numpy as np
from msgspec import Struct

from multigist.metrics.rouge.batch import Batch, Candidates, References, RougeScores, pair_up, triples
from multigist.metrics.rouge.kernels import scan, scores, terms
from multigist.metrics.rouge.kernels.jit import Array
from multigist.metrics.rouge.settings import Settings, Tokenizer, checked_tokenizer, parse, stop_list
from multigist.metrics.rouge.texts import MAX_CHARACTERS, lexicon_lines, prepare, raw_bytes, respeller
from multigist.records.errors import LimitError, OptionError

MAX_WORDS = 200_000  # tracing an LCS of two such lines takes 625 MB
MAX_WORDS_SQUARED = 20_000  # for variants that visit every pair of words; ROUGE-W then takes 400 MB
MAX_LINES = 20_000  # for variants that visit every pair of lines
WIDE_GAP = MAX_WORDS_SQUARED**2 // MAX_WORDS

THREAD_CHARACTERS = 100_000  # about half a millisecond of work, several times what starting a thread costs
PART_CHARACTERS = 1_200_000  # so few that a part works in the memory that the last one freed
STEMMED_PARTS = 3  # times as large, so that the same words are not stemmed again and again
SAMPLE = 500  # texts from which a batch's size is judged; visiting all would keep the threads waiting
_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]  # those that the process may use, unless it is set
_END = bytes([scan.END_OF_TEXT])
_NONE = frozenset[str]()
_ONE_PAIR = np.array([1, 2, 0, 1, scores.NOBODY, 1], np.int64)
_BY_LINES = (scores.L_LINES, scores.W_LINES)
_KINDS = {"N": scores.N, "L": scores.L, "Lsum": scores.L_LINES, "W": scores.W, "S": scores.S, "SU": scores.SU}
_OFFICIAL_KINDS = _KINDS | {"L": scores.L_LINES, "W": scores.W_LINES, "SU": scores.SU_OFFICIAL}
_settings = lru_cache(maxsize=32, typed=True)(Settings)  # checking them costs as much as scoring a pair


class Plan(Struct, frozen=True):
    settings: Settings
    run: scores.Run
    rules: scores.Rules
    by_lines: bool
    prepares: bool  # whether texts are cut, split or tokenised before they are scanned
    respell: Callable[[str], str] | None
    zeros: Array  # the table of one candidate


class _TooLongError(Exception):
    """Holds the text and the limit that it is past."""


def rouge(
    candidates: Candidates,
    references: References,
    variants: str | Iterable[str] | None = None,
    stem: bool = False,
    preset: str | None = None,
    *,
    best: bool = False,
    jackknife: bool = False,
    words: int | None = None,
    bytes: int | None = None,
    stopwords: bool | Iterable[str] = False,
    tokenizer: Tokenizer | None = None,
    exceptions: bool = True,
    weight: float = 1.2,
    alpha: float = 0.5,
    language: str = "en",
) -> RougeScores:
    """Score each candidate against `references[i]`: a text, or a list of texts.

    `result["rouge2"].recall` is an array with a value a candidate, as are `.precision` and `.fmeasure`.
    The result also has `.notes` and `.signature`.

    variants: rouge1 to rouge9, rougeL, rougeLsum, rougeW, rougeS4, rougeSU4 (any gap). If not given,
        rouge1, rouge2 and rougeL, or all that TAC reported under its preset.
    preset: "rouge155" is the official Perl script, "tac" that script as TAC ran it, and "rouge-score"
        Google's package. Without one, Lin's definitions apply to words of any script.
    best: use the reference of best recall instead of pooling them.
    jackknife: average over leaving each reference out.
    words, bytes: cut candidates and references to this length.
    stopwords: True drops the SMART list; or give the words to drop.
    tokenizer: a function from a text to its tokens, in place of the built-in one.
    exceptions: whether stemming looks irregular forms up in WordNet.
    weight: ROUGE-W's exponent.
    alpha: F's weight on precision.
    language: of the stems and of `stopwords=True`, when there is no preset.
    """
    try:
        settings = _settings(
            () if variants is None else _variant_names(variants),
            stem,
            preset,
            best,
            jackknife,
            words,
            bytes,
            stopwords if isinstance(stopwords, bool) else stop_list(stopwords),
            checked_tokenizer(tokenizer),
            exceptions,
            weight,
            alpha,
            language,
        )
    except TypeError as error:
        raise OptionError(f"an option of rouge has the wrong type: {error}") from None
    return score(pair_up(candidates, references), settings)


def _variant_names(names: str | Iterable[str]) -> tuple[str, ...]:
    listed = tuple(name.strip() for name in names.split(",")) if isinstance(names, str) else tuple(names)
    if not listed:
        raise OptionError("variants is empty")
    return listed


def score(batch: Batch, settings: Settings, plan: Plan | None = None) -> RougeScores:
    table = np.zeros((len(batch.candidates), len(settings.variants), scores.COLUMNS))
    try:
        wordless = _score_in_parts(batch, plan or plan_for(settings), table)
    except _TooLongError as error:
        raise _refusal(batch, *error.args) from None
    return RougeScores(table, wordless, batch, settings)


def score_pair(candidate: str, reference: str, plan: Plan) -> Iterator[tuple[float, ...]]:
    """Each variant's precision, recall and F alone, for a caller with two strings who keeps the plan."""
    table = plan.zeros.copy()
    try:
        _score_texts([candidate, reference], _ONE_PAIR, plan, table, 0)
    except _TooLongError as error:
        raise _refusal(pair_up(candidate, reference), *error.args) from None
    return triples(table)


@lru_cache(maxsize=32)
def plan_for(settings: Settings) -> Plan:
    kinds = _OFFICIAL_KINDS if settings.official else _KINDS
    rows = [(kinds[family], size) for family, size in map(parse, settings.variants)]
    if settings.official and settings.bytes:
        rows = [(kind, scores.CLIPPED_BY_WHOLE if kind in _BY_LINES else size) for kind, size in rows]
    squared = any(kind in (scores.W, scores.W_LINES) or size > WIDE_GAP for kind, size in rows)
    google = settings.preset == "rouge-score"
    stems = terms.NLTK_STEMS if google else terms.OFFICIAL_STEMS
    choice = scores.BEST_F if google else scores.BEST_RECALL if settings.best else scores.POOLED
    lexicon = raw_bytes(lexicon_lines(settings))
    lines = np.frombuffer(bytearray(lexicon + bytes(scan.PADDING)), np.uint8)
    alphabet = scan.ASCII if settings.official else scan.ANY_SCRIPT
    by_lines, respell = any(kind in _BY_LINES for kind, _ in rows), respeller(settings)
    snowball = settings.stem and settings.other_language
    index_lexicon, run = scores.entry_points()
    rules = scores.Rules(
        variants=np.array(rows, np.int64),
        lexicon=index_lexicon(lines, lexicon.count(b"\n")) if lexicon or settings.stem else None,
        alphabet=scan.VERBATIM if settings.tokenizer else alphabet,
        handed_back=scan.ALL_WORDS if snowball else scan.FOREIGN if respell else scan.NO_WORDS,
        stems=stems if settings.stem and not snowball else terms.NO_STEMS,
        most_words=MAX_WORDS_SQUARED if squared else MAX_WORDS,
        most_lines=MAX_LINES if by_lines else MAX_CHARACTERS,
        choice=choice,
        jackknife=settings.jackknife,
        official=settings.official,
        weight=float(settings.weight),
        alpha=float(settings.alpha),
    )
    prepares = settings.bytes or settings.words or settings.tokenizer or (by_lines and not settings.preset)
    zeros = np.zeros((1, len(rows), scores.COLUMNS))
    return Plan(settings, run, rules, by_lines, bool(prepares), respell, zeros)


def _score_in_parts(batch: Batch, plan: Plan, table: Array) -> frozenset[str]:
    items = len(batch.candidates)
    if not items:
        return _NONE
    size = _size(batch.candidates) + _size(batch.references) if items > 1 else 0
    if size < 2 * THREAD_CHARACTERS:
        return _score_texts(*_laid_out(batch, plan), plan, table, 0)
    # A caller's tokenizer may not be safe in threads.
    threads = min(1 if plan.settings.tokenizer else _CORES, size // THREAD_CHARACTERS, items)
    most = PART_CHARACTERS * (STEMMED_PARTS if plan.settings.stem or plan.settings.stopwords else 1)
    pieces = min(threads * (size // (threads * most) + 1), items)
    ends = [items * i // pieces for i in range(pieces + 1)]

    def part(first: int, end: int) -> frozenset[str]:
        return _score_texts(*_laid_out(batch.part(first, end), plan), plan, table, first)

    if threads == 1:
        return _NONE.union(*map(part, ends, ends[1:]))
    # The threads end with the call, so a process that forks later inherits no dead pool.
    with ThreadPoolExecutor(threads) as pool:
        return _NONE.union(*pool.map(part, ends, ends[1:]))


def _size(texts: list[str]) -> int:
    """About how many characters they hold."""
    step = len(texts) // SAMPLE + 1
    return step * sum(map(len, texts[::step]))


def _laid_out(batch: Batch, plan: Plan) -> tuple[list[str], Array]:
    """The candidates and then the references; and how they pair, as `run` takes it."""
    first, references = len(batch.candidates), batch.references
    if first == len(references) == 1:
        return batch.candidates + references, _ONE_PAIR
    # Hashing a text costs a third of scanning it, so repeats are sought only if one is seen.
    if len(references) < 3 or references.count(references[len(references) // 2]) == 1:
        texts, places = batch.candidates + references, np.arange(first, first + len(references))
    else:
        place = {text: number for number, text in enumerate(dict.fromkeys(references), first)}
        texts, places = [*batch.candidates, *place], np.array(list(map(place.__getitem__, references)))
    own = np.full(first, scores.NOBODY)
    for item in range(first if plan.settings.jackknife else 0):
        if (place_of_own := batch.own_reference(item)) is not None:
            own[item] = place_of_own
    starts = batch.starts if type(batch.starts) is list else np.arange(first + 1)
    return texts, np.concatenate([(first, len(texts)), starts, own, places], dtype=np.int64)


def _score_texts(given: list[str], pairs: Array, plan: Plan, table: Array, offset: int) -> frozenset[str]:
    """Write the scores to the table, and return the texts that have no words."""
    texts = prepare(given, plan.settings, plan.by_lines) if plan.prepares else given
    try:
        data = _END.join(map(str.encode, texts))
    except UnicodeEncodeError:
        data = _END.join(raw_bytes(text).replace(_END, b"\xfe") for text in texts)
    if len(data) > MAX_CHARACTERS:
        _refuse_past(MAX_CHARACTERS, "characters", list(map(len, texts)), given)
    scanned, sizes = plan.run(data, None, pairs, plan.rules, table, offset)
    if scanned and plan.respell:
        respelled = raw_bytes(plan.respell(str(scanned.foreign, "utf-8", "surrogateescape")))
        _, sizes = plan.run(respelled, scanned, pairs, plan.rules, table, offset)
    if sizes is None:
        return _NONE
    lengths, lines = sizes.tolist()
    _refuse_past(plan.rules.most_lines, "sentences", lines, given)
    unit = "words" if plan.rules.most_words == MAX_WORDS else "words for ROUGE-W or so wide a gap"
    _refuse_past(plan.rules.most_words, unit, lengths, given)
    return frozenset(text for text, length in zip(given, lengths, strict=False) if not length)


def _refuse_past(limit: int, unit: str, sizes: list[int], texts: list[str]) -> None:
    if max(sizes) > limit:
        raise _TooLongError(texts[sizes.index(max(sizes)) % len(texts)], f"{limit:,} {unit}")


def _refusal(batch: Batch, text: str, limit: str) -> LimitError:
    item = next(i for i, ours in enumerate(batch.candidates) if text in (ours, *batch.references_of(i)))
    role = "the candidate" if text == batch.candidates[item] else "a reference"
    return LimitError(f"{batch.name(item)}: {role} is longer than the limit of {limit}")
