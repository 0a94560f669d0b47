from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import multigist as mg
from multigist.evaluation import score as score_module
from multigist.metrics import table

TOPICS = [
    {"id": "t1", "documents": [{"text": "a b c d e"}], "references": ["a b c d", "a b x y", "a z z z"]},
    {"id": "t2", "documents": [{"text": "p q r"}], "references": ["p q", "p r"]},
]
SUMMARIES = [
    {"topic": "t2", "system": "one", "summary": "p q", "ratings": {"focus": 5}},
    {"topic": "t1", "system": "one", "summary": "a b c"},
    {"topic": "t1", "system": "two", "summary": "z"},
    {"topic": "t2", "system": "two", "summary": " "},
]


def recalls(scores):
    return [row.scores["rouge1-recall"] for row in scores]


def codes(result):
    return [note.code for note in result.notes]


def test_rows_keep_their_order_and_ratings_and_systems_get_their_means():
    scores = mg.score(TOPICS, SUMMARIES, metrics=["rouge1"])
    assert recalls(scores) == pytest.approx([3 / 4, 6 / 12, 1 / 12, 0])
    assert list(scores[0].scores) == ["rouge1-recall", "rouge1-precision", "rouge1-f"]
    assert scores[0].ratings == {"focus": 5}
    first = scores.systems[0]
    assert (first.system, first.mean, first.low, first.high, first.topics) == ("one", 0.625, 0.5, 0.75, 2)
    assert "empty-summaries" in codes(scores)


def test_records_give_what_dicts_give():
    topics = [mg.Topic(row["id"], references=row["references"]) for row in TOPICS]
    assert mg.score(iter(topics), [mg.Summary(**row) for row in SUMMARIES]) == mg.score(TOPICS, SUMMARIES)


def test_the_order_of_the_rows_changes_no_interval():
    assert (
        mg.score(TOPICS, SUMMARIES[::-1], rounds=9).systems == mg.score(TOPICS, SUMMARIES, rounds=9).systems
    )


def test_the_all_peers_track_scores_each_reference_against_the_others():
    scores = mg.score(TOPICS, SUMMARIES[1:2], "rouge1", all_peers=True)
    assert [row.system for row in scores] == ["one", "reference-1", "reference-2", "reference-3"]
    assert recalls(scores) == pytest.approx([(3 + 4 + 5) / 8 / 3, 3 / 8, 3 / 8, 2 / 8])


@pytest.mark.parametrize("jackknife", [False, True])
def test_the_tac_preset_jackknifes_once(jackknife):
    expected = mg.rouge(["a b c"], [TOPICS[0]["references"]], "rouge2", preset="tac")["rouge2"].recall[0]
    (row,) = mg.score(TOPICS, SUMMARIES[1:2], "rouge2", preset="tac", jackknife=jackknife)
    assert row.scores["rouge2-recall"] == pytest.approx(expected, abs=1e-5)


def test_metrics_agree_on_the_default_of_an_option_that_they_share():
    defaults = {}
    for metric in [*table.METRICS, *table.find({"rouge1": None})]:
        for name, value in metric.options.items():
            assert value is None or defaults.setdefault(name, value) == value, (metric.name, name)


@pytest.mark.parametrize("metrics", [["content", "rouge1"], ["rouge1", "aesop-filtered"]])
def test_a_metric_scores_alike_beside_another(metrics):
    for name in metrics:
        together, alone = mg.score(TOPICS, SUMMARIES, metrics), mg.score(TOPICS, SUMMARIES, name)
        assert all(
            one.scores.items() <= both.scores.items() for one, both in zip(alone, together, strict=True)
        )


def test_options_reach_the_metric_and_the_signature():
    topic, row = {"id": "t", "references": ["flooded"]}, {"topic": "t", "system": "s", "summary": "flooding"}
    plain, stemmed = mg.score(topic, row, "rouge1"), mg.score(topic, row, "rouge1", stem=True)
    assert recalls(plain) + recalls(stemmed) == [0, 1]
    assert "stem:yes" in stemmed[0].signature
    assert "stem:yes" not in plain[0].signature


def test_chunks_in_other_processes_give_the_same_rows(monkeypatch):
    whole = mg.score(TOPICS, SUMMARIES, all_peers=True)
    monkeypatch.setattr(score_module, "CHUNK_CHARACTERS", 1)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert mg.score(TOPICS, SUMMARIES, all_peers=True, executor=pool).rows == whole.rows


def test_raters_copies_replace_the_plain_row_and_count_once_in_the_mean():
    rated = [SUMMARIES[1] | {"rater": name, "ratings": {"focus": 2}} for name in "AB"]
    scores = mg.score(TOPICS, SUMMARIES[:2] + rated, "rouge1")
    assert [row.rater for row in scores] == [None, "A", "B"]
    assert scores.systems[0].mean == 0.625


