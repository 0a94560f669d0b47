"""The stretches of a sentence that its tree proposes for deletion. Negations and the like are kept."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from multigist.grammar.stance import CLAIMING, SAYING, Mood, speaker, stances
from multigist.grammar.terms import term_set, terms
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.text import english

_NEVER_CUT = term_set(f"{english.NEGATIONS} {english.HEDGES} {english.DENYING} {english.LIMITING}")
POINTERS = frozenset("he she it they him her them his its their this these those there both such".split())
_NEUTRAL_SPEAKERS = term_set("police official authority report media")
_BLAMING = term_set("shoot kill attack convict arrest charge accuse sentence jail sue")
_OF_VERBS, _OF_NOUNS = ("prep", "advcl", "npadvmod", "advmod", "conj"), ("appos", "relcl", "acl", "prep")
FIGURES = ("CARDINAL", "PERCENT", "MONEY", "QUANTITY", "ORDINAL")
_ADULT = 18
_LONGEST_BRACKET, _LONGEST_ATTRIBUTION = 9, 8  # tokens


class Cut(NamedTuple):
    first: int  # tokens
    last: int
    head: int
    kind: Literal["filler", "circumstance", "aside", "attribution"]


def proposals(tree: Tree) -> list[Cut]:
    root = tree.root
    if not tree.is_finite(root) or tree.words[-1][-1] not in '."' or tree.child(root, *SUBJECTS) is None:
        return []
    found = {each[:2]: each for each in (*_modifiers(tree), *_fillers(tree), *_attributions(tree))}
    return [each for each in found.values() if each.last + 1 < len(tree) and not _is_enclosed(tree, each)]


def _modifiers(tree: Tree) -> Iterator[Cut]:
    """What is said of a verb, and what commas set off from a noun."""
    for token, (label, head) in enumerate(zip(tree.labels, tree.heads, strict=True)):
        of_verb, stance = tree.is_verb(head), stances(tree)[head]
        if label not in (_OF_VERBS if of_verb else _OF_NOUNS):
            continue
        first, last = tree.bounds[token]
        first, last = first + (tree.words[first] == ","), last - (tree.words[last] in (",", "."))
        if label == "conj" and tree.word(first - 1) != "and":
            continue
        first -= label == "conj"
        set_off = tree.word(first - 1) == "," and (tree.word(last + 1) == "," or last + 2 == len(tree))
        # Under "not" or "if", fewer words claim more.
        scoped = stance.negated or (of_verb and stance.mood is Mood.POSSIBLE)
        whole = first <= token <= last and tree.labels[last] != "cc" and _starts_a_word(tree, first)
        optional = not _dates_a_count(tree, token) if of_verb else set_off and not _is_the_point(tree, token)
        needed = _is_one_of_several(tree, token, last) or _introduces(tree, first, last)
        if whole and optional and not scoped and not needed and _is_spare(tree, first, last):
            brief = of_verb and label != "conj" and not any(map(tree.is_verb, range(first, last + 1)))
            kind: Literal["circumstance", "aside"] = "circumstance" if brief else "aside"
            yield Cut(*_with_commas(tree, token, first, last), token, "filler" if label == "advmod" else kind)


def _dates_a_count(tree: Tree, token: int) -> bool:
    """What was "said on Friday" of a count may hold for that day only."""
    verb = tree.heads[token]
    dated = tree.entities[tree.child(token, "pobj") or token] == "DATE"
    return dated and terms(tree)[verb] in SAYING and "CARDINAL" in tree.entities[slice(*tree.bounds[verb])]


def _is_the_point(tree: Tree, token: int) -> bool:
    """A child's age, what a sum includes, who a speaker is, and what may excuse someone who is blamed."""
    head = tree.heads[token]
    role, verb = tree.labels[head], terms(tree)[tree.heads[head]]
    if tree.words[token].isdecimal():
        return int(tree.words[token][:4]) < _ADULT
    return (
        (tree.labels[token] == "prep" and tree.entities[head] in FIGURES)
        or (role in (*SUBJECTS, "dobj") and verb in (*SAYING, *CLAIMING, "call"))
        or (role in ("dobj", "nsubjpass") and verb in _BLAMING and tree.labels[token] == "relcl")
    )


def _is_one_of_several(tree: Tree, token: int, last: int) -> bool:
    """A second condition, as in "those who left and were hurt", or perhaps the tail of "A, B and C"."""
    head = tree.heads[token]
    if tree.labels[token] == "conj":
        start = tree.bounds[head][0]
        return tree.labels[head] == "relcl" and "," not in tree.words[start - 1 : start + 1]
    return tree.labels[token] == "appos" and tree.word(last + 1) != "," and bool(tree.child(token, "conj"))


