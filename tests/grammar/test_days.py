import datetime as dt

import pytest

from multigist.grammar.days import day_named, report_days
from multigist.grammar.parser import tree_of
from multigist.records.document import Document
from multigist.text.analyse import analyse

WEDNESDAY = dt.date(2024, 1, 3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It sank on Friday.", "2023-12-29"),
        ("It sank last Wednesday.", "2023-12-27"),
        ("He will be sentenced on Friday.", "2024-01-05"),
        ("They have called a strike, starting on Monday.", "2024-01-08"),
        ("It rained for days, starting on Monday.", "2024-01-01"),
        ("Nurses plan to strike on Friday.", "2024-01-05"),
        ("The trial resumes on Monday.", "2024-01-08"),
        ("Kettles should be returned by March 30.", "2024-03-30"),
        ("She will resign after the crash on Monday.", "2024-01-01"),
        ("Police will investigate Monday's crash.", "2024-01-01"),
        ("It sank on Dec. 30.", "2023-12-30"),
        ("It sank on Tuesday, 2 January.", "2024-01-02"),
        ("It sank on March 5th, 2019.", "2019-03-05"),
        ("It sank on Monday last week.", None),
        ("It sank on February 30.", None),
        ("It may 5 times have sunk.", None),
    ],
)
def test_a_day_is_counted_from_the_report(text, expected):
    tree = tree_of(analyse([text], clean=False), 0)
    assert day_named(tree, 0, len(tree) - 1, WEDNESDAY) == (expected and dt.date.fromisoformat(expected))


def test_a_date_weeks_after_the_others_is_not_trusted():
    dates = ["2024-01-03T23:00-08:00", "2024-02-20", None, "2024-01-04"]
    corpus = analyse([Document("It sank.", date=date) for date in dates])
    assert report_days(corpus) == [WEDNESDAY, None, None, dt.date(2024, 1, 4)]
