"""Summaries in the formats of ROUGE-1.5.5.pl: a sentence a line (SPL), SEE's HTML and ISI's markup."""

import codecs
import re

from multigist.readers import files
from multigist.records.note import Note, OnNote

FORMATS = ("SPL", "SEE", "ISI")

# The script takes a sentence only from a line that starts exactly so, and only up to the next tag.
_SENTENCE = {
    "SEE": re.compile(
        r'<a (?:size="\d+" )?name="\d+">\[\d+\]</a>\s+<a href="#\d+" id=\d+>([^<]+)(?:</a>\s*$)?', re.ASCII
    ),
    "ISI": re.compile(r'<S SNTNO="[0-9a-z,]+">([^<]+)</S>\s*'),
}
_LOOKS_LIKE_A_SENTENCE = re.compile(r"<a\s+href=\W?#[^<>]*>[^<]|<S\s+SNTNO[^<>]*>[^<]", re.IGNORECASE)


def read_summary(path: str, text_format: str, on_note: OnNote) -> str:
    """A sentence a line. The script counts bytes, so those that are not UTF-8 are kept, as surrogates."""
    data, name = files.read_bytes(path), files.name_of(path)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = files.decode(data, name)
    else:
        text = data.decode(errors="surrogateescape")
    if text_format == "SPL":
        return text
    sentences, lost = [], []
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        found = _SENTENCE[text_format].match(line)
        if found:
            sentences.append(found[1])
        if found.end() < len(line) if found else _LOOKS_LIKE_A_SENTENCE.search(line):
            lost.append(number)
    if lost:
        message = f"{name}, line {lost[0]}: is not strict {text_format}, so its words may not all be scored"
        on_note(Note("rouge-skipped-text", message))
    return "\n".join(sentences)
