"""Whether an answer is stated, claimed, disputed or unknown, and who gives it."""

from multigist.grammar.parser import tree_of
from multigist.grammar.phrases import Phrase, whole_phrase
from multigist.grammar.stance import CLAIMING, Mood, speaker, stances
from multigist.grammar.terms import term_set, terms
from multigist.grammar.tree import Tree
from multigist.records.citation import Status
from multigist.records.template import Aspect
from multigist.text import words
from multigist.text.corpus import Corpus

_UNKNOWN, _KNOWING = (
    term_set("unknown unclear undetermined"),
    term_set("know clear establish determine claim identify"),
)
_PARTIES = term_set("prosecutor prosecution lawyer attorney militant rebel insurgent activist opposition")
_COURT_RECORD = ("CHARGES", "PLEAD", "SENTENCE")  # what happened in court is no claim, whoever reports it
_OWNING_UP = term_set("responsibility credit")
_REJECTING = term_set("deny dispute reject dismiss")
_LONGEST_SPEAKER = 9  # tokens


def standing(
    corpus: Corpus, sentence: int, phrase: Phrase, aspect: Aspect | None = None
) -> tuple[Status, str | None]:
    """The status, and the speaker's name."""
    if aspect and (aspect.kind in ("time", "place") or aspect.name in ("WHO", "WHO_INV")):
        return "stated", None
    tree, inside = tree_of(corpus, sentence), range(phrase.first, phrase.last + 1)
    stance, term = stances(tree)[phrase.head], terms(tree)
    if phrase.form == "clause" and any(
        term[n] in _UNKNOWN
        or tree.words[n : n + 2] == ["under", "investigation"]
        or (term[n] in _KNOWING and stances(tree)[n].negated)
        for n in inside
    ):
        return "unknown", None
    claims = (
        phrase.form == "clause"
        and (term[phrase.head] in CLAIMING or bool(aspect and aspect.kind == "name"))
        and not any(tree.words[n] in ("lives", "life") for n in inside)
    )
    speech = phrase.head if claims else stance.speech
    verb = tree.heads[phrase.head]
    if tree.labels[phrase.head] == "nsubj" and any(term[n] in _OWNING_UP for n in tree.children[verb]):
        claims, speech = True, verb  # "the Front" in "the Front claimed responsibility"
    who = None if speech is None else speaker(tree, speech)
    name = None if who is None else _name(tree, who)
    if aspect and aspect.name == "WHAT" and phrase.form != "clause":
        return "stated", None
    if aspect and aspect.name in _COURT_RECORD:
        return "stated", name
    party = who is not None and term[who] in _PARTIES
    if not (
        claims
        or party
        or stance.claimed
        or stance.mood is Mood.POSSIBLE
        or {"alleged", "suspected"} & {tree.words[n] for n in inside}
    ):
        return "stated", name
    return "disputed" if _is_denied(corpus, sentence) else "claimed", name


def _name(tree: Tree, who: int) -> str | None:
    """None for a "he" or an "it", which names nobody."""
    first, last = whole_phrase(tree, who)
    if not tree.tags[who].startswith("NN"):
        return None
    while last - first >= _LONGEST_SPEAKER and first < who:
        first += 1
    return tree.quote(first, last)


def _is_denied(corpus: Corpus, sentence: int) -> bool:
    sentences = corpus.sentences
    if sentence + 1 == len(sentences) or sentences.document[sentence + 1] != sentences.document[sentence]:
        return False
    if not sentences.flags[sentence + 1] & words.NEGATION:
        return False
    following = tree_of(corpus, sentence + 1)
    return terms(following)[following.root] in _REJECTING and not stances(following)[following.root].negated
