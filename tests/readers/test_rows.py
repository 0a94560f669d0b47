import csv
import io
import json

import numpy as np
import pytest

import multigist as mg
from multigist.readers.datasets.summaries import read_line_texts, read_pairs


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        text = content if isinstance(content, str) else "".join(json.dumps(row) + "\n" for row in content)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "ours.jsonl",
            [{"topic": "7", "system": "a", "scores": {"m-r": 0.25, "x": None}, "ratings": {"fluency": 4}}],
        ),
        ("flat.jsonl", [{"doc_id": 7.0, "model": "a", "m-r": 0.25, "fluency": 4, "comment": "fine"}]),
        (
            "sacre.jsonl",
            [{"instance_id": "7", "summarizer_id": "a", "metrics": {"m": {"r": 0.25}, "fluency": [3, 5]}}],
        ),
        ("list.json", '[\n {"topic": 7, "system": "a",\n "m-r": "0.25", "fluency": 4}\n]'),
        ("list.jsonl", '[\n {"topic": 7, "system": "a",\n "m-r": "0.25", "fluency": 4}\n]'),
        ("chat.json", '```json\n[{"topic": 7, "system": "a", "m-r": 0.25, "fluency": 4}]\n```'),
        ("plain.csv", "topic,system,m-r,fluency,x\n7,a,0.25,4,NA\n"),
        ("excel.csv", "Results;;;\r\n\r\nTopic;System;m-r;fluency\r\n7;a;0,25;4\r\n;;;\r\n"),
        ("pandas.tsv", "\ttopic\tsystem\tscores.m-r\tratings.fluency\n0\t7\ta\t25%\t4.0\n"),
        ("a.csv", "id,m-r,rating:fluency\n7,2.5e-1,4\n"),
    ],
)
def test_other_tools_rows_read_as_ours(write, name, content):
    assert mg.read_scores(write(name, content)) == [mg.Score("7", "a", {"m-r": 0.25}, {"fluency": 4})]


def test_a_long_table_has_a_row_a_value(write):
    rows = mg.read_scores(write("long.csv", "Topic,System,Metric,Value\n1,a,bleu,3\n1,a,chrf,4\n"))
    assert [row.scores for row in rows] == [{"bleu": 3}, {"chrf": 4}]


def test_a_list_of_annotations_is_averaged():
    row = {"id": "d", "model_id": "M0", "expert_annotations": [{"fluency": 5}, {"fluency": 4}], "bleu": 1}
    assert mg.read_scores([row]) == [mg.Score("d", "M0", {"bleu": 1}, {"expert_annotations-fluency": 4.5})]


def test_a_rating_that_the_first_annotator_skipped_is_kept():
    row = {"id": "d", "model": "a", "expert": [{"fluency": 5}, {"fluency": 4, "focus": 2}]}
    assert mg.read_scores([row])[0].ratings == {"expert-fluency": 4.5, "expert-focus": 2}


@pytest.mark.parametrize("gap", [None, "", "NA"])
def test_a_list_that_opens_with_a_gap_is_averaged_over_the_rest(gap):
    row = {"id": "d", "model": "a", "bleu": [gap, 1, 2], "fluency": [gap, 3]}
    assert mg.read_scores([row]) == [mg.Score("d", "a", {"bleu": 1.5}, {"fluency": 3})]


@pytest.mark.parametrize("id", [{}, {"id": 1}])
def test_the_texts_beside_a_prediction_are_read_as_in_a_topic_row(id):
    (topic,), _ = read_pairs([{**id, "prediction": "A dam.", "references": ["A dam broke.", None]}])
    assert topic == mg.Topic("1", references=("A dam broke.",))
    (topic,), _ = read_pairs([{**id, "prediction": "A dam.", "documents": [{"text": "It broke."}]}])
    assert [each.text for each in topic.documents] == ["It broke."]
    with pytest.raises(mg.InputError, match='row 1: "references" must be text, not a number'):
        read_pairs([{**id, "prediction": "A dam.", "reference": 5}])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1,500;0,5", [1.5, 0.5]),
        ("1,500;0.5", [1500, 0.5]),
        ("1.500;0,5", [1500, 0.5]),
        ("1.500;−2", [1.5, -2]),
    ],
)
def test_the_rest_of_a_file_settles_what_a_mark_in_a_number_means(write, cells, expected):
    (row,) = mg.read_scores(write("s.csv", f"topic;system;x;y\n1;a;{cells}\n"))
    assert list(row.scores.values()) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("s.csv", "topic;system;x\n1;a;1,500\n", "line 2: .* decimal or a thousands comma"),
        ("s.csv", "topic,system,x\n1,a,0.5\n2,a,O.7\n", "line 3: 'x' must be a number, not 'O.7'"),
        ("s.csv", "topic,system,x\n1,a,0.5\n2,,0.7\n", 'line 3: has no "system"'),
        ("s.csv", "name,system,x\n1,a,0.5\n", "has no \"topic\"; it has values for 'name'"),
        ("s.csv", "topic,system,note\n1,a,good\n", "no row holds a score or a rating"),
        ("s.jsonl", '{"topic": 1, "system": "a", "scores": {"x": Infinity}}', "line 1: 'x' is inf"),
        ("s.jsonl", '{"topic": 1, "system": "a", "scores": [1]}', '"scores" must be an object'),
        ("s.jsonl", "\n3\n", "line 2: a row must be an object"),
        ("s.jsonl", '{"format": 2}', "needs a newer multigist"),
        ("s.json", "// exported\n[]", "line 1: .* no comment"),
        ("s.jsonl", "\n", "holds no scores"),
    ],
)
def test_a_bad_score_file_names_the_place_and_the_cause(write, name, content, message):
    with pytest.raises(mg.InputError, match=message):
        mg.read_scores(write(name, content))


