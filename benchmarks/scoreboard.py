"""The quality of multigist, through its public interface, beside the targets.

    python -m benchmarks.scoreboard DATA [--precise] [SECTION...]

DATA holds topics, faithfulness and timelines as .jsonl.gz, claims and tolls as .jsonl, and targets.json.
No model is fitted to them.
"""

import argparse
import gzip
import json
import re
import sys
from pathlib import Path

import numpy as np

import multigist as mg

OPTIONS = {}  # precise=True, under --precise
STOP = set(
    """a an the of in on at to for and was were is are has have had been be by with that his her its their s
    as from""".split()
)


def rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def documents(topic):
    return [mg.Document(**each) for each in topic["documents"]]


def within(citation, spans):
    """Whether a citation and one of the labelled spans share over half of the shorter."""
    return any(
        document == citation.document
        and min(end, citation.end) - max(start, citation.start)
        > min(end - start, citation.end - citation.start) / 2
        for document, start, end in spans
    )


def rouge2(texts, references):
    return 100 * mg.rouge(texts, references, "rouge2", preset="tac")["rouge2"].recall.mean()


def alike(one, other):
    """Shared words, or 0 where the two differ in negation or have only different figures."""
    ours, theirs = (set(re.findall(r"\d[\d,.]*\d|\d", text)) for text in (one, other))
    negated = {bool(re.search(r"\b(?:no|not|never)\b|n['’]t\b", text.lower())) for text in (one, other)}
    if len(negated) > 1 or (ours and theirs and not ours & theirs):
        return 0
    a, b = (
        {word[:5] for word in re.findall(r"\w+", text.lower()) if word not in STOP} for text in (one, other)
    )
    return 2 * len(a & b) / max(len(a) + len(b), 1)


def misleads(brief, stale):
    """Whether it quotes a stale sentence with no later-dated one after it."""
    days = [each.date for each in brief.sentences]
    return any(
        within(each.citations[0], stale)
        and not any(days[i] and later and later > days[i] for later in days[i:])
        for i, each in enumerate(brief.sentences)
    )


def briefs(data):
    topics = rows(data / "topics.jsonl.gz")
    made = [mg.summarize(documents(topic), trim=False) for topic in topics]
    covered, opens, stale, asides, repeats = [], [], [], [], []
    for topic, brief in zip(topics, made, strict=True):
        quoted = [sentence.citations[0] for sentence in brief.sentences]
        assert quoted, f"the brief of {topic['id']} is empty"
        told = np.array([[within(each, unit["spans"]) for unit in topic["units"]] for each in quoted])
        weight = np.array([unit["weight"] for unit in topic["units"]])
        covered.append(weight[told.any(0)].sum() / weight.sum())
        opens += [within(quoted[0], topic["openers"])] * bool(topic["openers"])
        stale.append(misleads(brief, topic["stale"]))
        asides += list(~told.any(1))
        repeats.append(any(row.any() and not (row & ~told[:i].any(0)).any() for i, row in enumerate(told)))
    references = [topic["references"] for topic in topics]
    plain = rouge2([brief.text for brief in made], references)
    trimmed = rouge2([mg.summarize(documents(topic), trim=True).text for topic in topics], references)
    yield "ROUGE-2 recall", plain
    yield "the same with trim", trimmed
    yield "weight of the units told", np.mean(covered)
    yield "opens with a labelled opener", np.mean(opens)
    yield "briefs with a stale sentence", np.mean(stale)
    yield "sentences that tell no unit", np.mean(asides)
    yield "briefs with a sentence that adds no unit to those before", np.mean(repeats)


def facts(data):
    topics = rows(data / "topics.jsonl.gz")
    right, answered = [], 0
    for topic in topics:
        text = {each["id"]: each["text"] for each in topic["documents"]}
        answers = {name: [text[d][a:b] for d, a, b in spans] for name, spans in topic["answers"].items()}
        answered += sum(map(bool, answers.values()))
        for name, found in mg.summarize(documents(topic), aspects=topic["category"]).facts.items():
            right.append(any(alike(found[0].text, each) >= 0.5 for each in answers.get(name, [])))
    yield "first facts that match an answer", np.mean(right)
    yield "answered aspects with such a fact", sum(right) / answered
    yield "category", np.mean([mg.summarize(documents(t)).category == t["category"] for t in topics])


def tolls(data):
    got = []
    for row in rows(data / "tolls.jsonl"):
        found = mg.summarize(row["text"], aspects="accident").facts.get("WHO_AFFECTED", ())
        dead = [each.value for each in found if each.counts == "dead" and each.status == "stated"]
        got.append(((dead[0] if dead else None) or None, row["dead"] or None))
    yield "wrong toll given", np.mean([ours is not None and ours != true for ours, true in got])
    yield "right toll found", np.mean([ours == true for ours, true in got if true])


def _pairs(data, *relations, kind=None):
    return [
        (mg.Document(row["a"], id="a"), mg.Document(row["b"], id="b"))
        for row in rows(data / "claims.jsonl")
        if row["relation"] in relations and kind in (None, row["kind"])
    ]


