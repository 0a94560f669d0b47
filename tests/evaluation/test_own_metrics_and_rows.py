"""Functions as metrics, rows that hold their references, and the table for a paper."""

import csv
import json
import shutil
import subprocess

import pytest

import multigist as mg

TOPIC = mg.Topic("t", ("one two", "three"), references=("a b", "a b c d"))
ROWS = [mg.Summary("t", "short", "a"), mg.Summary("t", "long", "a b c")]


def batched(predictions, references):
    return {"share": [len(text) / len(refs[1]) for text, refs in zip(predictions, references, strict=True)]}


@pytest.mark.parametrize(
    ("function", "column", "expected"),
    [
        (len, "len", [1, 5]),
        (lambda a, b: len(b) - len(a), "lambda", [4, 0]),
        (lambda target, prediction, scale=2: scale * len(prediction) + len(target), "lambda", [7, 15]),
        (lambda summary, source, topic: len(source + topic.id + summary), "lambda", [16, 20]),
        (batched, "batched-share", [1 / 7, 5 / 7]),
        ({"mine": lambda summaries: [-len(summaries), None]}, "mine", [-2, None]),
    ],
)
def test_a_function_is_given_what_its_parameters_name(function, column, expected):
    assert mg.score(TOPIC, ROWS, [function]).columns()[column] == expected


@pytest.mark.parametrize(
    ("metrics", "message"),
    [
        ([lambda summary: "good"], "a finite number or None, not 'good'"),
        ([lambda summaries: [1]], "a value for each of its 2"),
        ([lambda a, b, c: 1], "call its parameter 'c'"),
        ([lambda summary: 1, lambda summary: 2], "two metrics are called"),
        ({"js": len}, "a metric of ours"),
        ([lambda summary: None], "gave no summary a score"),
    ],
)
def test_a_function_that_cannot_be_used_is_refused(metrics, message):
    with pytest.raises(mg.MultigistError, match=message):
        mg.score(TOPIC, ROWS, metrics)


def test_a_functions_direction_survives_a_file(cli, tmp_path):
    path, rows = (
        tmp_path / "rows.jsonl",
        [
            {"system": system, "reference": str(n), "prediction": "x" * size}
            for n in range(9)
            for system, size in (("short", 1), ("long", 5))
        ],
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    cli("score", path, "--metrics", "builtins:len", "--lower-is-better", "len", "-o", tmp_path / "s.csv")
    assert mg.compare(tmp_path / "s.csv").differences[0].better == "short"


def test_a_metric_with_a_ratings_name_stays_a_metric_in_a_file(cli, tmp_path):
    from multigist.render.tables import rows_as_csv

    scores = mg.score(TOPIC, ROWS, {"fluency": len})
    (tmp_path / "s.csv").write_text(rows_as_csv(scores))
    assert mg.read_scores(tmp_path / "s.csv") == list(scores)


def test_one_part_of_a_metric_can_be_named():
    assert list(mg.score(TOPIC, ROWS, "rouge1-f,rouge2,length")[0].scores) == [
        "rouge1-f",
        *(f"rouge2-{part}" for part in ("recall", "precision", "f")),
        "length",
    ]


def test_a_note_says_when_lengths_make_recall_mislead():
    def codes(*arguments, **options):
        return [note.code for note in mg.score(TOPIC, ROWS, *arguments, **options).notes]

    assert (codes("rouge1"), codes("rouge1-f"), codes("rouge1", words=1)) == (["uneven-lengths"], [], [])


def test_files_of_predictions_and_references_are_matched_in_any_order(cli, tmp_path):
    (tmp_path / "one.csv").write_text("prediction,reference\na,a b\nc d,c d\n")
    rows = [{"generated": "x", "target": ["c  d"], "article": "c"}, {"generated": "a b", "target": "a b"}]
    (tmp_path / "two.jsonl").write_text("\n".join(map(json.dumps, rows)))
    run = cli("score", *sorted(tmp_path.iterdir()), "--metrics", "rouge1-recall", "--format", "jsonl")
    found = [
        (row["system"], row["topic"], *row["scores"].values())
        for row in map(json.loads, run.out.splitlines())
    ]
    assert found == [("one", "1", 0.5), ("one", "2", 1), ("two", "2", 0), ("two", "1", 1)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"summary": "gold", "prediction": "guess"}], "both 'summary' and 'prediction' could be"),
        ([{"id": 1, "reference": text, "prediction": "a"} for text in "ab"], "other references"),
        ([{"prediction": "a"}], 'no "reference"'),
        ([{"id": "t", "references": ["a"]}], "give SUMMARIES"),
    ],
)
def test_rows_that_cannot_be_paired_are_refused(rows, message):
    with pytest.raises(mg.InputError, match=message):
        mg.score(rows)


def test_scores_convert_to_a_data_frame_that_compare_reads():
    pytest.importorskip("pandas")
    scores = mg.score(TOPIC, [ROWS[0], mg.Summary("t", "long", "a b c", {"q": 3})], "length")
    frame = scores.to_pandas()
    assert frame.set_index("system")["length"].to_dict() == {"short": 1, "long": 3}
    assert mg.read_scores(frame) == list(scores)


ODD = "50%_{a}&#$^~\\[é]"
SCORES = [
    mg.Score(
        str(n), system, {"m": mean + n % 2 * noise, "js": js, "length": 40 * mean}, signature="made:a,b|c"
    )
    for n in range(10)
    for system, mean, noise, js in (
        (ODD, 0.5, 0.02, 0.3),
        ("base", 0.25, 0.01, 0.2),
        ("near", 0.25, 0.01, 0.2),
    )
]


def test_the_table_has_shares_times_100_the_best_in_bold_and_marks_against_the_baseline():
    caption, _, _, _, *rows = mg.table(SCORES, baseline="base", digits=1).splitlines()
    assert [row.rsplit(" | ", 3)[1:] for row in rows] == [
        ["25.5", "**20.0**", "10.0 |"],
        ["**51.0†**", "30.0‡", "20.0† |"],
        ["25.5", "**20.0**", "10.0 |"],
    ]
    assert "times 100 for m, js" in caption
    assert "made:a,b" in caption
    rows = list(csv.DictReader(mg.table(SCORES, "m", "base", "csv").splitlines()))
    assert (rows[1]["m"], rows[1]["m against base"]) == ("51.0", "better")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(tmp_path):
    body = mg.table(SCORES, baseline=ODD, format="latex")
    (tmp_path / "t.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}", "utf-8"
    )
    done = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "t.tex"], cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, r"\textbf{51.00}" in body) == (0, True)


def test_a_system_whose_summaries_are_the_references_is_noted():
    rows = [{"prediction": text, "reference": text} for text in "ab"]
    assert [note.code for note in mg.score(rows).notes] == ["same-as-references"]
