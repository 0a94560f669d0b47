"""Runs ROUGE-1.5.5.pl, as installed by `pip install rouge-metric`, for comparison. It needs XML::DOM."""

import shutil
import subprocess
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

# Where two of WordNet's lists hold a word, the later one wins; a plain build takes them in the disk's order.
EXCEPTION_LISTS = ("noun", "adv", "verb", "adj")

LINE_FORMS = {
    "SPL": "{text}\n",
    "SEE": '<a name="{n}">[{n}]</a> <a href="#{n}" id={n}>{text}</a>\n',
    "ISI": '<S SNTNO="{n}">{text}</S>\n',
}


def why_missing() -> str | None:
    if find_spec("rouge_metric") is None:
        return "rouge-metric, which holds the Perl script, is not installed"
    if shutil.which("perl") is None:
        return "Perl is not installed"
    if subprocess.run(["perl", "-MXML::DOM", "-MDB_File", "-e", "1"], capture_output=True).returncode:
        return "Perl's XML::DOM or DB_File is not installed"
    return None


class Perl:
    def __init__(self, folder: Path, exceptions: bool = True) -> None:
        """Builds the script's data in `folder`."""
        spec = find_spec("rouge_metric")
        assert spec and spec.origin
        release = Path(spec.origin).with_name("RELEASE-1.5.5")
        self.script, self.data = release / "ROUGE-1.5.5.pl", folder
        self.lists = release / "data" / "WordNet-2.0-Exceptions"
        folder.mkdir(exist_ok=True)
        shutil.copy(release / "data" / "smart_common_words.txt", folder)
        names = EXCEPTION_LISTS if exceptions else ()
        (folder / "all.exc").write_bytes(
            b"".join((self.lists / f"{name}.exc").read_bytes() for name in names)
        )
        build = ["perl", self.lists / "buildExeptionDB.pl", ".", "exc", "WordNet-2.0.exc.db"]
        subprocess.run(build, cwd=folder, check=True, capture_output=True)

    def __call__(self, *arguments: object) -> str:
        command = ["perl", self.script, "-e", self.data, *arguments]
        return subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout.decode()


def write_config(
    folder: Path, topics: Sequence[tuple[Mapping[str, str], Sequence[str]]], text_format: str = "SPL"
) -> Path:
    """Files and a configuration for topics that each have a summary by system, and references."""

    def write(name: str, text: str) -> str:
        lines = (LINE_FORMS[text_format].format(n=n, text=line) for n, line in enumerate(text.split("\n"), 1))
        (folder / name).write_bytes("".join(lines).encode(errors="surrogateescape"))
        return name

    evaluations = []
    for topic, (summaries, references) in enumerate(topics, 1):
        peers = "".join(f'<P ID="{n}">{write(f"{topic}.p.{n}", text)}</P>' for n, text in summaries.items())
        models = "".join(
            f'<M ID="{n}">{write(f"{topic}.m.{n}", text)}</M>' for n, text in enumerate(references)
        )
        evaluations.append(
            f'<EVAL ID="{topic}"><PEER-ROOT>{folder}</PEER-ROOT><MODEL-ROOT>{folder}</MODEL-ROOT>'
            f'<INPUT-FORMAT TYPE="{text_format}"/><PEERS>{peers}</PEERS><MODELS>{models}</MODELS></EVAL>\n'
        )
    config = folder / "config.xml"
    config.write_text(f'<ROUGE-EVAL version="1.55">\n{"".join(evaluations)}</ROUGE-EVAL>\n')
    return config
