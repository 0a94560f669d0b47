"""`python -m benchmarks DATA [SECTION...]` times the features and writes docs/benchmarks.md."""

import os
import platform
import re
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import table

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"
# A section's name, and the module and function that give its figures.
SECTIONS = {
    "Briefs": "summarizing.measure",
    "Methods": "methods.speed",
    "Reading": "reading.measure",
    "Digest": "digest.speed",
    "Timelines and memory": "news.speed",
    "Attribution": "attribution.speed",
    "Pages": "pages.measure",
    "ROUGE": "rouge.measure",
    "Metrics": "metrics.measure",
    "Statistics": "correlation.measure",
    "Batch": "batch.measure",
}


def main(data: str, *wanted: str) -> None:
    for name in wanted or SECTIONS:
        module, function = SECTIONS[name].split(".")
        figures = table(getattr(import_module(f"benchmarks.{module}"), function)(Path(data)))
        print(name, figures, sep="\n", flush=True)
        machine = f"{os.cpu_count()} cores of {_processor()}, Python {platform.python_version()}"
        page = _with(PAGE.read_text("utf-8"), f"\n## {name}\n\n", r"(?:\|.*\n)*\n?", f"{figures}\n")
        PAGE.write_text(_with(page, "Measured on ", ".*", f"{machine}."), "utf-8")


def _with(page: str, heading: str, old: str, new: str) -> str:
    return re.sub(re.escape(heading) + old, lambda _: heading + new, page)


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.machine()


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= SECTIONS.keys():
        sys.exit(f"give the folder of the data, and any of: {' '.join(SECTIONS)}")
    main(*sys.argv[1:])
