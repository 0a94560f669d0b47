"""Where the reports disagree on a figure, a name, a day, or yes against no."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np

from multigist.claims.alignment import Alignment, Difference
from multigist.claims.compare import Claim, Comparison, alignments, compare
from multigist.claims.precise import Entailment
from multigist.claims.suspects import circumstances, like_sentences, rival_figures
from multigist.grammar.days import report_days
from multigist.grammar.numbers import numbers_in
from multigist.grammar.parser import tree_of, trees
from multigist.grammar.phrases import shortest_clause
from multigist.grammar.stance import stances
from multigist.grammar.tree import Tree
from multigist.records.citation import Conflict, Side
from multigist.text.arrays import Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.scorer import Features, load_scorer

NAME, OF_FIGURES = "conflicts", "rival-figures"
REAL = 0.65  # the probability from which a conflict is listed

_MOST_LISTED = 4
_SUSPECT, _MOST_SUSPECTS = -2.0, 4  # the logit from which two figures are parsed, and how many such pairs
_ROUNDING = 0.1
_NEARBY = 3  # steps in the tree
_DECISIVE = ("negation", "opposite", "replaced", "swapped")


class Version(NamedTuple):
    """What one sentence has at a point in dispute."""

    value: object
    sentence: int
    token: int  # of its tree


class Dispute(NamedTuple):
    one: Version
    other: Version
    kind: str
    suspicion: float = 0.0  # of two figures, the logit that their surroundings give


def find_conflicts(corpus: Corpus, matters: Floats, entailment: Entailment | None) -> tuple[Conflict, ...]:
    if not corpus.language.is_english or not (found := disputes(corpus, matters)):
        return ()
    chances = load_scorer(NAME, corpus.model).chance(features(corpus, matters, found, entailment))
    real = [found[row] for row in np.argsort(-chances, kind="stable") if chances[row] >= REAL]
    conflicts = [_conflict(corpus, versions) for versions in _points(real)]
    distinct = {frozenset(side.text for side in each.sides): each for each in conflicts}
    return tuple(distinct.values())[:_MOST_LISTED]


def _points(found: list[Dispute]) -> list[list[Version]]:
    """Disputes that share a version, or both values, are on one point."""
    points: list[list[Version]] = []
    for one, other, *_ in found:
        for point in points:
            if one in point or other in point or {one.value, other.value} <= {each.value for each in point}:
                point += [each for each in (one, other) if each not in point]
                break
        else:
            points.append([one, other])
    return points


def _conflict(corpus: Corpus, versions: list[Version]) -> Conflict:
    by_value = defaultdict(list)
    for each in versions:
        by_value[each.value].append(each)
    return Conflict(tuple(_side(corpus, same) for same in by_value.values()))


def disputes(corpus: Corpus, matters: Floats) -> list[Dispute]:
    """The suspects that do differ at some point: in their figures' values, or in a decisive word."""
    if len(corpus.documents) < 2:
        return []
    alike, figures = like_sentences(corpus, matters), []
    if rivals := rival_figures(corpus, matters):
        logits = load_scorer(OF_FIGURES, corpus.model).logits(rivals.features)[:, 0]
        best = np.argsort(-logits, kind="stable")[:_MOST_SUSPECTS]
        figures = [(rivals.tokens[row], float(logits[row])) for row in best if logits[row] >= _SUSPECT]
    trees(corpus, chain(*alike, *(corpus.tokens.sentence[tokens] for tokens, _ in figures)))
    found = [*(_of_figures(corpus, *each) for each in figures), *(_of_words(corpus, *each) for each in alike)]
    return list(filter(None, found))


def _of_figures(corpus: Corpus, tokens: Ints, suspicion: float) -> Dispute | None:
    found = []
    for token in tokens.tolist():
        sentence, start = int(corpus.tokens.sentence[token]), corpus.tokens.start[token]
        tree = tree_of(corpus, sentence)
        found += [
            (Version(each.value, sentence, each.last), each.unit)
            for each in numbers_in(tree)
            if tree.starts[each.first] <= start < tree.ends[each.last]
        ]
    if len(found) < 2:
        return None
    (one, unit), (other, their_unit) = found
    if unit != their_unit or _rounds(one.value, other.value) or _rounds(other.value, one.value):
        return None
    return Dispute(one, other, f"figure {unit}", suspicion)


def _rounds(figure: object, exact: object) -> bool:
    """As 700 does 690, and 2 million does 2.2 million."""
    if not (isinstance(figure, float | int) and isinstance(exact, float | int) and figure % 10 == 0 < figure):
        return figure == exact
    step = 10 ** (len(digits := str(int(figure))) - len(digits.rstrip("0")))
    is_year = 1900 < figure < 2100 and figure % 100 > 0
    return figure == exact or (
        not is_year and exact % step > 0 and abs(figure - exact) <= min(step, _ROUNDING * figure)
    )


