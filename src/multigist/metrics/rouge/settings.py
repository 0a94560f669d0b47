"""Everything that shapes a ROUGE score."""

import re
from collections.abc import Callable, Hashable, Iterable
from numbers import Integral, Real
from typing import NamedTuple
from zlib import crc32

from msgspec import Struct
from msgspec.structs import force_setattr

from multigist.records import __version__
from multigist.records.errors import OptionError
from multigist.text.language import language_of

Tokenizer = Callable[[str], Iterable[object]]

PRESETS = ("rouge155", "tac", "rouge-score")
USUAL_VARIANTS = ("rouge1", "rouge2", "rougeL")
TAC_VARIANTS = ("rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeW", "rougeSU4")
TAC_WORDS = 100
MIN_OFFICIAL_WEIGHT = 0.1  # below 1 a score can pass 1, which only the official script allows
MAX_WEIGHT = 5  # the official script weights twice, and 200,000 ** (5 * 5) still fits a float

NAMES = "rouge1 to rouge9, rougeL, rougeLsum, rougeW, rougeS4, rougeSU4 (any gap, or none for no limit)"
ANY_GAP = 10**9

_NAME = re.compile(r"rouge(?:(?P<n>[1-9][0-9]?)|(?P<lcs>L|Lsum|W)|(?P<skip>SU?)(?:(?P<gap>[0-9]{1,9})|\*)?)")


class Variant(NamedTuple):
    family: str  # N, L, Lsum, W, S or SU
    size: int = 0  # N's length, or the most words that S and SU may skip


def is_variant(name: object) -> bool:
    return isinstance(name, str) and _NAME.fullmatch(name) is not None


def parse(name: str) -> Variant:
    found = _NAME.fullmatch(name) if isinstance(name, str) else None
    if found is None:
        raise OptionError(f"{name!r} is not a ROUGE variant; choose from {NAMES}")
    if found["n"]:
        return Variant("N", int(found["n"]))
    if found["skip"]:
        return Variant(found["skip"], int(found["gap"] or ANY_GAP))
    return Variant(found["lcs"])


class Settings(Struct, frozen=True, cache_hash=True):
    """The arguments of `multigist.rouge`, checked. A preset switches on what it always uses."""

    variants: tuple[str, ...] = ()  # none: the preset's own
    stem: bool = False
    preset: str | None = None
    best: bool = False
    jackknife: bool = False
    words: int | None = None
    bytes: int | None = None
    stopwords: bool | frozenset[str] = False
    tokenizer: Tokenizer | None = None
    exceptions: bool = True
    weight: float = 1.2
    alpha: float = 0.5
    language: str = "en"

    def __post_init__(self) -> None:
        self._check_choices()
        self._check_numbers()
        force_setattr(self, "language", language_of(self.language).code)
        tac = self.preset == "tac"
        usual = TAC_VARIANTS if tac else USUAL_VARIANTS
        force_setattr(self, "variants", tuple(dict.fromkeys(self.variants or usual)))
        force_setattr(self, "best", bool(self.best) or self.preset == "rouge-score")
        force_setattr(self, "stem", bool(self.stem) or tac)
        force_setattr(self, "jackknife", bool(self.jackknife) or tac)
        if tac and not (self.words or self.bytes):
            force_setattr(self, "words", TAC_WORDS)

    def _check_choices(self) -> None:
        for name in self.variants:
            parse(name)
        for name in ("stem", "best", "jackknife", "exceptions"):
            if isinstance(switch := getattr(self, name), str):  # "no" would count as true
                raise OptionError(f"{name} must be true or false, not {switch!r}")
        if self.preset is not None and self.preset not in PRESETS:
            raise OptionError(f"{self.preset!r} is not a ROUGE preset; choose from {', '.join(PRESETS)}")

    def _check_numbers(self) -> None:
        for name, limit in (("words", self.words), ("bytes", self.bytes)):
            whole = isinstance(limit, Integral) and not isinstance(limit, bool)
            if limit is not None and not (whole and 0 < limit < 2**62):
                raise OptionError(f"the limit in {name} must be a whole number above 0, not {limit!r}")
        if self.words and self.bytes:
            raise OptionError("give a limit in words or in bytes, not both")
        least = MIN_OFFICIAL_WEIGHT if self.official else 1
        if not (isinstance(self.weight, Real) and least <= self.weight <= MAX_WEIGHT):
            raise OptionError(f"ROUGE-W's weight must be from {least} to {MAX_WEIGHT}, not {self.weight!r}")
        if not (isinstance(self.alpha, Real) and 0 <= self.alpha <= 1):
            raise OptionError(f"alpha must be from 0 to 1, not {self.alpha!r}")

    @property
    def official(self) -> bool:
        """Whether the quirks of ROUGE-1.5.5.pl apply."""
        return self.preset in ("rouge155", "tac")

    @property
    def other_language(self) -> str | None:
        """The language of the stems and stop words, unless it is English, as it is under every preset."""
        used = self.stem or self.stopwords is True
        return self.language if used and self.language != "en" and not self.preset else None

    @property
    def signature(self) -> str:
        """One line that names the version and every setting that shapes the scores."""
        parts = {
            "multigist": __version__,
            "rouge": self.preset or "default",
            "variants": ",".join(self.variants),
            "stem": ("yes" if self.exceptions else "no-exceptions") if self.stem else "no",
            "stopwords": self._stop_list(),
            "language": self.other_language,
            "references": "best" if self.best else "pooled",
            "jackknife": "yes" if self.jackknife else None,
            "words": self.words,
            "bytes": self.bytes,
            "tokenizer": getattr(self.tokenizer, "__qualname__", "custom") if self.tokenizer else None,
            "weight": self.weight if "rougeW" in self.variants else None,
            "alpha": self.alpha if self.alpha != 0.5 else None,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value is not None)

    def _stop_list(self) -> str | None:
        if isinstance(self.stopwords, frozenset):
            return f"custom-{crc32(ascii(sorted(self.stopwords)).encode()):08x}"
        return ("yes" if self.other_language else "smart") if self.stopwords else None


def stop_list(stopwords: bool | Iterable[str] | None) -> bool | frozenset[str]:
    """The option as Settings holds it."""
    if not isinstance(stopwords, Iterable):
        return bool(stopwords)
    words = list(stopwords)
    if isinstance(stopwords, str) or not all(isinstance(word, str) for word in words):
        raise OptionError("stopwords must be True, for the SMART list, or a list of words")
    return frozenset(words) or False


def checked_tokenizer(tokenizer: object) -> Tokenizer | None:
    """The option as Settings holds it, which is hashable."""
    if tokenizer is None:
        return None
    if not callable(tokenizer):
        raise OptionError("tokenizer must be a function from a text to its tokens")
    return tokenizer if isinstance(tokenizer, Hashable) else tokenizer.__call__
