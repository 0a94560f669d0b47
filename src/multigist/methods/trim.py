"""Shorter forms of a sentence, by deletion only."""

from collections.abc import Iterable

from multigist.claims.compare import Claim
from multigist.claims.support import supporters
from multigist.grammar.cuts import Cut
from multigist.grammar.parser import tree_of
from multigist.grammar.safe_cuts import safe_cuts
from multigist.text import words
from multigist.text.corpus import Corpus
from multigist.text.passage import Passage

_LONGEST_QUOTATION = 1000  # characters
_SHORTEST, _LONGEST = 4, 100  # words: fewer say too little, and more are seldom one sentence


def shortened(corpus: Corpus, sentence: int) -> list[Passage]:
    """Up to four forms, each without one more kind of words."""
    found = [each for each in allowed_cuts(corpus, sentence) if not _is_pointed_to(corpus, sentence, each)]
    kinds = [
        kind
        for kind in ("filler", "attribution", "circumstance", "aside")
        if any(each.kind == kind for each in found)
    ]
    return forms(
        corpus, sentence, ([each for each in found if each.kind in kinds[: n + 1]] for n in range(len(kinds)))
    )


def allowed_cuts(corpus: Corpus, sentence: int) -> list[Cut]:
    sentences = corpus.sentences
    if (
        not corpus.language.is_english
        or sentences.open_quote[sentence]
        or not _SHORTEST < sentences.length[sentence] <= _LONGEST
    ):
        return []
    opening = sentences.start[sentences.paragraph.searchsorted(sentences.paragraph[sentence])]
    before = corpus.text[
        max(opening, sentences.start[sentence] - _LONGEST_QUOTATION) : sentences.start[sentence]
    ]
    if before.count("“") > before.count("”"):  # a quotation that was never closed
        return []
    return [
        each
        for each in safe_cuts(tree_of(corpus, sentence), corpus.model)
        if each.kind != "attribution" or _is_confirmed(corpus, sentence, each)
    ]


def _is_confirmed(corpus: Corpus, sentence: int, attribution: Cut) -> bool:
    """Whether an independent report says what is left without it."""
    group = corpus.syndication_group[corpus.sentences.document]
    rest = {*range(len(tree_of(corpus, sentence)))} - {*range(attribution.first, attribution.last + 1)}
    others = supporters([Claim(corpus, sentence, rest)])[0]
    return any(
        group[each] != group[sentence] and corpus.original[each] != corpus.original[sentence]
        for each in others
    )


def _is_pointed_to(corpus: Corpus, sentence: int, cut: Cut) -> bool:
    """Whether the next sentence opens with a "he" or an "it" that may mean something in the cut."""
    sentences = corpus.sentences
    if (
        cut.kind != "aside"
        or sentence + 1 == len(sentences)
        or sentences.document[sentence + 1] != sentences.document[sentence]
    ):
        return False
    points = corpus.tokens.flags[sentences.first[sentence + 1]] & (words.PRONOUN | words.CONNECTIVE)
    return bool(points) and any(
        tag.startswith("NN") for tag in tree_of(corpus, sentence).tags[cut.first : cut.last + 1]
    )


def forms(corpus: Corpus, sentence: int, choices: Iterable[Iterable[Cut]]) -> list[Passage]:
    """The sentence without each choice of cuts, where enough is left."""
    made = dict.fromkeys(_without(corpus, sentence, each) for each in choices)
    return [each for each in made if each.text.count(" ") + 1 >= _SHORTEST]


def _without(corpus: Corpus, sentence: int, chosen: Iterable[Cut]) -> Passage:
    tree = tree_of(corpus, sentence)
    gone = {token for cut in chosen for token in range(cut.first, cut.last + 1)}
    left = [token for token in range(len(tree)) if token not in gone]
    if tree.words[left[0]] == ",":
        del left[0]
    if len(left) > 2 and tree.words[left[-2]] == "," and tree.words[-1] == ".":
        del left[-2]
    if (
        len(left) > 1 and left[-2] + 1 != left[-1] and tree.words[left[-2]].endswith(".")
    ):  # "in the U.S." has its stop
        del left[-1]
    kept: list[tuple[int, int]] = []
    for before, token in zip([-2, *left], left, strict=False):
        if token == before + 1:
            kept[-1] = kept[-1][0], tree.ends[token]
        else:  # with the space before it
            kept.append((tree.ends[token - 1] if kept else tree.starts[token], tree.ends[token]))
    text = " ".join("".join(corpus.text[start:end] for start, end in kept).split())
    if left[0] and corpus.text[tree.starts[0]].isupper() and text.partition(" ")[0].islower():  # "eBay" stays
        text = text[0].upper() + text[1:]
    return Passage(sentence, text, tuple(kept))
