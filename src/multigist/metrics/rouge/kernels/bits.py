"""The few processor operations that numba has no name for. LLVM provides them on every processor."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

from multigist.metrics.rouge.kernels.jit import Array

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
