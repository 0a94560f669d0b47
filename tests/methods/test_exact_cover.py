import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

import multigist as mg
from multigist.methods import ilp
from multigist.methods.table import method


def generated(chance, count):
    words = [f"{letter}qzork" for letter in "abcde"]
    return sorted(
        {" ".join(chance.choices(words, k=chance.randint(2, 7))).capitalize() + "." for _ in range(count)}
    )


def bigrams(*sentences):
    return Counter(pair for each in sentences for pair in pairwise(each.lower().strip(".").split()))


def best(sentences, budget, value):
    subsets = (each for size in range(len(sentences) + 1) for each in combinations(sentences, size))
    return max(value(each) for each in subsets if budget.size(*each) <= budget.limit)


def budget_of(chance):
    return chance.choice([mg.Budget(chance.randint(7, 18)), mg.Budget(chance.randint(1, 3), "sentences")])


@pytest.mark.parametrize("seed", range(25))
def test_ilp_equals_brute_force(seed):
    chance = random.Random(seed)
    sentences, budget = generated(chance, 9), budget_of(chance)
    documents = [sentences[start::3] for start in range(3)]
    weight = Counter(pair for each in documents for pair in bigrams(*each))

    def value(chosen):
        return sum(weight[pair] for pair in bigrams(*chosen))

    brief = mg.summarize(map(" ".join, documents), budget=budget, method="ilp:least=1,shortest=0,stray=0")
    assert value([each.text for each in brief.sentences]) == best(sentences, budget, value)


@pytest.mark.parametrize("seed", range(15))
def test_the_oracle_equals_brute_force_with_clipped_counts(seed):
    chance = random.Random(seed)
    sentences, budget = generated(chance, 8), budget_of(chance)
    references = [generated(chance, 5) for _ in range(2)]

    def value(chosen):
        return sum((bigrams(*chosen) & bigrams(*each)).total() for each in references)

    oracle = method("oracle", references=[" ".join(each) for each in references])
    brief = mg.summarize(sentences, budget=budget, method=oracle)
    assert value([each.text for each in brief.sentences]) == best(sentences, budget, value)


def test_a_time_limit_that_is_hit_gives_a_note_and_still_a_brief():
    brief = mg.summarize(generated(random.Random(0), 200), 30, method="ilp:seconds=0.000001,shortest=0")
    assert "time-limit" in [note.code for note in brief.notes]
    assert 25 <= len(brief.text.split()) <= 30


def test_the_solver_prints_nothing(capfd):
    mg.summarize(generated(random.Random(1), 60), 30, method="ilp:shortest=0")
    assert capfd.readouterr() == ("", "")


def test_sentences_past_the_cap_stay_out_of_the_programme(monkeypatch):
    sizes, solve = [], ilp._solve
    monkeypatch.setattr(ilp, "MAX_SENTENCES", 5)
    monkeypatch.setattr(ilp, "_solve", lambda *given: sizes.append(len(given[1])) or solve(*given))
    mg.summarize(generated(random.Random(0), 50), 30, method="ilp")
    assert sizes == [5]


@pytest.mark.parametrize("references", [[], [" "]])
def test_the_oracle_refuses_empty_references(references):
    with pytest.raises(mg.InputError, match="needs references"):
        mg.summarize("A flood closed the road.", method=method("oracle", references=references))
