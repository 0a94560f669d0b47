"""How the kernels are compiled and cached."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

from multigist.metrics.rouge.compilation import announce

Function = TypeVar("Function", bound=Callable[..., Any])
Array = Any  # numba checks an array's type when it compiles

_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}

# An unsigned index spares the test for a negative one; mixing the two kinds in a sum would give a float.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)


def entry(function: Function) -> Function:
    """A kernel that Python calls. It releases the GIL, and is cached on disk with all that it calls."""
    # numba notices changes to the function's own file only, but names the cache after the function.
    function.__qualname__ += f"_{_SOURCES:08x}"
    try:
        return cast(Function, numba.njit(function, nogil=True, cache=True, **_OPTIONS))
    except RuntimeError:  # neither the package's folder nor the user's cache folder can be written
        return cast(Function, numba.njit(function, nogil=True, **_OPTIONS))


def kernel(function: Function) -> Function:
    """A kernel that other kernels call. It allocates nothing, which spares it counting references."""
    return register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function)


class _Announcer(event.Listener):
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith(__package__):
            announce()

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())  # type: ignore[no-untyped-call]
