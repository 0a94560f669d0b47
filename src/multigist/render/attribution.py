"""The verdicts on a summary's sentences, as text, Markdown or JSON."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from multigist.records.citation import Attribution, Citation
from multigist.records.document import Document
from multigist.records.note import counted
from multigist.render.brief import Escape
from multigist.render.escape import as_json, markdown, plain

_PASSAGES = 5  # passages under one sentence; the JSON has them all
_WEAK = 0.5  # the overlap under which a match is called weak


def render_attribution(sentences: Sequence[Attribution], documents: Sequence[Document], format: str) -> str:
    texts = {each.id: each.text for each in documents}
    if format == "json":
        rows = [
            asdict(each)
            | {"citations": [asdict(one) | {"text": _passage(one, texts)} for one in each.citations]}
            for each in sentences
        ]
        return as_json({"sentences": rows})
    escape, mark = (markdown, "- ") if format == "markdown" else (plain, "")
    blocks = []
    for number, each in enumerate(sentences, 1):
        indent = " " * len(f"{number}. ")
        lines = "".join(f"{indent}{mark}{line}\n" for line in _findings(each, texts, escape))
        blocks.append(f"{number}. {escape(each.text)}\n{lines}")
    return "\n".join([*blocks, tally(sentences) + "\n"])


def _findings(sentence: Attribution, texts: Mapping[str, str], escape: Escape) -> list[str]:
    lines = [
        f"{sentence.verdict.capitalize()} (support {sentence.support:.2f})"
        + f": {escape(sentence.reason or '')}" * bool(sentence.reason)
    ]
    lines += [f"Unmatched: {'; '.join(map(escape, sentence.unmatched))}"] if sentence.unmatched else []
    if not sentence.citations:
        return [*lines, "No passage matches."]
    if sentence.overlap < _WEAK:
        lines.append(f"Weak match: the passages hold {sentence.overlap:.0%} of its wording.")
    holders: dict[str, list[str]] = {}
    for each in sentence.citations:
        holders.setdefault(_passage(each, texts), []).append(each.document)
    for passage, ids in list(holders.items())[:_PASSAGES]:
        lines.append(f"{', '.join(map(escape, dict.fromkeys(ids)))}: {escape(passage)}")
    return lines + [f"and {len(holders) - _PASSAGES} more"] * (len(holders) > _PASSAGES)


def _passage(citation: Citation, texts: Mapping[str, str]) -> str:
    return " ".join(texts[citation.document][citation.start : citation.end].split())


def tally(sentences: Sequence[Attribution]) -> str:
    verdicts = [each.verdict for each in sentences]
    counts = (f"{verdicts.count(each)} {each}" for each in ("supported", "contradicted", "unverified"))
    return f"{counted(len(sentences), 'sentence')}: {', '.join(counts)}."
