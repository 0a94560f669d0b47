"""Which sentences make sense out of their document: a quick guess for all, and the tree for a few."""

from typing import NamedTuple

import numpy as np

from multigist.grammar.parser import tree_of
from multigist.grammar.terms import terms
from multigist.grammar.thesaurus import Relation, noun_class, related
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.text import words
from multigist.text.arrays import Bags, Bools, Ints, padded, sums
from multigist.text.corpus import Corpus, cached
from multigist.text.passage import Passage
from multigist.text.prominence import prominence

PRONOUN = ""  # what an unexplained pronoun needs; no sentence mentions it

_THIRD_PERSON = frozenset("he she they him her them his their".split())
_NAMES_IT = int(Relation.SYNONYM | Relation.DERIVED | Relation.SHARES_A_SENSE)
_EVENTS = ("noun.event", "noun.act", "noun.phenomenon")
_WELL_KNOWN = 4.0  # the IDF of a name in one news article in 50
_COMMON_SUBJECT = 0.3  # of the leads
_NAME_TOKENS = 3
_SUBJECT_TOKENS = 6  # a subject mostly ends within these


class Anaphora(NamedTuple):
    needs_context: Bools  # can only follow the sentence before it: "He denied it.", "But the river rose."
    personal: Bools  # the writer's own "I" or "you", a question or a cry
    nouns: Bags  # terms that need an earlier mention: "the report"
    names: Bags  # names that the documents give in full elsewhere: "Smith"


@cached
def anaphora(corpus: Corpus) -> Anaphora:
    tokens, size = corpus.tokens, len(corpus.sentences)
    flags = padded(tokens.flags * ~tokens.quoted, 0)  # of the writer's own words
    name = (flags & (words.CAPITAL | words.STOP | words.CALENDAR | words.NUMBER)) == words.CAPITAL
    nouns, names = (
        Bags.of(tokens.sentence[each], tokens.term[each], size)
        for each in (_vague_nouns(corpus, flags), _bare_names(corpus, name))
    )
    return Anaphora(_needs_context(corpus, flags, name), _personal(corpus, flags, name), nouns, names)


def _needs_context(corpus: Corpus, flags: Ints, name: Bools) -> Bools:
    tokens, first = corpus.tokens, corpus.sentences.first
    needs_context: Bools = tokens.flags[first] & (words.CONNECTIVE | words.PRONOUN) > 0
    # Speech stands alone if the sentence names its speaker: "We are ready," Ana Ruiz said.
    needs_context |= tokens.quoted[first] & ~np.logical_or.reduceat(name[:-1], first)
    pointer = (flags & words.POINTER > 0).nonzero()[0]
    following, auxiliary = flags[pointer + 1], words.STOP | words.PAST
    alone = (following & auxiliary == auxiliary) | (following == 0)  # "if these are", but not "this week"
    needs_context[tokens.sentence[pointer[alone]]] = True
    needs_context[_unresolved_pronouns(corpus, flags, name)] = True
    return needs_context


def _personal(corpus: Corpus, flags: Ints, name: Bools) -> Bools:
    tokens, ending = corpus.tokens, corpus.characters[corpus.sentences.end - 1]
    personal: Bools = (ending == ord("?")) | (ending == ord("!"))
    speaker = (flags & words.SPEAKER > 0).nonzero()[0]
    after_a_name = name[speaker - 1] & (tokens.start[speaker] <= tokens.end[speaker - 1] + 1)
    in_a_name = after_a_name & (flags[speaker] & words.CAPITAL > 0)  # "World War I"
    personal[tokens.sentence[speaker[~in_a_name]]] = True
    return personal


def presumes_its_subject(corpus: Corpus, sentences: Ints) -> Bools:
    """Whether each opens with "the" and reaches its verb without saying which is meant."""
    places = corpus.sentences.first[sentences, None] + np.arange(_SUBJECT_TOKENS)
    flags = corpus.tokens.flags.take(places, mode="clip")
    opens, rest = flags[:, 0] & words.DEFINITE > 0, flags[:, 1:]
    told = np.logical_or.accumulate(rest & (words.CAPITAL | words.SPECIFIER) > 0, axis=1)
    presumes: Bools = opens & ((rest & words.PAST > 0) & ~told).any(axis=1)
    return presumes


def _may_be_people(corpus: Corpus, flags: Ints, name: Bools) -> Bools:
    """The names, less a plural that opens a sentence, "Doctors", and a body's, "River Transport Police"."""
    people, first = name.copy(), corpus.sentences.first
    people[first[corpus.characters[corpus.tokens.end[first] - 1] == ord("s")]] = False
    body = (name & (flags & (words.NAMEABLE | words.STARTER) > 0)).nonzero()[0]
    people[np.maximum(body[:, None] - np.arange(_NAME_TOKENS), 0)] = False
    return people


def _unresolved_pronouns(corpus: Corpus, flags: Ints, name: Bools) -> Ints:
    """The sentences in which "he" or "they" comes before anything that it could stand for."""
    sentence = corpus.tokens.sentence
    pronoun = (flags & words.PRONOUN > 0).nonzero()[0]
    first = corpus.sentences.first[sentence[pronoun]]
    person = _may_be_people(corpus, flags, name) | (flags & words.PERSON > 0)
    person[1:] &= flags[:-1] & words.LOCATIVE == 0  # "in Paris, he said"
    thing = (flags != 0) & (flags & (words.STOP | words.CALENDAR | words.PAST) == 0)
    persons, things = person.nonzero()[0], thing.nonzero()[0]
    singular = (flags[pronoun] & words.SINGULAR > 0) & corpus.cased[
        corpus.sentences.document[sentence[pronoun]]
    ]
    resolved = np.where(
        singular,
        persons.searchsorted(pronoun) > persons.searchsorted(first),
        things.searchsorted(pronoun) > things.searchsorted(first),
    )
    return sentence[pronoun[~resolved]]


