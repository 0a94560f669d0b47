"""`multigist rouge155`: the flags, configurations and output of ROUGE-1.5.5.pl."""

import re
from typing import Annotated, Any

import typer

from multigist.cli.common import emit, tell
from multigist.metrics.rouge import announcing_compilation
from multigist.metrics.rouge.settings import Settings
from multigist.records.errors import OptionError
from multigist.records.note import Note
from multigist.render.escape import plain

SETTINGS = {"context_settings": {"help_option_names": ["-h", "-H", "--help"]}}

MAX_RESAMPLES = 100_000
_WHOLE = r"[-+]?[0-9]{1,9}"
_DECIMAL = r"\+?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"


def _flag(name: str, meaning: str, value: str | None = None, **more: Any) -> Any:
    return typer.Option(name, help=meaning, metavar=value, **more)


def command(
    config: Annotated[str, typer.Argument(help="The XML configuration, or with -z the list of files.")],
    system: Annotated[str | None, typer.Argument(help="The system to score; or give -a.")] = None,
    every: Annotated[bool, _flag("-a", "Score all systems.")] = False,
    longest: Annotated[int, _flag("-n", "ROUGE-1 up to ROUGE-N.", "N", min=0, max=99)] = 0,
    no_lcs: Annotated[bool, _flag("-x", "Leave out ROUGE-L.")] = False,
    weight: Annotated[str | None, _flag("-w", "ROUGE-W with this weight, usually 1.2.", "WEIGHT")] = None,
    gap: Annotated[str | None, _flag("-2", "ROUGE-S with this gap; negative for any.", "GAP")] = None,
    unigrams: Annotated[bool, _flag("-u", "ROUGE-SU in place of ROUGE-S.")] = False,
    both: Annotated[bool, _flag("-U", "ROUGE-SU as well as ROUGE-S.")] = False,
    stem: Annotated[bool, _flag("-m", "Stem.")] = False,
    no_exceptions: Annotated[
        bool, _flag("--no-exceptions", "Stem as an installation whose WordNet database is empty does.")
    ] = False,
    stopwords: Annotated[bool, _flag("-s", "Drop stop words.")] = False,
    words: Annotated[int, _flag("-l", "Use only each text's first words.", "WORDS", min=0)] = 0,
    size: Annotated[int, _flag("-b", "Use only each text's first bytes.", "BYTES", min=0)] = 0,
    formula: Annotated[str, _flag("-f", "A pools the references; B takes the best.", "A|B")] = "A",
    alpha: Annotated[float, _flag("-p", "F's weight on precision.", "ALPHA")] = 0.5,
    counting: Annotated[
        int, _flag("-t", "0 averages scores; 1 pools counts; 2 prints counts.", "0|1|2", min=0, max=2)
    ] = 0,
    confidence: Annotated[str, _flag("-c", "The intervals' confidence.", "PERCENT")] = "95",
    resamples: Annotated[int, _flag("-r", "Bootstrap resamples.", "N", min=1, max=MAX_RESAMPLES)] = 1000,
    each: Annotated[bool, _flag("-d", "Print each evaluation too.")] = False,
    listed: Annotated[str | None, _flag("-z", "CONFIG lists files in this format.", "SPL|SEE|ISI")] = None,
    _home: Annotated[str | None, _flag("-e", "Ignored: the word lists are built in.", "DIR")] = None,
    verbose: Annotated[bool, _flag("-v", "", hidden=True)] = False,
    _inert: Annotated[bool, _flag("-M", "", hidden=True)] = False,
    basic_elements: Annotated[str | None, _flag("-3", "", hidden=True)] = None,
) -> None:
    """Stand in for ROUGE-1.5.5.pl: the same flags, configuration files and output."""
    if basic_elements is not None:
        raise OptionError("-3: Basic Elements are not supported")
    if formula not in ("A", "B"):
        raise OptionError(f"-f must be A or B, not {formula!r}")
    if _number("-c", confidence, _DECIMAL) > 100:
        raise OptionError(f"-c must be from 0 to 100, not {confidence}")
    if system is None and not every and listed is None:
        raise OptionError("name a system after the configuration, or give -a for all")
    labels = _labels(longest, not no_lcs, weight, gap, ["SU"] if unigrams else ["S", "SU"] if both else ["S"])
    settings = Settings(
        variants=tuple(labels),
        preset="rouge155",
        stem=stem,
        exceptions=not no_exceptions,
        stopwords=stopwords,
        words=words or None,
        bytes=size or None,
        best=formula == "B",
        alpha=alpha,
        weight=1 if weight is None else _number("-w", weight, _DECIMAL),
    )
    if verbose:
        tell(Note("rouge-no-trace", "-v is ignored: there is no debugging trace"))

    # Imported here, since `multigist --help` loads every command.
    from multigist.compat.rouge155 import Layout, report
    from multigist.readers.datasets.rouge_config import read_config, read_file_list

    evaluations = read_config(config) if listed is None else read_file_list(config, listed, system or "X")
    layout = Layout(labels, confidence, resamples, counting, each)
    with announcing_compilation(tell):
        lines = report(evaluations, None if every else system, settings, layout, tell)
    emit("".join(f"{line if line.isprintable() else plain(line)}\n" for line in lines))


def _labels(longest: int, lcs: bool, weight: str | None, gap: str | None, skips: list[str]) -> dict[str, str]:
    """The variants asked for, and what the script calls them. It repeats numbers as they were typed."""
    labels = {f"rouge{n}": f"ROUGE-{n}" for n in range(1, longest + 1)}
    if lcs:
        labels["rougeL"] = "ROUGE-L"
    if weight is not None:
        labels["rougeW"] = f"ROUGE-W-{weight}"
    if gap is not None:
        reach = int(_number("-2", gap, _WHOLE))
        name, shown = ("*", "*") if reach < 0 else (str(reach), gap)
        labels |= {f"rouge{skip}{name}": f"ROUGE-{skip}{shown}" for skip in skips}
    if not labels:
        raise OptionError("-x leaves nothing to score; add -n, -w or -2")
    return labels


def _number(flag: str, typed: str, form: str) -> float:
    if not re.fullmatch(form, typed):
        kind = "a whole number" if form == _WHOLE else "a number that is not negative"
        raise OptionError(f"{flag} must be {kind}, not {typed!r}")
    return float(typed)
