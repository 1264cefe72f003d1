"""What the app keeps besides logs, in a hidden folder that every command skips."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock
from msgspec import Struct, field

from haggis_replay.errors import HaggisError, brief, explained
from haggis_replay.logs.outputs import replacing

T = TypeVar("T")

FOLDER_NAME = ".haggis-app"
FORMAT = "haggis-app/1"
_PACKAGE = Path(__file__).parents[1]


class Attempt(Struct):
    """The latest attempt at a puzzle."""

    solved: bool
    time: float
    """In seconds since the epoch."""


class Profile(Struct):
    """All that the user has told the app, or done in it, that is not a game."""

    format: str = FORMAT
    name: str | None = None
    asked_name: bool = False
    """Whether the user has said who they are while the library held a game of people's."""
    hidden: set[str] = field(default_factory=set)
    """The ids of the games that are hidden."""
    attempts: dict[str, Attempt] = field(default_factory=dict)
    """By the puzzle's id, which starts with its game's."""


class _Header(Struct):
    format: str


class Store:
    """The app's own folder inside a library."""

    def __init__(self, library: Path) -> None:
        self.folder = library / FOLDER_NAME
        self.playing = self.folder / "playing"
        self.removed = self.folder / "removed"
        self.replaced = self.folder / "replaced"
        self._profile = self.folder / "profile.json"
        self.revision = 0
        self.profile()  # refuses a store of a later version, before anything is written
        with explained(f"{library}: cannot be used as a library"):
            for folder in (self.playing, self.removed, self.replaced):
                folder.mkdir(parents=True, exist_ok=True)
        self.lock = FileLock(self.folder / "lock")
        """Held for every change, against other threads and other apps on the same folder."""

    def profile(self) -> Profile:
        """The profile as it is now saved."""
        if not self._profile.is_file():
            return Profile()
        with explained(f"{self._profile}: cannot be read"):
            text = self._profile.read_bytes()
        try:
            if (format := msgspec.json.decode(text, type=_Header).format) == FORMAT:
                return msgspec.json.decode(text, type=Profile)
        except msgspec.MsgspecError as error:
            advice = "remove it to start afresh, which loses no game"
            raise HaggisError(f"{self._profile} is damaged ({error}): {advice}") from None
        raise HaggisError(
            f"{self._profile} is in the format {brief(format)}, and this version reads {FORMAT}: "
            "upgrade haggis-replay"
        )

    @contextmanager
    def editing(self) -> Iterator[Profile]:
        """The profile, which is saved at the end of the block."""
        with self.lock:
            yield (profile := self.profile())
            with replacing(self._profile) as file:
                file.write(msgspec.json.format(msgspec.json.encode(profile, order="sorted")))
            self.revision += 1


class Cache:
    """Values that can be computed again. They are dropped when the code that made them changes.

    They are stored as MessagePack and not pickled, since a library may come from someone else.
    """

    def __init__(self, store: Store, name: str, packages: tuple[str, ...]) -> None:
        self._folder = store.folder / "cache" / f"{name}-{_version_of(packages)}"
        for other in self._folder.parent.glob(f"{name}-*"):
            if other != self._folder:
                shutil.rmtree(other, ignore_errors=True)

    def get(self, key: str, kind: type[T]) -> T | None:
        """The value stored under `key`; None if there is none, or if it is damaged."""
        with suppress(OSError, msgspec.MsgspecError):
            return msgspec.msgpack.decode((self._folder / key).read_bytes(), type=kind)
        return None

    def put(self, key: str, value: object) -> None:
        with replacing(self._folder / key) as file:
            file.write(msgspec.msgpack.encode(value, enc_hook=_plain_number))


def _version_of(packages: tuple[str, ...]) -> str:
    """A digest of these packages' source code and weights."""
    files = (path for name in packages for path in sorted((_PACKAGE / name).rglob("*.*")))
    contents = (path.read_bytes() for path in files if path.suffix in (".py", ".npz"))
    return sha256(b"".join(contents)).hexdigest()[:12]


def _plain_number(numpy_number: Any) -> Any:
    return numpy_number.item()
