"""How well `group` finds known stories in a mixed feed, and how fast and large a digest is."""

import gzip
import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

import multigist as mg
from benchmarks.harness import MULTIGIST, Figure, duration, main, peak_megabytes, race, run, seconds
from benchmarks.peers import lede_summary

BASELINE_COSINE = 0.15  # about the best on the web clusters
DRAWS = 3  # of the unrelated articles

SETS = ("web-clusters", "ecb-clusters", "wikinews", "multinews")


def labelled(path):
    """Each article beside the id of its story."""
    rows = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    return [
        (each, row.get("documents") and row["id"]) for row in rows for each in row.get("documents", [row])
    ]


def documents(articles, dated=False):
    return [
        mg.Document(each["text"], f"{n:06}", each.get("headline"), each.get("date") if dated else None)
        for n, (each, _) in enumerate(articles)
    ]


def pairs(labels):
    return sum(size * (size - 1) // 2 for size in Counter(labels).values())


def pair_f1(truth, found, strict=True):
    """A story of None is not known. If `strict`, it is wrong to put such an article in a known story."""
    known = [(story, label) for story, label in zip(truth, found, strict=True) if story]
    unknown = [label for story, label in zip(truth, found, strict=True) if not story]
    claimed = pairs(found) - pairs(unknown) if strict else pairs(label for _, label in known)
    return 2 * pairs(known) / (claimed + pairs(story for story, _ in known))


def ours(articles, dated=False):
    story = {each.id: topic.id for topic in mg.group(documents(articles, dated)) for each in topic.documents}
    return [story[id] for id in sorted(story)]


def baseline(articles):
    texts = [f"{each.get('headline') or ''}\n{each['text']}" for each, _ in articles]
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
    linkage = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=1 - BASELINE_COSINE
    )
    return linkage.fit_predict((1 - (vectors @ vectors.T).toarray()).clip(0)).tolist()


def quality(web, ecb, wikinews):
    mixes = [web + random.Random(seed).sample(wikinews, 2000) for seed in range(DRAWS)]
    figures = []
    for name, feeds in (("web clusters", [web]), ("ECB+", [ecb]), ("web clusters and 2,000 Wikinews", mixes)):
        runs = [
            [([story for _, story in feed], system(feed)) for feed in feeds] for system in (ours, baseline)
        ]
        for strict in (False, True)[: 1 + (feeds is mixes)]:
            one, other = (sum(pair_f1(*each, strict) for each in done) / len(done) for done in runs)
            what = f"Pair F1, {name}" + ", a Wikinews article in a story counting as wrong" * strict
            figures.append(Figure(what, f"{one:.3f}", f"TF-IDF, average linkage: {other:.3f}"))
    dated = pair_f1([story for _, story in web], ours(web, dated=True))
    return [*figures, Figure("Pair F1, web clusters with their dates", f"{dated:.3f}")]


def speed(data: Path) -> list[Figure]:
    web, ecb, wikinews, multinews = (labelled(data / f"{name}.jsonl.gz") for name in SETS)
    articles = web + ecb + random.Random(0).sample(wikinews, len(wikinews)) + multinews
    feed = documents(articles[:5000])
    taken, peer = seconds(
        lambda: mg.digest(feed, top=50), lambda: [lede_summary([each.text], 100) for each in feed], rounds=3
    )
    figures = [race("Digest of the top 50 stories in 5,000 articles", taken, "lede, one by one", peer)]
    with tempfile.TemporaryDirectory() as folder:
        commands = []
        for size in (2000, 20_000):
            path = Path(folder, f"{size}.jsonl")
            rows = [{"text": each["text"], "headline": each.get("headline")} for each, _ in articles[:size]]
            path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
            commands.append((*MULTIGIST, "digest", path, "--top", 50))
        small, large = seconds(*(lambda command=command: run(*command) for command in commands), rounds=2)
        peak = peak_megabytes(*commands[1])
    return [
        *figures,
        Figure(
            "`digest --top 50`, 20,000 articles",
            duration(large),
            f"2,000: {duration(small)}",
            f"{large / small:.1f}x",
        ),
        Figure("Its peak memory", f"{peak:,.0f} MB"),
    ]


def measure(data: Path) -> list[Figure]:
    return list(quality(*(labelled(data / f"{name}.jsonl.gz") for name in SETS[:3])))


if __name__ == "__main__":
    main(measure)
