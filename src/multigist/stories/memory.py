"""What earlier digests showed: which articles, and the stories that they belong to."""

import zlib
from collections import defaultdict
from collections.abc import Sequence

import msgspec
import numpy as np
from scipy.sparse import csr_array

from multigist.records.digest import Story
from multigist.records.document import Document
from multigist.records.topic import Topic
from multigist.stories.database import Database, key
from multigist.stories.linkage import Groups, spanning, tightness
from multigist.stories.vectors import HASHED, heaviest
from multigist.text.arrays import Ints

# A story's latest articles are kept whole, and of the others what was quoted, so that a day's work does not
# grow with the days before it.
WHOLE = 12
_SENSES = 80  # kept of a story's mean vector
_INERTIA = 10  # a story's past counts as this many sources at most, so that its vector follows the news
_ENTRY = np.dtype([("column", "<i4"), ("weight", "<f4")])


class Memory:
    """Stories are numbered as the rows of `groups`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        query = "SELECT id, title, sources, tightness, first, last, vector FROM stories ORDER BY id"
        columns = list(zip(*database.execute(query), strict=True)) or [()] * 7
        self.ids: Sequence[str] = columns[0]
        self._titles, self.sources = columns[1], np.array(columns[2], np.int64)
        entries = np.frombuffer(b"".join(columns[6]), _ENTRY)
        bounds = np.cumsum([0, *map(len, columns[6])]) // _ENTRY.itemsize
        mean = csr_array(
            (entries["weight"].copy(), entries["column"].copy(), bounds), (len(self.ids), HASHED)
        )
        self.groups = Groups(mean, np.array(columns[3]), np.array(columns[4:6], np.int64).T)

    def unseen(self, documents: list[Document]) -> list[Document]:
        """An article is not forgotten while a feed still carries it."""
        run, today = self._database.execute, self._database.today
        return [
            each
            for each in documents
            if not run("UPDATE seen SET used = ? WHERE key IN (?, ?)", (today, *_keys(each))).rowcount
        ]

    def topic(self, story: int) -> Topic:
        query = "SELECT fields, text, quoted FROM articles WHERE story = ? ORDER BY rowid"
        documents = [
            Document(zlib.decompress(text).decode() if text else quoted, *msgspec.json.decode(fields))
            for fields, text, quoted in self._database.execute(query, (self.ids[story],))
        ]
        return Topic(id=self.ids[story], documents=tuple(documents), title=self._titles[story])

    def remember(self, stories: Sequence[Story], groups: Groups) -> None:
        """`groups` has a row for each story."""
        if not stories:
            return
        database, row_of = self._database, {id: row for row, id in enumerate(self.ids)}
        sizes = np.array([story.sources for story in stories])
        known = np.array([row_of.get(story.topic.id, -1) for story in stories])
        earlier = np.append(self.sources, 0)[known]
        groups = _blended(groups, self.groups, known, earlier.clip(0, _INERTIA), sizes)
        entries = np.empty(groups.mean.nnz, _ENTRY)
        entries["column"], entries["weight"] = groups.mean.indices, groups.mean.data
        vectors = np.split(entries, groups.mean.indptr[1:-1])
        columns = (earlier + sizes).tolist(), groups.tightness.tolist(), *groups.days.T.tolist()
        for story, vector, *figures in zip(stories, vectors, *columns, strict=True):
            row = story.topic.id, _storable(story.title), *figures, vector.tobytes(), database.today
            database.execute("REPLACE INTO stories VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            self._keep(story)
        seen = [each for story in stories for each in story.topic.documents]
        rows = ((each, database.today) for document in seen for each in _keys(document))
        database.executemany("REPLACE INTO seen VALUES (?, ?)", rows)

    def _keep(self, story: Story) -> None:
        run, id, quoted = self._database.execute, story.topic.id, defaultdict(list)
        for sentence in story.brief.sentences if story.brief else ():
            quoted[sentence.citations[0].document].append(sentence.text)
        # The most central come first, and must be the last to go.
        for place, each in reversed(list(enumerate(story.topic.documents))):
            if place < WHOLE or each.id in quoted:
                date = each.date and each.date.isoformat()
                fields = [
                    part and _storable(part) for part in (each.id, each.headline, date, each.source, each.url)
                ]
                text = zlib.compress(each.text.encode(errors="replace"), 1)
                row = (
                    id,
                    msgspec.json.encode(fields),
                    text,
                    _storable("\n\n".join(quoted[each.id])),
                    self._database.today,
                )
                run("INSERT INTO articles VALUES (?, ?, ?, ?, ?)", row)
        latest = "SELECT rowid FROM articles WHERE story = ?1 ORDER BY rowid DESC LIMIT ?2"
        run(
            f"UPDATE articles SET text = NULL WHERE story = ?1 AND text NOT NULL AND rowid NOT IN ({latest})",
            (id, WHOLE),
        )
        run("DELETE FROM articles WHERE story = ? AND text IS NULL AND quoted = ''", (id,))


def _keys(document: Document) -> tuple[bytes, bytes]:
    """A text was seen if it comes again under its headline or at its address. A changed text is new."""
    text = " ".join(document.text.split())
    return key(text, "headline", document.headline), key(text, "url", document.url or document.headline)


def _blended(today: Groups, past: Groups, known: Ints, earlier: Ints, sizes: Ints) -> Groups:
    """Each row of `today` with the `known` row of `past`, weighted as `sizes` to `earlier`."""
    which, share = (known >= 0).nonzero()[0], earlier / (earlier + sizes)
    carried = csr_array((share[which], (which, known[which])), (len(known), len(past.tightness)))
    mean = today.mean.multiply((1 - share)[:, None]).tocsr() + carried @ past.mean
    days = today.days.copy()
    days[which] = spanning(
        np.vstack([days[which], past.days[known[which]]]), np.tile(np.arange(len(which)), 2)
    )
    return Groups(
        heaviest(mean, _SENSES), np.where(known >= 0, tightness(mean, earlier + sizes), today.tightness), days
    )


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
