"""How often `attribute` reports a changed number or name in SummEval's references, and a sound one."""

import random
import re
from pathlib import Path

import multigist as mg
from benchmarks.harness import MULTIGIST, Figure, duration, main, run, seconds

CHANGED = 200
_NUMBER = re.compile(r"(?<![\w.,:])\d+(?![\w]|[.,:]\d)|\b(?:two|three|four|five|six|seven|eight|nine|ten)\b")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*\b")
_WORDS = "two three four five six seven eight nine ten".split()


def changed(sentence, names, chance):
    """The sentence with one number or one word of a name changed, and the new word; or None."""
    places = [*_NUMBER.finditer(sentence), *_NAME.finditer(sentence)]
    if not places:
        return None
    found = chance.choice(places)
    start, end = found.span()
    if found[0].isdigit():
        new = str(int(found[0]) + chance.randint(1, 9))
    elif found[0] in _WORDS:
        new = chance.choice([each for each in _WORDS if each != found[0]])
    else:
        word = chance.choice(list(re.finditer(r"\w+", found[0])))
        start, end = start + word.start(), start + word.end()
        others = [each for each in names if each not in sentence]
        if not others:
            return None
        new = chance.choice(others)
    return sentence[:start] + new + sentence[end:], new


def names_in(text):
    return sorted({word for name in _NAME.findall(text) for word in name.split()})


def trials(topics, sentences, own_names, seed=0):
    """Each changed sentence, its new word and its article. Names come from that article, or from any."""
    chance, every_name = random.Random(seed), names_in(" ".join(each.documents[0].text for each in topics))
    found = []
    for topic, sentence in chance.sample(sentences, len(sentences)):
        names = names_in(topic.documents[0].text) if own_names else every_name
        if len(found) < CHANGED and (change := changed(sentence.text, names, chance)):
            found.append((*change, topic.documents))
    return found


def reported(text, new, documents):
    return any(new in detail for each in mg.attribute(text, documents) for detail in each.unmatched)


def measure(data: Path) -> list[Figure]:
    topics = list(mg.read_topics(data / "summeval.topics.jsonl.gz"))
    sentences = [
        (topic, sentence)
        for topic in topics
        for reference in topic.references
        for sentence in mg.attribute(reference, topic.documents)
    ]
    flagged = sum(bool(sentence.unmatched) for _, sentence in sentences) / len(sentences)
    figures = [
        Figure(f"Untouched sentences with something unmatched, of {len(sentences):,}", f"{flagged:.1%}")
    ]
    for own_names, what in ((False, "any article"), (True, "the same article")):
        caught = sum(reported(*each) for each in trials(topics, sentences, own_names)) / CHANGED
        figures.append(Figure(f"Changes reported, of {CHANGED}; names from {what}", f"{caught:.1%}"))
    return figures


def speed(data: Path) -> list[Figure]:
    topics = list(mg.read_topics(data / "summeval.topics.jsonl.gz"))
    examples = Path(__file__).parent.parent / "examples"
    command = (*MULTIGIST, "attribute", examples / "summary-to-attribute.txt", examples / "monday")
    many = [each for topic in topics for each in topic.documents]
    large, whole = seconds(lambda: mg.attribute(topics[0].references[0], many), lambda: run(*command))
    (taken,) = seconds(
        lambda: [mg.attribute(each.references[0], each.documents) for each in topics], rounds=3
    )
    return [
        Figure("`attribute`, a summary and one article", duration(taken / len(topics))),
        Figure(f"`attribute`, a summary and {len(many)} articles", duration(large)),
        Figure("`multigist attribute`, the example", duration(whole)),
    ]


if __name__ == "__main__":
    main(measure)
