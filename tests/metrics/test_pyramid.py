import json

import pytest

import multigist as mg
from multigist.evaluation.manual import pyramid
from multigist.readers.datasets.ducview import read_ducview

MARK = r"-+\n REF\.\p{Upper}\n"
REFERENCES = {"A": "A dam broke. Two died. It rained.", "B": "A dam failed. Two died. Roads shut."}
UNITS = {
    "7": ["A dam broke", "A dam failed"],
    "3": ["died. It", "died. Roads"],
    "9": ["rained"],
    "4": ["Roads", "shut"],
}


def pyr(mark=MARK, references=REFERENCES, units=UNITS):
    text = "\n".join(f"---\n REF.{name}\n{body}" for name, body in references.items())

    def contributor(words):
        start = len(text[: text.index(words)].encode("utf-16-le")) // 2
        return f'<contributor label="{words}"><part label="{words}" start="{start}" end="0"/></contributor>'

    scus = (
        f'<scu uid="{uid}" label="unit {uid}">{"".join(map(contributor, each))}</scu>\n'
        for uid, each in units.items()
    )
    lines = "".join(f"<line>{line}</line>" for line in text.split("\n"))
    pattern = f"<startDocumentRegEx><![CDATA[{mark}]]></startDocumentRegEx>" if mark else ""
    return f"<pyramid>{pattern}\n<text>{lines}</text>\n{''.join(scus)}</pyramid>"


def pan(contributors=(("7", 2), ("3", 0), ("9", 1), ("0", 2)), **pyramid):
    peers = "".join(
        f'<peerscu uid="{uid}" label="">{"<contributor/>" * count}</peerscu>' for uid, count in contributors
    )
    head = '<?xml version="1.0"?>\n<!DOCTYPE peerAnnotation [<!ELEMENT line (#PCDATA)>]>\n<peerAnnotation>'
    annotation = f"<annotation><text><line>Rain & a dam.</line></text>{peers}</annotation>"
    return f"{head}{pyr(**pyramid)}{annotation}</peerAnnotation>"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="peer.pan", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def scored(weights, references, present, unmatched=None):
    topic = mg.Topic(
        "t", references=["text"] * references, units=[mg.Unit("u", weight) for weight in weights]
    )
    return mg.score(topic, mg.Summary("t", "s", "text", {}, present, unmatched), "pyramid,pyramid-modified")


@pytest.mark.parametrize(
    ("weights", "references", "present", "unmatched", "original", "modified"),
    [
        ([1, 4, 3, 1, 1], 4, (0, 1), 1, 5 / 8, 5 / 8),  # a mean of 2.5 units is 3
        ([1, 4, 3, 1], 4, (0, 1), 0, 5 / 7, 5 / 7),  # and one of 2.25 is 2
        ([1, 4, 3, 1], 0, (0, 1, 2), 9, 8 / 9, 8 / 7),  # a weight of 4 proves four references
        ([1, 1, 1, 1], 1, (2,), 0, 1, 1 / 4),
        ([2, 1], 2, (), 3, 0, 0),
        ([0, 0], 1, (0,), 0, 0, 0),
    ],
)
def test_the_scores_of_worked_examples(weights, references, present, unmatched, original, modified):
    (row,) = scored(weights, references, present, unmatched)
    assert row.scores == pytest.approx({"pyramid": original, "pyramid-modified": modified})


def test_a_missing_count_of_unmatched_units_is_noted_and_missing_labels_are_refused():
    assert [note.code for note in scored([1], 1, (0,)).notes] == ["no-unmatched-units"]
    with pytest.raises(mg.InputError, match='needs "units_present"'):
        scored([1], 1, None)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_unit_weighs_its_references_and_counts_once_in_the_summary(saved, encoding, newline):
    path = saved(pan().replace("\n", newline), encoding=encoding)
    topic, summary = read_ducview(path)
    assert topic.references == tuple(REFERENCES.values())
    assert [unit.weight for unit in topic.units] == [2, 2, 1, 1]
    assert (summary.summary, summary.units_present, summary.units_unmatched) == ("Rain & a dam.", (0, 2), 2)
    (one,) = pyramid(path)
    assert (one.original, one.modified) == (3 / 6, 3 / 5)


