"""Writes output files and folders atomically, and never over one of the inputs."""

import io
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import IO, Any, BinaryIO, Self, TypeAlias

from haggis_replay.errors import HaggisError, explained
from haggis_replay.logs.limits import MAX_BYTES
from haggis_replay.logs.paths import STDIN, Paths, is_own_page, page_start, path_list
from haggis_replay.logs.pieces import input_files

PathName: TypeAlias = str | os.PathLike[str]

STDOUT = "-"
_IS_INPUT = "is one of the inputs, which are never changed"


class FileChanged(HaggisError):
    """The error for an output that something else changed after it was checked."""


class Output:
    """A file to write, or `-` for standard output. Create it before the work, to fail early.

    It is path-like, so `write` and `replacing` take one. It refuses to be one of `inputs`, and
    otherwise replaces any existing file. `new`, `resumed` and `page` are stricter.
    """

    def __init__(self, name: PathName, inputs: Paths = ()) -> None:
        self.name = os.fspath(name)
        if not self.name:
            raise HaggisError("the output's name is empty")
        self._guarded = False
        self._content: bytes | None = None
        """If guarded, a digest of the one file that may be replaced. None for no file."""
        with _writing(self.name):
            self.path = _resolved(self.name)
            found = _stream_status(sys.stdout) if self.name == STDOUT else _status(self.name)
        if found and stat.S_ISDIR(found.st_mode):
            raise HaggisError(f"{self}: cannot be written: it is a folder")
        self._is_device = bool(found and not stat.S_ISREG(found.st_mode))
        # An empty file has nothing to lose, and `> file` has just made one.
        if found and found.st_size and not self._is_device and _is_input(found, inputs):
            what = "standard output" if self.name == STDOUT else self.name
            raise HaggisError(f"{what} {_IS_INPUT}")

    @classmethod
    def new(
        cls,
        name: PathName,
        inputs: Paths = (),
        *,
        force: bool = False,
        disposable: Callable[[str], bool] = lambda _: False,
    ) -> Self:
        """An output that replaces a file only with `force`, or if `disposable(path)` is true."""
        output = cls(name, inputs)
        if not (force or output.name == STDOUT or output._is_device):
            output._guard()
            if output._content and not disposable(str(output.path)):
                raise HaggisError(f"{name} exists: --force (in Python, force=True) replaces it")
        return output

    @classmethod
    def resumed(cls, name: PathName) -> Self:
        """An output that is saved repeatedly, and fails once something else has written to it.

        Create it before reading `path`, so that no change in between is missed.
        """
        output = cls(name)
        if output.name == STDOUT or output._is_device:
            raise HaggisError(f"{name} cannot be saved again after each change: name a file")
        output._guard()
        return output

    @classmethod
    def page(cls, name: PathName, inputs: Paths = ()) -> Self:
        """An output for an HTML page. It never replaces a game saved from Board Game Arena."""
        if os.fspath(name) != STDOUT and not os.fspath(name).lower().endswith((".html", ".htm")):
            raise HaggisError(f"{name}: a page's name ends in .html")
        output = cls(name, inputs)
        if output.name != STDOUT and _is_a_saved_game(output.path):
            raise HaggisError(f"{name} is a saved game, which a page never replaces: name another")
        return output

    def __fspath__(self) -> str:
        return self.name

    __str__ = __fspath__

    @contextmanager
    def replacing(self) -> Iterator[BinaryIO]:
        """A temporary file that replaces the output once all of it is written."""
        if self.name == STDOUT:
            with _writing("standard output"), _standard_output() as stream:
                yield stream
        elif self._is_device:
            with _writing(self.name), Path(self.name).expanduser().open("wb") as device:
                yield device
        else:
            with _writing(self.name), _draft_beside(self.path) as draft:
                with draft.open("xb") as file:
                    yield file
                    file.flush()
                    os.fsync(file.fileno())
                self._put_in_place(draft)

    def _guard(self) -> None:
        """Remember what the file holds now, so that a later change by others is noticed."""
        with _writing(self.name):
            self._guarded, self._content = True, _digest(self.path)

    def _put_in_place(self, draft: Path) -> None:
        written = _digest(draft) if self._guarded else None
        if self._guarded and self._content is None and _link_if_free(draft, self.path):
            self._content = written
            return
        with suppress(FileNotFoundError):
            shutil.copymode(self.path, draft)
        if self._guarded and _digest(self.path) not in (self._content, None):
            raise FileChanged(f"{self} was written by something else meanwhile, and is left alone")
        draft.replace(self.path)
        self._content = written


