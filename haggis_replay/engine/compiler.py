"""The `@compiled` decorator: compiles a function with Numba, and caches its machine code.

Numba checks a cached function only against its own file, although the machine code includes the
functions and constants that it takes from other files. So the cache is keyed on all of them.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, registry, typeinfer

from haggis_replay.rules import cards, scoring

_Function = TypeVar("_Function", bound=Callable[..., Any])

PLAIN_PYTHON = ("__init__.py", "evaluate.py", "options.py", "search.py")
"""The engine's files that no compiled code depends on. Editing them recompiles nothing."""


def compiled(
    signature: object = None,
    *,
    allocates: bool = False,
    fastmath: bool = False,
    inline: bool = False,
) -> Callable[[_Function], _Function]:
    """A decorator that compiles a function on its first call or, given a signature, at once."""
    options = {
        "nopython": True,
        "nogil": True,
        "fastmath": fastmath,
        "inline": "always" if inline else "never",
        "error_model": "numpy",  # a check for division by zero keeps a loop from being vectorised
        "_nrt": allocates,  # unless a function allocates, counting references only slows its calls
    }

    def decorate(function: _Function) -> _Function:
        dispatcher = _Dispatcher(function, targetoptions=dict(options))
        with suppress(RuntimeError):  # no folder can be written, so each process compiles
            dispatcher.enable_caching()
        if signature is not None:
            with typeinfer.register_dispatcher(dispatcher):  # lets the function call itself
                dispatcher.compile(signature)
            dispatcher.disable_compile()
        return cast(_Function, dispatcher)

    return decorate


@cache
def _cache_key(folder: Path) -> str:
    """A hash of all that the machine code of a function in `folder` depends on.

    That is Numba's version, the rules' constants, and the source of the engine and of the folder.
    Paths and file times play no part, so identical checkouts can share a `NUMBA_CACHE_DIR`.
    """
    files = {*Path(__file__).parent.rglob("*.py"), *folder.glob("*.py")}
    sources = sorted(file.read_bytes() for file in files if file.name not in PLAIN_PYTHON)
    constants = sorted(
        (name, value)
        for name, value in (vars(cards) | vars(scoring)).items()
        if name.isupper() and isinstance(value, int)
    )
    return sha256(repr((numba.__version__, constants, sources)).encode()).hexdigest()[:16]


class _KeyedOnSources:
    """A mixin for Numba's cache locators, which choose a cache's folder and tell if it is stale."""

    _py_file: str

    def get_source_stamp(self) -> str:
        return _cache_key(Path(self._py_file).parent)

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return f"haggis-replay-{_cache_key(Path(py_file).parent)}"


class _CacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = tuple(
        type(locator.__name__, (_KeyedOnSources, locator), {})
        for locator in caching.CacheImpl._locator_classes
    )


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _CacheImpl


class _Dispatcher(registry.CPUDispatcher):  # type: ignore[misc]
    """What `numba.njit` returns, but with our cache."""

    def enable_caching(self) -> None:
        self._cache = _Cache(self.py_func)
