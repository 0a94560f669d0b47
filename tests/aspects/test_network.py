import numpy as np

from multigist.aspects import network
from multigist.aspects.clues import Clues
from multigist.aspects.model import load_recogniser
from multigist.text.analyse import analyse
from multigist.training.aspects.gradients import Traced, gradients


def test_maxima_agree_with_numpy_at_any_length():
    rng = np.random.default_rng(0)
    sizes = np.array([1, 8, 9, 64, 65, 700, 2])
    rows, after = rng.normal(size=(sizes.sum(), 3)), sizes.cumsum()
    assert np.array_equal(
        network.maxima(rows, after - sizes, after), np.maximum.reduceat(rows, after - sizes)
    )


def test_gradients_through_both_passes_agree_with_finite_differences():
    rng, recogniser = np.random.default_rng(0), load_recogniser()
    corpus = analyse(["A quake hit Kelderby on Monday, killing nine people and cutting roads. Crews came."])
    clues, head = Clues.of(corpus, recogniser.lexicon), recogniser.head("accident", ["WHERE", "WHAT"])
    values = {name: each.astype(float) for name, each in recogniser.weights.items() if name != "shape"}
    values["words"] = recogniser.terms[clues.row].astype(float)

    def logits(weights):
        every = np.arange(len(corpus.sentences))
        pooled = network.pool(weights, clues, weights["words"])
        skimmed = network.skim(weights, clues, head, weights["words"], pooled)
        return network.read(weights, clues, head, skimmed, network.Stretch.of(corpus, every))

    traced = {name: Traced(each) for name, each in values.items()}
    slopes = gradients((each, np.ones(each.shape)) for each in logits(traced))
    for name, value in values.items():
        nudge = 1e-7 * rng.normal(size=value.shape)
        up, down = (sum(map(np.sum, logits({**values, name: value + sign * nudge}))) for sign in (1, -1))
        assert np.isclose((up - down) / 2, (slopes[traced[name]] * nudge).sum(), 1e-3, 1e-11), name
