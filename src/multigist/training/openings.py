"""The classifier of opening sentences, from plain articles."""

from collections.abc import Sequence

import numpy as np

from multigist.methods.guided.openings import feature_count, features
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.models import Model
from multigist.text.arrays import numbered
from multigist.text.language import language_of
from multigist.training.background import in_parts

_REPORTING = "said say told today yesterday last year week announced according least people new first"
_LATER = (1, 2, 4, 7)  # the positions of the sentences that serve as counterexamples
_REGULARISATION = 0.05
_TEST_EVERY = 10


def train_openings(documents: Sequence[Document]) -> Model:
    """The header's `auc` is that on a tenth of the articles, which the weights are not fitted to."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

    english = language_of("en")
    terms = sorted({english.look_up(word)[0] for word in (*english.function_words, *_REPORTING.split())})
    classes = numbered(terms)
    parts, labels, tests = [], [], []
    for corpus in in_parts(documents):
        found = corpus.sentences
        chosen = (np.isin(found.position, (0, *_LATER)) & found.whole).nonzero()[0]
        cells = features(corpus, chosen, classes)
        parts.append(sparse.csr_array((np.ones(len(cells[0])), cells), (len(chosen), feature_count(classes))))
        labels.append(found.position[chosen] == 0)
        tests.append(found.document[chosen] % _TEST_EVERY == 0)
    rows, opens, test = sparse.vstack(parts).tocsr(), np.concatenate(labels), np.concatenate(tests)
    if len(set(opens[test])) < 2 or len(set(opens[~test])) < 2:
        raise InputError("training needs at least two articles of several sentences")
    fitted = LogisticRegression(C=_REGULARISATION, fit_intercept=False, class_weight="balanced", max_iter=300)
    fitted.fit(rows[~test], opens[~test])
    auc = float(roc_auc_score(opens[test], fitted.decision_function(rows[test])))
    return Model({"terms": terms, "auc": auc}, {"weights": fitted.coef_[0].astype(np.float16)})
