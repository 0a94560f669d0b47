"""What counts as a word: the bytes that words are made of, words outside ASCII, and the word lists."""

import re
import unicodedata
from collections.abc import Callable
from importlib.resources import files

from multigist.metrics.rouge.settings import Settings

# Thai, Lao, Myanmar, Khmer, the Tai scripts, Balinese and Javanese.
_SOUTH_EAST_ASIAN = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u1950-\u19df\u1a20-\u1aaf\u1b00-\u1b7f\ua980-\ua9df"
)
# Kana, Bopomofo, Han and Yi.
_EAST_ASIAN = "\u3005-\u312f\u31a0-\u31ff\u3400-\ua4cf\uf900-\ufaff\U00020000-\U0003ffff"
_UNSPACED = _SOUTH_EAST_ASIAN + _EAST_ASIAN
# `\w` leaves out combining marks, and by now they are all that is left besides letters, digits and spaces.
_WORD = re.compile(rf"(?=\w)(?:[{_UNSPACED}][^\w ]*|(?:[^ {_UNSPACED}])+)")
_ASCII_WORD = re.compile("[a-z0-9]+")
_ZERO_WIDTH_SPACE = "\u200b"

# The words that NLTK's Porter stemmer looks up instead of stemming.
_NLTK_LEMMAS = {
    **{
        word: word for word in ("news", "howe", "proceed", "exceed", "succeed", "inning", "outing", "canning")
    },
    **{"skies": "sky", "dying": "die", "lying": "lie", "tying": "tie"},
    **{"innings": "inning", "outings": "outing", "cannings": "canning"},
}
_ESCAPES = bytes.maketrans(b" \n\0", b"\xfd\xfe\xff")  # bytes that UTF-8 never uses
_EMPTY_TOKEN = b"\xfc"


class _Gaps(dict[int, str]):
    """For str.translate: keeps letters, digits and marks, drops what is invisible, and blanks the rest."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        invisible = category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, "")
        if invisible and character != _ZERO_WIDTH_SPACE:
            return self.setdefault(code, "")
        return self.setdefault(code, character if category[0] in "LMN" else " ")


_GAPS = _Gaps()


def any_script_words(text: str) -> list[str]:
    """Case-folded words; in scripts without spaces, each character with its marks."""
    text = unicodedata.normalize("NFKC", text.translate(_GAPS)).casefold()
    return _WORD.findall(unicodedata.normalize("NFKC", text).translate(_GAPS))


def rouge_score_words(text: str) -> list[str]:
    return _ASCII_WORD.findall(text.lower())  # lowering makes ASCII of the Kelvin sign and the dotted I


def splitter(settings: Settings) -> Callable[[str], list[str]] | None:
    """What splits the words that hold bytes outside ASCII, if the scan has not settled them."""
    if settings.tokenizer or settings.official:
        return None
    return rouge_score_words if settings.preset else any_script_words


def letters(settings: Settings) -> bytes:
    """What each byte becomes inside a word, or 0 if it parts words."""
    if settings.tokenizer:
        return bytes(0 if byte in b" \n" else byte for byte in range(256))
    ascii_ = bytes(byte if chr(byte).isalnum() else 0 for byte in range(128)).lower()
    return ascii_ + (bytes(128) if settings.official else bytes(range(128, 256)))


def respell(vocabulary: bytes, split: Callable[[str], list[str]]) -> bytes:
    """Turn each line that is not ASCII into the words that it holds."""
    return b"\n".join(
        [
            word if word.isascii() else " ".join(split(word.decode(errors="replace"))).encode()
            for word in vocabulary.split(b"\n")
        ]
    )


def token_bytes(token: object) -> bytes:
    """A caller's token as one word that no other token shares."""
    spelling = token if isinstance(token, str) else f"\0{token!r}"
    return spelling.encode(errors="surrogatepass").translate(_ESCAPES) or _EMPTY_TOKEN


def lexicon(settings: Settings) -> bytes:
    """A line for each word that does not go to the stemmer: alone if it is dropped, else with its lemma."""
    lemmas: dict[str, str] = {}
    if settings.stem and settings.preset == "rouge-score":
        lemmas = _NLTK_LEMMAS
    elif settings.stem and settings.exceptions:
        lemmas = dict(line.split() for line in _word_list("wordnet-exceptions.txt"))
    lines = {word.encode(): f"{word} {lemma}\n".encode() for word, lemma in lemmas.items() if len(word) > 3}
    lines |= {word: word + b"\n" for word in map(token_bytes, _stop_words(settings))}
    return b"".join(lines.values())


def _stop_words(settings: Settings) -> list[str]:
    if not isinstance(settings.stopwords, frozenset):
        return _word_list("smart-stop-words.txt") if settings.stopwords else []
    if settings.tokenizer:
        return list(settings.stopwords)
    return [unicodedata.normalize("NFKC", word.casefold()) for word in settings.stopwords]


def _word_list(name: str) -> list[str]:
    return (files("multigist") / "data" / "rouge" / name).read_text("ascii").splitlines()
