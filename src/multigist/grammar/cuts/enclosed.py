"""Keeping cuts out of quotations and brackets."""

import re

from multigist.grammar.cuts.line import Cut
from multigist.text.corpus import Corpus

# Any mark but an apostrophe. `Tokens.quoted` leaves doubtful marks out; here they count.
_MARK = re.compile(r"""["“”„«»`]+|''|(?<!\w)['‘’](?!\s?(?:s|t|re|ve|ll|d|m)\b)|(?<!s)['’](?!\s?\w)""", re.I)
_OPENS = re.compile(r"""[“„«`‘]|(?<!\S)["']+\s?\w""")
_LOOK_BACK = 3000  # characters of the paragraph in which to look for a quotation that is still open


def outside(corpus: Corpus, sentence: int, text: str, cuts: list[Cut]) -> set[Cut]:
    """The cuts that lie before the sentence's first quotation or after its last, and split no bracket."""
    if _starts_quoted(corpus, sentence):
        return set()
    first, after = len(text), 0
    if marks := list(_MARK.finditer(text)):
        first = marks[0].start() if _OPENS.match(text, marks[0].start()) else 0
        closed = len(marks) % 2 == 0 and not _OPENS.match(text, marks[-1].start())
        after = marks[-1].end() if closed else len(text)
    return {
        cut
        for cut in cuts
        if (cut.end <= first or cut.start >= after)
        and _balanced(text[: cut.start])
        and _balanced(text[: cut.end])
    }


def _balanced(text: str) -> bool:
    return text.count("(") + text.count("[") == text.count(")") + text.count("]")


def _starts_quoted(corpus: Corpus, sentence: int) -> bool:
    sentences, text = corpus.sentences, corpus.text
    start = int(sentences.start[sentence])
    paragraph = int(sentences.start[sentences.paragraph.searchsorted(sentences.paragraph[sentence])])
    mark = max(text.rfind(each, max(paragraph, start - _LOOK_BACK), start) for each in '"“”„«»`‘')
    if mark < 0 or not _OPENS.match(text, mark):
        return False
    return text[mark] not in "`‘" or not _MARK.search(text, mark + 2, start)
