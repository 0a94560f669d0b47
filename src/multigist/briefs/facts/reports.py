"""A corpus as plain lists, which are quicker than arrays to read one item at a time."""

from multigist.grammar.days import trusted_dates
from multigist.records.citation import Citation
from multigist.text.corpus import Corpus


class Reports:
    """`start`, `end`, `document`, `voice` and `position` have an item for each sentence."""

    def __init__(self, corpus: Corpus) -> None:
        sentences = corpus.sentences
        self.corpus = corpus
        self.text = corpus.text
        self.start: list[int] = sentences.start.tolist()
        self.end: list[int] = sentences.end.tolist()
        self.document: list[int] = sentences.document.tolist()
        self.voice: list[int] = corpus.voice[sentences.document].tolist()
        self.position: list[int] = sentences.position.tolist()
        self.cased: list[bool] = corpus.cased.tolist()
        self.dates = trusted_dates(corpus)
        self.sense_weight: list[float] = corpus.sense_weight.tolist()
        self._origin: list[int] = corpus.document_start.tolist()

    def cite(self, sentence: int, start: int, end: int) -> Citation:
        document = self.document[sentence]
        origin = self._origin[document]
        return self.corpus.documents[document].cite(start - origin, end - origin)

    def following(self, sentence: int) -> str:
        """The next sentence of the same document, if there is one."""
        later = sentence + 1
        if later < len(self.start) and self.document[later] == self.document[sentence]:
            return self.text[self.start[later] : self.end[later]]
        return ""
