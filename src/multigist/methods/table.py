"""Every method by name. A method is a frozen dataclass of its parameters, called with a `Task`."""

from importlib import import_module

from multigist.methods.task import Method
from multigist.records.errors import OptionError

# Imported on first use, as some need scipy.
METHODS = {
    "guided": "guided.Guided",
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise OptionError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    module, _, kind = METHODS[name].rpartition(".")
    method: Method = getattr(import_module(f"multigist.methods.{module}"), kind)()
    return method
