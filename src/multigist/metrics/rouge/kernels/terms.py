"""Word ids to term ids. Stop words, lemmas and stems are worked out once a word, not once an occurrence.

A lexicon has a line for each word that it settles: the word, then a space and its lemma unless it is dropped.

The stemmer is Porter's (An algorithm for suffix stripping, 1980), in the two dialects that ROUGE needs.
Both have Porter's later rules bli > ble and logi > log. The official script's does not undouble yy and
strips up to three suffixes in step 4. NLTK's departures are marked `nltk`.
Each step takes a word's length and returns its new length.
"""

from typing import Any

import numpy as np

from multigist.metrics.rouge.kernels.jit import Array, allocating, kernel, signed, unsigned
from multigist.metrics.rouge.kernels.scan import (
    NEWLINE,
    OFFSET,
    PADDING,
    ROW,
    Words,
    ends_word,
    fill_slots,
    find,
    intern,
    is_handed_back,
    key_of,
    set_row,
    table_size,
    word_length,
)

A, E, I, L, O, S, U, W, X, Y, Z = b"aeilosuwxyz"  # noqa: E741


def _packed(letters: str) -> int:
    return int.from_bytes(letters.encode())


def _rules(rules: str) -> Array:
    """A row a rule, longest first: the suffix, its length, its replacement and that one's length."""
    pairs = sorted((rule.partition(">")[::2] for rule in rules.split()), key=lambda pair: -len(pair[0]))
    return np.array([(_packed(old), len(old), _packed(new), len(new)) for old, new in pairs], np.int64)


SSES, IES, SS, IED, EED, ED, ING, AT, BL, IZ, ALLI, FULLI, LOGI, SION, TION, LL = map(
    _packed, "sses ies ss ied eed ed ing at bl iz alli fulli logi sion tion ll".split()
)
STEP_2 = _rules(
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous "
    "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive "
    "biliti>ble logi>log"
)
STEP_3 = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
_STEP_4 = "al ance ence er ic able ible ant ement ou ism ate iti ous ive ize"
STEP_4_OFFICIAL, STEP_4_NLTK = _rules(_STEP_4), _rules(f"{_STEP_4} ment ent")
MENT, ENT = _rules("ment"), _rules("ent")


@kernel
def tail(word: Array, n: int, letters: int) -> int:
    """The last letters as one number."""
    packed = 0
    for i in range(max(n - letters, 0), n):
        packed = packed << 8 | word[i]
    return packed


@kernel
def is_vowel(letter: int, after_consonant: bool) -> bool:
    plain = (letter == A) | (letter == E) | (letter == I) | (letter == O) | (letter == U)
    return plain | ((letter == Y) & after_consonant)


@kernel
def shape(word: Array, n: int) -> tuple[int, bool, int]:
    """Porter's measure m; whether there is a vowel; and a bit for each last letter that is a consonant."""
    measure, has_vowel, consonants = 0, False, 0
    for i in range(n):
        vowel = is_vowel(word[i], consonants & 1 == 1)
        measure += has_vowel & (consonants & 1 == 0) & (not vowel)
        has_vowel |= vowel
        consonants = (consonants << 1 | (not vowel)) & 0b111
    return measure, has_vowel, consonants


@kernel
def is_short(word: Array, n: int, nltk: bool) -> bool:
    """Porter's m = 1 and *o."""
    measure, _, consonants = shape(word, n)
    if measure != 1:
        return False
    last = word[n - 1]
    return (nltk and n == 2) or (consonants == 0b101 and last != W and last != X and last != Y)


@kernel
def replace(word: Array, n: int, rules: Array, least_measure: int) -> int:
    """Apply the rule of the longest suffix that matches, if the stem before it is long enough."""
    ending = tail(word, n, 7)
    for rule in range(len(rules)):
        old, new = rules[rule, 1], rules[rule, 3]
        if ending & ((1 << 8 * old) - 1) == rules[rule, 0]:
            if shape(word, n - old)[0] < least_measure:
                break
            for i in range(new):
                word[n - old + i] = rules[rule, 2] >> 8 * (new - 1 - i) & 0xFF
            return int(n - old + new)
    return n


@kernel
def plural(word: Array, n: int, nltk: bool) -> int:
    if tail(word, n, 4) == SSES or (tail(word, n, 3) == IES and not (nltk and n == 4)):
        return n - 2
    return n - 1 if word[n - 1] == S and tail(word, n, 2) != SS else n


@kernel
def participle(word: Array, n: int, nltk: bool) -> int:
    ending = tail(word, n, 3)
    if nltk and ending == IED:
        return n - 1 if n == 4 else n - 2
    if ending == EED:
        return n - 1 if shape(word, n - 3)[0] > 0 else n
    end = n - 3 if ending == ING else n - 2
    if not (ending == ING or ending & 0xFFFF == ED):
        return n
    _, has_vowel, consonants = shape(word, end)
    if not has_vowel:
        return n
    ending, last = tail(word, end, 2), word[end - 1]
    if ending >> 8 == last and consonants & 1 and (nltk or last != Y):
        return end if last in (L, S, Z) else end - 1
    if ending in (AT, BL, IZ) or is_short(word, end, nltk):
        word[end] = E
        return end + 1
    return end


@kernel
def derivation(word: Array, n: int, nltk: bool) -> int:
    if word[n - 1] == Y:
        _, has_vowel, consonants = shape(word, n - 1)
        if (n > 2 and consonants & 1 == 1) if nltk else has_vowel:
            word[n - 1] = I
    if nltk and word[n - 1] == I:
        if tail(word, n, 4) == ALLI and shape(word, n - 4)[0] > 0:
            n -= 2
        elif tail(word, n, 5) == FULLI and shape(word, n - 5)[0] > 0:
            return n - 2
        elif tail(word, n, 4) == LOGI and shape(word, n - 3)[0] > 0:
            return n - 1
    return replace(word, n, STEP_2, 1)


