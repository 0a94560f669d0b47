"""The PolyU system. The articles are fiction."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest

import multigist as mg
from multigist.aspects.polyu import (
    Induced,
    Matcher,
    Recogniser,
    Step,
    Word,
    induce,
    polyu_patterns,
    spelled,
    tagged_words,
    to_model,
)
from multigist.aspects.recognise import recognise
from multigist.methods.candidates import candidates
from multigist.methods.table import method
from multigist.methods.task import Task
from multigist.records.models import save_model
from multigist.text.analyse import analyse, analyse_beside

NO_RULES = {"shortest": 0, "redundancy": 1, "stray": 0}


def words_of(text):
    corpus = analyse([text])
    tagged = tagged_words(corpus)
    return [tagged[each] for each in corpus.tokens.word]


def test_the_papers_example_gives_its_four_patterns():
    one, other = Word("earthquake", "NN", "phenomenon"), Word("floods", "NNS", "phenomenon")
    assert set(map(spelled, induce([one], [other]))) == {
        "[lex:earthquake|floods pos:NN|NNS sem:phenomenon]",
        "[pos:NN|NNS sem:phenomenon]",
        "[lex:earthquake|floods sem:phenomenon]",
        "[sem:phenomenon]",
    }


def test_what_lies_between_two_matches_becomes_a_bounded_gap():
    patterns = set(map(spelled, induce(words_of("12 were killed"), words_of("four more have been killed"))))
    assert "[pos:CD sem:number] *{1,3} [lex:kill pos:VBN sem:verb.contact]" in patterns
    assert not induce(words_of("12 killed"), words_of("12 of us and all of them were killed"))
    assert not induce(words_of("heavy rain"), words_of("was shut"))


def test_tags_are_those_of_textblobs_tagger():
    tagger = pytest.importorskip("textblob.en").parser
    words = "Floods killed the Kelderby rescuers quickly in blorfing zorked snarks".split()
    assert [each.pos for each in words_of(" ".join(words))] == [tag for _, tag in tagger.find_tags(words)]


@pytest.mark.parametrize("seed", range(40))
def test_the_matcher_covers_what_a_regular_expression_would(seed):
    chance = random.Random(seed)
    sentences = ["".join(chance.choices("abc", k=chance.randint(1, 9))) for _ in range(4)]
    steps = [Step(("a",)), Step(("b", "c")), Step(("c",)), Step(least=0, most=2), Step(least=1, most=3)]
    pattern = tuple(chance.choices(steps, k=3))
    expression = re.compile("".join(f"[{''.join(s.lex) or 'abc'}]{{{s.least},{s.most}}}" for s in pattern))
    text = "".join(sentences)
    sentence = np.arange(4).repeat(list(map(len, sentences)))
    expected = {
        token
        for start in range(len(text))
        for end in range(start + 1, len(text) + 1)
        if sentence[start] == sentence[end - 1] and expression.fullmatch(text[start:end])
        for token in range(start, end)
    }
    matcher = Matcher(
        [Word(each, "", "") for each in "abc"], np.array(list(map("abc".index, text))), sentence
    )
    assert set(matcher.tokens(matcher.cover(pattern))) == expected


@pytest.fixture
def task(tmp_path):
    def patterns(*steps):
        return [Induced((step,), 1.0, 3) for step in steps]

    aspects = {
        "WHY": patterns(Step(("storm",))),
        "WHEN": patterns(Step(sem=("date",)), Step(("monday",))),
        "WHERE": patterns(Step(("monday",)), Step(("x",)), Step(("y",)), Step(("z",)), Step(("w",))),
    }
    save_model(tmp_path, "polyu", to_model({"accident": Recogniser({"quiet": -2.0}, 1.0, aspects)}))
    sentences = [
        "Blame a storm.",
        "It sank Monday.",
        "Divers came Monday.",
        "Help came on Friday.",
        "Monday was quiet.",
    ]
    corpus = analyse(sentences, model=tmp_path)
    return Task(
        corpus, candidates(corpus), mg.Budget(3, "sentences"), 0, recognition=recognise(corpus, "accident")
    )


def chosen(name, task):
    return [each.sentence for each in method(name, **NO_RULES)(task).passages]


def test_a_sentence_scores_support_over_frequency_over_length(task):
    # The SVM rejects the last sentence. WHEN has three instances; "Monday" has both its patterns and "Friday"
    # one. WHERE claims "Monday" too, for 1/5 / 2, and loses it.
    scores = method("polyu", **NO_RULES)(task).scores
    assert scores == pytest.approx([1 / 3, 1 / 3 / 3, 1 / 3 / 3, 1 / 2 / 3 / 4, 0], abs=1e-6)


def test_an_instance_like_a_chosen_one_is_discounted(task):
    assert chosen("polyu", task) == [0, 1, 3]


def test_the_ordered_run_tells_when_before_why(task):
    assert chosen("polyu-ordered", task) == [1, 3, 0]


def test_the_update_filter_drops_a_cosine_over_three_quarters(task):
    earlier = analyse_beside(
        task.corpus, ["Blame a bad storm.", "Help came on Sunday."]
    )  # cosines 0.82 and 0.67
    assert method("polyu").unseen(replace(task, earlier=earlier)).tolist() == [1, 2, 3, 4]


def test_the_hybrid_rewards_aspect_bearing_sentences(task):
    hybrid, plain = (method(name)(task).scores for name in ("polyu-hybrid", "sumfocus"))
    assert hybrid / plain == pytest.approx([1.3, 1.3, 1.3, 1.3, 1])


@pytest.mark.parametrize("method", ["polyu", "polyu-ordered", "polyu-hybrid"])
def test_without_a_category_a_note_says_so(method):
    brief = mg.summarize("A flood closed the road.", method=method, aspects="none")
    assert (brief.text, [note.code for note in brief.notes]) == ("A flood closed the road.", ["no-category"])


def test_training_induces_patterns_that_find_unseen_instances(cli, tmp_path):
    rows = []
    for number, day in enumerate(["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"] * 6):
        text = f"The shop recalled {number + 2} kettles on {day}. Nobody would comment about that."
        span = {"start": text.index(day), "end": text.index(day) + len(day), "aspect": "WHEN"}
        rows.append(json.dumps({"text": text, "category": "recall", "spans": [span]}))
    (tmp_path / "labels.jsonl").write_text("\n".join(rows))
    run = cli(
        "train", "polyu", tmp_path / "labels.jsonl", "-o", tmp_path / "model", "--folds", 2, "--patterns"
    )
    assert run.status == 0
    assert "all: F1 1.000 on sentences, 1.000 on tokens\naspect-bearing accuracy 100.0% of 60" in run.out
    assert "recall  WHEN  1.00   28  [pos:NNP sem:date]" in polyu_patterns(tmp_path / "model")
    assert "[pos:NNP sem:date]" in run.out


def test_the_shipped_patterns_cover_the_five_categories():
    assert {line.split()[0] for line in polyu_patterns()} == {
        "accident",
        "attack",
        "health",
        "resource",
        "trial",
    }


def test_under_since_the_papers_cosine_alone_decides_what_is_known():
    earlier = "A flood closed the valley road on Monday, killed two farmers and swept away nine barns."
    part, near = "A flood closed the valley road.", earlier.replace("nine", "twelve")
    assert mg.summarize(part, since=earlier, method="polyu").text == part  # a cosine of 0.58
    brief = mg.summarize(near, since=earlier, method="polyu")  # 0.92
    assert (brief.text, [note.code for note in brief.notes]) == ("", ["nothing-new"])
