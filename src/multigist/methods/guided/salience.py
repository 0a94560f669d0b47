"""How likely each sentence is to open a brief well, to tell something that matters, and to be out of date."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from multigist.aspects.recognise import Recognition
from multigist.claims.toll_ranking import outdated
from multigist.grammar.anaphora import anaphora, presumes_its_subject
from multigist.grammar.days import report_days
from multigist.methods.guided.openings import opening_logits
from multigist.methods.task import Task
from multigist.text import words
from multigist.text.arrays import Bags, Floats, padded, run_starts, sums
from multigist.text.bigrams import bigrams
from multigist.text.corpus import Corpus, cached
from multigist.text.prominence import agreement_of_leads, company, prominence
from multigist.text.scorer import Features, load_scorer

NAMES = ("openers", "worth", "stale")

_MAIN_CLAUSE = 8  # tokens, over which a word's weight falls by e

_FLAGS = {
    "number": words.NUMBER,
    "calendar": words.CALENDAR,
    "hedge": words.HEDGE,
    "negation": words.NEGATION,
    "pronoun": words.PRONOUN,
    "speech": words.SPEECH,
    "harm": words.HARM,
    "future": words.FUTURE,
    "outcome": words.OUTCOME,
}


@dataclass(frozen=True)
class Salience:
    """Probabilities, one for each sentence."""

    opens: Floats
    matters: Floats
    stale: Floats


@cached
def salience_of(task: Task) -> Salience:
    return salience(task.corpus, task.recognition)


def salience(corpus: Corpus, recognition: Recognition | None) -> Salience:
    found = features(corpus, recognition)
    return Salience(*(load_scorer(name, corpus.model).chance(found) for name in NAMES))


def features(corpus: Corpus, recognition: Recognition | None) -> Features:
    sentences, needs, every = corpus.sentences, anaphora(corpus), np.arange(len(corpus.sentences))
    size, scores = (
        sentences.after - sentences.first,
        recognition.scores if recognition else np.zeros((len(every), 1)),
    )

    plain = corpus.tokens.flags & words.LOWER > 0  # names would tie the models to their training topics

    def share(flag: int) -> Any:
        return np.add.reduceat(corpus.tokens.flags & flag > 0, sentences.first, dtype=np.int64) / size

    return Features(
        {
            "first": sentences.position == 0,
            "second": sentences.position == 1,
            "position": np.log1p(sentences.position.clip(max=30)),
            "length": np.log(sentences.length.clip(1, 70)),
            "whole": sentences.whole,
            "quoted": np.add.reduceat(corpus.tokens.quoted, sentences.first, dtype=np.int64) / size,
            "open quotation": sentences.open_quote,
            "needs context": needs.needs_context,
            "personal": needs.personal,
            "vague noun": np.diff(needs.nouns.offsets) > 0,
            "bare name": np.diff(needs.names.offsets) > 0,
            "presumes": presumes_its_subject(corpus, every),
            "reads as an opening": opening_logits(corpus, every).clip(-8, 8),
            "capitals": share(words.CAPITAL),
            "past": share(words.PAST),
            "outdated toll": outdated(corpus),
            "aspects": np.full(len(every), recognition is not None),
            "first aspect": scores[:, 0],
            "best aspect": scores.max(axis=1),
            "mean aspect": scores.mean(axis=1),
            **{name: sentences.flags & flag > 0 for name, flag in _FLAGS.items()},
            **_agreement(corpus),
            **_recency(corpus),
        },
        terms=(
            corpus.vocabulary.terms,
            Bags.of(corpus.tokens.sentence[plain], corpus.tokens.term[plain], len(every)),
        ),
    )


def _agreement(corpus: Corpus) -> dict[str, ArrayLike]:
    """How much of each sentence the other reports have, in their text, their leads and their headlines."""
    used, terms, idf, document = prominence(corpus), corpus.terms, corpus.idf, corpus.sentences.document
    pairs, size = bigrams(corpus), len(document)
    sentence = corpus.tokens.sentence[pairs.token]
    first = run_starts(pairs.bigram << 32 | document[sentence])
    holders = sums(pairs.bigram, first * used.vote[document[sentence]], 0)
    rarity = np.minimum(idf[corpus.tokens.term[pairs.token]], idf[corpus.tokens.term[pairs.token + 1]])
    echoed = np.log(holders.clip(1))[pairs.bigram]
    weight = terms.total(idf) + 1
    found = {
        "centrality": used.centrality,
        "shared": terms.total(idf * (used.share * used.reports > 1.01)) / weight,
        "shared pairs": sums(sentence, echoed, size) / corpus.sentences.length,
        "shared rare pairs": np.log1p(sums(sentence, echoed * rarity, size)),
        "in leads": terms.total(used.in_leads * idf) / np.sqrt(weight),
        "in headlines": terms.total(used.in_headlines * idf) / np.sqrt(weight),
        "early words": terms.total(np.sqrt(used.early) * idf) / weight,
    }
    # A sentence is about its main clause, which mostly comes first.
    tokens, start = corpus.tokens, corpus.sentences.first
    verbs = padded(
        (tokens.flags & (words.PAST | words.STOP | words.SPEECH) == words.PAST).nonzero()[0],
        len(tokens.term) - 1,
    )
    verb = verbs[verbs.searchsorted(start)]
    found["first verb in leads"] = used.in_leads[tokens.term[verb]] * (verb < corpus.sentences.after)
    fading = np.exp((start[tokens.sentence] - np.arange(len(tokens.term))) / _MAIN_CLAUSE) * corpus.content
    found["start in leads"] = sums(tokens.sentence, fading * (used.in_leads * idf)[tokens.term], size)
    found |= {f"{name}, beside the best": values / (values.max() or 1) for name, values in found.items()}
    _, first_use = np.unique(document[terms.row] << 32 | terms.item, return_index=True)
    row, term = terms.row[first_use], terms.item[first_use]
    echo, follows = found["shared rare pairs, beside the best"], corpus.sentences.position > 0
    found |= {
        "new in its report": sums(row, idf[term], size) / weight,
        "new in its report, and shared": np.log1p(sums(row, (idf * used.share)[term], size)),
        "the one before is shared": np.roll(echo, 1) * follows,
        "the one after is shared": np.roll(echo * follows, -1),
    }
    of_report = sums(document, used.centrality, 0) / np.bincount(document).clip(1)
    return {
        **found,
        "rarity": weight / (np.diff(terms.offsets) + 1),
        "report's centrality": (of_report / (of_report.max() or 1))[document],
        "report's words": company(corpus)[0][document],
        "report's names": company(corpus)[1][document],
        "report's names, beside the best": (company(corpus)[1] - company(corpus)[1].max())[document],
        "few reports": np.full(size, 1 / used.reports),
        "agreement of leads": np.full(size, agreement_of_leads(corpus)),
    }


def _recency(corpus: Corpus) -> dict[str, ArrayLike]:
    """Documents are in order of date. An undated one counts as of the last day."""
    document, terms, dates = corpus.sentences.document, corpus.terms, report_days(corpus)
    last = max(filter(None, dates), default=None)
    age = np.array([(last - each).days if last and each else 0 for each in dates])
    later = (-age).searchsorted(-age, "right") if (np.diff(age) <= 0).all() else np.full(len(age), len(age))
    held = Bags.of(terms.item, document[terms.row], len(corpus.idf))
    latest = np.zeros(len(corpus.idf), np.int64)
    latest[held.row] = held.item
    retold = sums(
        terms.row, corpus.idf[terms.item] * (latest[terms.item] >= later[document[terms.row]]), len(document)
    )
    return {
        "dated": np.array([each is not None for each in dates])[document],
        "age": np.log1p(age)[document],
        "span": np.full(len(document), np.log1p(age.max())),
        "later reports": (1 - later / len(age))[document],
        "ahead of later reports": (corpus.sentences.flags & words.FUTURE > 0)
        * (1 - later / len(age))[document],
        "retold later": retold / (terms.total(corpus.idf) + 1),
    }
