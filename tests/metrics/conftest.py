import pytest

import multigist as mg


@pytest.fixture
def values():
    """A metric's values for some summaries of one topic."""

    def scored(metric, summaries, options=None, **topic):
        rows = [mg.Summary("t", f"s{number}", text) for number, text in enumerate(summaries)]
        scores = mg.score({"id": "t", **topic}, rows, metric, rounds=0, **options or {})
        return [row.scores[metric] for row in scores]

    return scored