@pytest.mark.parametrize("mark", [r"-++\n\h\QREF.\E(?<who>[A-Z&&[^C]])\n", r"(?m)^-{3}$\s+\S+"])
def test_patterns_are_read_as_java_reads_them(saved, mark):
    assert read_ducview(saved(pyr(mark))).topic.references == tuple(REFERENCES.values())


def test_offsets_count_an_emoji_twice_as_java_does(saved):
    references = {"A": "😀" * 30 + " dam", "B": "road"}
    assert read_ducview(saved(pyr(MARK, references, {"1": ["dam", "road"]}))).topic.units[0].weight == 2


def test_a_pattern_that_only_parts_the_references_loses_none(saved):
    assert len(read_ducview(saved(pyr(r"\n---"))).topic.references) == 2


@pytest.mark.parametrize("mark", ["", "nowhere"])
def test_without_marks_each_contributor_is_a_reference_and_the_user_is_told(saved, mark):
    notes = []
    (one,) = pyramid(saved(pan(mark=mark)), on_note=notes.append)
    assert (one.modified, [note.code for note in notes]) == (3 / 7, ["unmarked-references"])


def test_the_command_prints_json_and_passes_over_a_bare_pyramid(cli, saved):
    path = saved(pan())
    status, out, err = cli("pyramid", path, saved(pyr(), "set.pyr"), "--format", "json")
    assert (status, json.loads(out)) == (0, [{"file": str(path), "pyramid": 0.5, "pyramid-modified": 0.6}])
    assert "set.pyr: holds a pyramid but no annotated summary" in err
    assert "0.5000            0.6000" in cli("pyramid", path.parent).out


def test_a_pyramid_becomes_a_topic_that_score_reads(cli, saved, tmp_path):
    assert cli("pyramid", saved(pyr(), "set.pyr"), "--topics", "-o", tmp_path / "topics.jsonl").status == 0
    (row,) = mg.score(tmp_path / "topics.jsonl", mg.Summary("set", "s", "x", {}, (0, 2)), "pyramid-modified")
    assert row.scores == {"pyramid-modified": 0.6}


def test_a_folder_gives_a_topic_for_each_pyramid_in_it(cli, saved, tmp_path):
    assert "holds no file that ends in .pyr or .pan" in cli("pyramid", tmp_path, "--topics").err
    for text, name in ((pyr(), "one.pyr"), (pan(), "two.pan"), ("Not a pyramid.", "notes.txt")):
        saved(text, name)
    rows = map(json.loads, cli("pyramid", tmp_path, "--topics").out.splitlines())
    assert [(row["id"], len(row["units"])) for row in rows] == [("one", 4), ("two", 4)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (pyr(), "no annotated summary"),
        ("<html/>", "line 1: not a DUCView file"),
        (pan()[:-5], "not valid XML"),
        (pan(units={}), "has no units"),
        (pan([("8", 1)]), "no unit with the uid '8'"),
        (pan().replace('<scu uid="3"', '<scu uid="7"'), "line 6: a second unit has the uid '7'"),
        (pan().replace('start="', 'start="x'), "a contributor needs a <part"),
        (pan(mark="(REF"), "line 3: not a valid pattern"),
        (pan(mark="((a{999}){999}){999}"), "limit of 100,000 counted repeats"),
        (pan().replace("<!ELEMENT line (#PCDATA)>", '<!ENTITY a "b">'), "entities are never expanded"),
    ],
)
def test_a_bad_file_is_refused_in_one_line(cli, saved, text, message):
    status, out, err = cli("pyramid", saved(text))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "peer.pan" in err
    assert message in err


def test_a_pattern_that_would_run_for_ever_is_stopped(saved, monkeypatch):
    monkeypatch.setattr("multigist.readers.datasets.ducview.SECONDS", 0.02)
    with pytest.raises(mg.LimitError, match="s of matching"):
        read_ducview(saved(pyr(r"(a|aa)+$", {"A": "a" * 80 + "!"}, {"1": ["!"]})))


def test_a_mean_of_three_and_a_quarter_units_is_three_as_at_duc_or_four_as_at_tac():
    topic = mg.Topic("t", references=tuple("abcd"), units=tuple(mg.Unit("u", each) for each in (4, 4, 3, 2)))
    row = mg.Summary("t", "s", "text", units_present=(0,))
    found = [mg.score(topic, row, "pyramid-modified", round_up=up)[0].scores for up in (False, True)]
    assert found == [{"pyramid-modified": 4 / 11}, {"pyramid-modified": 4 / 13}]
