"""The `@compiled` decorator, which compiles a function with Numba on its first call.

Numba would optimise each function and make machine code for it, and do so again inside every
function that calls it. Here that is done only for *entry points*, the functions that Python calls,
which saves a third of the time. Only they are cached, and only one process compiles them.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from filelock import FileLock, Timeout
from numba.core import codegen, compiler, registry, types
from numba.core.compiler_lock import global_compiler_lock

from haggis_replay.engine.cache import FunctionCache, cache_folder

_Function = TypeVar("_Function", bound=Callable[..., Any])

declared: list[Callable[..., Any]] = []
"""Every function that has been decorated."""


def compiled(
    signature: object = None,
    *,
    allocates: bool = False,
    fastmath: bool = False,
    inline: bool = False,
) -> Callable[[_Function], _Function]:
    """A decorator that compiles a function: for the types it is called with, or the signature's."""
    options = {
        "nopython": True,
        "nogil": True,
        "no_cfunc_wrapper": True,
        "fastmath": fastmath,
        "inline": "always" if inline else "never",
        "error_model": "numpy",  # a check for division by zero keeps a loop from being vectorised
        "_nrt": allocates,  # unless a function allocates, counting references only slows its calls
    }

    def decorate(function: _Function) -> _Function:
        declared.append(function)
        return cast(_Function, _EntryPoint(function, signature, options))

    return decorate


@dataclass
class _Compilation:
    """A stretch of work in which the cache's lock, once taken, is kept."""

    advance: Callable[[int], object]
    held: ExitStack
    is_locked: bool = False
    done: set[object] = field(default_factory=set)

    def lock(self) -> None:
        """Wait until no other process is compiling."""
        if self.is_locked or not (folder := cache_folder()):
            return
        lock = FileLock(folder / "lock")
        with suppress(OSError, NotImplementedError):  # without locks, each process compiles
            while not self.is_locked:
                try:
                    self.held.enter_context(lock.acquire(timeout=0.2))
                    self.is_locked = True
                except Timeout:
                    self.advance(0)

    def count(self, function: object) -> None:
        self.advance(function not in self.done)
        self.done.add(function)


_current: list[_Compilation] = []
"""The open compilation, if there is one. Numba's own lock keeps other threads out."""


@contextmanager
def compilation(advance: Callable[[int], object] = lambda _: None) -> Iterator[_Compilation]:
    """Compile whatever is called inside as one job, which other processes wait for and then load.

    `advance` is called with 1 for each function that is compiled, and with 0 while waiting.
    """
    with global_compiler_lock, ExitStack() as held:
        if not _current:
            _current.append(_Compilation(advance, held))
            held.callback(_current.clear)
        yield _current[0]


class _SharedCache(FunctionCache):
    """On a miss, takes the lock and looks again, since another process may have been compiling."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        if found := super().load_overload(sig, target_context):
            return found
        _current[0].lock()
        return super().load_overload(sig, target_context)


class _EntryPoint(registry.CPUDispatcher):  # type: ignore[misc]
    """A compiled function as Python calls it."""

    def __init__(self, function: Callable[..., Any], signature: object, options: dict[str, Any]):
        self._signature = signature
        # A function with a signature may call itself, and must then find itself.
        self._callee = self if signature else _Callee(function, options)
        super().__init__(function, targetoptions=dict(options))
        if cache_folder():
            self._cache = _SharedCache(function)

    @property
    def _numba_type_(self) -> Any:
        """What compiled code gets when it names this function."""
        return types.Dispatcher(self._callee)

    def compile(self, sig: Any) -> Any:
        with compilation():
            if not self._signature:
                return super().compile(sig)
            if not self.overloads:
                super().compile(self._signature)
                self.disable_compile()
            return self.get_overload(self._signature)


class _Callee(registry.CPUDispatcher):  # type: ignore[misc]
    """A compiled function as other compiled functions call it: LLVM code, to link into theirs."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]):
        options = options | {"no_cpython_wrapper": True}
        super().__init__(function, targetoptions=options, pipeline_class=_CalleePipeline)

    def add_overload(self, result: Any) -> None:
        key = object()  # Numba finds a callee by its machine code, and this one has none
        result.target_context.insert_user_function(key, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result._replace(entry_point=key)
        with compilation() as current:
            current.count(self.py_func)


class _CalleePipeline(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.flags.no_compile = True
        self.state.library = _CalleeLibrary(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)


class _CalleeLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is neither optimised as a whole nor turned into machine code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
