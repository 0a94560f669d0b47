"""The PolyU hybrid (Zhang, Ouyang and Li 2010, section 4.1): SumFocus, favouring aspect-bearing sentences."""

from dataclasses import dataclass

import numpy as np

from multigist.methods.polyu import NO_CATEGORY, recogniser_for
from multigist.methods.rules import Weight
from multigist.methods.sumfocus import SumFocus
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats


@dataclass(frozen=True, kw_only=True)
class PolyUHybrid(SumFocus):
    reward: Weight = 1.3

    def __call__(self, task: Task) -> Selection:
        return super().__call__(task)._replace(notes=() if recogniser_for(task) else (NO_CATEGORY,))

    def prior(self, task: Task) -> Floats:
        recogniser = recogniser_for(task)
        bearing = recogniser is not None and recogniser.margins(task.corpus) > 0
        return super().prior(task) * np.where(bearing, self.reward, 1)
