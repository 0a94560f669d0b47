"""The stretches of a sentence that can be deleted without changing what the rest claims."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from multigist.grammar.numbers import numbers_in
from multigist.grammar.stance import CLAIMING, SAYING, speaker, stances
from multigist.grammar.terms import term_set, terms
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.text import english

_SURE, _PLAUSIBLE = 0.7, 0.3  # probabilities of heads: of a cut's own, and of every word in it
_NEVER_CUT = term_set(f"{english.NEGATIONS} {english.HEDGES} {english.DENYING} {english.LIMITING}")
_BLAMING = term_set(
    "shoot kill attack convict arrest charge accuse sentence jail sue"
)  # its object's description may be a defence
_CONNECTIVES = frozenset("but and meanwhile however also still yet moreover".split())
_POINTERS = frozenset("he she it they him her them his its their this these those there both such".split())
_JOINERS = ("and", "or", "that")  # the comma before one of these would be left astray
_CIRCUMSTANCES = frozenset("after as while amid following during".split())
_NEUTRAL_SPEAKERS = term_set("police official authority report media")


class Cut(NamedTuple):
    first: int  # tokens
    last: int
    kind: Literal["filler", "day", "aside", "attribution"]


def cuts(tree: Tree) -> list[Cut]:
    root = tree.root
    if (
        not tree.is_verb(root)
        or not tree.is_finite(root)
        or tree.words[-1][-1] not in '."'
        or tree.child(root, *SUBJECTS) is None
    ):
        return []
    found = [*_fillers(tree), *_brackets(tree), *_days(tree), *_asides(tree), *_attributions(tree)]
    return [
        each
        for each in dict.fromkeys(found)
        if not _is_enclosed(tree, each)
        and _NEVER_CUT.isdisjoint(terms(tree)[each.first or (tree.words[0] in _CONNECTIVES) : each.last + 1])
    ]


def _is_enclosed(tree: Tree, cut: Cut) -> bool:
    """Whether it lies in a quotation or in brackets, or holds a part of one."""
    before, inside = tree.words[: cut.first], tree.words[cut.first : cut.last + 1]
    single = any(word in "'`" and tree.tags[n] != "POS" for n, word in enumerate(before + inside))
    bracketed = before.count("(") != before.count(")") or inside.count("(") != inside.count(")")
    dashed = ":" in tree.tags[: cut.last + 1] and cut.kind == "aside"
    return single or dashed or bracketed or before.count('"') % 2 == 1 or '"' in inside


def _is_spare(tree: Tree, first: int, last: int) -> bool:
    """Whether these tokens neither give a source or a toll, nor are pointed to later."""
    term, inside = terms(tree), range(first, last + 1)
    if any(
        tree.words[n] in english.HARMS or (tree.is_verb(n) and (term[n] in SAYING or term[n] in CLAIMING))
        for n in inside
    ):
        return False
    nouns = {
        term[n] for n in inside if tree.tags[n].startswith("NN") and tree.entities[n] not in ("DATE", "TIME")
    }
    return not (
        nouns and any(tree.words[n] in _POINTERS or term[n] in nouns for n in range(last + 1, len(tree)))
    )


def _fillers(tree: Tree) -> Iterator[Cut]:
    """Opening connectives, "also", and where or to whom something was said."""
    words = tree.words
    if words[0] in _CONNECTIVES and tree.word(1) != "for" and (words[1] == "," or tree.labels[0] == "cc"):
        yield Cut(0, int(words[1] == ","), "filler")
    for token, word in enumerate(words[1:-1], 1):
        head, (first, last) = tree.heads[token], tree.bounds[token]
        if (word == "also" and tree.is_verb(head) and words[token - 1] not in (",", "but")) or (
            word == "that"
            and tree.labels[token] == "mark"
            and words[token - 1] in ("said", "says")
            and tree.tags[token + 1][:2] in ("DT", "PR", "NN")
        ):
            yield Cut(token, token, "filler")
        elif (
            word in ("in", "at", "during")
            and words[head] in ("said", "says", "told", "announced")
            and tree.labels[token] == "prep"
        ):
            occasion = (
                tree.word(token + 1) in ("a", "an")
                and head < token == first
                and tree.sureness[token] >= _SURE
            )
            if occasion and last - first < 10 and not any(map(tree.is_verb, range(first, last + 1))):
                yield Cut(first, last - (words[last] == ","), "filler")


def _brackets(tree: Tree) -> Iterator[Cut]:
    """Those that give a figure in another unit, or a short label: "(16 km)", "(D-Ohio)", "(NASA)"."""
    for first in (
        n for n, word in enumerate(tree.words) if word == "(" and n and ")" in tree.words[n + 2 : n + 9]
    ):
        last = tree.words.index(")", first + 2)
        own, earlier = (
            [each.unit for each in numbers_in(tree) if low < each.last < high]
            for low, high in ((first, last), (first - 5, first))
        )
        converts = (
            own and earlier and earlier[-1] and own[0] != earlier[-1] and (own[0] or earlier[-1] == "o'clock")
        )
        inner = tree.quote(first + 1, last - 1)
        labels = tree.entities[first - 1] == "PERSON" and inner[:2] in ("D-", "R-")
        abbreviates = (
            inner.isupper()
            and inner.isalpha()
            and tree.words.count(inner.lower()) == 1
            and tree.tags[first - 1].startswith("NNP")
        )
        if converts or labels or abbreviates:
            yield Cut(first, last, "filler")


def _days(tree: Tree) -> Iterator[Cut]:
    """The weekday of something said or done in the past. A count or a negation may hold for that day only."""
    for token in (
        n for n, word in enumerate(tree.words) if word in english.WEEKDAYS or word in ("today", "yesterday")
    ):
        head = tree.heads[token]
        part = (tree.labels[token] == "pobj" and tree.words[head] == "on") or (
            tree.labels[token] in ("compound", "nmod") and tree.labels[head] == "npadvmod"
        )
        top = head if part else token
        verb, (first, last) = tree.heads[top], tree.bounds[top]
        if (
            tree.labels[top] not in ("prep", "npadvmod")
            or last - first > 2
            or (first, last) == (verb + 1, len(tree) - 2)  # "the truce agreed yesterday" needs its day
            or tree.tags[verb] not in ("VBD", "VBN")
            or not tree.is_finite(verb)
        ):
            continue
        counts = any(
            not each.unit and tree.labels[each.last] == "nummod" and tree.entities[each.last] != "DATE"
            for each in numbers_in(tree)
        )
        plain = not stances(tree)[verb].cues and tree.labels[verb] in ("ROOT", "ccomp") and not counts
        alone = not any(
            word in english.WEEKDAYS or word in english.MONTHS
            for word in (*tree.words[:first], *tree.words[last + 1 :])
        )
        if (
            plain
            and alone
            and tree.sureness[top] >= _SURE - 0.2
            and "TIME" not in tree.entities[last + 1 :]
            and tree.word(last + 1)
            not in ("for", "until", "at", "and", "night", "morning", "evening", "afternoon")
        ):
            commas = tree.word(last + 1) == "," and (not first or tree.word(first - 1) == ",")
            yield Cut(first - (commas and first > 0), last + commas, "day")


def _asides(tree: Tree) -> Iterator[Cut]:
    """Descriptions that commas set off, and closing clauses."""
    for token, label in enumerate(tree.labels):
        if (
            label not in ("appos", "relcl", "acl", "advcl", "prep", "conj")
            or tree.sureness[token] < _SURE
            or token < tree.heads[token]
        ):
            continue
        first, last = tree.bounds[token]
        first, last = first + (tree.words[first] == ","), last - (tree.words[last] in (",", "."))
        closes, opening = last + 2 >= len(tree), tree.words[first]
        first -= label == "conj"
        set_off = tree.word(first - 1) == ","
        if (
            first <= tree.heads[token]
            or not (closes or (tree.word(last + 1) == "," and tree.word(last + 2) not in _JOINERS))
            or not _only_adds(tree, token, opening, set_off)
        ):
            continue
        inside = [
            n
            for n in range(first, last + 1)
            if tree.words[n][0].isalnum() and n != token and tree.labels[n] != "cc"
        ]
        if all(
            first <= tree.heads[n] <= last and tree.sureness[n] >= _PLAUSIBLE for n in inside
        ) and _is_spare(tree, first, last):
            if any(tree.labels[each] == "appos" for each in tree.upwards(tree.heads[token])) and not closes:
                continue  # its commas also close "Her son, Leo"
            parts_subject = tree.heads[token] < last < _verb_of(tree, token)
            if (
                closes
                or (set_off and parts_subject)
                or (terms(tree)[tree.root] in SAYING and tree.root > last)
            ):
                yield Cut(
                    first - set_off,
                    last
                    + (
                        not closes
                        and parts_subject
                        and _verb_of(tree, token) in (last + 2, tree.heads[last + 2])
                    ),
                    "aside",
                )


def _verb_of(tree: Tree, token: int) -> int:
    """The verb whose subject holds this token, or -1."""
    for each in tree.upwards(tree.heads[token]):
        if tree.labels[each] in SUBJECTS:
            return tree.heads[each]
        if tree.is_verb(each):
            break
    return -1


def _only_adds(tree: Tree, token: int, opening: str, set_off: bool) -> bool:
    label, head, stance = tree.labels[token], tree.heads[token], stances(tree)[tree.heads[token]]
    if stance.negated or stance.claimed or (stance.cues and tree.is_verb(head)):
        return False
    if label == "conj":
        main = (
            tree.labels[head] in ("ROOT", "ccomp")
            and tree.is_verb(token)
            and tree.is_finite(token)
            and tree.is_finite(head)
        )
        return (
            main
            and tree.word(tree.bounds[token][0] - 1) == "and"
            and tree.bounds[token][0] > head + 3
            and '"' not in tree.words
        )
    if tree.is_verb(head):  # "..., flooding two farms", "... after the dam failed"
        happened = (
            tree.tags[head] in ("VBD", "VBN")
            and tree.labels[head] in ("ROOT", "ccomp")
            and terms(tree)[head] not in SAYING
        )
        timed = (
            tree.entities[tree.bounds[token][0] - 1] in ("DATE", "TIME")
            and tree.tags[tree.bounds[token][0] - 1] != "NNP"
        )  # "two days after"
        circumstance = (
            opening in _CIRCUMSTANCES
            and not timed
            and (label == "advcl" or opening != "as")
            and token > head + 3
            and tree.bounds[token][0] > head + 1  # "the vote came" needs its "after..."
            and not {"JJS", "RBS"} & {*tree.tags[:token]}  # and so does "the best"
        )
        return happened and (
            circumstance or (set_off and opening == tree.words[token] and tree.tags[token] == "VBG")
        )
    return set_off and _only_describes(tree, token, opening)


def _only_describes(tree: Tree, token: int, opening: str) -> bool:
    label, head, term = tree.labels[token], tree.heads[token], terms(tree)
    if label == "appos" and tree.bounds[token] == [token, token] and tree.words[token].isdecimal():
        return (
            18 <= int(tree.words[token][:4]) < 110 and tree.tags[head] == "NNP"
        )  # a child's age may be the point
    speaks = term[tree.heads[head]] in (*SAYING, "call") or any(
        each.speech is not None and speaker(tree, each.speech) == head for each in stances(tree)
    )
    listed = (
        tree.child(head, "conj", "cc") is not None
        or tree.labels[head] in ("conj", "appos")
        or tree.words[tree.heads[head]] == "between"
    )
    if (
        speaks
        or listed
        or (
            term[tree.heads[head]] in _BLAMING
            and tree.labels[head] in ("dobj", "nsubjpass")
            and label == "relcl"
        )
    ):
        return False
    if label == "appos":  # not "the mayor, Ana Ruiz", nor "Dunmore, Ohio"
        return (
            tree.tags[head].startswith("NNP")
            and not tree.tags[token].startswith("NNP")
            and tree.child(token, "cc", "conj") is None
            and not tree.entities[token]
        )
    if label == "prep":
        return opening == "including" and tree.tags[head] in ("NNS", "NNP", "NNPS")
    if label == "relcl":
        return opening in ("which", "where", "whose") or (
            opening == "who" and tree.tags[head] in ("NNP", "NN")
        )
    return tree.tags[token] in ("VBG", "VBN") and opening == tree.words[token]


def _attributions(tree: Tree) -> Iterator[Cut]:
    """ "Police said", before or after a plain statement that is not about the police."""
    verb, term = tree.root, terms(tree)
    clause, who = tree.child(verb, "ccomp"), tree.child(verb, "nsubj")
    if (
        term[verb] not in SAYING
        or clause is None
        or who is None
        or term[who] not in _NEUTRAL_SPEAKERS
        or stances(tree)[verb].cues
    ):
        return
    first, last = tree.bounds[clause]
    about_them = any(
        term[n] in _NEUTRAL_SPEAKERS or term[n] == "offic" or tree.words[n] in _POINTERS
        for n in range(first, last + 1)
    )
    if (
        about_them
        or tree.sureness[clause] < _SURE
        or not tree.is_finite(clause)
        or tree.child(clause, *SUBJECTS) is None
    ):
        return
    if first == 0 and tree.word(last + 1) == "," and len(tree) - last < 9:
        yield Cut(last + 1, len(tree) - 2, "attribution")
    elif last + 2 == len(tree) and verb < first < 8:
        yield Cut(0, first - (tree.words[first] != "that"), "attribution")
