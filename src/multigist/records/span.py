"""A stretch of a document that answers an aspect."""

from msgspec import Struct


class Span(Struct, frozen=True):
    """`document` is an id, and the offsets count code points of its text. `score` is from 0.5 to 1."""

    document: str
    start: int
    end: int
    aspect: str
    score: float
    text: str
    category: str
