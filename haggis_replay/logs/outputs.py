"""Writes a file whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from haggis_replay.errors import HaggisError
from haggis_replay.logs.sources.paths import Paths, find_files


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once all of it is written. `-` is standard output."""
    if path == "-":
        yield sys.stdout.buffer
        return
    try:
        given = Path(path).expanduser()
        if given.exists() and not given.is_file():
            with given.open("wb") as device:
                yield device
        else:
            with _draft_of(given.resolve()) as draft:
                yield draft
    except OSError as error:
        raise HaggisError(f"{path}: cannot be written: {error.strerror or error}") from None


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_replace_input(output: str | os.PathLike[str], inputs: Paths) -> None:
    target = Path(output).expanduser()
    if output != "-" and target.is_file():
        found = (Path(path) for path in find_files(inputs) if isinstance(path, str))
        if any(path.exists() and path.samefile(target) for path in found):
            raise HaggisError(f"{output} is one of the inputs, which are never changed")


def check_page_output(output: str, inputs: Paths) -> None:
    if output != "-" and not output.lower().endswith((".html", ".htm")):
        raise HaggisError(f"{output}: a page's name ends in .html")
    refuse_to_replace_input(output, inputs)
