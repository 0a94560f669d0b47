"""A method with its parameters set."""

from multigist.methods.table import method_named
from multigist.methods.task import Method


def method(name: str, /, **parameters: object) -> Method:
    """For `summarize(method=...)`, as in `method("lexrank", threshold=0.2)`. The values are checked."""
    return method_named(name, **parameters)