def _of_words(corpus: Corpus, one: int, other: int) -> Dispute | None:
    (aligned,) = alignments([(Claim(corpus, one), Claim(corpus, other))])
    how, node, rival = _decisive(aligned) or ("", 0, None)
    if rival is None:
        return None
    ours = aligned.ours.keys[node], stances(aligned.claim)[node].negated
    theirs = aligned.theirs.keys[rival], stances(aligned.evidence)[rival].negated
    if ours == theirs or _foretells(aligned.claim, node) != _foretells(aligned.evidence, rival):
        return None
    return Dispute(
        Version(ours, one, node), Version(theirs, other, rival), f"{how} {aligned.ours.kinds[node]}"
    )


def _foretells(tree: Tree, token: int) -> bool:
    """A "will not go" and a later "has gone" may both be true reports."""
    return any(tree.tags[each] == "MD" for above in tree.upwards(token) for each in tree.children[above])


def _decisive(aligned: Alignment) -> Difference | None:
    kinds = aligned.ours.kinds
    found = (
        each
        for each in aligned.differences
        if each.kind in _DECISIVE
        and each.ours not in aligned.ours.framing
        and (each.kind != "replaced" or kinds[each.ours] in ("name", "day"))
        and (
            each.kind != "opposite"
            or (kinds[each.ours] == "noun") == (aligned.theirs.kinds[each.theirs or 0] == "noun")
        )
    )
    return min(found, key=lambda each: (_DECISIVE.index(each.kind), kinds[each.ours] != "verb"), default=None)


def features(
    corpus: Corpus, matters: Floats, found: list[Dispute], entailment: Entailment | None
) -> Features:
    """Each side's clause is held against the other's sentence: they should differ at that point alone."""
    sides = [(each.one, each.other) for each in found] + [(each.other, each.one) for each in found]
    pairs = [
        (Claim(corpus, ours.sentence, _clause(corpus, ours)), Claim(corpus, theirs.sentence))
        for ours, theirs in sides
    ]
    rows = [
        _of_a_side(tree_of(corpus, ours.sentence), ours.token, compared)
        for (ours, _), compared in zip(sides, compare(pairs, entailment), strict=True)
    ]
    numbers = circumstances(corpus, matters, *np.array([(a.sentence, b.sentence) for a, b, *_ in found]).T)
    for name in rows[0]:
        both = np.reshape([row[name] for row in rows], (2, -1))
        numbers |= {f"{name}, at least": both.min(axis=0), f"{name}, at most": both.max(axis=0)}
    numbers["suspicion"] = [each.suspicion for each in found]
    return Features(numbers, [[each.kind, each.kind.split()[0]] for each in found])


def _of_a_side(tree: Tree, token: int, compared: Comparison) -> dict[str, float]:
    others = [each for each in compared.doubts if each.token != token and "framing" not in each.description]
    nearby = [each for each in others if sum(map(len, tree.path(token, each.token))) <= _NEARBY]
    particulars = (each for each in others if each.description.endswith(("name", "day", "number")))
    own = [each.description for each in compared.doubts if each.token == token]
    return {
        "contradicts": np.log(compared.contradiction + 0.02),
        "in the same slot": any(not each.startswith("missing") for each in own),
        "other doubts": np.log1p(sum(each.chance for each in others)),
        "nearby doubts": np.log1p(sum(each.chance for each in nearby)),
        "other particulars": any(
            each.chance > 0.2 and "missing" not in each.description for each in particulars
        ),
        "is asserted": not stances(tree)[token].mood,
        "has a verb": any(map(tree.is_verb, tree.upwards(token))),
    }


def _side(corpus: Corpus, versions: list[Version]) -> Side:
    clauses = ((tree_of(corpus, each.sentence), _clause(corpus, each)) for each in versions)
    spans = [(tree.starts[tokens[0]], tree.ends[tokens[-1]]) for tree, tokens in clauses]
    cited = [corpus.cite(*each) for each in spans]
    first = {each.document: each for each in reversed(cited)}
    citations = tuple(first[id] for id in dict.fromkeys(each.document for each in cited))
    day = report_days(corpus)[corpus.sentences.document[versions[0].sentence]]
    return Side(corpus.quote(*spans[0]), citations, day)


def _clause(corpus: Corpus, version: Version) -> range:
    """The shortest clause that holds a token with all that qualifies it, or else the sentence."""
    tree, token = tree_of(corpus, version.sentence), version.token
    needed = [token, *stances(tree)[token].cues, *([] if tree.is_verb(token) else [tree.heads[token]])]
    first, last, *_ = shortest_clause(tree, min(needed), max(needed)) or (0, len(tree) - 1)
    return range(first, last + 1)
