"""Concepts are bigrams of stems (Gillick and Favre 2009). Each weighs its chance of being in a reference."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from multigist.methods.guided.salience import Salience
from multigist.records.models import Model, load_model
from multigist.text import words
from multigist.text.arrays import Floats, Ints, run_starts, sums
from multigist.text.bigrams import Bigrams, bigrams
from multigist.text.corpus import Corpus
from multigist.text.prominence import prominence
from multigist.text.scorer import Features, Scorer

NAME = "concepts"
SHORT, LONG = 100, 250  # words, as the labelled references and the held-out openings have

_FLAGS = {
    "function word": words.STOP,
    "capital": words.CAPITAL,
    "number": words.NUMBER,
    "calendar": words.CALENDAR,
    "speech": words.SPEECH,
    "pronoun": words.PRONOUN | words.SPEAKER,
    "article": words.ARTICLE,
}
_NEARBY = {"speech": words.SPEECH, "numbers": words.NUMBER, "capitals": words.CAPITAL, "harm": words.HARM}
_WINDOW = np.array([1, 2, 3, 4, 4, 3, 2, 1]) / 20  # the weights of the tokens around a pair
_SENTENCES = 10, 150  # as the training topics have


@dataclass(frozen=True)
class Concepts:
    bigrams: Bigrams
    concept: Ints  # with `sentence`: each concept once for each sentence that holds it
    sentence: Ints
    features: Features

    def mean(self, values: Floats) -> Floats:
        """For each concept, the mean of its sentences' values."""
        return sums(self.concept, values[self.sentence], 0) / np.bincount(self.concept)


def concepts(corpus: Corpus, rated: Salience, length: float) -> Concepts:
    """`length` is the brief's, in words. A longer one has room for other things, such as quotations."""
    pairs, tokens, sentences, used = bigrams(corpus), corpus.tokens, corpus.sentences, prominence(corpus)
    sentence = tokens.sentence[pairs.token]
    distinct = run_starts(pairs.bigram << 32 | sentence).nonzero()[0]
    concept, sentence, token = pairs.bigram[distinct], sentence[distinct], pairs.token[distinct]
    vote = used.vote[sentences.document[sentence]]
    first_vote = vote * run_starts(concept << 32 | sentences.document[sentence])
    holders, mentions = sums(concept, first_vote, 0), sums(concept, vote, 0)
    first = token[run_starts(concept).nonzero()[0]]
    early = np.log(used.early.clip(1e-9))

    def total(values: Floats) -> Floats:
        return sums(concept, vote * values[sentence], 0)

    basic = {
        "share": np.log(holders / used.reports),
        "repetition": np.log(mentions / holders),
        "earliness": sums(concept, first_vote / np.sqrt(1 + sentences.position)[sentence], 0) / holders,
        "centrality": total(used.centrality) / mentions,
        "quoted": sums(concept, vote * tokens.quoted[token], 0) / mentions,
        "prominence": np.minimum(early[tokens.term[first]], early[tokens.term[first + 1]]),
        "comma": corpus.characters[tokens.end[first]] == ord(","),
        "constant": np.ones(len(first)),
    }
    # Position is nearly all that one report tells, so those features have a weight that fades with more.
    numbers: dict[str, ArrayLike] = {
        **basic,
        **{f"{name} / reports": each / used.reports for name, each in basic.items()},
    }
    numbers |= {
        "in sentences that matter": np.log(total(rated.matters) + 0.02),
        "in openers": np.log(total(rated.opens) + 0.02),
        "long brief": np.full(len(first), np.log(np.clip(length, SHORT, LONG) / SHORT)),
        "stale": total(rated.stale) / mentions,
    }
    of_terms = {
        "rarity": corpus.idf,
        "share": np.log(used.share.clip(1e-9)),
        "early": early,
        "in leads": used.in_leads,
        "in headlines": used.in_headlines,
    }
    for side, place in (("first", first), ("second", first + 1)):
        term, flags = tokens.term[place], tokens.flags[place]
        numbers |= {f"{side} word: {name}": values[term] for name, values in of_terms.items()}
        numbers |= {f"{side} word: {name}": flags & flag > 0 for name, flag in _FLAGS.items()}
    numbers["two function words"] = tokens.flags[first] & tokens.flags[first + 1] & words.STOP > 0
    numbers |= _surroundings(corpus, rated, pairs, holders)
    return Concepts(pairs, concept, sentence, Features(numbers))


def _surroundings(corpus: Corpus, rated: Salience, pairs: Bigrams, holders: Floats) -> dict[str, ArrayLike]:
    """Where in its sentences each concept stands, and what stands beside it."""
    tokens, sentences, token = corpus.tokens, corpus.sentences, pairs.token
    sentence, starts = tokens.sentence[token], run_starts(pairs.bigram).nonzero()[0]
    vote = prominence(corpus).vote[sentences.document]  # so that copies change nothing
    uses, first = sums(pairs.bigram, vote[sentence], 0), token[starts]
    echo, term_uses = np.zeros(len(tokens.term)), sums(tokens.term, vote[tokens.sentence], 0)
    echo[token] = np.log(holders.clip(1))[pairs.bigram]
    start, end = tokens.end[token], tokens.start[token + 1]  # of the gap between the two words
    joined = corpus.characters[start] != ord(" ")

    def mean(values: ArrayLike) -> Floats:
        return sums(pairs.bigram, vote[sentence] * np.asarray(values), 0) / uses

    def nearby(values: ArrayLike) -> Floats:
        return mean(np.convolve(np.asarray(values), _WINDOW)[token + len(_WINDOW) // 2])

    return {
        "after its first word": np.log(uses / term_uses[tokens.term[first]]),
        "before its second word": np.log(uses / term_uses[tokens.term[first + 1]]),
        "share of the pair before": mean(echo[token - 1]),
        "share of the pair after": mean(echo[token + 1]),
        "words before": mean(np.log1p(token - sentences.first[sentence])),
        "words after": mean(np.log(sentences.after[sentence] - token - 1)),
        "marks between": mean((end - start > 1) & (joined | (corpus.characters[end - 1] != ord(" ")))),
        "joined": mean(joined),
        "early words nearby": nearby((np.sqrt(prominence(corpus).early) * corpus.idf)[tokens.term]),
        **{f"{name} nearby": nearby(tokens.flags & flag > 0) for name, flag in _NEARBY.items()},
        "best sentence": np.maximum.reduceat(rated.matters[sentence], starts),
        "sentences": np.full(len(first), np.log(np.clip(vote.sum(), *_SENTENCES))),
    }


def logits(corpus: Corpus, found: Concepts) -> Floats:
    return load_model(NAME, corpus.model, _scorer).logits(found.features)[:, 0]


def _scorer(model: Model) -> Scorer:
    """Release 0.1 stored coefficients for its features and a constant, then for those over `reports`."""
    if "coefficients" not in model.arrays:
        return Scorer.from_model(model)
    names = [*model.header["features"], "constant"]
    first = np.append(model.arrays["coefficients"].reshape(2 * len(names)), 0).astype(np.float32)[:, None]
    return Scorer([*names, *(f"{each} / reports" for each in names)], [], first, np.zeros((0, 1), np.float32))
