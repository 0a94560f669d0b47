"""Short, cited briefs from many reports on one subject, and metrics for anyone's summaries."""

from importlib import import_module
from typing import TYPE_CHECKING

from multigist.records.brief import Brief, Sentence, Source
from multigist.records.budget import Budget
from multigist.records.citation import Citation
from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError, MissingExtraError, MultigistError, OptionError
from multigist.records.fact import Fact
from multigist.records.note import Note
from multigist.records.template import Aspect, Template
from multigist.records.topic import Score, Summary, Topic, Unit
from multigist.records.version import __version__

# Imported on first use, so that summarizing never loads what only scoring needs.
_LAZY = {
    "read": "readers.documents",
    "read_topics": "readers.topics",
    "find_summaries": "readers.topics",
    "read_summaries": "readers.rows",
    "read_scores": "readers.rows",
    "summarize": "api.summarize",
    "find_aspects": "api.find_aspects",
    "group": "api.group",
    "digest": "api.digest",
    "attribute": "api.attribute",
    "rouge": "api.rouge",
    "score": "api.score",
    "correlate": "api.correlate",
    "compare": "api.compare",
    "judge": "api.judge",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'multigist' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"multigist.{_LAZY[name]}"), name)
        return globals()[name]


__all__ = [
    "Aspect",
    "Brief",
    "Budget",
    "Citation",
    "Document",
    "Fact",
    "InputError",
    "LimitError",
    "MissingExtraError",
    "MultigistError",
    "Note",
    "OptionError",
    "Score",
    "Sentence",
    "Source",
    "Summary",
    "Template",
    "Topic",
    "Unit",
    "__version__",
]
