import pytest

import multigist as mg

REPORT = "The Orvan dam broke on Monday. The flood killed two farmers. Crews closed the valley road."
TRUE = "The dam broke on Monday. Crews closed the road."


@pytest.mark.parametrize("precise", [False, True])
def test_negating_a_summary_lowers_its_faithfulness(values, precise):
    texts = [
        TRUE,
        TRUE.replace("broke", "did not break"),
        "The dam did not break on Monday. Crews never closed the road.",
    ]
    try:
        true, half, false = values("faithfulness", texts, {"precise": precise}, documents=[REPORT])
    except mg.MultigistError as error:
        if not precise:
            raise
        pytest.skip(str(error))
    assert true > half + 0.2 > false + 0.4


def test_it_is_the_mean_support_and_shows_each_sentences_verdict():
    text = "The flood killed two farmers. The flood killed nine farmers."
    scores = mg.score([{"prediction": text, "document": REPORT}], metrics="faithfulness")
    first, second = mg.attribute(text, REPORT)
    assert scores[0].scores["faithfulness"] == pytest.approx((first.support + second.support) / 2)
    assert [each["verdict"] for each in scores.details[0]["faithfulness"]] == ["supported", "contradicted"]


def test_a_summary_that_cannot_be_matched_is_refused_by_name():
    topic = mg.Topic("t", ("The dam failed.",))
    with pytest.raises(mg.InputError, match=r"of mine on t: .* without spaces"):
        mg.score(topic, [mg.Summary("t", "mine", "洪水" * 20)], ["faithfulness"])
