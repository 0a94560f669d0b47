import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from multigist.text.analyse import analyse, analyse_beside
from multigist.text.arrays import Bags
from multigist.text.keys import Index, string_keys


def test_an_index_finds_what_a_dictionary_finds():
    chance = random.Random(1)
    strings = list({"".join(chance.choices("abé🌊", k=chance.randint(1, 9))) for _ in range(3000)})
    rows = {string: row for row, string in enumerate(strings[::2], 1)}
    assert Index(string_keys(rows))[string_keys(strings)].tolist() == [rows.get(each, 0) for each in strings]


def test_words_keep_their_spelling_when_threads_fill_the_memory_at_once():
    def check(seed):
        chance = random.Random(seed)
        spelled = ["".join(chance.choices("abcdefgh", k=6)) for _ in range(20_000)]
        corpus = analyse([" ".join(spelled)])
        return [corpus.vocabulary.words[each] for each in corpus.tokens.word] == spelled

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(check, [1, 2, 1, 2, 3, 3]))


def test_terms_keep_their_ids_in_a_text_analysed_beside():
    corpus = analyse(["Floods closed roads."])
    beside = analyse_beside(corpus, ["Road flooding spread."])
    flood, _, road = corpus.tokens.term.tolist()
    assert beside.tokens.term.tolist() == [road, flood, 3]


def test_bags_count_what_a_counter_counts():
    rows, items = np.random.default_rng(0).integers(0, 9, (2, 200))
    bags = Bags.of(rows, items, 10)
    assert dict(zip(zip(bags.row, bags.item, strict=True), bags.count, strict=True)) == Counter(
        zip(rows, items, strict=True)
    )
    assert bags.take(np.array([9, 4]))[1].tolist() == sorted(set(items[rows == 4]))
