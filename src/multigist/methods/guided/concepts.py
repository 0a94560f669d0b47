"""Concepts are bigrams of stems (Gillick and Favre 2009). A concept's weight is the learned probability
that one more report on the subject would have it in its opening."""

from dataclasses import dataclass

import numpy as np

from multigist.records.models import Model, load_model
from multigist.text.arrays import Bags, Floats, Ints, run_starts, sums
from multigist.text.bigrams import Bigrams, bigrams
from multigist.text.corpus import Corpus

FEATURES = ("share", "repetition", "earliness", "centrality", "quoted", "prominence", "comma")


@dataclass(frozen=True)
class Concepts:
    bigrams: Bigrams
    concept: Ints  # with `sentence`: each concept once for each sentence that holds it
    sentence: Ints
    features: Floats  # FEATURES by concepts
    centrality: Floats  # of each sentence
    voices: float  # the number of documents, with syndicated copies as one

    def mean(self, values: Floats) -> Floats:
        """For each concept, the mean of its sentences' values."""
        return sums(self.concept, values[self.sentence], 0) / np.bincount(self.concept)


def concepts(corpus: Corpus) -> Concepts:
    pairs, tokens, document = bigrams(corpus), corpus.tokens, corpus.sentences.document
    say = 1 / np.bincount(corpus.voice)[corpus.voice]  # syndicated copies share one vote
    voices = float(say.sum())
    centrality = _centrality(corpus, say / voices)

    sentence = tokens.sentence[pairs.token]
    distinct = run_starts(pairs.bigram << 32 | sentence).nonzero()[0]
    concept, sentence, token = pairs.bigram[distinct], sentence[distinct], pairs.token[distinct]
    vote = say[document[sentence]]
    first_vote = vote * run_starts(concept << 32 | document[sentence])
    holders, mentions = sums(concept, first_vote, 0), sums(concept, vote, 0)
    first = token[run_starts(concept).nonzero()[0]]
    # A pair of words that each come early and often is likely too, even if no two reports share the pair.
    prominence = (
        sums(tokens.term, (say[document] / (1 + corpus.sentences.position))[tokens.sentence], 0) / voices
    )
    features = [
        np.log(holders / voices),
        np.log(mentions / holders),
        sums(concept, first_vote / np.sqrt(1 + corpus.sentences.position)[sentence], 0) / holders,
        sums(concept, vote * centrality[sentence], 0) / mentions,
        sums(concept, vote * tokens.quoted[token], 0) / mentions,
        np.log(np.minimum(prominence[tokens.term[first]], prominence[tokens.term[first + 1]])),
        corpus.characters[tokens.end[first]] == ord(","),
    ]
    return Concepts(pairs, concept, sentence, np.array(features), centrality, voices)


def _centrality(corpus: Corpus, share: Floats) -> Floats:
    """How widespread here, and how rare in general, each sentence's words are."""
    tokens, size, content = corpus.tokens, len(corpus.idf), corpus.content.nonzero()[0]
    sentence, term = tokens.sentence[content], tokens.term[content]
    held = Bags.of(corpus.sentences.document[sentence], term, len(share))
    salience = sums(held.item, share[held.row], size) * corpus.idf * (np.bincount(term, minlength=size) > 1)
    counts = np.bincount(sentence, minlength=len(corpus.sentences))
    return sums(sentence, salience[term], len(counts)) / np.maximum(counts, 1)


def logits(corpus: Corpus, found: Concepts) -> Floats:
    """Position is nearly all that one document tells, so the weights move with 1 / documents."""
    many, few = load_model("concepts", corpus.model, _coefficients)
    weights = many + few / found.voices
    values: Floats = weights[:-1] @ found.features + weights[-1]
    return values


def _coefficients(model: Model) -> Floats:
    return model.arrays["coefficients"].reshape(2, len(FEATURES) + 1)
