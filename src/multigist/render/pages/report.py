"""The score report. Whichever result it is made for, it also shows the others that the rows allow."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache
from typing import Any, NamedTuple

import msgspec
import numpy as np
import Stemmer

from multigist.evaluation import compare, correlate
from multigist.evaluation.correlation import paired
from multigist.evaluation.grid import Grid, grouped, has_pairs, lower_is_better_among
from multigist.evaluation.resampling import Resampling, means, system_means
from multigist.metrics.rouge.texts import any_script_words
from multigist.metrics.table import is_descriptive
from multigist.records.note import counted
from multigist.records.results import Comparison, Correlations, Scores
from multigist.records.topic import Score, Summary, Topic
from multigist.render.pages import page
from multigist.render.tables import (
    Result,
    agreement_tables,
    difference_tables,
    ranked,
    system_tables,
    tables_of,
)
from multigist.text.arrays import Floats

MOST_SYSTEMS_TESTED = 60  # a larger table of all pairs cannot be read
MOST_POINTS = 4000  # more summaries than this only blacken a plot
_TITLES = {
    Scores: "How the systems score",
    Correlations: "How metrics follow the ratings",
    Comparison: "Which systems differ",
}

EACH_END = 3
MOST_CHARACTERS = 6000  # of one text on the page


class Texts(NamedTuple):
    topics: Mapping[str, Topic]
    summaries: Sequence[Summary]
    stem: bool = False


def report(result: Result, rows: Sequence[Score], resampling: Resampling, texts: Texts | None = None) -> str:
    """`rows` are what the result was computed from. With `texts`, the best and worst topics are shown."""
    grid, lower, correlations, comparison = _others(result, rows, resampling)
    correlated = correlations.correlations if correlations else ()
    differences = grouped(comparison.differences if comparison else (), lambda one: one.metric)
    by_metric = grouped(system_means(grid.systems, grid.scores, resampling), lambda one: one.metric)
    metrics = [
        {
            "name": name,
            "lower": name in lower,
            "verdicts": ("higher", "lower") if is_descriptive(name) else ("better", "worse"),
            "means": ranked(by_metric[name], name in lower),
            "differences": [
                (one.system, one.baseline, one.difference, one.low, one.high, one.p_adjusted, one.better)
                for one in differences.get(name, ())
            ],
        }
        for name in grid.scores
    ]
    data = {
        "systems": grid.systems,
        "metrics": metrics,
        "lower": lower,
        "correlations": correlated,
        "tests": correlations.tests if correlations else (),
        "plot": _plot(grid) if correlated else None,
        "examples": texts and examples(grid, lower, texts),
    }
    notes = [note for each in (result, correlations) if each for note in each.notes]
    tables = [] if isinstance(result, Comparison) else tables_of(result)
    return page(
        "report",
        _TITLES[type(result)],
        scripts=("dom", "charts"),
        signature=result.signature,
        data=msgspec.json.decode(msgspec.json.encode(data)),  # NaN becomes null
        kind=type(result).__name__.lower(),
        extent=f"{counted(len(grid.systems), 'system')} on {counted(len(grid.topics), 'topic')}",
        confidence=f"{result.confidence * 100:g}%",
        notes=list(dict.fromkeys(notes)),
        grid=grid,
        testing=comparison and f"{comparison.test} test, correction: {comparison.correction}",
        difference_tables=dict(zip(differences, difference_tables(comparison), strict=True))
        if comparison
        else {},
        levels=list(dict.fromkeys(one.level for one in correlated)),
        coefficients=list(dict.fromkeys(one.coefficient for one in correlated)),
        agreement=list(agreement_tables(correlations)) if correlations else [],
        tables=tables or (list(system_tables(comparison)) if comparison else []),
    )


def _others(
    result: Result, rows: Sequence[Score], resampling: Resampling
) -> tuple[Grid, list[str], Correlations | None, Comparison | None]:
    """The metrics and ratings to show, those where lower is better, their correlations and differences."""
    grid = Grid.of(rows)
    shown, ratings, correlations, comparison = grid.columns(), grid.ratings, None, None
    lower = lower_is_better_among(list(result.lower_is_better), shown, rows)
    if isinstance(result, Correlations):
        correlations, found = result, result.correlations
        if found:
            shown, ratings = correlate.columns(
                grid, [one.metric for one in found], [one.rating for one in found]
            )
    elif has_pairs(grid.scores.values(), ratings.values()):
        correlations = correlate.correlate(rows, coefficients="pearson", rounds=0)
    if isinstance(result, Comparison):
        comparison, shown = result, {one.metric: shown[one.metric] for one in result.differences}
    elif 1 < len(grid.systems) <= MOST_SYSTEMS_TESTED:
        rounds = resampling.rounds if len(grid.systems) == 2 else 0  # a table of pairs shows no intervals
        how = asdict(replace(resampling, rounds=rounds))
        comparison = compare.compare(rows, None, list(shown), lower_is_better=lower, **how)
    return Grid(grid.systems, grid.topics, shown, ratings), lower, correlations, comparison


def _plot(grid: Grid) -> dict[str, Any]:
    """The values of an even sample of the summaries, and for each metric and rating the systems' means."""
    size = len(grid.systems) * len(grid.topics)
    sample = np.sort(np.random.default_rng(0).permutation(size)[:MOST_POINTS])

    def points(values: Floats) -> list[float]:
        return [float(f"{value:.4g}") for value in values.ravel()[sample]]

    def centres(x: Floats, z: Floats) -> list[tuple[str, float, float]]:
        systems = np.flatnonzero(~np.isnan(x + z).all(axis=1))
        both = (means(values).tolist() for values in paired(x, z))
        return list(zip((grid.systems[at] for at in systems), *both, strict=True))

    return {
        "sampled": size > MOST_POINTS,
        "ratings": list(grid.ratings),
        "x": list(map(points, grid.scores.values())),
        "y": list(map(points, grid.ratings.values())),
        "centres": [[centres(x, z) for z in grid.ratings.values()] for x in grid.scores.values()],
    }