def test_topics_that_a_system_lacks_are_named():
    note = mg.score(TOPICS, SUMMARIES[:3]).notes[-1]
    assert note.message.startswith("two lacks 1 topic (t2)")


@pytest.mark.parametrize(
    ("topics", "summaries", "options", "message"),
    [
        (TOPICS[:1], SUMMARIES, {}, "row 1: there is no topic 't2'"),
        (TOPICS, [], {}, "no summaries"),
        ([], SUMMARIES, {}, "no topics"),
        ([*TOPICS, TOPICS[0] | {"title": "x"}], SUMMARIES, {}, "two different topics have the id 't1'"),
        (TOPICS, [*SUMMARIES, SUMMARIES[1] | {"summary": "b"}], {}, "row 5: .* another summary .* row 2"),
        (TOPICS, [*SUMMARIES, SUMMARIES[0] | {"ratings": {"focus": 1}}], {}, "rated otherwise"),
        ([mg.Topic("t1", units=["u"])], [SUMMARIES[1] | {"units_present": [1]}], {}, "count from 0 to 0"),
        ([mg.Topic("t1")], SUMMARIES[1:2], {}, "needs references, and topic 't1' has none"),
        ([mg.Topic("t1", references="a")], SUMMARIES[1:2], {"all_peers": True}, "two references or more"),
        (TOPICS, SUMMARIES, {"metrics": ["meteor"]}, "no metric 'meteor'; choose from rouge1"),
        (TOPICS, SUMMARIES, {"stemm": True}, "no metric has the option 'stemm'"),
        (TOPICS, SUMMARIES, {"confidence": 95}, "such as 0.95"),
    ],
)
def test_what_cannot_be_scored_is_refused_by_name(topics, summaries, options, message):
    with pytest.raises(mg.MultigistError, match=message):
        mg.score(topics, summaries, **options)


def test_an_option_that_no_chosen_metric_reads_gets_a_note():
    assert "unused-options" in codes(mg.score(TOPICS, SUMMARIES, "rouge1", semantic=True))


def test_our_metrics_on_which_lower_is_better_are_compared_that_way():
    scores = mg.score(TOPICS, SUMMARIES, "rouge1,js")
    assert scores.lower_is_better == mg.compare(scores).lower_is_better == ("js",)


@pytest.mark.parametrize("track", ["jackknife", "all_peers"])
def test_jackknifing_scores_a_summary_that_is_a_reference_against_the_others(track):
    row = {"topic": "t1", "system": "writer", "summary": "a b x y"}
    scores = mg.score(TOPICS[0], row, "rouge1,aesop-graph", **{track: True})
    assert recalls(scores)[0] == 3 / 8
    assert "own-reference" in codes(scores)


def test_a_blank_reference_gives_a_rouge_of_0_and_a_note_and_the_rest_is_scored():
    topics = [TOPICS[0] | {"references": [""]}, TOPICS[1]]
    scores = mg.score(topics, SUMMARIES[:2], "rouge1")
    assert recalls(scores) == [3 / 4, 0]
    assert "a reference of one on t1" in scores.notes[0].message


def test_records_and_dicts_may_hold_each_other():
    documents = [mg.Document("The dam broke.", date="2024-03-05"), {"text": "A road closed."}]
    fields = {"documents": documents, "units": [mg.Unit("dam", 3), {"text": "road"}], "references": None}
    row = mg.Summary("t", "s", "The dam broke. A road closed.", ratings=None, units_present=[1])
    for topic in (mg.Topic("t", **fields), {"id": "t", **fields}):
        assert mg.score(topic, row, "js,pyramid")[0].scores == pytest.approx({"js": 0, "pyramid": 1 / 3})


def test_a_record_whose_figure_is_no_number_is_refused_by_name():
    with pytest.raises(mg.InputError, match="row 1: 'focus' must be a number"):
        mg.score(TOPICS, mg.Summary("t1", "s", "a", ratings={"focus": "good"}))
    with pytest.raises(mg.InputError, match="row 2: 'm' must be a number"):
        mg.compare([mg.Score("t", "a", {"m": 1}), mg.Score("t", "b", {"m": "high"})])


def test_a_file_names_the_system_only_if_none_of_its_rows_does(tmp_path):
    path = tmp_path / "run.jsonl"
    path.write_text('{"topic": "t1", "system": " one ", "summary": "a"}\n')
    assert mg.score(TOPICS, path)[0].system == "one"
    path.write_text(path.read_text() + '{"topic": "t2", "summary": "p"}\n')
    with pytest.raises(mg.InputError, match='line 2: has no "system"'):
        mg.score(TOPICS, path)


def test_function_words_alone_answer_no_aspect():
    topic = mg.Topic(
        "t", documents=["The Orvan dam broke on Monday, killing two farmers. Police closed a road."]
    )
    assert mg.score(topic, mg.Summary("t", "s", "the of"), "aspect-coverage")[0].scores == {
        "aspect-coverage": 0
    }
