import datetime as dt
import random

import pytest

import multigist as mg
from multigist.records.dates import instant, parse_date


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2024-03-05",
            "5 March 2024",
            "March 5, 2024",
            "Tue, 5 Mar 2024",
            "5th of March, 2024",
            "05-Mar-24",
        ),
        *(
            "2024/03/05",
            "2024-3-5",
            "20240305",
            "05.03.2024",
            " Mar.\xa05, 2024 ",
            45356,
            dt.date(2024, 3, 5),
        ),
    ],
)
def test_every_spelling_is_the_same_day(written):
    assert mg.Document("x", date=written).date == dt.date(2024, 3, 5)


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2024-03-05T14:30:00Z",
            "2024-03-05 14:30",
            "March 5, 2024 at 2:30 p.m.",
            "5 March 2024 15:30 GMT+1",
        ),
        *(
            "Tue, 05 Mar 2024 09:30:00 EST",
            "March 5, 2024 9:30 AM ET",
            "Tue Mar 05 2024 15:30:00 GMT+0100 (Central European Standard Time)",
            "2024-03-05T15:30:00+01:00[Europe/Paris]",
            "5 March 2024 15:30 (CET)",
            1709649000,
            1709649000000,
            "20240305143000",
        ),
    ],
)
def test_a_time_is_kept_with_its_zone(written):
    assert instant(parse_date(written)) == dt.datetime(2024, 3, 5, 14, 30, tzinfo=dt.UTC)


@pytest.mark.parametrize(
    "written",
    [
        "March 2024",
        "5 March",
        "2024",
        "Monday",
        "soon",
        "2024-13-05",
        "2024/13/05",
        "31/02/2024",
        "2024-03-05 10:00+99:00",
    ],
)
def test_what_is_missing_or_impossible_is_not_made_up(written):
    with pytest.raises(mg.InputError, match="is not a date"):
        parse_date(written)


@pytest.mark.parametrize("written", ["03/04/2024", "3-4-24", "03/04/2024 10:00", "03 04 2024"])
def test_an_ambiguous_date_gets_both_readings(written):
    with pytest.raises(mg.InputError, match=r"ambiguous.*2024-04-03 or 2024-03-04"):
        parse_date(written)


@pytest.mark.parametrize(("other", "month"), [("25/04/2024", 4), ("04/25/2024", 3)])
def test_another_row_settles_the_order(save, other, month):
    assert mg.read(save("a.csv", f"text,date\na,03/04/2024\nb,{other}"))[0].date.month == month


@pytest.mark.parametrize("others", ["b,2024-04-25", "b,25/04/2024\nc,04/25/2024"])
def test_a_date_that_no_row_settles_is_named_by_line(save, others):
    with pytest.raises(mg.InputError, match=r"a.csv, line 2: the date '03/04/2024' is ambiguous"):
        mg.read(save("a.csv", f"text,date\na,03/04/2024\n{others}"))


def test_a_value_that_is_no_date_is_kept_in_meta_with_a_note(save):
    notes = []
    first, second = mg.read(save("a.csv", "text,date\na,2 hours ago\nb,N/A"), on_note=notes.append)
    assert (first.date, first.meta, second.date) == (None, {"date": "2 hours ago"}, None)
    assert [note.code for note in notes] == ["unread-date"]


def test_random_days_survive_being_written_out():
    rng = random.Random(0)
    for _ in range(100):
        day = dt.date(1980, 1, 1) + dt.timedelta(rng.randrange(20_000))
        for layout in ("%d %B %Y", "%b %d, %Y", "%Y/%m/%d", "%d.%m.%Y"):
            assert parse_date(day.strftime(layout)) == day
        assert parse_date(day.strftime("%m/%d/%Y"), "mdy") == day


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        ("24/03/05 24/03/06", [(2024, 3, 5), (2024, 3, 6)]),
        ("24/03/05 25/03/05", [(2005, 3, 24), (2005, 3, 25)]),
        ("03/25/24 04/01/24", [(2024, 3, 25), (2024, 4, 1)]),
        ("25/03/98", [(1998, 3, 25)]),
    ],
)
def test_a_files_dates_settle_where_a_short_year_stands(save, cells, days):
    found = mg.read(save("a.csv", "text,date\n" + "".join(f"a,{cell}\n" for cell in cells.split())))
    assert [each.date for each in found] == [dt.date(*day) for day in days]


def test_a_short_year_that_could_be_the_day_gets_both_readings():
    with pytest.raises(mg.InputError, match="2005-03-24 or 2024-03-05"):
        parse_date("24/03/05")


@pytest.mark.parametrize(
    "written",
    ["Wed, 06 Mar 2024 03:30:00 NZDT", "6 March 2024 01:00 ACDT", "Dienstag, 5. März 2024 15:30 MEZ"],
)
def test_zones_and_months_around_the_world(written):
    assert parse_date(written) == dt.datetime(2024, 3, 5, 14, 30, tzinfo=dt.UTC)


def test_an_unclear_zone_leaves_the_day_and_a_note(save):
    notes = []
    assert mg.read(save("a.csv", "text,date\na,5 Mar 2024 20:00 IST"), on_note=notes.append)[
        0
    ].date == dt.date(2024, 3, 5)
    assert "the zone IST is not clear" in notes[0].message


@pytest.mark.parametrize(
    "written",
    ["1970-01-01T00:00:00Z", "1969-12-31 19:00-05:00", 0, "0000-00-00 00:00:00", "0001-01-01", float("nan")],
)
def test_a_placeholder_is_no_date(written):
    assert mg.Document("x", date=written).date is None
