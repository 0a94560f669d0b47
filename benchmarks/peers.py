"""Other summarizers, called as their users would."""

import re

import lede
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.utils import get_stop_words

_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.!?])\s+(?=[A-Z\"“])|(?<=[.!?][\"”])\s+")
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_CHARACTERS_A_WORD = 6


class SumyTokenizer:
    """Stands in for sumy's own, which needs a download, and is quicker than it."""

    language = "english"

    def to_sentences(self, paragraph):
        return tuple(_SENTENCE_END.split(paragraph))

    def to_words(self, sentence):
        return tuple(_WORD.findall(sentence))


def sumy_summary(summarizer_class, texts, words):
    """Sumy has no budget in words, so this takes its best sentences until the budget is reached."""
    summarizer = summarizer_class(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    document = PlaintextParser.from_string("\n\n".join(texts), SumyTokenizer()).document

    def enough(ranked):
        taken, length = [], 0
        for each in ranked:
            if length < words:
                taken.append(each)
                length += len(str(each.sentence).split())
        return taken

    return " ".join(map(str, summarizer(document, enough)))


def lede_summary(texts, words):
    return lede.summarize("\n\n".join(texts), max_length=words * _CHARACTERS_A_WORD).summary
