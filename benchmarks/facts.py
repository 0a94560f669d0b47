"""Facts on the disaster, attack and trial clusters: their cost, and a sheet for judging them by reading.

`python -m benchmarks.facts DATA_FOLDER` times them; with `--read` it prints the sheet of the held-out half.
"""

import sys
from pathlib import Path

import multigist as mg
from benchmarks import harness
from benchmarks.harness import Figure
from multigist.aspects.recognise import recognise
from multigist.briefs.facts.find import find_facts
from multigist.readers.topics import read_topics
from multigist.records.topic import Topic
from multigist.text.analyse import analyse

# Every second such cluster, by row of the web file and by subject of ECB+. The rest served development.
_WEB_ROWS = (8, 21, 42, 49, 56, 57)
_ECB_SUBJECTS = (12, 14, 18, 20, 22, 24, 33, 36, 38, 45)


def held_out(data: Path) -> list[Topic]:
    web, ecb = (list(read_topics(data / f"{name}-clusters.jsonl.gz")) for name in ("web", "ecb"))
    subjects = [topic for topic in ecb if int(topic.id.partition("ecb")[0]) in _ECB_SUBJECTS]
    return [*(web[row] for row in _WEB_ROWS), *subjects]


def measure(data: Path) -> list[Figure]:
    corpora = [analyse(topic.documents) for topic in held_out(data)]
    jobs = [(corpus, found) for corpus in corpora if (found := recognise(corpus))]
    (taken,) = harness.seconds(lambda: [find_facts(*job) for job in jobs])
    return [Figure("Facts of a recognised cluster", harness.duration(taken / len(jobs)))]


def print_sheet(data: Path) -> None:
    for topic in held_out(data):
        guided, plain = (mg.summarize(topic.documents, aspects=aspects) for aspects in ("auto", "none"))
        print(f"# {topic.id}: {guided.category}; not found: {' '.join(guided.not_found)}")
        for name, (best, *_) in guided.facts.items():
            print(f"  {name}: {best.text} ({best.status})")
        print("  Guided:", guided.text)
        print("  Without aspects:", plain.text if plain.text != guided.text else "the same")


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[2] == "--read":
        print_sheet(Path(sys.argv[1]))
    else:
        harness.main(measure)
