"""How every compiled function is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(*signature: object, allocates: bool = False) -> Callable[[_Function], _Function]:
    # Unless a function allocates, counting references to its arrays would only slow every call.
    options: dict[str, Any] = {"cache": True, "nogil": True, "_nrt": allocates}
    return cast(Callable[[_Function], _Function], njit(*signature, **options))
