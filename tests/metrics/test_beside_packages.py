"""The metrics that other packages define."""

import random

import pytest
import sacrebleu

import multigist as mg

REFERENCES = ["The Orvan dam broke, and two farmers died.", "A flood from the dam closed the valley road."]
SUMMARIES = ["The Orvan dam burst. Two farmers died.", "flood", "A café’s road closed!"]


@pytest.mark.parametrize("name", ["bleu", "chrf"])
def test_bleu_and_chrf_are_sacrebleus_sentence_scores(values, name):
    expected = [getattr(sacrebleu, f"sentence_{name}")(text, REFERENCES).score for text in SUMMARIES]
    assert values(name, SUMMARIES, references=REFERENCES) == expected


def test_a_worked_example_of_fragments_and_novel_ngrams():
    topic = mg.Topic("t", ("The dam broke on Monday", "night. Two farmers died."))
    summary = mg.Summary("t", "s", "Two farmers drowned; the dam broke on Monday night.")
    names = "length,coverage,density,novel-1grams,novel-2grams"
    assert list(mg.score(topic, summary, names)[0].scores.values()) == pytest.approx(
        [9, 8 / 9, (4 + 25 + 1) / 9, 1 / 9, 3 / 8]
    )


def papers_fragments(summary, article):
    i = 0
    while i < len(summary):
        best = j = 0
        while j < len(article):
            size = 0
            while summary[i + size : i + size + 1] == article[j + size : j + size + 1] != []:
                size += 1
            best, j = max(best, size), j + max(size, 1)
        yield best
        i += max(best, 1)


def test_density_follows_the_papers_procedure_on_repetitive_text(values):
    chance = random.Random(0)
    for _ in range(30):
        summary, article = chance.choices("abcd", k=12), chance.choices("abc", k=40)
        expected = sum(size**2 for size in papers_fragments(summary, article)) / 12
        assert values("density", [" ".join(summary)], documents=[" ".join(article)]) == [expected]


def test_bertscore_equals_the_bert_score_package():
    peer = pytest.importorskip("bert_score", reason="needs the peers extra")
    model = "sentence-transformers/all-MiniLM-L6-v2"
    rows = [mg.Summary("t", str(number), text) for number, text in enumerate(SUMMARIES)]
    try:
        found = mg.score(
            mg.Topic("t", references=REFERENCES), rows, "bertscore", bertscore_model=model, bertscore_layer=4
        ).columns()
    except mg.InputError as error:
        pytest.skip(str(error))
    expected = peer.score(SUMMARIES, [REFERENCES] * 3, model_type=model, num_layers=4)
    for part, values in zip(("precision", "recall", "f"), expected, strict=True):
        assert found[f"bertscore-{part}"] == pytest.approx(values.tolist(), abs=1e-5)
