"""Processor operations that Numba lacks: bit counting, and vector operations for the net."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import int64, void
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64
"""How many floats `add_rows` handles at once."""
_FAST = ("contract",)


def _popcount(_: Any, bits: Any) -> Any:
    return int64(int64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _lowest_bit(_: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return int64(int64), build


def _positive_lanes(_: Any, numbers: Any, start: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        vector = ir.VectorType(ir.FloatType(), LANES)
        lanes = builder.bitcast(builder.gep(data, [args[1]]), vector.as_pointer())
        is_positive = builder.fcmp_ordered(">", builder.load(lanes, align=4), vector(None))
        return builder.bitcast(is_positive, ir.IntType(LANES))

    return int64(numbers, int64), build


def _add_rows(_: Any, sums: Any, table: Any, rows: Any, scales: Any, count: Any, start: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums, table, rows, scales = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:4], args, strict=False)
        )
        vector = ir.VectorType(ir.FloatType(), LANES)

        def lanes(data: Any, offset: Any) -> Any:
            return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())

        count, start, width = args[4], args[5], builder.extract_value(table.shape, 1)
        total = cgutils.alloca_once_value(builder, builder.load(lanes(sums.data, start), align=4))
        with cgutils.for_range(builder, count) as loop:
            row, scale = (builder.load(builder.gep(a.data, [loop.index])) for a in (rows, scales))
            offset = builder.add(builder.mul(builder.sext(row, width.type), width), start)
            scale = builder.insert_element(vector(None), scale, ir.IntType(32)(0))
            scale = builder.shuffle_vector(scale, scale, ir.VectorType(ir.IntType(32), LANES)(None))
            term = builder.fmul(
                builder.load(lanes(table.data, offset), align=4), scale, flags=_FAST
            )
            builder.store(builder.fadd(builder.load(total), term, flags=_FAST), total)
        builder.store(builder.load(total), lanes(sums.data, start), align=4)

    return void(sums, table, rows, scales, int64, int64), build


non_literal = cast(Callable[[Any], Any], np.int64)
"""Hides a constant argument from Numba, which would compile the callee again for each value."""
popcount = cast(Callable[[int], int], intrinsic(_popcount))
"""The number of bits that are set."""
lowest_bit = cast(Callable[[int], int], intrinsic(_lowest_bit))
"""The index of the lowest bit that is set."""
positive_lanes = cast(Callable[[Any, int], int], intrinsic(_positive_lanes))
"""A bit for each of the `LANES` floats from `start`, which is set if the float is above 0."""
add_rows = cast(Callable[..., None], intrinsic(_add_rows))
"""`sums += scales[:count] @ table[rows[:count]]`, for the `LANES` columns from `start`.

The sums stay in registers, which a plain loop does not manage.
"""
