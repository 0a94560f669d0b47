"""The quality of the default method: ROUGE-2 recall, stemmed, with everything cut to the budget.

DATA holds multinews, summeval.topics, squality, web-clusters and ecb-clusters, each as .jsonl.gz.
"""

from pathlib import Path

import numpy as np
from sumy.summarizers.lex_rank import LexRankSummarizer

import multigist as mg
from benchmarks import harness
from benchmarks.harness import Figure
from benchmarks.peers import lede_summary, sumy_summary
from multigist.methods.guided.concepts import concepts
from multigist.methods.guided.search import best_cover
from multigist.methods.select import by_score
from multigist.text import words
from multigist.text.arrays import Bags
from multigist.training.held_out import held_out_openings


def plain_coverage(task):
    """Bigram coverage on the first five features, with fixed weights and no rules for reading well."""
    corpus, length, found = task.corpus, task.corpus.sentences.length, concepts(task.corpus)
    weight = 1 / (1 + np.exp(2.69 - np.array([1.74, 0.63, 2.85, 0.26, -0.22]) @ found.features[:5]))
    holds = Bags.of(found.sentence, found.concept, len(length))
    scores, first = holds.total(weight) / length**0.8, corpus.sentences.first
    leans = (corpus.tokens.flags[first] & (words.PRONOUN | words.CONNECTIVE) > 0) | corpus.tokens.quoted[
        first
    ]
    rows = np.intersect1d(task.candidates, ((length >= 7) & (length <= 60) & ~leans).nonzero()[0])
    rows = rows[np.argsort(-scores[rows])][: task.budget.limit * 2 // 5]
    none = np.zeros((len(rows), len(rows)))
    best = best_cover(holds.take(rows), weight, none.sum(0), none, length[rows], task.budget.limit)
    return by_score(task, scores, settled=[task.passages(rows[each])[0] for each in best])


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
    clusters = read("web-clusters") + read("ecb-clusters")
    sets = {
        "Multi-News, 230 words": (news, 230),
        "Multi-News, 4 or more articles, 100 words": (
            [each for each in news if len(each.documents) > 3],
            100,
        ),
        "held-out openings, 100 words": (list(held_out_openings(clusters, rounds=4, seed=1)), 100),
    }
    figures = []
    for name, cases in sets.items():
        plain = ours(*cases, cut=True, aspects="none", method=plain_coverage)
        lexrank = peer(*cases, lambda *arguments: sumy_summary(LexRankSummarizer, *arguments))
        beside = f"plain coverage {plain}, sumy's LexRank {lexrank}, lede {peer(*cases, lede_summary)}"
        figures += [
            Figure(f"{name}, `cut`", ours(*cases, cut=True), beside),
            Figure(f"{name}, `cut`, no aspects", ours(*cases, cut=True, aspects="none")),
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
