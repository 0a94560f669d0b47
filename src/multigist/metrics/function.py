"""A caller's function as a metric. The names of its parameters say what it is given."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import isinf, nan
from typing import Any

import numpy as np

from multigist.metrics.metric import Case, Measured, Metric, Need, label
from multigist.records.errors import OptionError
from multigist.records.note import Note, listed
from multigist.records.topic import Topic

_ALIASES = {
    "summary": "summary prediction candidate hypothesis output pred cand hyp",
    "summaries": "summaries predictions candidates hypotheses outputs preds cands hyps texts",
    "reference": "reference target gold ref",
    "references": "references targets refs",
    "source": "source document article doc",
    "documents": "documents sources articles docs",
    "topic": "topic topics",
}
_ROLES = {name: role for role, names in _ALIASES.items() for name in names.split()}
_PLURALS = {"summary": "summaries", "reference": "references"}
_NEEDS: dict[str, Need] = {"reference": "references", "references": "references"}
_NEEDS |= {"source": "documents", "documents": "documents"}


@dataclass(frozen=True)
class Function(Metric):
    function: Callable[..., Any]
    roles: tuple[tuple[str | None, str], ...]  # each argument's keyword, unless it goes by position

    @classmethod
    def of(cls, name: str, function: Callable[..., Any], higher_is_better: bool) -> "Function":
        """Of the required parameters with other names, the first is the summary, and the next a reference."""
        try:
            parameters = list(inspect.signature(function).parameters.values())
        except ValueError:  # some built-in functions do not say
            parameters = []
        parameters = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
        named = {_ROLES.get(each.name, "") for each in parameters}
        spare = [role for role, plural in _PLURALS.items() if not {role, plural} & named]
        roles: list[tuple[str | None, str]] = []
        for each in parameters:
            if each.name in _ROLES or (each.default is each.empty and spare):
                keyword = None if each.kind is each.POSITIONAL_ONLY else each.name
                roles.append((keyword, _ROLES.get(each.name) or spare.pop(0)))
            elif each.default is each.empty:
                choices = listed(list(_ALIASES))
                raise OptionError(f"metric {name}: call its parameter {each.name!r} one of {choices}")
        if "summary" in spare:
            roles.insert(0, (None, "summary"))
        needs = tuple(dict.fromkeys(_NEEDS[role] for _, role in roles if role in _NEEDS))
        return cls(name, function, tuple(roles), needs=needs, higher_is_better=higher_is_better, worst=None)

    def measure(self, cases: Sequence[Case]) -> Measured:
        """A function of one reference is called for each, and its values are averaged."""
        rows = [(case.topic, row) for case in cases for row in case.summaries]
        calls = [
            (number, _offered(topic, row.summary, reference))
            for number, (topic, row) in enumerate(rows)
            for reference in (topic.references if self._takes("reference") else ("",))
        ]
        results = list(map(self._named, self._results([offered for _, offered in calls])))
        owner, columns = [number for number, _ in calls], {}
        for name in dict.fromkeys(name for result in results for name in result):
            columns[name] = np.bincount(owner, [each.get(name, nan) for each in results]) / np.bincount(owner)
            if lacking := [label(rows[at][1]) for at in np.flatnonzero(np.isnan(columns[name]))]:
                cases[0].notes.append(Note("no-score", f"{name} gave no score to {listed(lacking)}"))
        return Measured(columns)

    def _takes(self, *wanted: str) -> bool:
        return any(role in wanted for _, role in self.roles)

    def _call(self, offered: Mapping[str, Any]) -> Any:
        by_position = [offered[role] for keyword, role in self.roles if not keyword]
        by_keyword = {keyword: offered[role] for keyword, role in self.roles if keyword}
        return self.function(*by_position, **by_keyword)

    def _results(self, calls: list[dict[str, Any]]) -> list[Any]:
        if not self._takes("summaries"):
            return list(map(self._call, calls))
        found = self._call({role: [each[role] for each in calls] for _, role in self.roles})
        columns = found if isinstance(found, Mapping) else {None: found}
        lists = {name: list(each) if isinstance(each, Iterable) else [] for name, each in columns.items()}
        size = len(calls)
        if any(len(each) != size for each in lists.values()):
            raise OptionError(f"metric {self.name} must return a value for each of its {size} summaries")
        return lists.get(None) or [{name: each[at] for name, each in lists.items()} for at in range(size)]

    def _named(self, result: Any) -> dict[str, float]:
        parts = result._asdict() if hasattr(result, "_asdict") else result
        if isinstance(parts, Mapping):
            return {f"{self.name}-{part}": self._number(value) for part, value in parts.items()}
        return {} if result is None else {self.name: self._number(result)}

    def _number(self, value: Any) -> float:
        try:
            if not isinf(number := nan if value is None else float(value)):
                return number
        except (TypeError, ValueError):
            pass
        raise OptionError(f"metric {self.name} must give a finite number or None, not {value!r:.60}")


def _offered(topic: Topic, summary: str, reference: str) -> dict[str, Any]:
    documents = [document.text for document in topic.documents]
    source = "\n\n".join(documents)
    texts = {"summary": summary, "summaries": summary, "reference": reference, "source": source}
    return texts | {"references": list(topic.references), "documents": documents, "topic": topic}
