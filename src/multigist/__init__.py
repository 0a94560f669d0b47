"""Short, cited briefs from many reports on one subject, and metrics for anyone's summaries."""

from importlib import import_module
from typing import TYPE_CHECKING

from multigist.records.attribution import Attribution
from multigist.records.brief import Brief, Sentence, Source
from multigist.records.budget import Budget
from multigist.records.citation import Citation
from multigist.records.digest import Digest, Story
from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError, MissingExtraError, MultigistError, OptionError
from multigist.records.fact import Fact
from multigist.records.note import Note
from multigist.records.results import Comparison, Correlations, Scores
from multigist.records.span import Span
from multigist.records.template import Aspect, Template
from multigist.records.topic import Score, Summary, Topic, Unit
from multigist.records.version import __version__

# Imported on first use, so that summarizing never loads what only scoring needs.
_LAZY = {
    "attribute": "api.attribute",
    "compare": "api.compare",
    "correlate": "api.correlate",
    "digest": "api.digest",
    "find_aspects": "api.find_aspects",
    "group": "api.group",
    "judge": "api.judge",
    "polyu_patterns": "api.polyu_patterns",
    "pyramid": "api.pyramid",
    "rouge": "api.rouge",
    "score": "api.score",
    "summarize": "api.summarize",
    "summarize_topics": "batch.run",
    "topic_signature": "api.topic_signature",
    "method": "api.method",
    "Selection": "methods.task",
    "Task": "methods.task",
    "read": "readers.documents",
    "read_ducview": "readers.ducview",
    "read_summaries": "readers.rows",
    "read_scores": "readers.rows",
    "read_topics": "readers.topics",
    "find_summaries": "readers.topics",
}

if TYPE_CHECKING:
    from multigist.api.attribute import attribute
    from multigist.api.compare import compare
    from multigist.api.correlate import correlate
    from multigist.api.digest import digest
    from multigist.api.find_aspects import find_aspects
    from multigist.api.group import group
    from multigist.api.judge import judge
    from multigist.api.method import method
    from multigist.api.polyu_patterns import polyu_patterns
    from multigist.api.pyramid import pyramid
    from multigist.api.rouge import rouge
    from multigist.api.score import score
    from multigist.api.summarize import summarize
    from multigist.api.topic_signature import topic_signature
    from multigist.batch.run import summarize_topics
    from multigist.methods.task import Selection, Task
    from multigist.readers.documents import read
    from multigist.readers.ducview import read_ducview
    from multigist.readers.rows import read_scores, read_summaries
    from multigist.readers.topics import find_summaries, read_topics
else:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'multigist' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"multigist.{_LAZY[name]}"), name)
        return globals()[name]

    def __dir__():
        return __all__


__all__ = [
    "Aspect",
    "Attribution",
    "Brief",
    "Budget",
    "Citation",
    "Comparison",
    "Correlations",
    "Digest",
    "Document",
    "Fact",
    "InputError",
    "LimitError",
    "MissingExtraError",
    "MultigistError",
    "Note",
    "OptionError",
    "Score",
    "Scores",
    "Selection",
    "Sentence",
    "Source",
    "Span",
    "Story",
    "Summary",
    "Task",
    "Template",
    "Topic",
    "Unit",
    "__version__",
    "attribute",
    "compare",
    "correlate",
    "digest",
    "find_aspects",
    "find_summaries",
    "group",
    "judge",
    "method",
    "polyu_patterns",
    "pyramid",
    "read",
    "read_ducview",
    "read_scores",
    "read_summaries",
    "read_topics",
    "rouge",
    "score",
    "summarize",
    "summarize_topics",
    "topic_signature",
]
