"""Every method by name. A method is a frozen dataclass of its parameters, called with a `Task`."""

from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
from typing import Any, get_type_hints

import msgspec

from multigist.methods.rules import Rules
from multigist.methods.task import Method
from multigist.records.errors import OptionError

# Imported on first use, which keeps the start quick.
METHODS = {
    "guided": "guided.Guided",
    "lead": "lead.Lead",
    "sumbasic": "sumbasic.SumBasic",
    "tfidf": "tfidf.TfIdf",
    "llr": "llr.Llr",
    "mead": "mead.Mead",
    "sumfocus": "sumfocus.SumFocus",
    "lexrank": "lexrank.LexRank",
    "textrank": "textrank.TextRank",
    "lsa": "lsa.Lsa",
    "lda": "lda.Lda",
    "kl": "kl.Kl",
    "cluster": "cluster.Cluster",
    "submodular": "submodular.Submodular",
    "ilp": "ilp.Ilp",
    "regression": "regression.Regression",
    "polyu": "polyu.PolyU",
    "polyu-ordered": "polyu.PolyUOrdered",
    "polyu-hybrid": "polyu.PolyUHybrid",
}
ORACLE = "oracle"  # needs `references`, which only the caller can give
_CLASSES = {**METHODS, ORACLE: "ilp.Oracle"}
_NAMES = {place.rpartition(".")[2]: name for name, place in _CLASSES.items()}


def method(name: str, /, **parameters: object) -> Method:
    """A method with its parameters set: `("lexrank", threshold=0.2)` or `"lexrank:threshold=0.2"`."""
    name, typed = _parts(name)
    given = {**typed, **parameters}
    if name == ORACLE and "references" not in parameters:
        raise OptionError(
            'the oracle needs references: use it in batch, or as method("oracle", references=[...])'
        )
    kind, types = _kind(name)
    for key, value in given.items():
        if key not in types:
            known = f"it has {', '.join(types)}" if types else "it has none"
            raise OptionError(f"method {name} has no parameter {key!r}; {known}")
        given[key] = _converted(value, types[key], f"method {name}: {key}")
    made: Method = kind(**given)
    return made


def describe(method: Method) -> str:
    """One line for the signature. Of one of ours, `method` makes the same method again."""
    kind = type(method)
    if not is_dataclass(method) or isinstance(method, type):
        return str(getattr(method, "__name__", kind.__name__))
    ours = kind.__module__.startswith(f"{__package__}.")
    name = _NAMES.get(kind.__name__, kind.__name__) if ours else kind.__name__
    shown = sorted((each for each in fields(method) if each.repr), key=lambda each: hasattr(Rules, each.name))
    values = ",".join(f"{each.name}={_spelled(getattr(method, each.name))}" for each in shown)
    return f"{name}:{values}" if values else name


def _parts(text: object) -> tuple[str, dict[str, object]]:
    name, _, listed = str(text).partition(":")
    name = name.strip().lower().replace("_", "-")
    if name not in _CLASSES:
        raise OptionError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    parameters: dict[str, object] = {}
    for pair in filter(str.strip, listed.split(",")):
        key, equals, value = pair.partition("=")
        if not equals:
            raise OptionError(f"method {name}: write each parameter as name=value, not {pair.strip()!r}")
        parameters[key.strip().replace("-", "_")] = value.strip()
    return name, parameters


@cache
def _kind(name: str) -> tuple[Any, dict[str, Any]]:
    module, _, attribute = _CLASSES[name].rpartition(".")
    kind = getattr(import_module(f"multigist.methods.{module}"), attribute)
    hints = get_type_hints(kind, include_extras=True)
    return kind, {each.name: hints[each.name] for each in fields(kind)}


def _converted(value: Any, kind: Any, what: str) -> object:
    plain = value.tolist() if hasattr(value, "tolist") else value  # numpy's numbers
    if isinstance(plain, str) and plain.startswith("."):
        plain = f"0{plain}"
    try:
        return msgspec.convert(plain, kind, strict=False)
    except msgspec.ValidationError as error:
        wanted = str(error).partition(", got")[0].replace("`", "").lower()
        raise OptionError(f"{what} cannot be {value!r:.40}: {wanted}") from None


def _spelled(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool) else " ".join(str(value).split())
