"""How every compiled function is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(
    *signature: object, allocates: bool = False, fastmath: bool = False, inline: bool = False
) -> Callable[[_Function], _Function]:
    options: dict[str, Any] = {
        "nogil": True,
        "fastmath": fastmath,
        "inline": "always" if inline else "never",
        "error_model": "numpy",  # a check for division by zero keeps a loop from being vectorised
        "_nrt": allocates,  # unless a function allocates, counting references only slows its calls
    }

    def compile_(function: _Function) -> _Function:
        try:
            return cast(_Function, njit(*signature, cache=True, **options)(function))
        except RuntimeError:  # no folder can hold the cache, so each process compiles for itself
            return cast(_Function, njit(*signature, **options)(function))

    return compile_
