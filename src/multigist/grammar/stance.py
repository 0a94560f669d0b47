"""Whether a sentence asserts, denies, plans or only supposes each of its parts, and on whose word."""

from enum import IntEnum
from typing import NamedTuple

from multigist.grammar.terms import term_set, terms
from multigist.grammar.tree import AUXILIARIES, SUBJECTS, Tree
from multigist.text import english
from multigist.text.corpus import cached

SAYING, CLAIMING = term_set(english.SAYING), term_set(english.CLAIMING)
_DENYING, _ENTAILING = term_set(english.DENYING), term_set(english.ENTAILING)
_SUPPOSING = term_set("believe suspect allege")  # even a bare object of these is only claimed
_NEGATIONS, _HEDGES = frozenset(english.NEGATIONS.split()), frozenset(english.HEDGES.split())
_AHEAD = frozenset(("will", "'ll", "wo", "shall", "would", "should", "must"))
_NO_NEGATION = ("only", "just", "fewer", "less", "more", "doubt")  # after "no" or "not"
_COMPLEMENTS = ("ccomp", "xcomp", "pcomp")
_OWN_CLAUSES = ("relcl", "appos", "parataxis", "advcl", "acl")
_QUALIFIERS = frozenset(("neg", "aux", "advmod", "mark", "amod", "det", "preconj", "oprd"))
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "attr"))


class Mood(IntEnum):
    ASSERTED = 0
    PLANNED = 1  # to come, intended or wanted
    POSSIBLE = 2


class Stance(NamedTuple):
    negated: bool = False
    mood: Mood = Mood.ASSERTED
    cues: tuple[int, ...] = ()  # the tokens that negate it or set its mood; a quotation must keep them
    speech: int | None = None  # the nearest "said" or "according" that it stands under
    claimed: bool = False  # it stands under "claimed", "believe", "accused of"...

    def negation(self, cue: int) -> "Stance":
        return Stance(not self.negated, self.mood, (*self.cues, cue), self.speech, self.claimed)

    def in_mood(self, mood: Mood, cue: int) -> "Stance":
        return Stance(self.negated, max(mood, self.mood), (*self.cues, cue), self.speech, self.claimed)


@cached
def stances(tree: Tree) -> list[Stance]:
    outer, found = [Stance()] * len(tree), [Stance()] * len(tree)
    for token in tree.top_down:
        head = tree.heads[token]
        if head != token:
            outer[token] = _passed_down(tree, token, found[head], outer[head])
        found[token] = _with_own_words(tree, token, outer[token]) if tree.children[token] else outer[token]
    return found


def speaker(tree: Tree, speech: int) -> int | None:
    """The head of the phrase that names who speaks."""
    if tree.words[speech] == "according":
        preposition = tree.child(speech, "prep")
        return tree.child(speech if preposition is None else preposition, "pobj")
    if (agent := tree.child(speech, "agent")) is not None:
        return tree.child(agent, "pobj")
    subject = tree.subject(speech) if tree.is_verb(speech) else None
    return None if subject is None or tree.labels[subject] != "nsubj" else subject


def _passed_down(tree: Tree, token: int, above: Stance, outside: Stance) -> Stance:
    """What a token takes from its head, whose stance is `above`, and `outside` but for its own words."""
    label, head = tree.labels[token], tree.heads[token]
    if (
        label == "conj"
        and tree.tags[token] == "VBD"
        and tree.tags[head] == "VBG"
        and not tree.is_finite(head)
    ):
        return Stance(speech=above.speech)  # "denied lying and left" joins "left" to "denied"
    if label == "conj":
        contrast = (joiner := tree.child(head, "cc")) is not None and tree.words[joiner] == "but"
        bare = tree.child(token, *SUBJECTS, *AUXILIARIES) is None
        if contrast and bare and tree.tags[token] == "VB":  # "will not cut but keep" shares only the "will"
            return above._replace(negated=False)
        shares = bare and not contrast
        return above if shares and (not tree.is_finite(token) or tree.tags[head] == "VBN") else outside
    if label == "dobj" and terms(tree)[head] in _DENYING:
        return above.negation(head)
    if label == "dobj" and terms(tree)[head] in _SUPPOSING:
        return above._replace(speech=head, claimed=True)
    if label in ("pobj", "pcomp") and tree.words[head] == "without":
        return above.negation(head)
    if label not in _COMPLEMENTS and label not in _OWN_CLAUSES:
        return above
    infinitive = any(tree.tags[each] == "TO" for each in tree.children[token])
    if label in _COMPLEMENTS or (label == "acl" and (infinitive or tree.is_finite(token))):
        return _complement(tree, token, above, infinitive)
    if label == "advcl" and not tree.is_finite(token) and above.mood:  # "could hit, killing..."
        return above._replace(negated=False)
    own = Stance(speech=above.speech, claimed=above.claimed and label == "advcl")
    return own.in_mood(Mood.PLANNED, token) if infinitive and label == "advcl" else own


def _complement(tree: Tree, token: int, above: Stance, infinitive: bool) -> Stance:
    head = tree.heads[token]
    head = tree.heads[head] if tree.labels[token] == "pcomp" else head  # "accused" in "accused of lying"
    term = terms(tree)[head]
    kept_from = (
        tree.words[tree.heads[token]] == "from" and tree.child(head, "dobj", "nsubjpass") is not None
    )  # "barred from"
    if kept_from if tree.labels[token] == "pcomp" else term in _DENYING:
        return above.negation(head)
    if term in CLAIMING or (term in SAYING and tree.labels[token] != "pcomp"):
        passive = tree.child(head, "auxpass") is not None and infinitive  # "is said to have"
        said = above._replace(speech=head, claimed=above.claimed or passive or term in CLAIMING)
        if above.negated and tree.is_verb(head):  # "did not say" leaves it open
            return said._replace(negated=False, mood=Mood.POSSIBLE)
        return said.in_mood(Mood.PLANNED, head) if infinitive and not said.claimed else said
    if tree.words[head] in _HEDGES:
        return above.in_mood(Mood.POSSIBLE, head)
    wished = infinitive or (
        tree.labels[token] == "ccomp" and tree.tags[token] == "VB" and not tree.is_finite(token)
    )
    return above.in_mood(Mood.PLANNED, head) if wished and term not in _ENTAILING else above


def _with_own_words(tree: Tree, token: int, stance: Stance) -> Stance:
    words, is_verb = tree.words, tree.is_verb(token)
    for child in tree.children[token]:
        word, label = words[child], tree.labels[child]
        if label in _QUALIFIERS:
            if word in _NEGATIONS and tree.word(child + 1) not in _NO_NEGATION:
                # The "no" of a subject or an object has negated its verb, and came down from there.
                stance = stance if child in stance.cues else stance.negation(child)
            elif word in _HEDGES and label != "amod":
                stance = stance.in_mood(Mood.POSSIBLE, child)
            elif word in _AHEAD:
                stance = stance.in_mood(Mood.PLANNED, child)
        elif is_verb and label in _ARGUMENTS:
            if (
                words[first := tree.bounds[child][0]] in _NEGATIONS
                and tree.word(first + 1) not in _NO_NEGATION
            ):
                stance = stance.negation(first)
        elif word == "according" or (label == "parataxis" and terms(tree)[child] in SAYING):
            stance = stance._replace(speech=child)
    return stance
