"""What the shipped weights must do on invented reports; and that broken weights would not."""

from itertools import combinations

import numpy as np
import pytest

import multigist as mg
from multigist.records.models import SHIPPED, Model, load_model, save_model
from multigist.text.semantic import load_embedder

UNITS = {
    "f": mg.Unit("A fire destroyed the grain store in Port Selvik.", 3),
    "d": mg.Unit("Two dock workers died.", 3),
    "c": mg.Unit("A faulty conveyor belt started the fire.", 2),
    "e": mg.Unit("About 400 residents were evacuated.", 2),
    "h": mg.Unit("The harbour is closed until Monday.", 1),
}
REFERENCE = (
    "A fire destroyed the grain store in Port Selvik on Friday, killing two dock workers. A faulty conveyor "
    "belt started it. About 400 residents were evacuated, and the harbour is closed until Monday."
)
# Each report's sentences, with the units that they tell.
REPORTS = [
    {
        "A fire destroyed the grain store in Port Selvik on Friday, and two dock workers died.": "fd",
        "Investigators blamed a faulty conveyor belt for starting the fire.": "c",
        "About 400 residents were evacuated from the streets nearby.": "e",
        "A baker across the road handed out rolls and coffee all night.": "",
    },
    {
        "Two dock workers died when the Port Selvik grain store was destroyed by fire.": "fd",
        "Police evacuated about 400 residents as the smoke spread inland.": "e",
        "The harbour will stay closed until Monday, its master said.": "h",
        '"I have never seen the sky such a colour," said a retired teacher.': "",
    },
    {
        "Fire destroyed a grain store at Port Selvik late on Friday evening.": "f",
        "The fire started in a faulty conveyor belt, the owners believe.": "c",
        "The store was built in 1931 and once appeared on a postage stamp.": "",
        "Port Selvik is known for its herring festival and its painted boats.": "",
    },
]
TOLD = {sentence: units for report in REPORTS for sentence, units in report.items()}
TOPIC = mg.Topic("t", tuple(map(" ".join, REPORTS)), references=(REFERENCE,), units=tuple(UNITS.values()))
EXTRACTS = list(combinations(TOLD, 2))
# The best total for the references' mean of four units is 10.
PYRAMID = [sum(UNITS[unit].weight for unit in set(TOLD[a] + TOLD[b])) / 10 for a, b in EXTRACTS]


def scored(name, texts, topic=TOPIC, **options):
    rows = [mg.Summary("t", str(number), text) for number, text in enumerate(texts)]
    return np.array(mg.score(topic, rows, name, rounds=0, **options).columns()[name])


def follows_pyramid(name, least, error, **options):
    found = scored(name, map(" ".join, EXTRACTS), **options)
    return (
        np.ptp(found) > 1e-6
        and np.corrcoef(found, PYRAMID)[0, 1] > least
        and np.abs(found - PYRAMID).mean() < error
    )


def content_is_sound(**options):
    """The right words earn most of the score though they stand apart, and like spellings a quarter."""
    topic = mg.Topic("t", references=("Firemen rescued sailors quickly",))
    texts = ["Firemen. Rescued. Sailors. Quickly.", "Foremen. Miscued. Tailors. Sickly."]
    stray, alike = scored("content", texts, topic, **options)
    return follows_pyramid("content", 0.9, 0.25, **options) and 0.87 < stray < 0.97 and 0.23 < alike < 0.33


def regression_is_sound(**options):
    """A sentence's score is the expected share of its words that end a bigram of a reference."""
    scores = {}

    def keeping_scores(task):
        selection = mg.method("regression", words=0)(task)
        scores.update((task.corpus.sentence_text(at), score) for at, score in enumerate(selection.scores))
        return selection

    mg.summarize(TOPIC.documents, method=keeping_scores, **options)
    openings, others, asides = (
        [score for sentence, score in scores.items() if kind(TOLD[sentence])]
        for kind in (lambda told: "f" in told, lambda told: told and "f" not in told, lambda told: not told)
    )
    return (
        0.6 > min(openings) > max(others) and np.mean(others) > 1.5 * np.mean(asides) and min(asides) > 0.01
    )


CHECKS = {
    "content": content_is_sound,
    "content-semantic": lambda **model: content_is_sound(semantic=True, **model),
    "pyramid-auto": lambda **model: follows_pyramid("pyramid-auto", 0.99, 0.05, **model),
    "pyramid-auto-semantic": lambda **model: follows_pyramid(
        "pyramid-auto", 0.99, 0.05, semantic=True, **model
    ),
    "simetrix": lambda **model: follows_pyramid("simetrix", 0.8, 0.2, **model),
    "regression": regression_is_sound,
}


@pytest.mark.parametrize("name", CHECKS)
def test_the_shipped_weights_pass_a_check_that_zeroed_or_shuffled_ones_fail(name, tmp_path):
    if name.endswith("semantic"):
        try:
            load_embedder()
        except mg.MultigistError as error:
            pytest.skip(str(error))
    assert CHECKS[name]()
    header, arrays = load_model(name, SHIPPED, lambda model: model)
    ((key, weights),) = arrays.items()
    moved = [np.roll(weights, steps, axis=-1) for steps in range(1, weights.shape[-1])]
    for number, broken in enumerate([0 * weights, weights[..., ::-1], *moved]):
        save_model(tmp_path / str(number), name, Model(header, {key: broken}))
        assert not CHECKS[name](model=tmp_path / str(number)), number
