"""Plain text, kept as it is; and Nexis and Factiva exports, which hold many articles in any format's text."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import dropwhile, pairwise, takewhile

from multigist.readers.articles.raw import File, RawArticle, given, paragraphs, split_paragraphs
from multigist.records.dates import MONTH

# Some line of every export has one of these. Few other files need to be looked at more closely.
EXPORT_MARK = re.compile(r"DO[CK]UMENT|Load-Date|Do[ck]umento?\b(?:\s+\w{0,29}\d|\s*$|\\|<)", re.M)

_DATE = re.compile(
    rf"((?:\d\d?\.? (?:de )?)?\b{MONTH}\.? (?:\d\d?,? |de )?\d{{4}})(?:,? \w+,?)??"
    r"( \d\d?:\d\d(?: ?[AP]M)?(?: (?-i:[A-Z]{2,5})(?:[+-]\d\d?)?\b)?|\b(?!,? \w+,? \d\d?:))",
    re.I,
)
_COPYRIGHT = re.compile(r"\W*(?:copyright|\(c\)|©)|.{0,120}(?:©|copyright\W+\d{4}|rights reserved)", re.I)

_NUMBERED = re.compile(
    r"(?:FOCUS - )?(?:\d+ \w{2,3} \d+ DO[CK]UMENT[SE]?|Do[ck]ument \d+ (?:von|de|van) \d+)"
)
_HEAD_FIELD = re.compile(
    r"(HEADLINE|BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|NAME|SHOW|ANCHORS|GUESTS|DISTRIBUTION|BODY"
    r"|AUTOR|RUBRIK|LÄNGE|AUTEUR|RUBRIQUE|LONGUEUR|ORIGINE-DEPECHE): ?(.*)"
)
_LOAD_DATE = re.compile(r"(?:LOAD-DATE|DATE-CHARGEMENT):|UPDATE: \d\d?\. \w+ \d{4}$", re.I)
_TAIL_FIELD = re.compile(
    r"(URL|LANGUAGE|SPRACHE|LANGUE|GRAPHIC|GRAFIK|GRAPHIQUE|NOTES|CONTACT|SUBJECT|(?:[A-Z]+-)?TYPE|JOURNAL-CODE"
    r"|CORRECTION(?:-DATE)?): ?(.*)"
)
_END = re.compile(r"End of Document|Ende des Dokuments|Fin du document", re.I)
_UNI_FIELD = re.compile(r"(Byline|Section|Dateline|Highlight|Length): ?(.*)")
_UNI_TAIL = re.compile(r"(?:Classification|Graphic)$|Load-Date:")

_ACCESSION = re.compile(r"(?:AN )?Do[ck]umento? ((?=\w*\d)\w{4,30})")
_WORD_COUNT = re.compile(r"(?:WC )?\d[\d,. ]* (?:words|mots|Wörter|palabras|parole|palavras)")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?(?: [A-Z]{2,5})?")
_CODE = re.compile(
    r"(CLM|SE|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|LP|TD|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN|CX)"
    r"(?: (.*))?"
)
_LANGUAGES = "English Français French Deutsch German Español Spanish Italiano Italian Português".split()
_LONGEST_HEADER = 8  # lines, from a Factiva article's outlet to its copyright


def read(file: File) -> list[RawArticle]:
    text = file.text()
    return exported_articles(text, file.name) or [RawArticle(file.name, text)]


def exported_articles(text: str, name: str, links: Mapping[str, list[str]] | None = None) -> list[RawArticle]:
    """The articles of an export, or none for another text. `links` gives the addresses under each text."""
    if not EXPORT_MARK.search(text):
        return []
    lines = _folded(text.split("\n"))
    if any(map(_NUMBERED.fullmatch, lines)):
        found = list(_numbered(_folded(split_paragraphs(text))))
    else:
        found = list(_nexis(lines)) or list(_factiva(lines))
    uses = Counter(article.headline for article in found)
    # A cover page may link each headline too. With any other count, a link could be another article's.
    addresses = {
        headline: iter(each)
        for headline, each in (links or {}).items()
        if len(each) in (uses[headline], 2 * uses[headline])
    }
    for number, article in enumerate(found, 1):
        article.place = f"{name}, article {number}"
        article.url = article.url or next(addresses.get(article.headline or "", iter(())), None)
    return found if any(article.date for article in found) else []


def _folded(pieces: list[str]) -> list[str]:
    return [line for piece in pieces if (line := " ".join(piece.split()))]


def _body(lines: list[str]) -> str:
    """A line that starts in lower case was wrapped, so the text's line ends are left for later to judge."""
    is_wrapped = any(line[:1].islower() for line in lines) and max(map(len, lines)) <= 100
    return "\n".join(lines) if is_wrapped else paragraphs(lines)


def _date(line: str) -> str | None:
    found = _DATE.search(line) if len(line) < 200 and not _COPYRIGHT.match(line) else None
    return found[1] + found[2] if found else None


def _dates(lines: list[str]) -> list[tuple[int, str]]:
    return [(at, date) for at, line in enumerate(lines) if (date := _date(line))]


def _first_match(pattern: re.Pattern[str], lines: list[str], default: int) -> int:
    return next((at for at, line in enumerate(lines) if pattern.match(line)), default)


