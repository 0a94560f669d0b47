"""The arrays that every method, aspect model and reference-free metric is a formula over."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from multigist.records.citation import Citation
from multigist.records.document import Document
from multigist.text import words
from multigist.text.arrays import Bags, Bools, Floats, Ints
from multigist.text.background import Background, load_background
from multigist.text.language import SENSE_GROUPS, Language
from multigist.text.vocabulary import Vocabulary

Owner = TypeVar("Owner")
Result = TypeVar("Result")

FIRST_TERM_SENSE = len(SENSE_GROUPS) + 1
_RAREST = 8.0  # the IDF of a word in one article in 3,000: rarer words, mostly names, count no more
_COPIED_SHARE = 0.6  # of its words; outlets add a paragraph or two to a wire story, and rewrites share less


def cached(function: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
    """Keeps the result with the corpus or tree that it was made from, as a cached property does."""
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def kept(owner: Owner) -> Result:
        known: dict[str, Result] = vars(owner)
        if name not in known:
            known[name] = function(owner)
        return known[name]

    return kept


@dataclass(frozen=True)
class Tokens:
    """Runs of letters and digits, in order. Punctuation lies between them, in `Corpus.text`."""

    start: Ints
    end: Ints
    word: Ints  # into Vocabulary.words
    term: Ints  # into Vocabulary.terms
    flags: Ints  # the bits of text.words
    sentence: Ints
    quoted: Bools


@dataclass(frozen=True)
class Sentences:
    """In order. Each holds at least one token: those from `first` up to `after`."""

    start: Ints
    end: Ints
    first: Ints
    after: Ints
    document: Ints
    paragraph: Ints
    position: Ints  # how many whole sentences its document has before it
    length: Ints  # in whitespace-separated words
    flags: Ints  # of all its words together
    whole: Bools  # not a heading, a label or a teaser that trails off
    open_quote: Bools  # it starts or ends inside a quotation

    def __len__(self) -> int:
        return len(self.start)


@dataclass(frozen=True)
class Corpus:
    """Documents, analysed. Offsets count code points of `text`, which joins the documents' texts."""

    documents: tuple[Document, ...]
    language: Language
    model: Path | None
    text: str
    characters: NDArray[np.uint32]  # of the text, with a plain space for any whitespace
    document_start: Ints
    cased: Bools  # for each document, whether it has both capitals and small letters
    vocabulary: Vocabulary
    tokens: Tokens
    sentences: Sentences

    def quote(self, start: int, end: int) -> str:
        text = self.text[start:end]
        is_folded = text.isprintable() and "  " not in text and " " not in (text[:1], text[-1:])
        return text if is_folded else " ".join(text.split())

    def sentence_text(self, sentence: int) -> str:
        return self.quote(self.sentences.start[sentence], self.sentences.end[sentence])

    def cite(self, start: int, end: int) -> Citation:
        document = int(self.document_start.searchsorted(start, "right")) - 1
        origin = self.document_start[document]
        return self.documents[document].cite(int(start - origin), int(end - origin))

    def cite_sentence(self, sentence: int) -> Citation:
        return self.cite(self.sentences.start[sentence], self.sentences.end[sentence])

    def cite_sentences(self, sentences: Ints) -> tuple[Citation, ...]:
        document = self.sentences.document[sentences]
        starts, ends = (
            (each[sentences] - self.document_start[document]).tolist()
            for each in (self.sentences.start, self.sentences.end)
        )
        return tuple(
            self.documents[n].cite(start, end)
            for n, start, end in zip(document.tolist(), starts, ends, strict=True)
        )

    @cached_property
    def background(self) -> Background:
        return load_background(self.model)

    @cached_property
    def background_rows(self) -> Ints:
        """For each term, its row in the background's counts."""
        return self.background.rows(self.vocabulary.terms)

    @cached_property
    def idf(self) -> Floats:
        """For each term. With no background in the language, a term's length stands in for its rarity."""
        if self.background.language == self.language.code:
            return self.background.idf(self.background_rows)
        return np.minimum([float(len(term)) for term in self.vocabulary.terms], _RAREST)

    @cached_property
    def content(self) -> Bools:
        """For each token, whether it is other than a function word."""
        which: Bools = self.tokens.flags & words.STOP == 0
        return which

    @cached_property
    def terms(self) -> Bags:
        """Each sentence's content terms."""
        content = self.content.nonzero()[0]
        return Bags.of(self.tokens.sentence[content], self.tokens.term[content], len(self.sentences))

    @cached_property
    def token_sense(self) -> Ints:
        """Like terms, but synonyms are one sense, and a word that tells nothing is sense 0."""
        vocabulary = self.vocabulary
        sense = np.where(
            vocabulary.word_group, vocabulary.word_group, vocabulary.word_term + FIRST_TERM_SENSE
        )
        sense[vocabulary.word_flags & (words.STOP | words.LIGHT) > 0] = 0
        return sense[self.tokens.word]

    @cached_property
    def senses(self) -> Bags:
        """Each sentence's senses: what is compared to tell whether two sentences say the same."""
        telling = (self.token_sense > 0).nonzero()[0]
        return Bags.of(self.tokens.sentence[telling], self.token_sense[telling], len(self.sentences))

    @cached_property
    def sense_weight(self) -> Floats:
        """Rarer senses weigh more, but gently: a missing verb matters as well as a missing name."""
        values: Floats = np.sqrt(
            np.append(np.full(FIRST_TERM_SENSE, _RAREST / 2), np.minimum(np.maximum(self.idf, 1), _RAREST))
        )
        return values

    @cached_property
    def fingerprint(self) -> Ints:
        """For each sentence, a hash of its terms in order."""
        place = np.arange(len(self.tokens.term)) - self.sentences.first[self.tokens.sentence]
        mixed = (self.tokens.term << 20 ^ place) * 0x2545F4914F6CDD1D + 1  # overflows on purpose
        prints: Ints = np.add.reduceat((mixed ^ mixed >> 29) * mixed, self.sentences.first)
        return prints

    @cached_property
    def original(self) -> Ints:
        """For each sentence, the first one with the same terms in the same order."""
        _, first, number = np.unique(self.fingerprint, return_index=True, return_inverse=True)
        return first[number]

    @cached_property
    def syndication_group(self) -> Ints:
        """For each document, the first of its syndicated copies: those that are mostly the same sentences."""
        size, document = len(self.documents), self.sentences.document
        group = np.arange(size)
        source = document[self.original]
        copied = (source != document).nonzero()[0]
        if len(copied):
            length = self.sentences.length
            pairs = Bags.of(
                document[copied].repeat(length[copied]), source[copied].repeat(length[copied]), size
            )
            mostly = pairs.count > _COPIED_SHARE * np.bincount(document, length, size)[pairs.row]
            for copy, first in zip(pairs.row[mostly].tolist(), pairs.item[mostly].tolist(), strict=True):
                group[copy] = group[first]
        return group
