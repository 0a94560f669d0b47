"""Which sentences, and which spans in them, answer the aspects of a template."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from multigist.aspects.features import Features
from multigist.aspects.model import Recogniser, Trained, load_recogniser
from multigist.aspects.network import Stretch, in_runs
from multigist.aspects.spans import ACCEPT, Spans, spans_of
from multigist.aspects.templates import NAMES, read_template
from multigist.aspects.untrained import Untrained
from multigist.records.citation import Span
from multigist.records.errors import OptionError
from multigist.records.template import Aspect, Template
from multigist.text.arrays import Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.intake import Documents, as_documents, take_in
from multigist.text.semantic import Semantic

__all__ = ["ACCEPT", "Aspects", "Recognition", "Spans", "find_aspects", "recognise", "recognition_of"]

Aspects = str | os.PathLike[str] | Template
# Each has `scores` for all sentences, and `read` for a stretch's sentences and tokens.
Reader = Trained | Untrained


@dataclass(frozen=True)
class Recognition:
    """`scores` has a row for each sentence and a column for each aspect; `ACCEPT` or more is a yes."""

    template: Template
    scores: Floats
    _corpus: Corpus
    _readers: Sequence[Reader]
    _columns: Ints  # for each aspect, among the readers' columns

    def spans(self, sentences: Ints | None = None) -> Spans:
        """The accepted spans of these sentences, or of all.

        They come from a closer reading than `scores`, which may overrule it either way.
        """
        corpus = self._corpus
        chosen = np.arange(len(self.scores)) if sentences is None else np.bincount(sentences).nonzero()[0]
        if not len(chosen):
            return Spans.joined([])
        parts = []
        for run in in_runs(chosen, corpus.sentences.after[chosen] - corpus.sentences.first[chosen]):
            stretch = Stretch.of(corpus, run)
            parts.append(spans_of(corpus, self.template, stretch, *self.read(stretch)))
        return Spans.joined(parts)

    def read(self, stretch: Stretch) -> tuple[Floats, Floats]:
        """The closer reading: a row for each of the stretch's sentences, and for each of its tokens."""
        readings = zip(*(reader.read(stretch) for reader in self._readers), strict=True)
        scores, tokens = (np.concatenate(each, 1).take(self._columns, 1) for each in readings)
        return scores, tokens


def recognise(corpus: Corpus, aspects: Aspects = "auto", *, semantic: Semantic = False) -> Recognition | None:
    """None for "none", for what "auto" takes for no news, and for a trained category out of English.

    `semantic` helps only aspects that no model was trained for.
    """
    if aspects == "none":
        return None
    chosen = aspects if aspects == "auto" else _template_of(aspects, corpus.model)
    if not len(corpus.sentences):
        return None
    if isinstance(chosen, Template):
        recogniser = _recogniser_of(chosen.name, corpus.model)
        if recogniser and not corpus.language.is_english:
            if chosen == recogniser.template(chosen.name):
                return None
            recogniser = None
        if recogniser:
            chosen = _completed(chosen, recogniser.template(chosen.name))
        return recognition_of(corpus, chosen, recogniser, semantic=semantic)
    if not corpus.language.is_english:
        return None
    recogniser = load_recogniser(corpus.model)
    features = Features.of(corpus, recogniser.lexicon)
    if (category := recogniser.detector.detect(features)) is None:
        return None
    return recognition_of(corpus, recogniser.template(category), recogniser, features)


def recognition_of(
    corpus: Corpus,
    template: Template,
    recogniser: Recogniser | None,
    features: Features | None = None,
    semantic: Semantic = False,
) -> Recognition:
    """An aspect is trained if the recogniser has its name in the template's category."""
    known = recogniser.aspects[template.name] if recogniser else []
    trained = [aspect for aspect in template.aspects if aspect.name in known]
    others = [aspect for aspect in template.aspects if aspect.name not in known]
    readers: list[Reader] = []
    if recogniser and trained:
        head = recogniser.head(template.name, [aspect.name for aspect in trained])
        readers.append(Trained(recogniser, features or Features.of(corpus, recogniser.lexicon), head))
    if others:
        readers.append(Untrained(corpus, others, semantic))
    names = [aspect.name for aspect in (*trained, *others)]
    columns = np.array([names.index(aspect.name) for aspect in template.aspects])
    scores = np.concatenate([reader.scores for reader in readers], 1).take(columns, 1)
    return Recognition(template, scores, corpus, readers, columns)


def _template_of(aspects: Aspects, model: Path | None = None) -> Template:
    """The template itself, a category's, or a TOML file's."""
    if isinstance(aspects, Template):
        return aspects
    if not isinstance(aspects, str | os.PathLike):
        raise OptionError(f"aspects must be a name, a TOML file or a Template, not {type(aspects).__name__}")
    if isinstance(aspects, str):
        if recogniser := _recogniser_of(aspects, model):
            return recogniser.template(aspects)
        if not os.path.isfile(aspects) and not aspects.lower().endswith(".toml"):  # noqa: PTH113 (long names)
            names = ", ".join(dict.fromkeys(["auto", "none", *load_recogniser(model).aspects, *NAMES]))
            advice = f"choose from {names}, or give a TOML file"
            raise OptionError(f"there is no template {aspects[:80]!r}; {advice}")
    return read_template(aspects)


def _completed(template: Template, trained: Template) -> Template:
    """A trained aspect that is given by its name alone keeps its question, label and kind."""
    if template == trained:
        return template
    full = {Aspect(aspect.name): aspect for aspect in trained.aspects}
    return Template(template.name, [full.get(aspect, aspect) for aspect in template.aspects])


def _recogniser_of(category: str, model: Path | None) -> Recogniser | None:
    """The user's model if it has this category, or else the shipped one if that has."""
    if model is not None and category in (own := load_recogniser(model)).aspects:
        return own
    return load_recogniser() if category in NAMES else None


def find_aspects(
    docs: Documents,
    aspects: Aspects = "auto",
    *,
    language: str = "en",
    semantic: Semantic = False,
    model: str | os.PathLike[str] | None = None,
) -> list[Span]:
    """The accepted spans of documents on one subject, in the order of the documents and of their text.

    aspects: "auto", a template's name, a TOML file or a `Template`. "auto" finds nothing in what is not news.
    semantic: use sentence embeddings for untrained aspects. Needs the `semantic` extra.
    model: a folder made by `multigist train`.
    """
    documents = as_documents(docs)
    corpus = take_in(documents, language, None if model is None else Path(model)).corpus
    recognition = recognise(corpus, aspects, semantic=semantic)
    if recognition is None:
        if aspects != "none" and not corpus.language.is_english:
            raise OptionError(f"the aspect models are for English; give a template in {corpus.language.name}")
        return []
    template, spans, found = recognition.template, recognition.spans(), []
    columns = (spans.start, spans.end, spans.aspect, spans.score)
    for start, end, aspect, score in zip(*(column.tolist() for column in columns), strict=True):
        cited, name, text = corpus.cite(start, end), template.aspects[aspect].name, corpus.quote(start, end)
        found.append(Span(cited.document, cited.start, cited.end, name, score, text, template.name))
    place = {document.id: number for number, document in reversed(list(enumerate(documents)))}
    return sorted(found, key=lambda span: (place[span.document], span.start))
