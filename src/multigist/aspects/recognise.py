"""Which sentences, and which spans in them, answer the aspects of a template."""

import os
from dataclasses import dataclass

import numpy as np

from multigist.aspects.spans import Spans
from multigist.aspects.templates import NAMES, read_template, shipped_template
from multigist.records.template import Template
from multigist.storage.models import load_model
from multigist.text.arrays import Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.semantic import Semantic

Aspects = str | os.PathLike[str] | Template
ACCEPT = 0.5


@dataclass(frozen=True)
class Recognition:
    """`scores` has a row for each sentence and a column for each aspect; `ACCEPT` or more is a yes."""

    template: Template
    scores: Floats
    _corpus: Corpus
    _tokens: Floats

    def spans(self, sentences: Ints | None = None) -> Spans:
        """The accepted spans of these sentences, or of all."""
        c, rows = self._corpus, []
        for s in range(len(self.scores)) if sentences is None else np.unique(sentences):
            for a in (self.scores[s] >= ACCEPT).nonzero()[0]:
                f = c.sentences.first[s]
                total = np.append(0, self._tokens[f : c.sentences.after[s], a].cumsum())
                i, j = np.unravel_index((np.triu(total - total[:, None] + 1e3, 1)).argmax(), (len(total),) * 2)
                rows.append((s, a, f + i, f + j, c.tokens.start[f + i], c.tokens.end[f + j - 1]))
        x = np.array(rows, np.int64).reshape(-1, 6).T
        return Spans(*x, self.scores[x[0], x[1]])


def _build(model):
    return {t: i for i, t in enumerate(model.header["terms"], 1)}, model.arrays


def recognise(corpus: Corpus, aspects: Aspects = "auto", *, semantic: Semantic = False) -> Recognition | None:
    """None for `"none"`, for text that is not news under `"auto"`, and for shipped templates out of English."""
    if aspects == "none" or not len(corpus.sentences):
        return None
    if aspects in ("auto", *NAMES) and not corpus.language.is_english:
        return None
    row, w = load_model("aspects", corpus.model, _build)
    r = np.array([row.get(t, 0) for t in corpus.vocabulary.terms])[corpus.tokens.term]
    if aspects == "auto":
        aspects = NAMES[w["category"][r].sum(0).argmax()]
    if aspects not in NAMES:
        template = aspects if isinstance(aspects, Template) else read_template(aspects)
        size = len(template.aspects)
        return Recognition(template, np.zeros((len(corpus.sentences), size)), corpus, np.ones((len(r), size)))
    s, t = w[f"{aspects}.s"], w[f"{aspects}.t"]
    z = np.add.reduceat(s[r], corpus.sentences.first) + s[-5:][corpus.sentences.position.clip(0, 4)]
    tokens = sum(t[k][np.roll(r, k - 2)] for k in range(5))
    return Recognition(shipped_template(str(aspects)), 1 / (1 + np.exp(-z.astype(float))), corpus, tokens)
