"""Looks through gzip, and into zips."""

import gzip
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from haggis_replay.logs import limits
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources.files import LogFile
from haggis_replay.logs.sources.paths import Found, Suffixes, belongs_to_a_page, is_clutter

_LOCKED, _NAME_IS_UTF8 = 0x1, 0x800


@contextmanager
def opened(found: Found, options: ReadOptions) -> Iterator[LogFile]:
    with ExitStack() as stack:
        stream: Any = stack.enter_context(found.open())
        depth = found.depth
        while depth <= limits.MAX_ARCHIVE_DEPTH and stream.peek(2).startswith(b"\x1f\x8b"):
            stream, depth = stack.enter_context(gzip.open(stream)), depth + 1
        if depth > limits.MAX_ARCHIVE_DEPTH:
            raise Malformed(f"is packed more than {limits.MAX_ARCHIVE_DEPTH} archives deep")
        yield LogFile(found.name, stream, options, optional=found.optional, depth=depth)


def members(file: LogFile, suffixes: Suffixes, wanted: str = "") -> Iterator[Found]:
    """What a zip gives, as a folder would; or only what lies on the path `wanted` inside it."""
    listed = [(_path_of(m), m) for m in file.archive.infolist() if not m.is_dir()]
    paths, goal = {path for path, _ in listed}, PurePosixPath(wanted)
    for path, member in sorted(listed, key=lambda pair: pair[0]):
        found = partial(Found, f"{file.name}/{path}", _opener(file, member), depth=file.depth + 1)
        if wanted and goal.is_relative_to(path):
            yield found(inside="/".join(goal.relative_to(path).parts))
        elif (
            (not wanted or path.is_relative_to(goal))
            and suffixes.gives(path.name)
            and not any(is_clutter(part) for part in path.parts if part != "..")
            and not any(belongs_to_a_page(folder, paths.__contains__) for folder in path.parents)
        ):
            yield found(optional=suffixes.is_optional(path.name))


def _path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):  # macOS and others write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _opener(file: LogFile, member: zipfile.ZipInfo) -> Callable[[], Any]:
    def open_member() -> Any:
        if member.flag_bits & _LOCKED:
            raise Malformed("is locked with a password: unpack it first")
        return file.archive.open(member)

    return open_member
