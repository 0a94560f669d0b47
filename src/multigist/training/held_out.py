"""Stand-ins for references: the openings of articles that are held out of their cluster."""

import random
from collections.abc import Iterable, Iterator

from multigist.records.topic import Topic
from multigist.text.analyse import analyse
from multigist.text.corpus import Corpus

_HELD_OUT = 2
_OPENING_WORDS = 100
_SHORTEST_OPENING = 40  # words; a shorter text is a teaser


def held_out_openings(
    topics: Iterable[Topic], rounds: int = 1, seed: int = 0, language: str = "en"
) -> Iterator[Topic]:
    """Each topic `rounds` times, less two articles and their copies, whose openings are its references."""
    for topic in topics:
        corpus = analyse(topic.documents, language)
        voice = corpus.syndication_group.tolist()
        openings = {each: _opening(corpus, each) for each in sorted(set(voice))}
        usable = [each for each, opening in openings.items() if len(opening.split()) >= _SHORTEST_OPENING]
        if len(usable) <= _HELD_OUT:
            continue
        chance = random.Random(f"{seed} {topic.id}")
        for _ in range(rounds):
            out = chance.sample(usable, _HELD_OUT)
            kept = tuple(
                document for document, each in zip(topic.documents, voice, strict=True) if each not in out
            )
            yield Topic(topic.id, kept, references=tuple(openings[each] for each in out))


def _opening(corpus: Corpus, document: int) -> str:
    own = ((corpus.sentences.document == document) & corpus.sentences.whole).nonzero()[0][:_OPENING_WORDS]
    return " ".join(" ".join(map(corpus.sentence_text, own)).split()[:_OPENING_WORDS])
