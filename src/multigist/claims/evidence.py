"""What the fitted comparison is told: a row for a pair of sentences, and one for each difference."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import log1p

import numpy as np

from multigist.claims.alignment import LIGHT_VERBS, Alignment, Difference
from multigist.claims.graph import Graph
from multigist.grammar.stance import stances
from multigist.text.arrays import Floats, Ints
from multigist.text.background import load_background
from multigist.text.scorer import Features
from multigist.text.word_vectors import load_word_vectors

_OF_A_WORD = ("rarity", "their rarity", "likeness", "likeness to a spare word", "sureness")
_UNMATCHED = ("missing", "loose", "replaced", "opposite")
_PARTICULARS = ("number", "unit", "day", "name")
_STEM = 4  # letters that "hail" and "hailstones" share


def features(aligned: Sequence[Alignment]) -> tuple[Features, Ints]:
    """The rows, and how many each pair has. Its own comes first, and then those of its differences."""
    sizes = np.array([1 + len(each.differences) for each in aligned])
    of_pairs = Features.of([(_of_pair(each), ()) for each in aligned]).numbers
    numbers = {name: np.repeat(values, sizes) for name, values in of_pairs.items()}
    numbers |= zip(_OF_A_WORD, np.concatenate(list(map(_of_words, aligned))).T, strict=True)
    flags = chain.from_iterable(
        [_pair_flags(each), *(_flags(each, difference) for difference in each.differences)]
        for each in aligned
    )
    return Features(dict(numbers), list(flags)), sizes


def _of_pair(alignment: Alignment) -> dict[str, float]:
    ours, theirs, partner = alignment.ours, alignment.theirs, alignment.partner
    content = {*alignment.nodes} - ours.framing or {*alignment.nodes}
    counts = Counter(each.kind for each in alignment.differences if each.ours in content)
    spare = alignment.unused - theirs.framing
    return {
        "size": log1p(len(content)),
        "matched": len(content & partner.keys()) / max(len(content), 1),
        "evidence used": 1 - len(spare) / max(len(theirs.keys.keys() - theirs.framing), 1),
        "spare words": log1p(len(spare)),
        "main word matched": next(filter(content.__contains__, alignment.claim.top_down), None) in partner,
        "opposite and negation": bool(counts["opposite"] and counts["negation"]),
        **{kind: log1p(counts[kind]) for kind in ("missing", "replaced", "moved")},
    }


def _of_words(alignment: Alignment) -> Floats:
    """How rare each differing word is, and how like its substitute and the evidence's spare words."""
    found, differences = np.zeros((1 + len(alignment.differences), len(_OF_A_WORD))), alignment.differences
    if differences:
        vectors, background, size = load_word_vectors(), load_background(), len(differences)
        terms = [alignment.ours.keys[each.ours] for each in differences]
        terms += ["" if each.theirs is None else alignment.theirs.keys[each.theirs] for each in differences]
        terms += [alignment.theirs.keys[each] for each in alignment.unused]
        vector = vectors.table[vectors.lexicon.rows(terms)]
        likeness = vector[:size] @ vector[size:].T
        unmatched = [each.kind in _UNMATCHED for each in differences]
        found[1:, :2] = background.idf(background.rows(terms[: 2 * size])).reshape(2, size).T
        found[1:, 2], found[1:, 3] = likeness.diagonal(), likeness[:, size:].max(axis=1, initial=0)
        found[1:, :4] *= np.array(unmatched)[:, None]
        found[1:, 4] = [
            alignment.claim.sureness[node] * (1 if other is None else alignment.evidence.sureness[other])
            for _, node, other in differences
        ]
    return found


def _pair_flags(alignment: Alignment) -> list[str]:
    """The synonyms, the roles that changed, and what the evidence adds beside the shared words."""
    ours, theirs, partner = alignment.ours, alignment.theirs, alignment.partner
    flags = {"pair"}
    for node, other in partner.items():
        if ours.keys[node] != theirs.keys[other]:
            flags |= {
                f"synonym by {alignment.relation(node, other)}",
                f"synonym {ours.keys[node]} {theirs.keys[other]}",
            }
    for (governor, dependent), role in ours.roles.items():
        their_role = theirs.roles.get((partner.get(governor, -1), partner.get(dependent, -1)), role)
        if their_role != role:
            flags.add(f"role {' '.join(sorted((role, their_role)))}")
    for other in alignment.unused - theirs.framing:
        if used := [each for each in theirs.neighbours[other] if each not in alignment.unused]:
            above = any((other, each) in theirs.roles for each in used)
            flags |= {f"added word={theirs.keys[other]}", f"added {theirs.kinds[other]} {above}"}
    return sorted(flags)


