import math
import pickle
import random
from dataclasses import dataclass

import pytest

import multigist as mg
from multigist.metrics import table

REPORT = (
    "The Orvan dam broke on Monday after heavy rain. The flood killed two farmers in Kelderby. "
    "Engineers had warned that the Orvan dam was weak. Crews closed the valley road as the flood spread. "
    "The dam was built in 1931, and the flood is its first. Kelderby will repair the dam."
)
TOPIC = mg.Topic(
    "t",
    (REPORT,),
    references=("Rain broke the Orvan dam, and two farmers died.", "A flood from the dam closed the road."),
    units=(mg.Unit("The dam broke.", 2), mg.Unit("Two farmers died."), mg.Unit("The road was closed.")),
)
GOOD = "The Orvan dam broke on Monday after heavy rain. The flood killed two farmers in Kelderby."
BAD = "The orchestra played an unfamiliar symphony, and critics praised its violins and its conductor."
AUTOMATIC = [each for each in table.METRICS if "unit labels" not in each.needs and each.name != "bertscore"]
NAMES = [metric.name for metric in AUTOMATIC]


def scored(*texts, topic=TOPIC, names=NAMES, **options):
    rows = [mg.Summary("t", f"s{number}", text) for number, text in enumerate(texts)]
    return mg.score(topic, rows, names, rounds=0, **options)


def test_each_declared_direction_ranks_a_good_summary_over_a_stray_one_and_none_below_the_empty():
    good, bad, *wordless, empty = (row.scores for row in scored(GOOD, BAD, "?!", "the of", " "))
    for metric in (each for each in AUTOMATIC if not table.is_descriptive(each.name)):
        name, sign = metric.name, 1 if metric.higher_is_better else -1
        assert sign * good[name] > sign * bad[name] >= sign * empty[name], name
        assert empty[name] == wordless[0][name] == metric.worst, name
        assert sign * wordless[1][name] < sign * good[name], name


def test_a_score_does_not_depend_on_the_other_summaries_or_metrics():
    names = [name for name in NAMES if name != "aesop-graph"]
    texts = [GOOD, GOOD.lower(), BAD, "KELDERBY FLOOD", 'He said: "the dams', "Orvanian floods killed 2"]
    for text, together in zip(texts, scored(*texts, names=names), strict=True):
        assert scored(text, names=names[::-1])[0].scores == pytest.approx(together.scores, abs=1e-12)


def test_odd_texts_get_finite_scores():
    rng = random.Random(0)
    bits = [
        "dam",
        "Dam.",
        "the",
        "\n\n",
        "1,200",
        "é",
        "\u0301",
        "洪 water",  # a text that is mostly in such a script is refused by faithfulness
        "😀",
        '"',
        "...",
        "\ud800",
        "x" * 300,
    ]
    for _ in range(25):
        first, second, third, *texts = (" ".join(rng.choices(bits, k=rng.randint(0, 6))) for _ in range(6))
        topic = mg.Topic("t", (f"dam {first}",), references=(f"{second}.",), units=(f"the {third}",))
        assert all(
            math.isfinite(value) for row in scored(*texts, topic=topic) for value in row.scores.values()
        )


@pytest.mark.parametrize(
    "metric", [each for each in table.METRICS if each.needs], ids=lambda metric: metric.name
)
def test_a_missing_need_is_named(metric):
    with pytest.raises(mg.InputError, match=f"{metric.name} needs {metric.needs[0]}, and topic 't' has none"):
        scored(GOOD, topic=mg.Topic("t", (" ",), references=(" ",)), names=metric.name)


def test_metrics_can_be_sent_to_other_processes():
    assert [metric.name for metric in pickle.loads(pickle.dumps(AUTOMATIC))] == NAMES


def test_references_are_not_scored_against_the_units_drawn_from_them():
    system, reference, _ = scored(GOOD, names="pyramid-auto,content,js", all_peers=True)
    assert (list(system.scores), list(reference.scores)) == (
        ["pyramid-auto", "content", "js"],
        ["content", "js"],
    )


@pytest.mark.parametrize(
    ("text", "code"),
    [("Der Damm brach nach starkem Regen. " * 10, "language"), ("大坝周一决堤。", "unspaced")],
)
def test_text_that_the_metrics_cannot_read_is_noted(text, code):
    notes = scored(text, topic=mg.Topic("t", references=(text,)), names="content").notes
    assert [note.code for note in notes] == [code]


def test_another_language_has_its_own_stems_and_function_words(values):
    assert values("aesop-df", ["Die Häuser"], {"language": "de"}, references=["Die Flut traf ein Haus."]) == [
        1
    ]


def test_topics_with_nothing_to_match_are_named_and_then_counted():
    topics = [mg.Topic(id, ("dam",), references=("dam",)) for id in "abcdefg"]
    notes = mg.score(topics, [mg.Summary(topic.id, "s", "dams") for topic in topics], "aesop-filtered").notes
    assert len(notes) == 6
    assert "topic 'a'" in notes[0].message
    assert notes[-1].message.startswith("2 more times")


@pytest.mark.parametrize("switch", ["round_up", "jackknife"])
def test_a_switch_given_as_a_word_is_refused_since_no_would_count_as_yes(switch):
    with pytest.raises(mg.OptionError, match=f"{switch} must be true or false, not 'no'"):
        scored(GOOD, names="pyramid-auto", **{switch: "no"})


@pytest.mark.parametrize("name", ["rouge1", "coverage", "novel-2grams"])
@pytest.mark.parametrize(
    ("tokenizer", "message"), [("spaces", "be a function"), (str.lower, "return a list")]
)
def test_every_metric_that_takes_a_tokenizer_refuses_a_wrong_one(name, tokenizer, message):
    with pytest.raises(mg.OptionError, match=f"tokenizer must {message}"):
        scored(GOOD, names=name, tokenizer=tokenizer)


def test_a_tokenizer_need_not_be_hashable():
    @dataclass
    class Splitter:
        separator: str

        def __call__(self, text):
            return text.split(self.separator)

    own, plain = (scored(BAD, names="rouge1,density", tokenizer=each) for each in (Splitter(" "), str.split))
    assert own[0].scores == plain[0].scores
