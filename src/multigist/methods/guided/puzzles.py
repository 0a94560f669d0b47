"""How likely a sentence is to puzzle a reader when it is quoted away from its neighbours: a fitted model.

It may point to what was not told ("the remarks", "two months later"), lack its speaker, or be a caption.
"""

import numpy as np
from numpy.typing import ArrayLike

from multigist.grammar.anaphora import anaphora
from multigist.methods.guided.openings import opening_logits
from multigist.methods.guided.salience import Salience
from multigist.text import words
from multigist.text.arrays import Bools, Floats, Ints, ranges_with_rows, run_starts, sums
from multigist.text.corpus import Corpus
from multigist.text.scorer import Features, load_scorer

NAME = "puzzles"

_SUBJECT = 4  # tokens, within which a subject mostly starts


def puzzles(corpus: Corpus, rated: Salience, sentences: Ints, told: Bools) -> Floats:
    """`told` has, for each term, whether the brief has used it."""
    return load_scorer(NAME, corpus.model).chance(features(corpus, rated, sentences, told))


def features(corpus: Corpus, rated: Salience, sentences: Ints, told: Bools) -> Features:
    tokens, size, needs = corpus.tokens, len(sentences), anaphora(corpus)
    first, after = corpus.sentences.first[sentences], corpus.sentences.after[sentences]
    token, row = ranges_with_rows(first, after)
    term, flags, quoted = tokens.term[token], tokens.flags[token], tokens.quoted[token]
    stop, early = flags & words.STOP > 0, token - first[row] < _SUBJECT

    # A phrase is a function word, and what follows it up to the next one, a verb or a comma.
    cut = (flags & (words.STOP | words.PAST) > 0) | (corpus.characters[tokens.end[token - 1]] == ord(","))
    starts = (cut | run_starts(row)).nonzero()[0]
    ends = np.append(starts[1:], len(token))
    known = np.logical_or.reduceat(told[term] & ~stop, starts)
    named = np.logical_or.reduceat((flags & words.CAPITAL > 0) & ~stop, starts)
    described = named | (np.append(flags, 0)[ends] & words.SPECIFIER > 0)
    vague = (flags[starts] & (words.DEFINITE | words.POINTER) > 0) & ~known & ~described & ~quoted[starts]

    def count(which: Bools) -> Floats:
        return np.log1p(sums(row, which, size))

    weight = corpus.idf[term] * ~stop
    numbers: dict[str, ArrayLike] = {
        "position": np.log1p(corpus.sentences.position[sentences].clip(max=30)),
        "quoted": count(quoted),
        "opens": np.log(rated.opens[sentences] + 0.01),
        "matters": rated.matters[sentences],
        "reads as an opening": opening_logits(corpus, sentences).clip(-8, 8),
        "told": sums(row, weight * told[term], size) / (sums(row, weight, size) + 1),
        "new names": count((flags & words.CAPITAL > 0) & ~stop & ~told[term]),
        "vague phrases": np.log1p(sums(row[starts], vague, size)),
        "vague subject": sums(row[starts], vague & early[starts], size) > 0,
        "vague nouns": needs.nouns.take(sentences).total(~told) > 0,
        "bare names": needs.names.take(sentences).total(~told * corpus.idf),
        "past": count((flags & words.PAST > 0) & ~quoted),
    }
    spelled = [corpus.vocabulary.terms[each] for each in term.tolist()]
    held: list[set[str]] = [{f"first {spelled[each]}"} for each in run_starts(row).nonzero()[0]]
    for n in ((flags & words.LOWER > 0) & ~quoted & (stop | ~told[term])).nonzero()[0].tolist():
        held[row[n]].add(spelled[n])
    for n in (stop[starts] & ~known & ~described & ~quoted[starts]).nonzero()[0].tolist():
        held[row[starts[n]]] |= {f"{spelled[starts[n]]} _", f"{spelled[starts[n]]} {spelled[ends[n] - 1]}"}
    return Features(numbers, [sorted(each) for each in held])
