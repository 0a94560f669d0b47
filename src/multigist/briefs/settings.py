"""The settings of a brief, checked once and then used for any number of topics."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from multigist.aspects.recognise import Aspects
from multigist.aspects.templates import NAMES, read_template
from multigist.claims.precise import ENTAILMENT_MODEL, Precise
from multigist.methods.table import describe
from multigist.methods.table import method as method_named
from multigist.methods.task import Method
from multigist.records import __version__
from multigist.records.budget import Budget
from multigist.records.errors import OptionError
from multigist.records.models import folder_digest
from multigist.records.template import Template
from multigist.text.language import language_of
from multigist.text.semantic import MODEL, Semantic

DEFAULT_WORDS = 100


@dataclass(frozen=True)
class Settings:
    budget: Budget
    method: Method
    aspects: str | Template
    trim: bool
    cut: bool
    language: str
    semantic: Semantic
    precise: Precise
    model: Path | None
    signature: str


def settings(
    *,
    words: int | None = None,
    sentences: int | None = None,
    budget: Budget | None = None,
    method: str | Method = "guided",
    aspects: Aspects = "auto",
    trim: bool = False,
    cut: bool = False,
    language: str = "en",
    semantic: Semantic = False,
    precise: Precise = False,
    model: str | os.PathLike[str] | None = None,
) -> Settings:
    """The arguments are those of `summarize`."""
    budget = _budget(words, sentences, budget)
    chosen = method if callable(method) else method_named(method)
    template = _template(aspects)
    folder = None if model is None else Path(model)
    language = language_of(language).code
    parts = {
        "method": describe(chosen),
        "budget": budget,
        "aspects": template if isinstance(template, str) else f"{template.name}#{digest(repr(template))}",
        "trim": "yes" if trim else "no",
        "cut": "yes" if cut else "no",
        "language": language,
        "semantic": MODEL if semantic is True else semantic or "no",
        **({"precise": ENTAILMENT_MODEL if precise is True else precise} if precise else {}),
        "model": f"#{folder_digest(folder)}" if folder else "shipped",
    }
    signature = "|".join([f"multigist {__version__}", *(f"{name}={value}" for name, value in parts.items())])
    return Settings(
        budget, chosen, template, trim, cut, language, semantic, precise, folder, " ".join(signature.split())
    )


def digest(*texts: str) -> str:
    return hashlib.blake2b("\0".join(texts).encode(errors="surrogatepass"), digest_size=4).hexdigest()


def _budget(words: int | None, sentences: int | None, budget: Budget | None) -> Budget:
    if [words, sentences, budget].count(None) < 2:
        raise OptionError("give only one of words, sentences and budget")
    if budget is not None and not isinstance(budget, Budget):
        raise OptionError(f"budget must be a Budget, such as Budget(500, measure=len), not {budget!r}")
    if sentences is not None:
        return Budget(sentences, "sentences")
    return budget or Budget(DEFAULT_WORDS if words is None else words)


def _template(aspects: Aspects) -> str | Template:
    """A file is read now, so that the signature tells its content. A name may be one of the user's model."""
    if isinstance(aspects, os.PathLike) or (isinstance(aspects, str) and aspects.endswith(".toml")):
        return read_template(aspects)
    if not isinstance(aspects, str | Template):
        raise OptionError(f"aspects must be auto, none, {', '.join(NAMES)}, a TOML file or a Template")
    return aspects