def _introduces(tree: Tree, first: int, last: int) -> bool:
    """Whether these tokens have the "a bakery" of a later "the bakery"."""

    def nouns(tokens: range, *articles: str) -> set[str]:
        return {tree.words[tree.heads[n]] for n in tokens if tree.words[n] in articles}

    return bool(nouns(range(first, last + 1), "a", "an") & nouns(range(last + 1, len(tree)), "the"))


def _starts_a_word(tree: Tree, token: int) -> bool:
    return not token or tree.ends[token - 1] < tree.starts[token]


def _is_spare(tree: Tree, first: int, last: int) -> bool:
    """Whether these tokens hold no negation, hedge, toll or source."""
    term = terms(tree)
    return not any(
        (term[n] in _NEVER_CUT and (n or tree.words[:2] != ["however", ","]))
        or tree.words[n] in english.HARMS
        or (tree.is_verb(n) and (term[n] in SAYING or term[n] in CLAIMING))
        for n in range(first, last + 1)
    )


def _with_commas(tree: Tree, token: int, first: int, last: int) -> tuple[int, int]:
    """Of two commas one stays, unless it would part a verb from its subject or from what follows it."""
    before, after = tree.word(first - 1) == ",", tree.word(last + 1) == ","
    if not first or not before:
        return first, last + (after and (not first or token < tree.heads[token]))
    if not after:
        return first - (token > tree.heads[token]), last
    owner = next((each for each in tree.upwards(token) if tree.bounds[each][1] > last + 1), tree.root)
    inner = [each for each in tree.upwards(token) if tree.heads[each] == owner != each]
    goes_on = tree.tags[(last + 2) % len(tree)] in ("IN", "TO") or any(
        tree.labels[each] in SUBJECTS for each in inner
    )
    return first - 1, last + goes_on


def _fillers(tree: Tree) -> Iterator[Cut]:
    """An opening "but", the "that" of "said that", and short brackets."""
    words = tree.words
    if tree.labels[0] == "cc" and words[0] in ("and", "but") and words[1] != "for":
        yield Cut(0, int(words[1] == ","), 0, "filler")
    for token, word in enumerate(words[1:-1], 1):
        if word == "that" and tree.labels[token] == "mark" and terms(tree)[token - 1] in SAYING:
            if tree.tags[token + 1] != "IN":  # "said after the storm" would date the saying
                yield Cut(token, token, token, "filler")
        elif word == "(" and ")" in words[token + 2 : token + _LONGEST_BRACKET]:
            last = words.index(")", token + 2)
            if _is_spare(tree, token, last):
                yield Cut(token, last, last - 1, "filler")


def _attributions(tree: Tree) -> Iterator[Cut]:
    """A "police said" or an "according to police", around a plain statement that is not about them."""
    term, verb, end = terms(tree), tree.root, len(tree) - 2
    clause = tree.child(verb, "ccomp") if term[verb] in SAYING else None
    if clause is not None and tree.is_finite(clause) and tree.child(clause, *SUBJECTS) is not None:
        low, high = tree.bounds[clause]
        speech, first, last = verb, *((0, low - (tree.words[low] != "that")) if low else (high + 1, end))
        whole = high == end if low else tree.word(first) == ","
    elif "according" in tree.words and tree.heads[speech := tree.words.index("according")] == verb:
        first, last = _with_commas(tree, speech, speech, min(tree.bounds[speech][1], end))
        whole = not first or last == end
    else:
        return
    who, rest = speaker(tree, speech), [*range(first), *range(last + 1, end + 1)]
    if (
        whole
        and who is not None
        and first <= who <= last < first + _LONGEST_ATTRIBUTION
        and term[who] in _NEUTRAL_SPEAKERS
        and not stances(tree)[verb].cues
        and _NEVER_CUT.isdisjoint({*term[first:speech], *term[speech + 1 : last + 1]})
        and not any(term[n] in (*_NEUTRAL_SPEAKERS, "offic") or tree.words[n] in POINTERS for n in rest)
    ):
        yield Cut(first, last, speech, "attribution")


def _is_enclosed(tree: Tree, cut: Cut) -> bool:
    """Whether it lies in a quotation or in brackets, or holds a part of one."""
    before, inside = tree.words[: cut.first], tree.words[cut.first : cut.last + 1]
    single = any(word in "'`" and tree.tags[n] != "POS" for n, word in enumerate(before + inside))
    bracketed = before.count("(") != before.count(")") or inside.count("(") != inside.count(")")
    dashed = cut.kind == "aside" and ":" in tree.tags[: cut.last + 1]
    return single or dashed or bracketed or before.count('"') % 2 == 1 or '"' in inside
