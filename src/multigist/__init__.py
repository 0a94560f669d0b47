"""Short, cited briefs from many reports on one subject, and metrics for anyone's summaries."""

from importlib import import_module
from typing import TYPE_CHECKING

from multigist.records import __version__
from multigist.records.brief import Brief, Sentence, Source
from multigist.records.budget import Budget
from multigist.records.citation import Attribution, Citation, Conflict, Fact, Side, Span
from multigist.records.digest import Digest, Entry, Story, Timeline
from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError, MissingExtraError, MultigistError, OptionError
from multigist.records.note import Note
from multigist.records.results import Comparison, Correlations, Scores
from multigist.records.template import Aspect, Template
from multigist.records.topic import Score, Summary, Topic, Unit

# Imported on first use, so that summarizing never loads what only scoring needs.
_LAZY = {
    "attribute": "briefs.attribution.attribute",
    "compare": "evaluation.compare",
    "correlate": "evaluation.correlate",
    "digest": "stories.digest",
    "fetch": "fetching.fetch",
    "find_aspects": "aspects.recognise",
    "group": "stories.feed",
    "judge": "evaluation.manual",
    "polyu_patterns": "aspects.polyu",
    "pyramid": "evaluation.manual",
    "rouge": "metrics.rouge.engine",
    "score": "evaluation.score",
    "summarize": "briefs.summarize",
    "summarize_topics": "batch.run",
    "timeline": "stories.timeline",
    "table": "render.paper",
    "topic_signature": "methods.llr",
    "method": "methods.table",
    "Selection": "methods.task",
    "Task": "methods.task",
    "read": "readers.documents",
    "read_ducview": "readers.datasets.ducview",
    "read_summaries": "readers.datasets.summaries",
    "read_scores": "readers.datasets.scores",
    "read_topics": "readers.topics",
    "find_summaries": "readers.topics",
}

if TYPE_CHECKING:
    from multigist.aspects.polyu import polyu_patterns
    from multigist.aspects.recognise import find_aspects
    from multigist.batch.run import summarize_topics
    from multigist.briefs.attribution.attribute import attribute
    from multigist.briefs.summarize import summarize
    from multigist.evaluation.compare import compare
    from multigist.evaluation.correlate import correlate
    from multigist.evaluation.manual import judge, pyramid
    from multigist.evaluation.score import score
    from multigist.fetching.fetch import fetch
    from multigist.methods.llr import topic_signature
    from multigist.methods.table import method
    from multigist.methods.task import Selection, Task
    from multigist.metrics.rouge.engine import rouge
    from multigist.readers.datasets.ducview import read_ducview
    from multigist.readers.datasets.scores import read_scores
    from multigist.readers.datasets.summaries import read_summaries
    from multigist.readers.documents import read
    from multigist.readers.topics import find_summaries, read_topics
    from multigist.render.paper import table
    from multigist.stories.digest import digest
    from multigist.stories.feed import group
    from multigist.stories.timeline import timeline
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
    "Conflict",
    "Correlations",
    "Digest",
    "Document",
    "Entry",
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
    "Side",
    "Source",
    "Span",
    "Story",
    "Summary",
    "Task",
    "Template",
    "Timeline",
    "Topic",
    "Unit",
    "__version__",
    "attribute",
    "compare",
    "correlate",
    "digest",
    "fetch",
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
    "table",
    "timeline",
    "topic_signature",
]
