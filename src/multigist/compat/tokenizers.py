"""Replaces `rouge_score.tokenizers`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import lru_cache

from multigist.compat import tokenize
from multigist.metrics.rouge.kernels.terms import stem
from multigist.metrics.rouge.texts import NLTK_LEMMAS


class Tokenizer(ABC):
    @abstractmethod
    def tokenize(self, text: str) -> Sequence[Hashable]: ...


class DefaultTokenizer(Tokenizer):
    def __init__(self, use_stemmer: bool = False) -> None:
        self._stemmer = _Porter() if use_stemmer else None

    def tokenize(self, text: str) -> list[str]:
        return tokenize.tokenize(text, self._stemmer)


class _Porter:
    """NLTK's stemmer: the engine's kernel, run as plain Python."""

    @staticmethod
    @lru_cache(maxsize=100_000)
    def stem(word: str) -> str:
        letters = bytearray(word.encode())
        return NLTK_LEMMAS.get(word) or letters[: stem(letters, len(letters), True)].decode()
