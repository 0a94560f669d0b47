"""NIST's manual scales, each from 1 (very poor) to 5 (very good), in this project's words."""

from typing import NamedTuple


class Scale(NamedTuple):
    name: str
    title: str
    definition: str


GRADES = ("Very poor", "Poor", "Barely acceptable", "Good", "Very good")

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
