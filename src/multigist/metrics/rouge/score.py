"""ROUGE scores of candidates against their references."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from multigist.metrics.rouge.batch import Candidates, References, pair_up
from multigist.metrics.rouge.engine import score
from multigist.metrics.rouge.results import RougeScores
from multigist.metrics.rouge.settings import Settings, Tokenizer, stop_list
from multigist.records.errors import OptionError

_settings = lru_cache(maxsize=32, typed=True)(Settings)  # checking them costs as much as scoring a pair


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
    if callable(tokenizer) and not isinstance(tokenizer, Hashable):
        tokenizer = tokenizer.__call__  # settings are hashed
    try:
        settings = _settings(
            () if variants is None else _strings(variants, "variants"),
            stem,
            preset,
            best,
            jackknife,
            words,
            bytes,
            stopwords if isinstance(stopwords, bool) else stop_list(stopwords),
            tokenizer,
            exceptions,
            weight,
            alpha,
            language,
        )
    except TypeError as error:
        raise OptionError(f"an option of rouge has the wrong type: {error}") from None
    return score(pair_up(candidates, references), settings)


def _strings(names: str | Iterable[str], option: str) -> tuple[str, ...]:
    listed = tuple(name.strip() for name in names.split(",")) if isinstance(names, str) else tuple(names)
    if not listed:
        raise OptionError(f"{option} is empty")
    return listed
