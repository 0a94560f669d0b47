"""The inputs of ROUGE-1.5.5.pl: its XML, the file list of `-z`, and summaries as SPL, SEE or ISI."""

import codecs
import re
from typing import NamedTuple

from multigist.readers import files
from multigist.readers.markup import Element, error_at, local_name, read_xml
from multigist.records.errors import InputError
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


class Evaluation(NamedTuple):
    """One topic. Paths are relative to the working folder, as they are for the script."""

    id: str
    format: str
    peers: dict[str, str]  # each system's summary
    models: list[str]  # the references


def read_config(path: files.PathLike) -> list[Evaluation]:
    """Tags may be in any case. EVALs that share an ID are one evaluation."""
    name = files.name_of(path)
    groups: dict[str, list[Element]] = {}
    for element in read_xml(path).iter("{*}*"):
        if _tag(element) == "EVAL":
            groups.setdefault(_attribute(element, "ID", name), []).append(element)
    if not groups:
        raise InputError(f"{name}: has no EVAL element")
    return [_evaluation(key, elements, name) for key, elements in groups.items()]


def read_file_list(path: files.PathLike, text_format: str, system: str) -> list[Evaluation]:
    """A line an evaluation: the system's summary, then its references. A # starts a comment line."""
    name = files.name_of(path)
    text_format = _format(text_format, "-z")
    evaluations: list[Evaluation] = []
    for number, line in enumerate(files.read_text(path).split("\n"), 1):
        paths = [] if line.startswith("#") else [part for part in line.replace("\t", " ").split(" ") if part]
        if len(paths) == 1:
            raise InputError(f"{name}, line {number}: needs a summary's file and at least one reference's")
        if paths:
            id = str(len(evaluations) + 1)
            evaluations.append(Evaluation(id, text_format, {system: paths[0]}, paths[1:]))
    if not evaluations:
        raise InputError(f"{name}: lists no files")
    return evaluations


def _evaluation(key: str, elements: list[Element], name: str) -> Evaluation:
    """What is said twice is settled as the script does: the last holds, and a repeated model counts twice."""
    declared = _child(elements[-1], "INPUT-FORMAT", name)
    text_format = _format(_attribute(declared, "TYPE", name), f"{name}, line {declared.sourceline}")
    peers, models = _files(elements, "PEER", name), _files(elements, "MODEL", name)
    if not models:
        raise error_at(elements[-1], name, f"{_tag(elements[-1])} has no M element inside MODELS")
    last = dict(models)
    return Evaluation(key, text_format, dict(peers), [last[model] for model, _ in models])


def _files(elements: list[Element], role: str, name: str) -> list[tuple[str, str]]:
    """The ID and path of each P inside PEERS, or of each M inside MODELS."""
    root = _path(_child(elements[-1], f"{role}-ROOT", name), name)
    return [
        (_attribute(entry, "ID", name), f"{root}/{_path(entry, name)}")
        for element in elements
        for group in _children(element, f"{role}S")
        for entry in _children(group, role[0])
    ]


def _format(given: str, place: str) -> str:
    if given.upper() == "SIMPLE":
        raise InputError(f"{place}: the SIMPLE format holds Basic Elements, which are not supported")
    if given.upper() not in FORMATS:
        raise InputError(f"{place}: the format must be one of {', '.join(FORMATS)}, not {given!r}")
    return given.upper()


def _tag(element: Element) -> str:
    return local_name(element).upper()


def _children(element: Element, tag: str) -> list[Element]:
    return [child for child in element if _tag(child) == tag]


def _child(element: Element, tag: str, name: str) -> Element:
    if children := _children(element, tag):
        return children[-1]
    raise error_at(element, name, f"{_tag(element)} has no {tag}")


def _attribute(element: Element, key: str, name: str) -> str:
    value = element.get(key, element.get(key.lower()))
    if value is None:
        raise error_at(element, name, f"{_tag(element)} has no {key} attribute")
    return value


def _path(element: Element, name: str) -> str:
    path = (element.text or "").strip()
    if not path or "\n" in path:
        raise error_at(element, name, f"{_tag(element)} must hold one path")
    return path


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
