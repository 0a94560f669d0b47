"""The kernels beside plain versions of Lin's definitions."""

import itertools
import random
from collections import Counter

import pytest

import multigist as mg


def bag_counts(bag):
    return lambda ours, theirs: ((bag(ours) & bag(theirs)).total(), bag(ours).total(), bag(theirs).total())


def ngrams(n):
    return bag_counts(lambda words: Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1)))


def skip_bigrams(gap, unigrams):
    def bag(words):
        pairs = Counter((word, later) for i, word in enumerate(words) for later in words[i + 1 : i + gap + 2])
        return pairs + Counter(words if unigrams else ())

    return bag_counts(bag)


def lcs_places(ours, theirs):
    table = [[0] * (len(ours) + 1) for _ in range(len(theirs) + 1)]
    for i, j in itertools.product(range(len(theirs)), range(len(ours))):
        table[i + 1][j + 1] = (
            table[i][j] + 1 if theirs[i] == ours[j] else max(table[i][j + 1], table[i + 1][j])
        )
    i, j, places = len(theirs), len(ours), set()
    while i and j:
        if theirs[i - 1] == ours[j - 1]:
            i, j = i - 1, j - 1
            places.add(i)
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return places


def weighted_lcs(ours, theirs, weight):
    best, run = Counter(), Counter()
    for i, j in itertools.product(range(len(theirs)), range(len(ours))):
        if theirs[i] == ours[j]:
            k = run[i - 1, j - 1]
            best[i, j], run[i, j] = best[i - 1, j - 1] + (k + 1) ** weight - k**weight, k + 1
        else:
            best[i, j] = max(best[i - 1, j], best[i, j - 1])
    return best[len(theirs) - 1, len(ours) - 1]


DEFINITIONS = {
    **{f"rouge{n}": ngrams(n) for n in (1, 2, 3, 9)},
    "rougeS0": skip_bigrams(0, False),
    "rougeS": skip_bigrams(999, False),
    "rougeSU4": skip_bigrams(4, True),
    "rougeL": lambda ours, theirs: (len(lcs_places(ours, theirs)), len(ours), len(theirs)),
    "rougeW": lambda ours, theirs: (weighted_lcs(ours, theirs, 1.2), len(ours) ** 1.2, len(theirs) ** 1.2),
}
LENGTHS = (0, 1, 2, 5, 20, 63, 64, 65, 129, 300)  # on both sides of the kernels' blocks


def random_words(rng, length):
    """Some share their first 8, 16 or 64 letters, where the scan and its keys change their ways."""
    kinds, stem = rng.choice((2, 6, 150)), "w" * rng.choice((0, 7, 15, 16, 63, 130))
    return (
        [f"{stem}{rng.randrange(kinds)}" for _ in range(length)]
        if rng.random() < 0.3
        else [str(rng.randrange(kinds)) for _ in range(length)]
    )


@pytest.mark.parametrize("variant", DEFINITIONS)
def test_counts_follow_the_definition(variant):
    rng, pairs = random.Random(variant), []
    for m, n in zip(LENGTHS * 3, rng.sample(LENGTHS * 3, 30), strict=True):
        words = random_words(rng, m + n)
        pairs.append((words[:m], words[m:]))
    candidates, references = ([" ".join(pair[side]) for pair in pairs] for side in (0, 1))
    counts = mg.rouge(candidates, references, list(DEFINITIONS)).counts(variant)
    for pair, found in zip(pairs, zip(*counts, strict=True), strict=True):
        assert found == pytest.approx(DEFINITIONS[variant](*pair))


def test_lsum_is_the_clipped_union_of_each_reference_lines_subsequences():
    rng = random.Random(1)
    for _ in range(30):
        kinds = rng.choice((3, 10, 60))
        ours, theirs = (
            [[str(rng.randrange(kinds)) for _ in range(rng.choice(LENGTHS[1:-1]))] for _ in range(2)]
            for _ in "ab"
        )
        union = Counter(
            line[place]
            for line in theirs
            for place in set().union(*(lcs_places(each, line) for each in ours))
        )
        texts = ("\n".join(map(" ".join, lines)) for lines in (ours, theirs))
        hits = mg.rouge(*texts, "rougeLsum").counts("rougeLsum").hits
        assert hits == (union & Counter(itertools.chain(*ours))).total()


def test_the_worked_examples_of_lins_paper():
    others = ["police kill the gunman", "the gunman kill police", "the gunman police killed"]
    scores = mg.rouge(others, ["police killed the gunman"] * 3, ["rougeL", "rougeS"])
    assert scores["rougeL"].fmeasure.tolist() == [0.75, 0.5, 0.5]
    assert scores["rougeS"].fmeasure == pytest.approx([1 / 2, 1 / 6, 1 / 3])
    weighted = mg.rouge(["a b c d h i k", "a h b k c i d"], ["a b c d e f g"] * 2, "rougeW", weight=2)
    assert weighted["rougeW"].fmeasure == pytest.approx([0.571, 0.286], abs=1e-3)
    assert (
        mg.rouge("w1 w2 w6 w7 w8\nw1 w3 w8 w9 w5", "w1 w2 w3 w4 w5", "rougeLsum")["rougeLsum"].recall == 0.8
    )
