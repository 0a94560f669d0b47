"""ROUGE among the metrics: all its variants, for all the cases, in one call of the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from multigist.metrics.metric import PARTS, Case, Measured, Need, Options
from multigist.metrics.rouge.batch import pair_up
from multigist.metrics.rouge.settings import Settings, stop_list
from multigist.records.topic import Topic

# The keywords of `multigist.rouge`. None leaves the engine's default.
OPTIONS = dict.fromkeys(("stem", "best", "stopwords", "jackknife"), False) | dict.fromkeys(
    ("preset", "words", "bytes", "tokenizer", "exceptions", "weight", "alpha", "language")
)


@dataclass(frozen=True)
class Rouge:
    variants: tuple[str, ...]
    needs: tuple[Need, ...] = ("references",)
    higher_is_better: bool = True
    worst: float = 0.0
    options: Options = field(default_factory=OPTIONS.copy)

    @property
    def name(self) -> str:
        return ",".join(self.variants)

    def survey(self, topics: Sequence[Topic], options: Options) -> Settings:
        given = {name: options[name] for name in OPTIONS if options[name] is not None}
        given["stopwords"] = stop_list(options["stopwords"])
        settings = Settings(self.variants, **given)
        if options["jackknife"]:  # the cases are folds already
            preset = "rouge155" if settings.official else settings.preset
            return replace(settings, preset=preset, jackknife=False)
        return settings

    def measure(self, cases: Sequence[Case]) -> Measured:
        from multigist.metrics.rouge.engine import score  # numba is slow to load

        rows = [row for case in cases for row in case.summaries]
        references = [
            texts for case in cases for texts in [list(case.topic.references)] * len(case.summaries)
        ]
        names = [f"{row.system} on {row.topic}" for row in rows]
        result = score(pair_up([row.summary for row in rows], references, names), cases[0].surveys[self.name])
        cases[0].notes.extend(result.notes)
        return Measured(
            {
                f"{variant}-{part}": values
                for variant, scores in result.items()
                for part, values in zip(
                    PARTS, (scores.recall, scores.precision, scores.fmeasure), strict=True
                )
            }
        )