def _flags(alignment: Alignment, difference: Difference) -> list[str]:
    (how, node, other), ours, theirs = difference, alignment.ours, alignment.theirs
    claim, evidence, partner = alignment.claim, alignment.evidence, alignment.partner
    kind, key, head = ours.kinds[node], ours.keys[node], claim.heads[node]
    flags = [
        how,
        f"{how} {kind}",
        f"{how} {claim.labels[node]}",
        f"{how} {claim.tags[node]}",
        f"{how} {kind} framing={node in ours.framing}",
        f"entity={claim.entities[node]} {how}",
    ]
    if kind in _PARTICULARS and node not in ours.framing:
        flags.append(f"{how} particular")
    unmatched = how in _UNMATCHED
    if unmatched:
        spare = sum(theirs.kinds[each] in ("noun", "verb", "quality") for each in alignment.unused)
        below = [partner[each] for each in claim.children[node] if each in partner]
        flags += [
            f"word={key}",
            f"{how}, negated={stances(claim)[node].negated}",
            f"under={claim.words[head] if claim.tags[head] != 'NNP' else ''}",
            f"{how} {claim.labels[node]}, head matched={head in partner}",
            f"{how} {kind}, matched below={min(len(below), 2)}",
            f"{kind} above their verb={any(map(evidence.is_verb, below))}",  # "made an arrest" for "arrested"
            f"{kind} with a spare one={any(theirs.kinds[each] == kind for each in alignment.unused)}",
            f"{how} {claim.labels[node]} {kind}, spare content={min(spare, 3)}",
            f"{kind} also in the evidence={key in theirs.keys.values()}",
        ]
    if other is None:
        return [*flags, f"missing word={key}"]
    rival = theirs.keys[other]
    flags.append(f"{how} {claim.labels[node]} for {evidence.labels[other]}")
    if unmatched:
        related = len(key) >= _STEM <= len(rival) and (key in rival or rival in key)
        flags += [
            f"{how} by {alignment.relation(node, other)}",
            f"{how}, one negated={stances(claim)[node].negated != stances(evidence)[other].negated}",
            f"{how} {kind} for {theirs.kinds[other]}, contained={related}",
            f"{how} light={key in LIGHT_VERBS} for {rival in LIGHT_VERBS}",
            f"{how} with its object={claim.child(node, 'dobj') in partner}",
            f"substitute={rival}",
            f"substitution={' '.join(sorted((key, rival)))}",
        ]
    elif how in ("negation", "mood", "claimed"):
        one, two = stances(claim)[node], stances(evidence)[other]
        flags.append(f"{how} {one.mood.name} {one.claimed} for {two.mood.name} {two.claimed}")
        for side, tree, stance in (("our", claim, one), ("their", evidence, two)):
            cues = [stance.speech] if how == "claimed" and stance.speech is not None else stance.cues
            flags += [f"{how}, {side} cue={tree.words[each]}" for each in cues]
    elif how == "added":
        own = partner.get(node, other)
        flags += [
            f"addition={rival}",
            f"addition as {evidence.tags[other]} to {evidence.labels[own]} for {claim.labels[node]}",
            f"addition to {evidence.tags[own]} for {claim.tags[node]}",
        ]
    else:
        roles = _role(ours, node), _role(theirs, partner.get(node))
        flags += [f"{how} from {roles[0]} to {roles[1]}", f"{how} {kind} for {theirs.kinds[other]}"]
        prepositions = ours.prepositions.get(node), theirs.prepositions.get(other)
        flags += [f"{how} word={key}", f"{how} after {prepositions[0]} for {prepositions[1]}"]
    return flags


def _role(graph: Graph, node: int | None) -> str | None:
    return next((role for (_, dependent), role in graph.roles.items() if dependent == node), None)
