"""The options of the commands that write briefs."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from multigist.aspects.templates import NAMES
from multigist.briefs.settings import DEFAULT_WORDS
from multigist.cli.common import with_options
from multigist.methods.table import METHODS
from multigist.records.budget import Budget
from multigist.records.errors import OptionError

Paths = Annotated[
    list[str],
    Argument(
        metavar="PATH...",
        help="Files, folders, addresses of feeds and pages, or OPML lists; - is standard input.",
    ),
]
FullText = Annotated[bool, Option("--full-text", help="Follow each item's link to its whole article.")]
Excerpts = Annotated[
    bool, Option("--excerpts", help="Put only the cited passages of the sources in the page.")
]
Language = Annotated[str, Option(metavar="CODE", help="The language of the documents.")]
Model = Annotated[Path | None, Option(metavar="DIR", help="A folder made by multigist train.")]
Query = Annotated[str | None, Option(metavar="TEXT", help="What the reader asks.")]
Since = Annotated[
    list[str] | None,
    Option(metavar="PATH", help="Documents that the reader has already seen. May be repeated."),
]
Semantic = Annotated[bool, Option("--semantic", help="Use sentence embeddings (the semantic extra).")]
SemanticModel = Annotated[Path | None, Option(metavar="DIR", help="Use the embedding model in this folder.")]
Precise = Annotated[
    bool, Option("--precise", help="Judge claims with an entailment model (the precise extra).")
]
PreciseModel = Annotated[Path | None, Option(metavar="DIR", help="Use the entailment model in this folder.")]
TextField = Annotated[str | None, Option(metavar="NAME", help="The column or key that holds the text.")]
Format = Annotated[
    Literal["text", "markdown", "json", "html", "docx"] | None,
    Option(help="Text, unless the name after -o ends in another's suffix."),
]


def _characters(text: str) -> int:
    return len(text)


def _shared(
    *,
    words: Annotated[
        int | None, Option(metavar="N", help="At most this many words.", show_default=str(DEFAULT_WORDS))
    ] = None,
    sentences: Annotated[int | None, Option(metavar="N", help="At most this many sentences instead.")] = None,
    characters: Annotated[
        int | None, Option(metavar="N", help="At most this many characters instead.")
    ] = None,
    method: Annotated[
        str,
        Option(metavar="NAME", help=f"{', '.join(METHODS)}. Parameters follow a colon: lexrank:damping=0.9."),
    ] = "guided",
    aspects: Annotated[
        str, Option(metavar="NAME", help=f"auto, none, {', '.join(NAMES)}, or a TOML file.")
    ] = "auto",
    trim: Annotated[bool, Option("--trim", help="Shorten sentences by deletion.")] = False,
    cut: Annotated[bool, Option("--cut", help="Fill the budget by cutting the last sentence.")] = False,
    language: Language = "en",
    semantic: Semantic = False,
    semantic_model: SemanticModel = None,
    precise: Precise = False,
    precise_model: PreciseModel = None,
    model: Model = None,
) -> dict[str, Any]:
    """The keyword arguments of `briefs.settings.settings`."""
    if characters is not None and (words, sentences) != (None, None):
        raise OptionError("give only one of --words, --sentences and --characters")
    return {
        "words": words,
        "sentences": sentences,
        "budget": None if characters is None else Budget(characters, _characters),
        "method": method,
        "aspects": aspects,
        "trim": trim,
        "cut": cut,
        "language": language,
        "semantic": semantic_model or semantic,
        "precise": precise_model or precise,
        "model": model,
    }


with_brief_options = with_options(_shared)