@kernel
def last_suffix(word: Array, n: int, nltk: bool) -> int:
    if not nltk:
        n = replace(word, replace(word, n, STEP_4_OFFICIAL, 2), MENT, 2)
    if tail(word, n, 4) in (SION, TION):
        return n - 3 if shape(word, n - 3)[0] > 1 else n
    return replace(word, n, STEP_4_NLTK if nltk else ENT, 2)


@kernel
def stem(word: Array, n: int, nltk: bool) -> int:
    """Stem the first n bytes of `word` in place."""
    n = derivation(word, participle(word, plural(word, n, nltk), nltk), nltk)
    n = last_suffix(word, replace(word, n, STEP_3, 1), nltk)
    if word[n - 1] == E and shape(word, n - 1)[0] > 0 and not is_short(word, n - 1, nltk):
        n -= 1
    return n - 1 if tail(word, n, 2) == LL and shape(word, n)[0] > 1 else n


Lexicon = tuple[Array, Array, Array]

NO_STEMS, OFFICIAL_STEMS, NLTK_STEMS = range(3)
SHORTEST_STEMMED = 4
ONE = unsigned(1)


def index(store: Array, words: int) -> Lexicon:
    """The table of a lexicon's lines."""
    slots, entries = np.zeros(table_size(words), np.uint32), np.empty(ROW * words, np.int64)
    word = 0
    for at in range(len(store) - PADDING):
        if at == 0 or store[at - 1] == NEWLINE:
            n = word_length(store, at)
            set_row(entries, word, key_of(store, at, n), at, n)
            word += 1
    fill_slots(entries, words, slots)
    return slots, entries, store


@kernel
def copy_word(text: Array, at: int, store: Array, end: int) -> int:
    n = 0
    while not ends_word(text[unsigned(at + n)]):
        store[unsigned(end + n)] = text[unsigned(at + n)]
        n += 1
    return n


@kernel
def make_term(text: Array, at: int, n: int, lexicon: Lexicon, stems: int) -> int:
    """Turn the word into its lemma or stem in place, and return the new length: 0 for a stop word."""
    slots, entries, store = lexicon
    listed, _ = find(slots, entries, store, text, at, n, key_of(text, at, n))
    if listed >= 0:
        after = entries[ROW * listed + OFFSET] + n
        return 0 if store[after] == NEWLINE else copy_word(store, after + 1, text, at)
    return n if stems == NO_STEMS or n < SHORTEST_STEMMED else stem(text[at:], n, stems == NLTK_STEMS)


@allocating
def expand(ids: Array, lines: Array, terms: Array, starts: Array) -> Array:
    """Replace each id by `terms[starts[id] : starts[id + 1]]`, and move the lines' starts to match."""
    words, total = lines[-1], 0
    for i in ids[:words]:
        total += signed(starts[i + ONE] - starts[i])
    # The ids' array is sized for the worst case, so it seldom lacks room.
    expanded = ids[words:] if words + total < len(ids) else np.empty(total + 1, np.uint32)
    size = start = 0
    for line in range(1, len(lines)):
        for word in ids[start : lines[line]]:
            first, end = starts[word], starts[word + ONE]
            expanded[unsigned(size)] = terms[first]  # overwritten by the next if the word is dropped
            if end - first > 1:
                for extra in range(signed(end - first)):
                    expanded[size + extra] = terms[first + extra]
            size += signed(end - first)
        start, lines[line] = lines[line], size
    return expanded


@allocating
def rewrite(
    scanned: Words, respelled: bytes, handed_back: int, lexicon: Any, stems: int
) -> tuple[Array, int]:
    """The term ids, and how many terms there are. Changes the lines to match.

    If words were handed back, `respelled` has a line for each: the words that it stands for.
    Without a lexicon the others stay as they are. A term that is also a word has that word's id.
    """
    ids, lines, _texts, known_slots, known_entries, known_store, known, foreign = scanned
    extra = len(respelled) if len(foreign) else 0
    most, every_word = known + extra + 1, lexicon is not None
    listed_slots, listed_entries, lemmas = known_slots, known_entries, foreign  # unread without a lexicon
    if every_word:
        listed_slots, listed_entries, lemmas = lexicon
    store = np.empty(len(known_store) + extra + len(lemmas), np.uint8)  # of the terms that are not words
    slots = np.zeros(table_size((known * every_word + extra // 2) // 2 + 1), np.uint32)
    entries = np.empty(ROW * most, np.int64)
    terms, starts = np.empty(most, np.uint32), np.empty(most, np.uint32)
    at = end = found = count = starts[0] = 0
    for number in range(known):
        returned = is_handed_back(known_store, known_entries, number, handed_back)
        more = returned or every_word
        if not more:
            terms[found], found = number, found + 1
        while more:
            if returned:
                n = copy_word(respelled, at, store, end)
                at, more = at + n + 1, respelled[at + n] != NEWLINE
            else:
                n, more = copy_word(known_store, known_entries[ROW * number + OFFSET], store, end), False
            if n and every_word:
                n = make_term(store, end, n, (listed_slots, listed_entries, lemmas), stems)
            if n:
                term, _ = find(known_slots, known_entries, known_store, store, end, n, key_of(store, end, n))
                if term < 0:
                    term = known + intern(slots, entries, store, count, end, n)
                    if term == known + count:
                        end, count = end + n, count + 1
                terms[found], found = term, found + 1
        starts[number + 1] = found
    return expand(ids, lines, terms, starts), known + count
