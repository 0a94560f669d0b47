"""The rating page."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

from multigist.records import __version__
from multigist.records.files import FORMAT
from multigist.records.topic import GRADES, SCALES, Summary, Topic
from multigist.render.pages import page


def judge_page(topics: Mapping[str, Topic], summaries: Sequence[Summary], seed: int) -> str:
    """The summaries are shown in the order given. Their systems are in the page's data, never on show."""
    numbers = {id: number for number, id in enumerate(dict.fromkeys(row.topic for row in summaries))}
    items = [{"topic": numbers[row.topic], "system": row.system, "summary": row.summary} for row in summaries]
    for item, row in zip(items, summaries, strict=True):
        item["key"] = _key(
            [row.topic, row.system, row.summary, [unit.text for unit in topics[row.topic].units]]
        )
    data = {
        "format": FORMAT,
        "key": _key(sorted(numbers)),
        "scales": [scale.name for scale in SCALES],
        "topics": [_topic(topics[id]) for id in numbers],
        "items": items,
    }
    return page(
        "judge",
        "Rate the summaries",
        scripts=("dom",),
        signature=f"multigist:{__version__}|judge|seed:{seed}",
        data=data,
        scales=SCALES,
        grades=GRADES,
    )


def _topic(topic: Topic) -> dict[str, Any]:
    return {
        "id": topic.id,
        "title": topic.title,
        "query": topic.query,
        "units": [unit.text for unit in topic.units],
        "documents": [(document.headline, document.text) for document in topic.documents],
    }


def _key(content: object) -> str:
    """Progress is kept under these, so it never lands on another text or other units."""
    return hashlib.blake2b(json.dumps(content).encode(), digest_size=8).hexdigest()
