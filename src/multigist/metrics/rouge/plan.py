"""Settings, in the form that the kernels take."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec import Struct

from multigist.metrics.rouge import words
from multigist.metrics.rouge.kernels import counts, scan, scores, tables, vocabulary
from multigist.metrics.rouge.kernels.jit import Array
from multigist.metrics.rouge.settings import Settings
from multigist.metrics.rouge.texts import raw_bytes
from multigist.metrics.rouge.variants import parse

MAX_WORDS = 200_000  # tracing an LCS of two such lines takes 625 MB
MAX_WORDS_SQUARED = 20_000  # for variants that visit every pair of words; ROUGE-W then takes 400 MB
MAX_LINES = 20_000  # for variants that visit every pair of lines
WIDE_GAP = MAX_WORDS_SQUARED**2 // MAX_WORDS

_BY_LINES = (counts.L_LINES, counts.W_LINES)
_KINDS = {"N": counts.N, "L": counts.L, "Lsum": counts.L_LINES, "W": counts.W, "S": counts.S, "SU": counts.SU}
_OFFICIAL_KINDS = _KINDS | {"L": counts.L_LINES, "W": counts.W_LINES, "SU": counts.SU_OFFICIAL}


class Plan(Struct, frozen=True):
    settings: Settings
    variants: Array  # a row a variant: its kind and its size
    by_lines: bool
    max_words: int
    alphabet: int
    respell: Callable[[str], str] | None
    lexicon: vocabulary.Lexicon
    stems: int
    rewrites: bool  # whether ASCII words can change or go
    weight: float
    combining: tuple[int, bool, bool, float, float]


@lru_cache(maxsize=32)
def plan_for(settings: Settings) -> Plan:
    kinds = _OFFICIAL_KINDS if settings.official else _KINDS
    rows = [(kinds[family], size) for family, size in map(parse, settings.variants)]
    if settings.official and settings.bytes:
        rows = [(kind, counts.CLIPPED_BY_WHOLE if kind in _BY_LINES else size) for kind, size in rows]
    squared = any(kind in (counts.W, counts.W_LINES) or size > WIDE_GAP for kind, size in rows)
    google = settings.preset == "rouge-score"
    stems = vocabulary.NLTK_STEMS if google else vocabulary.OFFICIAL_STEMS
    choice = scores.BEST_F if google else scores.BEST_RECALL if settings.best else scores.POOLED
    lexicon = raw_bytes(words.lexicon(settings))
    lines = np.frombuffer(bytearray(lexicon + bytes(tables.PADDING)), np.uint8)
    alphabet = scan.ASCII if settings.official else scan.ANY_SCRIPT
    weight = float(settings.weight)
    return Plan(
        settings=settings,
        variants=np.array(rows, np.int64),
        by_lines=any(kind in _BY_LINES for kind, _ in rows),
        max_words=MAX_WORDS_SQUARED if squared else MAX_WORDS,
        alphabet=scan.VERBATIM if settings.tokenizer else alphabet,
        respell=words.respeller(settings),
        lexicon=vocabulary.index(lines, lexicon.count(b"\n")),
        stems=stems if settings.stem else vocabulary.NO_STEMS,
        rewrites=bool(settings.stem or lexicon),
        weight=weight,
        combining=(choice, settings.jackknife, settings.official, weight, float(settings.alpha)),
    )
