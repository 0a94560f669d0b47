"""What a reader expects to be told about one kind of subject."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from multigist.records.errors import InputError, LimitError

Kind = Literal["clause", "time", "place", "name"]

MAX_ASPECTS = 50
MAX_EXAMPLES = 200
MAX_CHARACTERS = 1000  # of a name, a question or an example


@dataclass(frozen=True, init=False)
class Aspect:
    """One question. `kind` is what an answer is; `label` is shown beside it; `examples` are like answers."""

    name: str
    question: str
    examples: tuple[str, ...]
    label: str
    kind: Kind

    def __init__(
        self,
        name: str,
        question: str | None = None,
        examples: Iterable[str] = (),
        label: str | None = None,
        kind: Kind = "clause",
    ) -> None:
        name = _phrase(name, "an aspect's name")
        spoken = name.replace("_", " ").strip().capitalize() or name
        if kind not in get_args(Kind):
            raise InputError(f"aspect {name!r}: kind must be one of {', '.join(get_args(Kind))}")
        listed = _listed(examples, f"aspect {name!r}: examples", MAX_EXAMPLES)
        vars(self).update(
            name=name,
            question=spoken if question is None else _phrase(question, f"aspect {name!r}: the question"),
            examples=tuple(_phrase(each, f"aspect {name!r}: an example") for each in listed),
            label=spoken if label is None else _phrase(label, f"aspect {name!r}: the label"),
            kind=kind,
        )


@dataclass(frozen=True, init=False)
class Template:
    """Aspects in reading order. A bare string stands for an aspect of that name."""

    name: str
    aspects: tuple[Aspect, ...]

    def __init__(self, name: str, aspects: Iterable[Aspect | str]) -> None:
        name = _phrase(name, "a template's name")
        listed = _listed(aspects, f"template {name!r}: aspects", MAX_ASPECTS)
        made = tuple(each if isinstance(each, Aspect) else Aspect(each) for each in listed)  # type: ignore[arg-type]
        if not made:
            raise InputError(f"template {name!r}: needs at least one aspect")
        names = [aspect.name.casefold() for aspect in made]
        for aspect in made:
            if names.count(aspect.name.casefold()) > 1:
                raise InputError(f"template {name!r}: two aspects are named {aspect.name!r}")
        vars(self).update(name=name, aspects=made)


def _phrase(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {type(value).__name__}")
    if len(value) > MAX_CHARACTERS:
        raise LimitError(f"{what} is past the limit of {MAX_CHARACTERS:,} characters")
    if not value.strip():
        raise InputError(f"{what} is empty")
    return " ".join(value.split())


def _listed(values: object, what: str, limit: int) -> list[object]:
    if isinstance(values, str):
        return [values]
    if isinstance(values, dict) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list, not {type(values).__name__}")
    listed = list(values)
    if len(listed) > limit:
        raise LimitError(f"{what} are past the limit of {limit}")
    return listed