def _numbered(blocks: list[str]) -> Iterator[RawArticle]:
    """The older Nexis layout: "1 of 9 DOCUMENTS", outlet, date, headline, FIELDS, text, FIELDS."""
    starts = [at for at, block in enumerate(blocks) if _NUMBERED.fullmatch(block)]
    for start, end in pairwise([*starts, len(blocks)]):
        part = list(dropwhile(_COPYRIGHT.match, blocks[start + 1 : end]))
        at, date = next(iter(_dates(part[:5])), (-1, None))
        source, rest = part[0] if at > 0 else None, part[at + 1 :]
        first = _first_match(_HEAD_FIELD, rest[:4], min(1, len(rest) - 1))
        headline, rest = rest[first - 1] if first > 0 else None, rest[first:]
        head = list(filter(None, takewhile(bool, map(_HEAD_FIELD.match, rest))))
        named, rest = {field[1]: field[2] for field in head}, rest[len(head) :]
        last = _first_match(_LOAD_DATE, rest, len(rest))
        if rest and last == len(rest) and _COPYRIGHT.match(rest[-1]):
            last -= 1
        while last and _TAIL_FIELD.match(rest[last - 1]):
            last -= 1
        named |= {field[1]: field[2] for block in rest[last:] if (field := _TAIL_FIELD.match(block))}
        correction = named.get("CORRECTION") and f"Correction: {named['CORRECTION']}"
        yield RawArticle(
            "",
            paragraphs([named.get("BODY", ""), *rest[:last], correction or ""]),
            headline=named.get("HEADLINE", headline),
            date=date,
            source=source,
            url=named.get("URL"),
            meta=given(author=named.get("BYLINE"), section=named.get("SECTION")),
        )


def _nexis(lines: list[str]) -> Iterator[RawArticle]:
    """Nexis Uni: headline, outlet, date, fields, "Body", text, fields, "End of Document"."""
    ends = [at for at, line in enumerate(lines) if _END.fullmatch(line)]
    if "Body" not in lines or not (ends or any(map(_LOAD_DATE.match, lines))):
        return
    for start, end in pairwise([-1, *ends, len(lines)]):
        part = lines[start + 1 : end]
        body = part.index("Body") if "Body" in part else len(part)
        dates = [(at, date) for at, date in _dates(part[:body]) if not _UNI_FIELD.match(part[at])]
        if not dates and body == len(part):
            continue
        at, date = dates[-1] if dates else (min(2, body), None)
        named = {field[1]: field[2] for line in part[at:body] if (field := _UNI_FIELD.match(line))}
        rest = part[body + 1 :]
        headline, source = [None, None, *part[:at]][-2:]
        yield RawArticle(
            "",
            _body(rest[: _first_match(_UNI_TAIL, rest, len(rest))]),
            headline=headline,
            date=date,
            source=source,
            meta=given(author=named.get("Byline"), section=named.get("Section")),
        )


def _factiva(lines: list[str]) -> Iterator[RawArticle]:
    """Each article has a count of its words, and ends with "Document" and its number."""
    ends = {at: found[1] for at, line in enumerate(lines) if (found := _ACCESSION.fullmatch(line))}
    for start, end in pairwise([-1, *ends, len(lines)] if ends else []):
        part = lines[start + 1 : end]
        named = _coded(part)
        if not {"PD", "SN"} <= named.keys():
            named = _displayed(part)
        if named:
            values = {code: " ".join(value) for code, value in named.items()}
            yield RawArticle(
                "",
                _body([line for code in ("LP", "TD", "CX") for line in named.get(code, ())]),
                id=ends.get(end),
                headline=values.get("HD") or None,
                date=f"{values['PD']} {values.get('ET', '')}".strip(),
                source=values["SN"] or None,
                meta=given(author=values.get("BY"), section=values.get("SE")),
            )


def _coded(lines: list[str]) -> dict[str, list[str]]:
    """Lines under their field codes, such as HD for the headline."""
    named: dict[str, list[str]] = {}
    code = ""
    for line in lines:
        found = _CODE.fullmatch(line)
        is_prose = found and code in ("LP", "TD") and found[1] != "TD" and line[-1] in '.!?"”'
        if found and found[1] not in named and not is_prose and (code == "" or named[code] or not found[2]):
            code, line = found[1], found[2]
        named.setdefault(code, []).extend([line] if line else [])
    return named


def _displayed(lines: list[str]) -> dict[str, list[str]]:
    """The same fields where they have no codes, and are known by their order."""
    counts = (at for at, line in enumerate(lines[:-2]) if _WORD_COUNT.fullmatch(line))
    if (at := next((at for at in counts if _date(lines[at + 1])), None)) is None:
        return {}
    above = lines[max(0, at - 3) : at]  # a section, the headline and a byline
    bylines = [line for line in above[1:] if re.match(r"(?:By|Von|Par|Por) ", line)][-1:]
    headline = max((line for line in above if line not in bylines), key=len, default="")
    time = [line for line in lines[at + 2 : at + 3] if _TIME.fullmatch(line)]
    rest = lines[at + 2 + len(time) :]
    header = range(1, min(len(rest), _LONGEST_HEADER))
    last = next((at for at in header if _COPYRIGHT.match(rest[at])), 0)
    last = last or next((at for at in header if rest[at] in _LANGUAGES), 0)
    source, text = rest[:1], rest[last + 1 :]
    return {"HD": [headline], "BY": bylines, "PD": [lines[at + 1]], "ET": time, "SN": source, "TD": text}
