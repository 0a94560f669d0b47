"""Evaluation by people: a page on which they rate summaries, and the Pyramid scores of their annotations."""

import random

from msgspec import Struct

from multigist.evaluation.entries import entries
from multigist.evaluation.grid import grouped
from multigist.metrics.pyramid import modified, original
from multigist.readers.datasets.ducview import read_ducview
from multigist.readers.datasets.rows import Source
from multigist.readers.files import PathLike, files_in, name_of
from multigist.records.errors import InputError
from multigist.records.note import Note, OnNote


def judge(topics: Source, summaries: Source, seed: int = 0) -> str:
    """The page as HTML. Topics are shuffled, and within each its summaries, so sources are read once."""
    from multigist.render.pages.judge import judge_page  # jinja2 is slow to load

    by_id, rows = entries(topics, summaries)
    distinct = {(row.topic, row.system): row for row in rows}
    by_topic = grouped((distinct[key] for key in sorted(distinct)), lambda row: row.topic)
    shuffler = random.Random(seed)
    groups = [shuffler.sample(group, len(group)) for group in by_topic.values()]
    shuffler.shuffle(groups)
    return judge_page(by_id, [row for group in groups for row in group], seed)


class PyramidScores(Struct, frozen=True, rename={"original": "pyramid", "modified": "pyramid-modified"}):
    file: str
    original: float
    modified: float


def pyramid(*paths: PathLike, round_up: bool = False, on_note: OnNote | None = None) -> list[PyramidScores]:
    """Both scores of each .pan file. A folder stands for the .pan files in it and below."""
    scores, bare = [], []
    for path in (file for given in paths for file in files_in(given, [".pan"])):
        topic, summary = read_ducview(path, on_note)
        if summary is None:
            bare.append(f"{name_of(path)}: holds a pyramid but no annotated summary")
        else:
            both = original(topic, summary), modified(topic, summary, round_up)
            scores.append(PyramidScores(name_of(path), *both))
    if not scores:
        raise InputError(f"{bare[0]}; give the .pan files" if bare else "no .pan file was given")
    if on_note:
        for message in bare:
            on_note(Note("no-annotation", f"{message}, and was passed over"))
    return scores