def examples(grid: Grid, lower_is_better: Collection[str], texts: Texts) -> dict[str, Any]:
    """Each system's best and worst topics, as words that the page can match between summary and references.

    `ends[metric][system]` holds the best and the worst, each a list of (topic, score, summary).
    """
    written = {(row.system, row.topic): row.summary for row in texts.summaries}
    stem = Stemmer.Stemmer("porter").stemWord if texts.stem else str
    numbers: dict[str, int] = {}
    topics: dict[int, Any] = {}

    def number(text: str) -> int:
        return numbers.setdefault(text, len(numbers))

    def example(system: str, at: int, score: float) -> tuple[int, float, int]:
        topic = texts.topics[grid.topics[at]]
        topics[at] = {"title": topic.title or topic.id, "references": list(map(number, topic.references))}
        return at, score, number(written[system, topic.id])

    def ends(system: str, values: Any, lower: bool) -> list[list[tuple[int, float, int]]]:
        order = np.argsort(values if lower else -values, kind="stable")[: np.count_nonzero(~np.isnan(values))]
        count = min(EACH_END, (len(order) + 1) // 2)
        return [
            [
                example(system, at, values[at].item())
                for at in end.tolist()
                if (system, grid.topics[at]) in written
            ]
            for end in (order[:count], order[count:][::-1][:count])
        ]

    found = [
        [
            ends(system, values, metric in lower_is_better)
            for system, values in zip(grid.systems, rows, strict=True)
        ]
        for metric, rows in grid.scores.items()
    ]
    terms: dict[str, int] = {}

    @cache
    def term(word: str) -> int:
        return terms.setdefault(stem("".join(any_script_words(word))), len(terms))

    split = (list(pieces(text[:MOST_CHARACTERS] + "…" * (len(text) > MOST_CHARACTERS))) for text in numbers)
    return {"ends": found, "topics": topics, "texts": [[each, list(map(term, each[1::2]))] for each in split]}


def pieces(text: str) -> Iterator[str]:
    """A gap, a word, a gap and so on. The page gets pieces, not offsets, since it counts emoji twice."""
    gaps = {ord(letter): " " for letter in set(text) if unicodedata.category(letter)[0] not in "LMN"}
    end = 0
    for run in re.finditer("[^ ]+", text.translate(gaps)):
        sizes = [len(run[0])] if run[0].isascii() else list(map(len, any_script_words(run[0])))
        start = run.start()
        for size in sizes if sum(sizes) == len(run[0]) else [len(run[0])]:  # a script without spaces
            yield from (text[end:start], text[start : start + size])
            start = end = start + size
    yield text[end:]
