"""A sentence of anyone's summary, beside the source passages that match it."""

from msgspec import Struct

from multigist.records.citation import Citation


class Attribution(Struct, frozen=True):
    """`unmatched` holds the sentence's numbers, names and quotations that the cited passages do not."""

    text: str
    citations: tuple[Citation, ...]  # the best match first; none when no passage comes near
    unmatched: tuple[str, ...]
    overlap: float  # the share of its content words, weighted by rarity, that the passages hold
