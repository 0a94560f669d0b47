"""The extractive oracle: the sentences with the best ROUGE-2 recall against the references.

An upper bound for extraction, exact over our own stems and for bigrams within a sentence.
"""

from dataclasses import dataclass, field

import numpy as np

from multigist.methods.cover import cover
from multigist.methods.rules import Positive, Rules
from multigist.methods.task import Selection, Task
from multigist.records.errors import InputError
from multigist.text.analyse import analyse_beside
from multigist.text.arrays import Bags
from multigist.text.bigrams import bigrams

_UNRULED = Rules(shortest=0, redundancy=1, stray=0, title_weight=0, query_weight=0)


@dataclass(frozen=True)
class Oracle:
    references: tuple[str, ...] = field(repr=False)
    seconds: Positive = 10.0  # the solver's time limit

    def __call__(self, task: Task) -> Selection:
        if not any(map(str.strip, self.references)):
            raise InputError("the oracle needs references, and there are none")
        pairs, wanted = bigrams(task.corpus), analyse_beside(task.corpus, self.references)
        theirs = bigrams(wanted)
        key, reference = (
            theirs.keys[theirs.bigram],
            wanted.sentences.document[wanted.tokens.sentence[theirs.token]],
        )
        found = np.isin(key, pairs.keys)
        counts = Bags.of(reference[found], pairs.keys.searchsorted(key[found]), len(self.references))
        worth = [
            np.bincount(counts.item[counts.count > times], minlength=len(pairs.keys))
            for times in range(counts.count.max(initial=1))
        ]
        return cover(task, _UNRULED, pairs, np.array(worth, float), self.seconds)
