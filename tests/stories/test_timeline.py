import datetime as dt
import json
import pickle
import random

import numpy as np
import pytest

import multigist as mg
from multigist.stories.timeline import mentions
from multigist.text.analyse import analyse

REPORTS = [
    mg.Document(text, f"r{n}", date=date, source="Courier")
    for n, (date, text) in enumerate(
        [
            ("2024-03-05", "The Orlo dam burst on Monday and flooded the valley below it."),
            ("2024-03-05", "Water from the Orlo dam, which burst on Monday, has reached nine villages."),
            ("2024-03-12", "Volunteers are still clearing mud from the cellars of the valley."),
            (
                "2024-04-03",
                "Police arrested the chief engineer of the Orlo dam on Tuesday. The dam burst on 4 March.",
            ),
            ("2024-04-04", "The engineer who was arrested on Tuesday denies any neglect of the dam."),
            (
                "2024-06-20",
                "A court jailed the engineer today for neglect of the dam. He will appeal on 3 July.",
            ),
        ]
    )
]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("It sank on Monday.", ["2024-03-04"]),
        ("It sank on Wednesday.", ["2024-03-06"]),
        ("It sank last Wednesday.", ["2024-02-28"]),
        ("It will reopen on Friday.", ["2024-03-08"]),
        ("It will reopen, the owner said on Tuesday.", ["2024-03-05"]),
        ("It sank yesterday and is raised tomorrow.", ["2024-03-05", "2024-03-07"]),
        ("It sank on Friday, Feb. 16.", ["2024-02-16"]),
        ("It sank on 28 December.", ["2023-12-28"]),
        ("It will reopen on 2 January.", ["2025-01-02"]),
        ("It sank on March 1 last year.", []),
        ("It sank on April 20, 2010.", ["2010-04-20"]),
        ("It sank in April 2010, or on February 30, and May 5,000 times denied it.", []),
        ("It sails every Monday, as USA Today wrote.", []),
        ("It sank a week ago Monday.", []),
    ],
)
def test_days_are_read_from_a_report_of_wednesday_6_march(text, days):
    found = mentions(analyse([text]), np.array([dt.date(2024, 3, 6).toordinal()]))
    assert [dt.date.fromordinal(day).isoformat() for day in found.day.tolist()] == days


def test_the_days_named_most_come_in_order_and_none_is_still_to_come():
    assert [str(each.date) for each in mg.timeline(REPORTS, 3).entries] == [
        "2024-03-04",
        "2024-04-02",
        "2024-06-20",
    ]
    assert str(mg.timeline(REPORTS, 99).entries[-1].date) == "2024-06-20"


def test_each_entry_is_quoted_from_what_it_cites_whatever_the_order_given():
    copy = mg.Document(REPORTS[5].text, "copy", date=REPORTS[5].date)
    line, texts = mg.timeline([*REPORTS, copy]), {each.id: each.text for each in (*REPORTS, copy)}
    assert all(
        texts[c.document][c.start : c.end] == each.text for each in line.entries for c in each.citations
    )
    assert {c.document for c in line.entries[-1].citations} == {"r5", "copy"}
    assert mg.timeline(random.Random(0).sample([*REPORTS, copy], 7)) == line
    assert pickle.loads(pickle.dumps(line)).to_html() == line.to_html()


def test_copies_do_not_make_a_day_matter():
    copies = [mg.Document(REPORTS[2].text, n, date=REPORTS[2].date) for n in range(30)]
    assert str(mg.timeline([*REPORTS, *copies], 1).entries[0].date) == "2024-03-04"


def test_a_query_keeps_the_days_on_its_subject():
    assert [str(each.date) for each in mg.timeline(REPORTS, query="engineer").entries] == [
        "2024-04-02",
        "2024-06-20",
    ]
    line = mg.timeline(REPORTS, query="volcano")
    assert (line.entries, [note.code for note in line.notes]) == ((), ["query-unmatched"])


def test_undated_documents_give_only_the_days_that_they_name_in_full():
    line = mg.timeline(
        "The mill opened on 4 May 1901 beside the river. It burned on Monday after a long decline."
    )
    assert ([str(each.date) for each in line.entries], line.notes[0].code) == (["1901-05-04"], "undated")
    with pytest.raises(mg.InputError, match="needs dates"):
        mg.timeline("The mill burned on Monday.")


@pytest.mark.parametrize("entries", [0, 1.5, True])
def test_entries_must_be_a_count(entries):
    with pytest.raises(mg.OptionError, match="entries must be"):
        mg.timeline(REPORTS, entries)


def test_the_command_writes_text_markdown_and_json(cli, tmp_path):
    (path := tmp_path / "dam.json").write_text(
        json.dumps({"id": "a", "text": REPORTS[0].text, "date": "2024-03-05"})
    )
    assert cli("timeline", path).out == f"2024-03-04: {REPORTS[0].text} [1]\n\nSources\n[1] 2024-03-05, a\n"
    assert cli("timeline", path, "--format", "markdown").out.startswith(
        f"- 2024-03-04: {REPORTS[0].text} \\[1\\]\n"
    )
    assert json.loads(cli("timeline", path, "--format", "json").out)["entries"][0]["date"] == "2024-03-04"
