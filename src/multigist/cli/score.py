"""multigist score"""

import json
import pkgutil
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option
from typer.core import TyperCommand

from multigist.batch.executors import workers
from multigist.cli import statistics
from multigist.cli.common import Folders, Scheduler, emit, format_for, protect_inputs, tell
from multigist.evaluation.entries import found_entries
from multigist.evaluation.grid import names_in
from multigist.evaluation.score import score
from multigist.metrics import table
from multigist.metrics.rouge import announcing_compilation
from multigist.readers.datasets.summaries import read_line_texts
from multigist.readers.files import suffix_of
from multigist.records.errors import OptionError
from multigist.records.results import Scores
from multigist.render.tables import rows_as_csv, rows_as_jsonl

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_LINES, _ROUGE, _OTHERS = "One text a line", "ROUGE", "Other metrics"


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Lets --candidates and --references take several files, as a shell's * gives them."""
        spread: list[str] = []
        option = ""
        for word in args:
            if word.startswith("-") and word != "-":
                option = word.partition("=")[0]
            elif option in ("--candidates", "--references") and spread[-1] != option:
                spread.append(option)
            spread.append(word)
        return super().parse_args(ctx, spread)


SETTINGS = {"cls": _Command}


def _option(panel: str, help: str, *names: str, metavar: str | None = None) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, metavar=metavar)


@statistics.with_shared_options
def command(
    options: dict[str, Any],
    files: Annotated[
        list[str] | None,
        Argument(
            metavar="TOPICS SUMMARIES...",
            help="JSON Lines, CSV, folders or NIST's files. Rows that hold their reference need no TOPICS.",
        ),
    ] = None,
    metrics: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="By default rouge1,rouge2,rougeL. Yours is MODULE:FUNCTION."),
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="Rows as .jsonl or .csv; the report as .html, .md or .tex."
        ),
    ] = None,
    format: Annotated[
        Literal["text", "markdown", "latex", "csv", "json", "html", "jsonl"] | None,
        Option(help="Of the table of systems; jsonl prints the rows instead."),
    ] = None,
    jackknife: Annotated[
        bool, Option("--jackknife", help="Average over leaving each reference out.")
    ] = False,
    all_peers: Annotated[
        bool, Option("--all-peers", help="Jackknife, and score the references too.")
    ] = False,
    jobs: Annotated[int, Option(metavar="N", help="How many processes work at once.")] = 1,
    scheduler: Scheduler = None,
    folders: Folders = None,
    candidates: Annotated[list[str] | None, _option(_LINES, "A file a system.", metavar="FILE...")] = None,
    references: Annotated[list[str] | None, _option(_LINES, "A file a reference.", metavar="FILE...")] = None,
    stem: Annotated[bool, _option(_ROUGE, "Stem the words.", "--stem")] = False,
    preset: Annotated[str | None, _option(_ROUGE, "rouge155, tac or rouge-score.")] = None,
    best: Annotated[bool, _option(_ROUGE, "Use the best reference; do not pool them.", "--best")] = False,
    stopwords: Annotated[bool, _option(_ROUGE, "Drop the SMART stop words.", "--stopwords")] = False,
    words: Annotated[int | None, _option(_ROUGE, "Cut all texts to this many words.")] = None,
    bytes: Annotated[int | None, _option(_ROUGE, "Cut all texts to this many bytes.")] = None,
    semantic: Annotated[
        bool, _option(_OTHERS, "Match meanings too (needs the extra).", "--semantic")
    ] = False,
    precise: Annotated[
        bool, _option(_OTHERS, "Judge faithfulness with an entailment model (needs the extra).", "--precise")
    ] = False,
    model: Annotated[Path | None, _option(_OTHERS, "A folder from multigist train.", metavar="DIR")] = None,
    language: Annotated[str | None, _option(_OTHERS, "Of the texts; by default en.")] = None,
    settings: Annotated[
        list[str] | None, _option(_OTHERS, "Any other option of a metric.", "--set", metavar="NAME=VALUE")
    ] = None,
) -> None:
    """Score summaries, and print each system's mean with its interval."""
    files = files or []
    format_for(output, format, statistics.FORMAT_OF_SUFFIX | {".jsonl": "jsonl", ".tsv": "csv"})
    protect_inputs(output, [*files, *(candidates or ()), *(references or ()), *(folders or ())])
    if candidates and references and not files:
        topics, summaries = read_line_texts(candidates, references)
    elif files and not candidates and not references:
        topics, summaries = found_entries(files[0], files[1:], folders or (), tell)
    else:
        raise OptionError("give TOPICS and SUMMARIES, or else --candidates and --references")
    flags: dict[str, Any] = {"stem": stem, "preset": preset, "best": best, "stopwords": stopwords}
    flags |= {"words": words, "bytes": bytes, "model": model, "language": language}
    flags |= {"semantic": semantic, "precise": precise}
    options |= {name: value for name, value in flags.items() if value is not None and value is not False}
    options |= {"jackknife": jackknife, "all_peers": all_peers, **dict(map(_setting, settings or ()))}
    with announcing_compilation(tell), workers(jobs, scheduler, tell) as pool:
        chosen = list(map(_metric, names_in(",".join(metrics)))) if metrics else None
        scores = score(topics, summaries, chosen, executor=pool.executor, **options)

    def page() -> str:
        from multigist.render.pages.report import Texts, report

        texts = Texts({topic.id: topic for topic in topics}, summaries, stem or preset == "tac")
        return report(scores, scores, statistics.resampling(options), texts)

    if format == "jsonl":
        for note in scores.notes:
            tell(note)
        emit(rows_as_jsonl(scores), output)
    elif output is None or _is_report(output, format):
        statistics.show(scores, format, output, page)
    else:
        emit(_rows(scores, suffix_of(output), format), output)
        statistics.show(scores, format, None, page)


def _metric(name: str) -> Any:
    try:
        return pkgutil.resolve_name(name) if ":" in name else name
    except (ImportError, AttributeError, ValueError) as error:
        raise OptionError(f"metric {name}: {error}; its module must be on PYTHONPATH") from None


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    name = name.strip().replace("-", "_")
    if not equals or name not in table.option_names():
        names = ", ".join(sorted(table.option_names()))
        raise OptionError(f"--set takes NAME=VALUE, with a name from {names}")
    try:
        parsed = json.loads(value.lower() if value in ("True", "False") else value)
    except (ValueError, RecursionError):
        return name, value
    return name, value if isinstance(parsed, list | dict) and name != "stopwords" else parsed


def _is_report(output: Path, format: str | None) -> bool:
    suffix = suffix_of(output)
    if suffix in (".jsonl", *_DELIMITERS):
        return False
    return suffix in statistics.FORMAT_OF_SUFFIX or format not in (None, "csv")


def _rows(scores: Scores, suffix: str, format: str | None) -> str:
    if suffix in _DELIMITERS or (format == "csv" and suffix != ".jsonl"):
        return rows_as_csv(scores, _DELIMITERS.get(suffix, ","))
    return rows_as_jsonl(scores)
