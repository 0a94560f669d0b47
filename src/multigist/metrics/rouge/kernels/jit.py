"""How the kernels are compiled and cached, and the few processor operations that numba has no name for."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba.core import caching, serialize
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic, register_jitable

from multigist.metrics.rouge import announce_compilation

Function = TypeVar("Function", bound=Callable[..., Any])
Array = Any  # numba checks an array's type when it compiles

_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}

# An unsigned index spares the test for a negative one; mixing the two kinds in a sum would give a float.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)


def kernel(function: Function) -> Function:
    """A kernel that other kernels call. It allocates nothing, which spares it counting references."""
    return register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function)


def allocating(function: Function) -> Function:
    """A kernel that makes arrays."""
    return register_jitable(**_OPTIONS)(function)


def compiled(function: Function, *types: Any) -> Function:
    """The kernel for Python to call. It releases the GIL, and is cached on disk with all that it calls.

    It trusts its arguments to be of these types: checking them would cost as much as scoring a pair.
    """
    # numba notices changes to the function's own file only, but names the cache after the function.
    function.__qualname__ = f"{function.__name__}_{_SOURCES:08x}"
    dispatcher: Any = numba.njit(function, nogil=True, **_OPTIONS)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache folder can be written
        dispatcher._cache = _Cache(function)  # type: ignore[no-untyped-call]
    with numba.core.event.install_listener("numba:compile", _Announcer()):
        return cast(Function, dispatcher.compile(types))


class _Checksummed(caching.CompileResultCacheImpl):
    """Damaged machine code would crash the process, or give wrong scores."""

    def reduce(self, result: Any) -> tuple[int, bytes]:
        content = serialize.dumps(super().reduce(result))  # type: ignore[no-untyped-call]
        return crc32(content), content

    def rebuild(self, context: Any, saved: tuple[int, bytes]) -> Any:
        checksum, content = saved
        return super().rebuild(context, pickle.loads(content)) if crc32(content) == checksum else None  # type: ignore[no-untyped-call]


class _Cache(caching.FunctionCache):
    """A cache that cannot be read or written only costs a compilation."""

    _impl_class = _Checksummed

    def load_overload(self, *arguments: Any) -> Any:
        with suppress(Exception):  # unpickling damaged bytes can raise anything
            return super().load_overload(*arguments)  # type: ignore[no-untyped-call]
        with suppress(OSError):
            self.flush()  # type: ignore[no-untyped-call]
        return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # it reads the index first
            super().save_overload(*arguments)  # type: ignore[no-untyped-call]


class _Announcer(numba.core.event.Listener):
    def on_start(self, _: Any) -> None:
        announce_compilation()

    def on_end(self, _: Any) -> None:
        pass


CHUNK = 64


def _pointer(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), kind.as_pointer())


def _eight_bytes(_: Any, array: Any, offset: Any) -> Any:
    """The int64 that starts at any offset of a byte array."""

    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_pointer(context, builder, signature, arguments, ir.IntType(64)), align=1)

    return numba.int64(array, numba.intp), load


def _bit_count(_: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, given: builder.ctpop(given[0])


def _bytes_above(_: Any, array: Any, offset: Any, limit: Any) -> Any:
    """A bit for each of the CHUNK bytes from an offset, set if the byte is above a constant."""
    if not isinstance(limit, numba.types.IntegerLiteral):
        return None
    vector = ir.VectorType(ir.IntType(8), CHUNK)

    def compare(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chunk = builder.load(_pointer(context, builder, signature, arguments, vector), align=1)
        above = builder.icmp_unsigned(">", chunk, ir.Constant(vector, [limit.literal_value] * CHUNK))
        return builder.bitcast(above, ir.IntType(CHUNK))

    return numba.int64(array, numba.intp, limit), compare


eight_bytes = cast(Callable[[Array, int], int], intrinsic(_eight_bytes))
bit_count = cast(Callable[[int], int], intrinsic(_bit_count))
bytes_above = cast(Callable[[Array, int, int], int], intrinsic(prefer_literal=True)(_bytes_above))
leading_zeros = cast(Callable[[int], int], numbers.leading_zeros)
trailing_zeros = cast(Callable[[int], int], numbers.trailing_zeros)


@kernel
def fill(values: Array, value: int) -> None:
    for i in range(len(values)):
        values[i] = value
