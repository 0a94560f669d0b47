"""What the embedding model makes of each token in its sentence: the teacher's advantage over the student."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder, Vectors

_LONGEST = 128  # word pieces; later tokens take the last one's vector
_STEPS = 48  # to a unit, which lets a byte hold the model's usual range
_SPREAD = 0.4  # the standard deviation of its values


class TokenEmbedder(Embedder):
    """Each sentence is embedded once, and kept in a byte a value."""

    def __init__(self) -> None:
        super().__init__(None)
        self._pieces = cache(self.pieces)
        self._seen: dict[str, NDArray[np.int8]] = {}

    def tokens(self, corpus: Corpus) -> Vectors:
        sentences, rows = corpus.sentences, []
        for sentence, (start, end) in enumerate(zip(sentences.start, sentences.end, strict=True)):
            text = corpus.text[start:end]
            if text not in self._seen:
                self._seen[text] = self._sentence(corpus, sentence)
            rows.append(self._seen[text])
        return np.concatenate(rows) * np.float32(1 / _STEPS / _SPREAD)

    def _sentence(self, corpus: Corpus, sentence: int) -> NDArray[np.int8]:
        sentences, tokens = corpus.sentences, corpus.tokens
        within = slice(sentences.first[sentence], sentences.after[sentence])
        edges = np.stack([tokens.start[within], tokens.end[within]], 1).ravel().tolist()
        opening, closing = self._pieces("")
        pieces, ends = [opening], []
        for start, end in zip(
            [sentences.start[sentence], *edges], [*edges, sentences.end[sentence]], strict=True
        ):
            pieces += self._pieces(corpus.text[start:end])[1:-1]
            ends.append(len(pieces))
        states = self.states([*pieces[: _LONGEST - 1], closing])
        first, last = np.array(ends[:-1:2]), np.array(ends[1::2]) - 1
        mean = (states.take(first, 0, mode="clip") + states.take(last, 0, mode="clip")) / 2
        kept: NDArray[np.int8] = np.rint(mean * _STEPS).clip(-127, 127).astype(np.int8)
        return kept