def replacing(path: PathName) -> AbstractContextManager[BinaryIO]:
    """A temporary file that replaces `path` once all of it is written."""
    return (path if isinstance(path, Output) else Output(path)).replacing()


@contextmanager
def replacing_folder(
    name: PathName, inputs: Paths, check: Callable[[Path], None]
) -> Iterator[tuple[Path, Path]]:
    """The folder's real path, and a draft folder that replaces it once all of it is written.

    `check` raises if a folder holds what must not be lost. The draft's parent is for scratch files.
    """
    with _writing(os.fspath(name)):
        folder = _resolved(name)
        if _status(folder):
            if folder in map(_resolved, path_list(inputs)):
                raise HaggisError(f"{name} {_IS_INPUT}")
            check(folder)
        with _draft_beside(folder) as scratch:
            (draft := scratch / "new").mkdir(parents=True)
            yield folder, draft
            put_in_place = _refill if folder.exists() and folder.samefile(".") else _swap
            put_in_place(folder, draft, check)


def _swap(folder: Path, draft: Path, check: Callable[[Path], None]) -> None:
    earlier = draft.with_name("earlier")
    try:
        if folder.exists():
            folder.rename(earlier)  # first, so that nothing lands in it after the check
            check(earlier)
            shutil.copymode(earlier, draft)
        draft.rename(folder)
    finally:
        if earlier.exists() and not folder.exists():
            earlier.rename(folder)


def _refill(folder: Path, draft: Path, check: Callable[[Path], None]) -> None:
    """Replace a folder's contents. Swapping the current folder would strand the user's shell."""
    earlier = list(folder.iterdir())  # first, so that only what was checked is removed
    check(folder)
    for path in earlier:
        path.unlink()
    for path in list(draft.iterdir()):
        shutil.move(path, folder)


def _writing(name: str) -> AbstractContextManager[None]:
    return explained(f"{name}: cannot be written")


def _resolved(name: PathName) -> Path:
    """The absolute path. Unlike `Path.resolve`, it takes a link loop or an unknown `~user`."""
    if "\0" in os.fspath(name):
        raise HaggisError(f"{os.fspath(name)!r} is no name for a file")
    return Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111


def _status(name: PathName) -> os.stat_result | None:
    try:
        return Path(os.path.expanduser(name)).stat()  # noqa: PTH111
    except FileNotFoundError:
        return None


def _stream_status(stream: IO[Any]) -> os.stat_result | None:
    try:
        return os.fstat(stream.fileno())
    except (AttributeError, OSError, ValueError):  # closed, or not a file
        return None


def _is_input(output: os.stat_result, inputs: Paths) -> bool:
    paths = path_list(inputs)
    piped = _stream_status(sys.stdin) if STDIN in paths else None
    for path in input_files(paths):
        with suppress(OSError):  # the reader will say what is wrong with it
            if os.path.samestat(Path(path).stat(), output):
                return True
    return bool(piped and os.path.samestat(piped, output))


def _is_a_saved_game(path: Path) -> bool:
    """Whether a file is a page saved from the site, which may be the only record of a game."""
    page = page_start(path, MAX_BYTES)
    return not is_own_page(page) and ("gamelogreview" in page or "g_gamelogs" in page)


def _digest(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").digest()
    except FileNotFoundError:
        return None


def _link_if_free(draft: Path, path: Path) -> bool:
    """Give the draft its name in one step. False if that is taken, or without hard links."""
    try:
        path.hardlink_to(draft)
    except OSError:
        return False
    return True


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    """A hidden temporary path beside `path`, which is removed at the end."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        yield draft
    finally:
        if draft.is_dir():
            shutil.rmtree(draft, ignore_errors=True)
        else:
            draft.unlink(missing_ok=True)


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    sys.stdout.flush()
    stream = getattr(sys.stdout, "buffer", None)
    if stream is None:  # a notebook's takes only text
        yield (held := io.BytesIO())
        sys.stdout.write(held.getvalue().decode())
    elif isinstance(stream, io.RawIOBase):  # under python -u it may write a part, and not raise
        with open(stream.fileno(), "wb", closefd=False) as buffered:
            yield buffered
    else:
        yield stream
        stream.flush()