def _vague_nouns(corpus: Corpus, flags: Ints) -> Ints:
    """The tokens such as "report" in "the report said", where the sentence does not tell which is meant."""
    noun = (flags & words.VAGUE > 0).nonzero()[0]
    noun = noun[flags[noun - 1] & (words.DEFINITE | words.POINTER) > 0]
    noun = noun[flags[noun] & (words.LOWER | words.UPPER) > 0]
    following, joined = flags[noun + 1], corpus.characters[corpus.tokens.end[noun]] == ord(" ")
    specified = (
        joined & (following & (words.SPECIFIER | words.CAPITAL) > 0) & (following & words.CALENDAR == 0)
    )
    # Deep in a sentence, "the company" mostly means one that the sentence has named.
    early = noun - corpus.sentences.first[corpus.tokens.sentence[noun]] < _SUBJECT_TOKENS
    vague: Ints = noun[~specified & (early | (flags[noun] & words.NAMEABLE == 0))]
    return vague


def _bare_names(corpus: Corpus, name: Bools) -> Ints:
    """The names of one word that elsewhere end a longer name."""
    tokens, named = corpus.tokens, name.nonzero()[0]
    follows = name[named - 1] & (tokens.start[named] == tokens.end[named - 1] + 1)
    last = ~padded(follows, False)[1:]
    in_full = sums(tokens.term[named], follows & last, len(corpus.vocabulary.terms)) > 0
    of_a_person = tokens.flags[named - 1] & (words.LOCATIVE | words.DEFINITE) == 0
    bare: Ints = named[~follows & last & of_a_person & in_full[tokens.term[named]]]
    return bare


def mentions(corpus: Corpus, passage: Passage) -> set[str]:
    """The terms that a passage brings in."""
    if not corpus.language.is_english:
        return set()
    tree = tree_of(corpus, passage.sentence)
    kept = (each for each in kept_tokens(tree, passage) if tree.tags[each][:2] in ("NN", "VB", "JJ"))
    return {terms(tree)[each] for each in kept}


def is_explained(needed: set[str], mentioned: set[str]) -> bool:
    """Whether each needed term has been mentioned, or a synonym of it has."""
    return all(
        any(related(term)[each] & _NAMES_IT for each in related(term).keys() & mentioned)
        for term in needed - mentioned
    )


def needed_terms(corpus: Corpus, passage: Passage, *, opens: bool = False) -> set[str]:
    """What must have been mentioned before a passage."""
    if not corpus.language.is_english:
        return set()
    tree, needed = tree_of(corpus, passage.sentence), set()
    term, kept = terms(tree), kept_tokens(tree, passage)
    bare = {
        corpus.vocabulary.terms[each]
        for each in anaphora(corpus).names[passage.sentence]
        if corpus.idf[each] > _WELL_KNOWN
    }
    seen: set[str] = set()
    has_noun = False
    for place, token in enumerate(kept):
        if tree.words[token] in _THIRD_PERSON and not has_noun:  # "In his speech, Quill..." needs nothing
            named = any(tree.labels[n] in SUBJECTS and tree.tags[n].startswith("NN") for n in kept[place:])
            if tree.labels[token] == "nsubj" or not named:
                needed.add(PRONOUN)
        elif term[token] not in seen:
            surname = (
                term[token] in bare and tree.entities[token] == "PERSON" and not _is_described(tree, token)
            )
            common = tree.tags[token] in ("NN", "NNS")
            if surname or (common and _points_back(corpus, passage.sentence, tree, token, opens)):
                needed.add(term[token])
        seen.add(term[token])
        has_noun |= tree.tags[token].startswith("NN")
    return needed


def kept_tokens(tree: Tree, passage: Passage) -> list[int]:
    if not passage.kept:
        return list(range(len(tree)))
    return [n for n, start in enumerate(tree.starts) if any(a <= start < b for a, b in passage.kept)]


def _is_described(tree: Tree, noun: int) -> bool:
    """Whether its own phrase tells which is meant: "the plant in Orlo", "President Quill"."""
    telling = ("prep", "relcl", "acl", "appos", "poss", "nmod")
    return any(
        tree.labels[each] in telling
        or (tree.tags[each] == "NNP" and tree.words[each].rstrip(".") not in ("mr", "mrs", "ms"))
        or tree.entities[each] == "NORP"
        for each in tree.children[noun]
    )


def _points_back(corpus: Corpus, sentence: int, tree: Tree, noun: int, opens: bool) -> bool:
    """ "That standoff" does. "The plant" does where its report has told of a plant before."""
    article = tree.child(noun, "det")
    if (
        article is None
        or tree.entities[noun]
        or noun_class(terms(tree)[noun]) == "noun.time"
        or _is_described(tree, noun)
    ):
        return False
    if tree.words[article] in ("that", "this", "those", "these"):
        return True
    if (
        tree.words[article] != "the"
        or tree.labels[noun] not in SUBJECTS
        or not corpus.sentences.position[sentence]
    ):
        return False
    if any(tree.labels[each] in ("relcl", "advcl", "conj") for each in tree.upwards(noun)):
        return False
    # The reports' common subject needs no introduction once the brief has opened.
    own = corpus.tokens.term[corpus.tokens.end.searchsorted(tree.starts[noun], "right")]
    return opens or (
        prominence(corpus).in_leads[own] < _COMMON_SUBJECT and noun_class(terms(tree)[noun]) not in _EVENTS
    )
