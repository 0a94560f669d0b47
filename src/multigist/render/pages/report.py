"""The score report: what its script draws, and the tables beneath."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np

from multigist.evaluation.stats.correlation import paired
from multigist.evaluation.stats.grid import Array, Grid
from multigist.evaluation.stats.resampling import means
from multigist.records.note import counted
from multigist.records.results import Comparison, Correlations, Scores, SystemMean
from multigist.render.pages.examples import Texts, examples
from multigist.render.pages.frame import page
from multigist.render.results import Result, agreement_tables, grouped, ranked, tables_of

MOST_POINTS = 4000  # more summaries than this only blacken a plot
_TITLES = {
    Scores: "How the systems score",
    Correlations: "How metrics follow the ratings",
    Comparison: "Which systems differ",
}


class Report(NamedTuple):
    result: Result
    grid: Grid  # the metrics and ratings to show
    means: Sequence[SystemMean]
    lower_is_better: Collection[str]
    comparison: Comparison | None
    correlations: Correlations | None
    texts: Texts | None


def report_page(report: Report) -> str:
    result, grid = report.result, report.grid
    correlations = report.correlations.correlations if report.correlations else ()
    differences = grouped(report.comparison.differences if report.comparison else (), lambda one: one.metric)
    by_metric = grouped(report.means, lambda one: one.metric)
    metrics = [
        {
            "name": name,
            "lower": name in report.lower_is_better,
            "means": ranked(by_metric[name], name in report.lower_is_better),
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
        "correlations": correlations,
        "tests": result.tests if isinstance(result, Correlations) else (),
        "plot": _plot(grid) if correlations else None,
        "examples": report.texts and examples(grid, report.lower_is_better, report.texts),
    }
    return page(
        "report",
        _TITLES[type(result)],
        scripts=("dom", "charts"),
        signature=result.signature,
        data=msgspec.json.decode(msgspec.json.encode(data)),  # NaN becomes null
        kind=type(result).__name__.lower(),
        extent=f"{counted(len(grid.systems), 'system')} on {counted(len(grid.topics), 'topic')}",
        confidence=f"{result.confidence * 100:g}%",
        notes=result.notes,
        grid=grid,
        testing=report.comparison
        and f"{report.comparison.test} test, correction: {report.comparison.correction}",
        has_differences=bool(differences),
        levels=list(dict.fromkeys(one.level for one in correlations)),
        coefficients=list(dict.fromkeys(one.coefficient for one in correlations)),
        agreement=list(agreement_tables(report.correlations)) if report.correlations else [],
        tables=tables_of(result),
    )


def _plot(grid: Grid) -> dict[str, Any]:
    """The values of an even sample of the summaries, and for each metric and rating the systems' means."""
    size = len(grid.systems) * len(grid.topics)
    sample = np.sort(np.random.default_rng(0).permutation(size)[:MOST_POINTS])

    def points(values: Array) -> list[float]:
        return [float(f"{value:.4g}") for value in values.ravel()[sample]]

    def centres(x: Array, z: Array) -> list[tuple[str, float, float]]:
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
