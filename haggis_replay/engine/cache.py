"""Where machine code is kept between runs, and when it is out of date.

Numba checks a cached function only against its own file, although the machine code includes the
functions and constants that it takes from other files. So each version of the engine gets a folder,
named by a hash of all of them.
"""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, NamedTuple, Self

import numba
from numba.core import caching
from platformdirs import user_cache_path

ENGINE = Path(__file__).parent
_PREFIX = "haggis-replay-"
_IN_PACKAGE = ENGINE / "__pycache__"
_KEPT_SECONDS = 7 * 24 * 3600
"""How long an unused version stays in a folder that other installs may share."""


def compiled_sources() -> set[Path]:
    """The files that can shape the machine code: those with compiled functions, the engine's files
    that they import, and the rules."""
    found = {file for file in ENGINE.rglob("*.py") if b"\n@compiled(" in file.read_bytes()}
    unread = list(found)
    while unread:
        text = unread.pop().read_text("utf-8")
        for module in re.findall(r"^from haggis_replay\.engine\.(\S+) import", text, re.MULTILINE):
            if (file := ENGINE / f"{module.replace('.', '/')}.py") not in found:
                found.add(file)
                unread.append(file)
    return found | set(ENGINE.with_name("rules").glob("*.py"))


def _digest(files: Iterable[Path]) -> str:
    """A hash of the files and of Numba's settings. Paths and times play no part, so that identical
    installs can share a cache."""
    settings = numba.__version__, int(numba.config.OPT), numba.config.BOUNDSCHECK
    sources = sorted(file.read_bytes() for file in files)
    return sha256(repr((settings, sources)).encode()).hexdigest()[:16]


@cache
def cache_folder() -> Path | None:
    """This version's folder, in the first place that can be written. None if there is none."""
    name = _PREFIX + _digest(compiled_sources())
    places = numba.config.CACHE_DIR, _IN_PACKAGE, user_cache_path("haggis-replay", appauthor=False)
    for folder in (Path(place).absolute() / name for place in places if place):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            os.utime(folder)
            _clear_other_versions(folder)
            return folder
    return None


def _clear_other_versions(folder: Path) -> None:
    is_own = folder.parent == _IN_PACKAGE  # no other install looks here
    for other in set(folder.parent.glob(f"{_PREFIX}{'[0-9a-f]' * 16}")) - {folder}:
        with suppress(OSError):
            if is_own or time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(other)
    for file in ENGINE.parent.glob("*/__pycache__/*.nb[ci]"):  # where releases kept their code
        with suppress(OSError):
            file.unlink()


class _Locator(NamedTuple):
    """Tells Numba the folder and the file name for a function. Numba names the methods."""

    source: Path
    line: int

    @classmethod
    def from_function(cls, function: Any, source: str) -> Self:
        return cls(Path(source), function.__code__.co_firstlineno)

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> None:
        """Nothing in the folder goes out of date."""

    def get_disambiguator(self) -> str:
        if self.source.is_relative_to(ENGINE):
            return str(self.line)
        return f"{self.line}-{_digest(self.source.parent.glob('*.py'))}"  # such as the trainer's


class _CacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class FunctionCache(caching.FunctionCache):  # type: ignore[misc]
    """One function's cache, for which a damaged file or a failed write is only a miss."""

    _impl_class = _CacheImpl

    write_error: OSError | None = None
    """Why the last failed write, of any function, failed."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except (OSError, EOFError, UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except (EOFError, UnpicklingError):  # a damaged index that could not be replaced
            pass
        except OSError as error:
            FunctionCache.write_error = error
