"""How the kernels are compiled and cached."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.core import event
from numba.extending import intrinsic, register_jitable

from multigist.metrics.rouge.compilation import announce

Function = TypeVar("Function", bound=Callable[..., Any])
Array = Any  # numba checks an array's type when it compiles

_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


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
    return cast(Function, register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function))


@intrinsic
def eight_bytes(_: Any, array: Any, offset: Any) -> Any:
    """The int64 that starts at any offset of a byte array."""

    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        pointer = context.get_value_type(numba.int64).as_pointer()
        return builder.load(builder.bitcast(builder.gep(data, [arguments[1]]), pointer), align=1)

    return numba.int64(array, numba.intp), load


class _Announcer(event.Listener):
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith(__package__):
            announce()

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
