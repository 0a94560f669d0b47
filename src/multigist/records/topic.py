"""The rows of topic, summary and score files, and the scales on which summaries are rated."""

from typing import NamedTuple

from msgspec import Struct

from multigist.records.document import Document


class Unit(Struct, frozen=True):
    """A Pyramid content unit. Its weight is the number of references that express it."""

    text: str
    weight: float = 1


class Topic(Struct, frozen=True):
    """Documents on one subject. `since` holds the ids of topics that the reader has already seen."""

    id: str
    documents: tuple[Document, ...] = ()
    title: str | None = None
    query: str | None = None
    category: str | None = None
    since: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    units: tuple[Unit, ...] = ()


class Summary(Struct, frozen=True):
    """One system's summary of one topic, with what a person judged of it."""

    topic: str
    system: str
    summary: str
    ratings: dict[str, float] = {}
    units_present: tuple[int, ...] | None = None
    units_unmatched: int | None = None
    rater: str | None = None


class Score(Struct, frozen=True):
    """The metrics' values for one summary."""

    topic: str
    system: str
    scores: dict[str, float]
    ratings: dict[str, float] = {}
    signature: str = ""
    rater: str | None = None


class Scale(NamedTuple):
    name: str
    title: str
    definition: str


GRADES = ("Very poor", "Poor", "Barely acceptable", "Good", "Very good")

# NIST's manual scales, each from 1 (very poor) to 5 (very good), in this project's words.
SCALES = (
    Scale(
        "grammaticality",
        "Grammaticality",
        "Sentences are whole and well formed, with no datelines, leftover markup or wrong capitals.",
    ),
    Scale(
        "non-redundancy",
        "Non-redundancy",
        "No sentence or fact comes twice, and a full name is not repeated where a pronoun would do.",
    ),
    Scale(
        "referential-clarity",
        "Referential clarity",
        "It is plain who or what each pronoun and name stands for, and what part they play.",
    ),
    Scale("focus", "Focus", "Every sentence bears on the same subject as the rest."),
    Scale(
        "coherence",
        "Structure and coherence",
        "Each sentence builds on those before it, making one account and not a list of loose facts.",
    ),
    Scale(
        "responsiveness",
        "Responsiveness",
        "It gives the information that the topic asks for. Judge the content alone, not the language.",
    ),
    Scale("overall", "Overall", "How useful it is as a whole, counting both content and readability."),
)
