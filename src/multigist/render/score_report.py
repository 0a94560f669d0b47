"""The score report. Whichever result it is made for, it also shows the others that the rows allow."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from multigist.evaluation import compare, correlate
from multigist.evaluation.stats.grid import Grid, has_pairs
from multigist.evaluation.stats.resampling import Resampling, system_means
from multigist.metrics import table
from multigist.records.results import Comparison, Correlations
from multigist.records.topic import Score
from multigist.render.pages.examples import Texts
from multigist.render.pages.report import Report, report_page
from multigist.render.results import Result

MOST_SYSTEMS_TESTED = 60  # a larger table of all pairs cannot be read


def report(result: Result, rows: Sequence[Score], resampling: Resampling, texts: Texts | None = None) -> str:
    """`rows` are what the result was computed from. With `texts`, the best and worst topics are shown."""
    grid = Grid.of(rows)
    shown, ratings, correlations = compare.columns(grid), grid.ratings, None
    if isinstance(result, Correlations):
        correlations, found = result, result.correlations
        if found:
            shown, ratings = correlate.columns(
                grid, [one.metric for one in found], [one.rating for one in found]
            )
    elif has_pairs(grid.scores.values(), ratings.values()):
        correlations = correlate.correlate(rows, coefficients="pearson", rounds=0)

    comparison = None
    if isinstance(result, Comparison):
        comparison = result
        shown = {one.metric: shown[one.metric] for one in result.differences}
    elif 1 < len(grid.systems) <= MOST_SYSTEMS_TESTED:
        rounds = resampling.rounds if len(grid.systems) == 2 else 0  # a table of pairs shows no intervals
        how = replace(resampling, rounds=rounds)
        comparison = compare.compare(rows, None, list(shown), **asdict(how))
    lower = comparison.lower_is_better if comparison else tuple(filter(table.lower_is_better, shown))
    means = system_means(grid.systems, shown, resampling)
    columns = Grid(grid.systems, grid.topics, shown, ratings)
    return report_page(Report(result, columns, means, lower, comparison, correlations, texts))
