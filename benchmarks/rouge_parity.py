"""ROUGE beside the official Perl script and rouge-score, on real summaries. The Perl takes some minutes."""

import re
import tempfile
from itertools import zip_longest
from pathlib import Path

import multigist as mg
from benchmarks import harness, perl_rouge
from benchmarks.harness import Figure
from multigist.compat.rouge_scorer import RougeScorer

SYSTEMS = 10  # of each of two sets of 100 topics
FLAG_SETS = (
    "-n 4 -w 1.2 -2 4 -U",
    "-n 4 -w 1.2 -m -2 4 -u -f A -p 0.5 -l 100",
    "-n 2 -w 1.2 -m -s -2 4 -u",
    "-n 2 -w 1.2 -m -f B -2 2",
    "-n 2 -w 1.5 -m -b 150 -p 0.2",
    "-n 2 -s -l 25 -2 -1 -U -c 90 -r 333",
    "-n 3 -w 1.2 -m -t 1",
    "-n 2 -w 1.2 -b 75 -f B -t 2",
)
Topics = list[tuple[dict[str, str], list[str]]]


def real_topics(data: Path) -> Topics:
    """REALSumm's and SummEval's summaries, a sentence a line, with one to four references."""
    topics: Topics = []
    for name in ("realsumm", "summeval"):
        summaries = list(mg.read_summaries(data / f"{name}.summaries.jsonl.gz"))
        for number, topic in enumerate(mg.read_topics(data / f"{name}.topics.jsonl.gz")):
            texts = [_lines(row.summary) for row in summaries if row.topic == topic.id][:SYSTEMS]
            systems = {f"{index}": text for index, text in enumerate(texts)}
            topics.append((systems, list(map(_lines, topic.references[: 1 + number % 4]))))
    return topics


def _lines(text: str) -> str:
    return re.sub(r"(?<=[.!?]) ", "\n", text)


def beside_perl(topics: Topics) -> list[Figure]:
    pairs, figures = sum(len(systems) for systems, _ in topics), []
    with tempfile.TemporaryDirectory() as folder:
        perl = perl_rouge.Perl(Path(folder) / "data")
        config = perl_rouge.write_config(Path(folder), topics)
        for flags in FLAG_SETS:
            arguments = (*flags.split(), "-a", "-d", config)
            ours = harness.run(*harness.MULTIGIST, "rouge155", *arguments).splitlines()
            theirs = perl(*arguments).splitlines()
            differing = sum(one != other for one, other in zip_longest(ours, theirs))
            what = f"`rouge155 {flags} -a -d`, {pairs:,} summaries"
            figures.append(Figure(what, f"{differing} lines differ", f"the Perl: {len(theirs):,} lines"))
    return figures


def beside_rouge_score(topics: Topics) -> list[Figure]:
    from rouge_score import rouge_scorer

    pairs = [(references, text) for systems, references in topics for text in systems.values()]
    variants, figures = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"], []
    for stem in (False, True):
        ours, theirs = RougeScorer(variants, stem), rouge_scorer.RougeScorer(variants, stem)
        differing = sum(ours.score_multi(*pair) != theirs.score_multi(*pair) for pair in pairs)
        what = f"`RougeScorer`, {'stemmed' if stem else 'unstemmed'}, to the last bit"
        figures.append(
            Figure(what, f"{differing} summaries differ", f"rouge-score: {len(pairs):,} summaries")
        )
    return figures


def measure(data: Path) -> list[Figure]:
    topics = real_topics(data)
    missing = perl_rouge.why_missing()
    perl = [Figure("ROUGE beside the Perl", f"not run: {missing}")] if missing else beside_perl(topics)
    return perl + beside_rouge_score(topics)


if __name__ == "__main__":
    harness.main(measure)
