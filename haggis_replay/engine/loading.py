"""Gets the whole engine ready before it is needed: loads its machine code, or compiles it."""

import warnings
from multiprocessing import parent_process
from threading import Event

from haggis_replay.batch.workers import progress_bar
from haggis_replay.errors import Note, cause_of

_loaded = Event()


def load_engine(*, progress: bool = True) -> None:
    """Load the expert and the solver, compiling them on first use. Any thread may call this.

    Call it before starting workers, so that they find the code in the cache.
    """
    if _loaded.is_set():
        return
    from haggis_replay.engine import cache, compiler, warm_up

    is_worker = parent_process() is not None
    title = "Compiling, the first time only"
    with (
        progress_bar(progress and not is_worker, "", lambda: len(compiler.declared), title) as bar,
        compiler.compilation(bar),
    ):
        warm_up.call_every_entry_point()
    _loaded.set()
    error = cache.FunctionCache.write_error
    if (error or not cache.cache_folder()) and not is_worker:
        cause = cause_of(error) if error else "no folder can be written"
        warnings.warn(
            f"The compiled engine could not be saved ({cause}), so every run compiles it again. "
            "Set NUMBA_CACHE_DIR to a folder that can hold it.",
            Note,
            stacklevel=2,
        )
