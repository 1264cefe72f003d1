"""Three operations that processors do quickly, and that Numba has no words for."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import int64, void
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64


def _count(_: Any, bits: Any) -> Any:
    return int64(int64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _lowest(_: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return int64(int64), build


def _add_rows(_: Any, sums: Any, table: Any, rows: Any, scales: Any, many: Any, start: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums, table, rows, scales = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:4], args, strict=False)
        )
        vector = ir.VectorType(ir.FloatType(), LANES)

        def lanes(data: Any, offset: Any) -> Any:
            return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())

        many, start, width = args[4], args[5], builder.extract_value(table.shape, 1)
        total = cgutils.alloca_once_value(builder, builder.load(lanes(sums.data, start), align=4))
        with cgutils.for_range(builder, many) as loop:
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


_FAST = ("contract",)

variable = cast(Callable[[Any], Any], np.int64)
"""Numba compiles a function again for each constant that it is called with, unless so wrapped."""
count = cast(Callable[[int], int], intrinsic(_count))
"""How many bits are set."""
lowest = cast(Callable[[int], int], intrinsic(_lowest))
"""The place of the lowest bit that is set."""
add_rows = cast(Callable[..., None], intrinsic(_add_rows))
"""`sums += scales[:many] @ table[rows[:many]]`, for the `LANES` columns from `start`.

The sums stay in registers, which a plain loop does not manage.
"""