def test_summaries_read_alike_from_json_lines_and_from_a_spreadsheet(write):
    row = {"topic": 1, "system": "a", "summary": "Café.", "ratings": {"focus": 4}, "units_present": [2, 0, 2]}
    table = 'topic,system,summary,focus,units_present\n1,a,Café.,4,"0, 2"\n'
    expected = [mg.Summary("1", "a", "Café.", {"focus": 4}, (0, 2))]
    assert mg.read_summaries(write("s.jsonl", [row | {"units_unmatched": None, "words": 1}])) == expected
    assert mg.read_summaries(write("s.csv", table, "utf-16")) == expected


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"summary": None}, 'has no "summary"'),
        ({"summary": 3}, '"summary" must be text'),
        ({"units_present": [True, False]}, "whole numbers"),
        ({"units_present": [-1]}, "whole numbers"),
        ({"ratings": {"focus": "good"}}, "'focus' must be a number"),
    ],
)
def test_a_bad_summary_row_is_refused(fields, message):
    with pytest.raises(mg.InputError, match=f"row 1: .*{message}"):
        mg.read_summaries([{"topic": "t", "system": "a", "summary": "x"} | fields])


def test_files_that_rate_differently_and_name_no_rater_are_a_rater_each(write):
    paths = [write(f"{n}.csv", f"topic,system,rating:focus\n1,a,{n}\n2,a,3\n") for n in (4, 5)]
    assert [row.rater for row in mg.read_scores(paths)] == [str(paths[0])] * 2 + [str(paths[1])] * 2


def test_blank_lines_keep_their_place_but_those_at_the_end_are_no_texts(write):
    candidates = write("mine.txt", "a\u2028b\r\n\r\nc\r\n\r\n")
    topics, summaries = read_line_texts([candidates], [write("r1", "x\ny\nz"), write("r2", "\nY\nZ\n")])
    assert [topic.references for topic in topics] == [("x",), ("y", "Y"), ("z", "Z")]
    assert [(row.system, row.summary) for row in summaries] == [
        ("mine", "a\u2028b"),
        ("mine", ""),
        ("mine", "c"),
    ]


def test_files_of_unequal_length_give_both_lengths(write):
    with pytest.raises(mg.InputError, match=r"has 1 line where .* has 2"):
        read_line_texts([write("c", "a\n")], [write("r", "x\ny\n")])


PREDICTIONS, REFERENCES = ["A dam.", "A mill."], [['It\'s a "dam".', "Two, é\nlines."], ["A mill fell."]]


def paired(source):
    topics, summaries = read_pairs(source)
    return [row.summary for row in summaries], [list(topic.references) for topic in topics]


@pytest.mark.parametrize("written", [str, json.dumps, lambda texts: str(np.array(texts, object))])
def test_a_list_of_references_in_a_cell_is_not_scored_as_one_text(write, written):
    table = io.StringIO()
    csv.writer(table).writerows(
        [["prediction", "references"], *zip(PREDICTIONS, map(written, REFERENCES), strict=True)]
    )
    assert paired(write("a.csv", table.getvalue())) == (PREDICTIONS, REFERENCES)


def test_a_text_in_brackets_stays_a_text(write):
    assert paired(write("a.csv", "prediction,reference\n[Video] A dam.,['Dam' fails]\n")) == (
        ["[Video] A dam."],
        [["['Dam' fails]"]],
    )


@pytest.mark.parametrize(
    "columns",
    [
        {"predictions": PREDICTIONS, "references": REFERENCES},
        {"prediction": dict(enumerate(PREDICTIONS)), "references": dict(enumerate(REFERENCES))},
        {
            "columns": ["prediction", "references"],
            "data": [*map(list, zip(PREDICTIONS, REFERENCES, strict=True))],
        },
    ],
)
def test_an_object_of_columns_is_a_row_for_each_entry(write, columns):
    assert paired(columns) == paired(write("a.json", [columns])) == (PREDICTIONS, REFERENCES)


def test_a_line_of_json_is_one_row_though_its_lists_are_of_one_length(write):
    row = {"prediction": PREDICTIONS, "references": ["x", "y"]}
    assert paired(write("a.jsonl", [row])) == (["A dam.\nA mill."], [["x", "y"]])


@pytest.mark.parametrize("cell", ["4 stars", "0.31 ± 0.02", "0.31 s", "tensor(0.31)", "[0.3 0.4]"])
def test_a_column_of_numbers_with_more_in_each_cell_does_not_vanish(write, cell):
    with pytest.raises(mg.InputError, match="line 2: 'x' must be a number"):
        mg.read_scores(write("s.csv", f"topic,system,y,x\n1,a,3,{cell}\n"))


def test_a_column_of_labels_with_digits_is_no_score(write):
    (row,) = mg.read_scores(
        write("s.csv", "topic,system,y,size,day,run\n1,a,3,7B,2024-03-05,gpt-3.5 (new)\n")
    )
    assert row.scores == {"y": 3}


def test_columns_may_be_arrays_and_rows_need_not_name_their_system():
    columns = {"id": np.arange(2), "prediction": tuple(PREDICTIONS)}
    assert mg.read_summaries(columns) == [
        mg.Summary("0", "system", "A dam."),
        mg.Summary("1", "system", "A mill."),
    ]