def claims(data):
    def cited(pairs):
        return np.mean(
            [
                any(len(each.citations) > 1 for each in mg.summarize(pair, **OPTIONS).sentences)
                for pair in pairs
            ]
        )

    def known(pairs):
        return np.mean([not mg.summarize([b], since=[a], **OPTIONS).text for a, b in pairs])

    yield "conflicting report cited as support", cited(_pairs(data, "conflict"))
    yield "lightly reworded report cited", cited(_pairs(data, "same", kind="light"))
    yield "news lost under since", known(_pairs(data, "conflict", "different"))
    yield "light rewording known under since", known(_pairs(data, "same", kind="light"))


def verdicts(data):
    def called(verdict, pairs):
        return np.mean([mg.attribute(b.text, [a], **OPTIONS)[0].verdict == verdict for a, b in pairs])

    conflicts, light = _pairs(data, "conflict"), _pairs(data, "same", kind="light")
    yield "conflict or new fact called supported", called("supported", _pairs(data, "conflict", "different"))
    yield "conflict called contradicted", called("contradicted", conflicts)
    yield "light rewording called supported", called("supported", light)
    yield "no conflict called contradicted", called("contradicted", _pairs(data, "same", "different"))
    sets = {}
    for row in rows(data / "faithfulness.jsonl.gz"):
        support = min(
            (each.support for each in mg.attribute(row["summary"], row["source"], **OPTIONS)), default=0
        )
        sets.setdefault(row["set"], {True: [], False: []})[row["supported"]].append(support)
    areas = [(np.sign(np.subtract.outer(each[True], each[False])).mean() + 1) / 2 for each in sets.values()]
    yield "AUC of support against people's labels", np.mean(areas)


def conflicts(data):
    found, sides_listed = [], []
    for topic in (each for each in rows(data / "topics.jsonl.gz") if "conflicts" in each):
        listed = mg.summarize(documents(topic), **OPTIONS).conflicts
        sides_listed.append(sum(len(each.sides) for each in listed))
        for label in topic["conflicts"]:
            sides = [
                [any(within(c, label["spans"]) for c in side.citations) for side in each.sides]
                for each in listed
            ]
            found.append(any(sum(each) >= 2 for each in sides))
    yield "labelled disagreements listed", np.mean(found)
    yield "sides listed a topic", np.mean(sides_listed)


def questions(data):
    first, anywhere, admitted, disowned = [], [], [], []
    for topic in rows(data / "topics.jsonl.gz"):
        for question in topic.get("questions", ()):
            brief = mg.summarize(documents(topic), words=60, query=question["text"], **OPTIONS)
            none = any(note.code in ("query-unmatched", "query-unanswered") for note in brief.notes)
            hits = [any(within(c, question["spans"]) for c in each.citations) for each in brief.sentences]
            if question["spans"]:
                first.append(any(hits[:1]) and not none)
                anywhere.append(any(hits))
                disowned.append(none)
            else:
                admitted.append(none)
    yield "answer comes first, and is not disowned", np.mean(first)
    yield "answer is in the brief", np.mean(anywhere)
    yield "no answer is admitted", np.mean(admitted)
    yield "an answered question is called unanswered", np.mean(disowned)


def timelines(data):
    days, late, words = [], [], []
    for topic in rows(data / "timelines.jsonl.gz"):
        true = {each["date"] for each in topic["timeline"]}
        entries = mg.timeline(documents(topic), entries=len(true)).entries
        days.append(2 * len(true & {each.date.isoformat() for each in entries}) / (len(true) + len(entries)))
        later = set(sorted(true)[len(true) // 2 :])
        late.append(len(later & {each.date.isoformat() for each in entries}) / len(later))
        ours, theirs = (
            " ".join(each.text for each in entries),
            " ".join(each["text"] for each in topic["timeline"]),
        )
        words.append(100 * mg.rouge([ours], [theirs], "rouge2", stem=True)["rouge2"].fmeasure[0])
    yield "F1 of the days", np.mean(days)
    yield "recall of the later half of the days", np.mean(late)
    yield "ROUGE-2 F of the whole", np.mean(words)


SECTIONS = {
    each.__name__: each for each in (briefs, facts, tolls, claims, verdicts, conflicts, questions, timelines)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--precise", action="store_true")
    arguments, short = parser.parse_args(), 0
    if arguments.precise:
        OPTIONS["precise"] = True
    targets = json.loads((arguments.data / "targets.json").read_text())["precise" if OPTIONS else "default"]
    if unknown := set(arguments.sections) - set(targets):
        parser.error(f"no targets for {', '.join(unknown)}")
    for section in arguments.sections or targets:
        for name, value in SECTIONS[section](arguments.data):
            sign, bound = targets[section][name].split()
            holds = value >= float(bound) if sign == ">=" else value <= float(bound)
            short += not holds
            print(
                f"{'     ' if holds else 'SHORT'} {section}: {name} {value:.3f} ({sign} {bound})", flush=True
            )
    return bool(short)


if __name__ == "__main__":
    sys.exit(main())
