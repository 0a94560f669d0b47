"""The stretches of a sentence that can be quoted alone: whole phrases, and clauses with their subject."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from multigist.grammar.stance import stances
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.text.corpus import cached

Form = Literal[
    "clause", "reason", "action", "noun", "name"
]  # an action has no subject by nature: "taking bribes"

_LONGEST = 34  # tokens
_OPTIONAL = frozenset("prep advcl conj cc punct relcl appos acl npadvmod advmod parataxis dep case".split())
_NOUN_LABELS = frozenset("nsubj nsubjpass dobj pobj attr appos npadvmod oprd dative conj".split())
_PAIRS = (("(", ")"), ("[", "]"))


class Phrase(NamedTuple):
    first: int
    last: int
    head: int
    form: Form


@cached
def phrases(tree: Tree) -> list[Phrase]:
    found = {
        each[:2]: each
        for each in (*_names(tree), *_constituents(tree))
        if 0 <= each.last - each.first < _LONGEST
    }
    return [each for each in found.values() if _is_balanced(tree, each)]


def whole_phrase(tree: Tree, head: int) -> tuple[int, int]:
    """The first and last token of a noun with what it cannot do without: "the mayor of Orlo"."""
    return _start(tree, head), min(_ends(tree)[head], default=head)


def shortest_clause(tree: Tree, first: int, last: int) -> Phrase | None:
    """That holds these tokens."""
    holding = (
        each for each in phrases(tree) if each.form == "clause" and each.first <= first and last <= each.last
    )
    return min(holding, key=lambda each: each.last - each.first, default=None)


def _constituents(tree: Tree) -> Iterator[Phrase]:
    ends = _ends(tree)
    for head, (tag, label) in enumerate(zip(tree.tags, tree.labels, strict=True)):
        form: Form
        if tag.startswith("VB"):
            subject = tree.child(head, *SUBJECTS)
            if subject is not None and tree.is_finite(head) and label != "relcl":
                form, first = "clause", _start(tree, subject)
                if tree.tags[subject].startswith("W") or subject > head:
                    continue
                if tree.words[tree.bounds[head][0]] == "because":
                    form, first = "reason", tree.bounds[head][0]
            elif (label == "pcomp" and tag == "VBG") or (label == "advcl" and tree.tags[head - 1] == "TO"):
                form, first = "action", _start(tree, head)
            else:
                continue
        elif tag.startswith(("NN", "CD")) and label in _NOUN_LABELS and not _ends_a_name(tree, head):
            form, first = "noun", _start(tree, head)
        else:
            continue
        # "Did not resign" is not what "did not resign because of the scandal" says.
        negated = form == "clause" and stances(tree)[head].negated
        for last in ends[head]:
            if not (negated and last + 1 < len(tree) and tree.labels[last + 1] in ("prep", "mark")):
                yield Phrase(first, last, head, form)


def _names(tree: Tree) -> Iterator[Phrase]:
    """Runs of proper nouns of one kind of entity, and dates, also inside a phrase: "Monday's crash"."""
    first = 0
    for token, entity in enumerate(tree.entities):
        if token + 1 == len(tree) or tree.entities[token + 1] != entity:
            if (
                entity
                and tree.tags[token].startswith("NNP")
                and tree.tags[first][0].isalpha()
                and tree.word(token + 1) != "-"
            ):
                yield Phrase(first, token, token, "name")
            first = token + 1


def _ends_a_name(tree: Tree, noun: int) -> bool:
    """As "Advertising" does in "Honesty in Advertising"."""
    return tree.labels[noun] == "pobj" and tree.entities[noun] == tree.entities[tree.heads[noun] - 1] == "ORG"


def _start(tree: Tree, head: int) -> int:
    first = tree.bounds[head][0]
    while first < head and tree.labels[first] in ("punct", "cc", "mark"):
        first += 1
    return first


@cached
def _ends(tree: Tree) -> list[list[int]]:
    """For each token, where its subtree may be cut short: after any child, once the needed ones are in."""
    ends: list[list[int]] = [[] for _ in tree.heads]
    labels, words = tree.labels, tree.words
    for token in reversed(tree.top_down):
        own = [] if labels[token] in ("punct", "cc") or tree.tags[token] in ("IN", "TO", "HYPH") else [token]
        for child in tree.children[token]:
            if child > token:
                if labels[child] not in _OPTIONAL or _is_bound(tree, token, child):
                    own = []
                if words[child] in ")]" and own:
                    own.append(child)
                elif labels[child] != "case":
                    own += ends[child]
        ends[token] = own
    return ends


def _is_bound(tree: Tree, head: int, child: int) -> bool:
    """Whether a modifier is needed after all: "charged with...", "the mayor of...", "if...", "5-year"."""
    first = tree.bounds[child][0]
    if tree.words[first] in ("of", "if", "unless", "than") or tree.tags[first] == "HYPH":
        return True
    if tree.labels[child] == "conj":
        return (not tree.is_verb(head) and (tree.labels[head] != "ROOT")) or tree.word(first - 1) == "or"
    if tree.words[first] in ("to", "from") and tree.labels[first - 1] == "advmod":  # "near to", "away from"
        return True
    follows = first == head + 1 and tree.labels[child] in ("prep", "advmod")
    return follows and (
        tree.tags[head] in ("JJ", "RB") or (tree.is_verb(head) and tree.words[first] not in ("on", "after"))
    )


def _is_balanced(tree: Tree, phrase: Phrase) -> bool:
    words = tree.words[phrase.first : phrase.last + 1]
    return words.count('"') % 2 == 0 and all(words.count(one) == words.count(other) for one, other in _PAIRS)
