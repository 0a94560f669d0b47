"""The quality of the default method: ROUGE-2 recall, stemmed, with everything cut to the budget.

DATA holds multinews, summeval.topics and squality, each as .jsonl.gz.
"""

from pathlib import Path

from sumy.summarizers.lex_rank import LexRankSummarizer

import multigist as mg
from benchmarks import harness
from benchmarks.harness import Figure
from benchmarks.peers import lede_summary, sumy_summary


def recall(topics, limit, summarise):
    summaries, references = list(map(summarise, topics)), [topic.references for topic in topics]
    scores = mg.rouge(summaries, references, "rouge2", stem=True, preset="rouge155", words=limit)
    return f"{100 * scores['rouge2'].recall.mean():.2f}"


def ours(topics, limit, *, query=True, **options):
    def summarise(topic):
        return mg.summarize(topic.documents, limit, query=topic.query if query else None, **options).text

    return recall(topics, limit, summarise)


def peer(topics, limit, summarise):
    return recall(topics, limit, lambda topic: summarise([each.text for each in topic.documents], limit))


def measure(data: Path) -> list[Figure]:
    def read(name):
        return list(mg.read_topics(data / f"{name}.jsonl.gz"))

    news, single, stories = read("multinews"), read("summeval.topics"), read("squality")
    sets = {
        "Multi-News, 230 words": (news, 230),
        "Multi-News, 4 or more articles, 100 words": (
            [each for each in news if len(each.documents) > 3],
            100,
        ),
    }
    figures = []
    for name, cases in sets.items():
        lexrank = peer(*cases, lambda *arguments: sumy_summary(LexRankSummarizer, *arguments))
        beside = f"sumy's LexRank {lexrank}, lede {peer(*cases, lede_summary)}"
        figures += [
            Figure(f"{name}, `cut`", ours(*cases, cut=True), beside),
            Figure(f"{name}, whole sentences", ours(*cases)),
        ]
    opening = peer(single, 60, lambda texts, _: texts[0])
    return [
        *figures,
        Figure(
            "SummEval, 60 words, `cut`", ours(single, 60, cut=True), f"the article's first words {opening}"
        ),
        Figure(
            "SummEval, 60 words, whole sentences",
            ours(single, 60),
            f"`lead` {ours(single, 60, method='lead')}",
        ),
        Figure(
            "SQuALITY, 200 words", ours(stories, 200), f"without the query {ours(stories, 200, query=False)}"
        ),
    ]


if __name__ == "__main__":
    harness.main(measure)
