"""A tree as a graph of its meaningful words, in which active and passive, or "X's" and "of X", look alike."""

from collections import defaultdict
from typing import Literal, NamedTuple

from multigist.grammar.numbers import numbers_in
from multigist.grammar.stance import SAYING, speaker, stances
from multigist.grammar.terms import term_of, terms
from multigist.grammar.thesaurus import related
from multigist.grammar.tree import Tree
from multigist.text import english
from multigist.text.corpus import cached

Kind = Literal["verb", "noun", "quality", "name", "number", "unit", "day", "pronoun", "link"]

_SILENT_LABELS = frozenset("punct aux auxpass neg case cc expl prt agent intj".split())
_SILENT_WORDS = frozenset(
    f"a an the this that these those also mr. mrs. ms. mr mrs ms 's {english.NEGATIONS}".split()
)
_CALENDAR = frozenset((*english.WEEKDAYS, *english.MONTHS))
_ROLES = {"nsubj": "agent", "nsubjpass": "patient", "dobj": "patient", "dative": "to", "poss": "of"}
_SAME_ROLE = {"toward": "to", "towards": "to", "into": "to"}
_KINDS: dict[str, Kind] = {
    "VB": "verb",
    "NN": "noun",
    "JJ": "quality",
    "RB": "quality",
    "DT": "quality",
    "PD": "quality",
    "PR": "pronoun",
}


class Graph(NamedTuple):
    """Its nodes are tokens."""

    keys: dict[int, str]  # what is compared: a term, or a number's value
    kinds: dict[int, Kind]
    roles: dict[
        tuple[int, int], str
    ]  # of a governor and its dependent: "agent", "patient", a preposition or ""
    prepositions: dict[int, str]  # that a node is the object of
    neighbours: dict[int, list[int]]
    framing: set[int]  # "police said on Monday"


@cached
def graph_of(tree: Tree) -> Graph:
    keys, kinds = _nodes(tree)
    roles: dict[tuple[int, int], str] = {}
    for token in tree.top_down:
        if token in keys:
            roles.update(_edges(tree, token, keys, roles))
    neighbours = defaultdict(list)
    for governor, dependent in roles:
        neighbours[governor].append(dependent)
        neighbours[dependent].append(governor)
    objects = (each for each in keys if tree.labels[each] == "pobj")
    prepositions = {each: _SAME_ROLE.get(word := tree.words[tree.heads[each]], word) for each in objects}
    return Graph(keys, kinds, roles, prepositions, neighbours, _framing(tree))


def _nodes(tree: Tree) -> tuple[dict[int, str], dict[int, Kind]]:
    keys: dict[int, str] = {}
    kinds: dict[int, Kind] = {}
    silent = {
        cue
        for stance in set(stances(tree))
        if stance.negated
        for cue in stance.cues
        if not stances(tree)[cue].negated and tree.is_verb(cue) and tree.child(cue, "dobj") is None
    }
    for number in numbers_in(tree):
        own = range(number.first, number.last + 1)
        silent.update(own)
        token = next((each for each in own if tree.heads[each] not in own), number.last)
        keys[token], kinds[token] = (
            f"{number.value:.12g}" if not isinstance(number.value, str) else number.value,
            "number",
        )
    for token, (word, tag, label, term) in enumerate(
        zip(tree.words, tree.tags, tree.labels, terms(tree), strict=True)
    ):
        if token in silent:
            continue
        if unit := "%" if word == "cent" and tree.word(token - 1) == "per" else english.UNITS.get(word):
            keys[token], kinds[token] = word.replace(".", "") if unit == "o'clock" else unit, "unit"
        elif label in _SILENT_LABELS or word in _SILENT_WORDS or tag[0] == "W" or not word[0].isalnum():
            continue
        elif tag == "NNP" and (word in _CALENDAR or (word[-1] == "." and tree.entities[token] == "DATE")):
            keys[token], kinds[token] = word[:3], "day"
        elif tag.startswith("NNP") or tree.entities[token] == "NORP":
            keys[token], kinds[token] = term_of(word.replace(".", "")) if "." in word else term, "name"
        elif kind := "link" if word in english.LINKS else _KINDS.get(tag[:2]):
            keys[token], kinds[token] = _with_particle(tree, token, term) if kind == "verb" else term, kind
    return keys, kinds


def _with_particle(tree: Tree, verb: int, term: str) -> str:
    for child in tree.children[verb]:
        if tree.labels[child] == "prt" or child == verb + 1:
            joined = f"{term}_{tree.words[child]}"
            if tree.labels[child] == "prt" or related(joined):
                return joined
    return term


def _edges(
    tree: Tree, token: int, keys: dict[int, str], known: dict[tuple[int, int], str]
) -> dict[tuple[int, int], str]:
    label, head, edges = tree.labels[token], tree.heads[token], {}
    role = _ROLES.get(label, "")
    if label in ("pobj", "pcomp"):
        role, head = (
            "agent" if tree.labels[head] == "agent" else _SAME_ROLE.get(tree.words[head], tree.words[head]),
            tree.heads[head],
        )
    governor = next((each for each in tree.upwards(head) if each in keys and each != token), None)
    if governor is not None:
        edges[governor, token] = _as_argument(tree, governor, role)
    if label in ("conj", "appos") and not tree.is_verb(token):  # it has the role of the one before
        edges |= {(above, token): each for (above, below), each in known.items() if below == head}
    if tree.is_verb(token):
        subject = tree.subject(token)
        passive = tree.child(token, "auxpass") is not None or (
            tree.tags[token] == "VBN" and tree.child(token, "aux", "dobj") is None
        )
        if label in ("relcl", "acl", "amod") and (subject is None or tree.tags[subject][0] == "W"):
            subject = head
        if subject in keys and subject is not None and tree.heads[subject] != token:
            edges[token, subject] = "patient" if passive else _as_argument(tree, token, "agent")
    return edges


def _as_argument(tree: Tree, verb: int, role: str) -> str:
    """The plant that "closed" is no more an agent than the plant that "was closed"."""
    return (
        "subject"
        if role == "agent" and tree.child(verb, "dobj", "ccomp", "auxpass", "agent", "xcomp") is None
        else role
    )


def _framing(tree: Tree) -> set[int]:
    found = set()
    for speech in {each.speech for each in stances(tree)}:
        if speech is not None and (terms(tree)[speech] in SAYING or tree.words[speech] == "according"):
            found.add(speech)
            for part in (
                speaker(tree, speech),
                *(
                    each
                    for each in tree.children[speech]
                    if tree.labels[each] in ("dobj", "prep", "npadvmod")
                ),
            ):
                if part is not None:
                    found.update(range(tree.bounds[part][0], tree.bounds[part][1] + 1))
    return found
