import numpy as np
import pytest

from multigist.aspects import network
from multigist.aspects.features import Features
from multigist.aspects.model import load_recogniser
from multigist.text.analyse import analyse
from multigist.training.aspects.learner import TorchOperations


def test_maxima_agree_with_numpy_at_any_length():
    rng = np.random.default_rng(0)
    sizes = np.array([1, 8, 9, 64, 65, 700, 2])
    rows, after = rng.normal(size=(sizes.sum(), 3)), sizes.cumsum()
    assert np.array_equal(
        network.maxima(network.NUMPY, rows, after - sizes, after), np.maximum.reduceat(rows, after - sizes)
    )


def test_training_computes_what_recognition_does_and_reaches_every_weight():
    pytest.importorskip("torch", reason="needs the train extra")
    recogniser = load_recogniser()
    corpus = analyse(["A quake hit Kelderby on Monday, killing nine people and cutting roads. Crews came."])
    features, head = Features.of(corpus, recogniser.lexicon), recogniser.head("accident", ["WHERE", "WHAT"])
    arrays = {name: each for name, each in recogniser.weights.items() if name != "shape"}
    arrays["words"] = recogniser.terms[features.row]

    def logits(ops, weights):
        pooled = network.pool(ops, weights, features, weights["words"])
        skimmed = network.skim(ops, weights, features, head, weights["words"], pooled)
        stretch = network.Stretch.of(corpus, np.arange(len(corpus.sentences)))
        return skimmed.logits, *network.read(ops, weights, features, head, skimmed, stretch)

    ops = TorchOperations(dropout=0)
    tensors = {name: ops.array(each).requires_grad_() for name, each in arrays.items()}
    trained = logits(ops, tensors)
    for tensor, array in zip(trained, logits(network.NUMPY, arrays), strict=True):
        assert tensor.detach().numpy() == pytest.approx(array, abs=1e-4)
    sum(each.sum() for each in trained).backward()
    assert all(each.grad.any() for each in tensors.values())
