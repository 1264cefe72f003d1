"""The library: a folder of logs, which the app lists, adds to and removes from.

The name of a log that the app wrote ends in a digest of its content. That is how the app knows its
own files, and it changes no others. A file that the user has edited or renamed is theirs.
"""

import datetime
import re
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from haggis_replay.app.store import Cache, Store
from haggis_replay.audits.audit import Audit, audit_game, fingerprint_of, without_scores
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.errors import HaggisError, explained
from haggis_replay.logs.outputs import Output
from haggis_replay.logs.paths import InputFile
from haggis_replay.logs.pieces import file_pieces, found_files
from haggis_replay.logs.reader import Unreadable, read_piece
from haggis_replay.logs.records import Game
from haggis_replay.logs.writer import game_text, round_text
from haggis_replay.play.game import Overrides

_DIGEST_LENGTH = 12
_REMOVED_LISTED = 20
_FIRST_BATCH = 50
_INDEXED_BY = ("rules", "logs", "play", "audits", "app")


class NotFound(HaggisError):
    """The error for a game or a puzzle that is not there, or is no longer."""


class Entry(NamedTuple):
    """What the library knows of a game without reading it again."""

    id: str
    """A digest of the game, so it changes if the game does."""
    file: str
    """The path of its file, relative to the folder."""
    position: int
    """Its place among the file's games, from 0."""
    own: bool
    """Whether the app wrote the file."""
    modified: float
    audit: Audit
    rounds: int
    has_moves: bool
    has_suits: bool

    @property
    def when(self) -> tuple[datetime.date, str, float, int]:
        """A sort key: when the game was played or, if it has no date, when it was saved."""
        day = self.audit.date or datetime.date.fromtimestamp(self.modified)
        return day, self.audit.time or "", self.modified, self.position


class Added(NamedTuple):
    """What came of adding a game. `id` is that of the copy that is now listed."""

    id: str
    outcome: Literal["added", "duplicate", "replaced"]


class _Stamp(NamedTuple):
    """What tells that a file has changed."""

    size: int
    modified_ns: int


class _File(NamedTuple):
    """What one file held when it had this stamp."""

    stamp: _Stamp
    entries: list[Entry]
    problems: list[str]


class Library:
    """The games in a folder. Call `refresh` to see what has changed there."""

    def __init__(self, folder: Path, store: Store) -> None:
        self.folder, self._store = folder, store
        self.entries: dict[str, Entry] = {}
        """By id, the newest first. Of several records of a game, only the fullest is here."""
        self.problems: list[str] = []
        """A sentence for each game in the folder that cannot be read."""
        self.unread = 0
        """The number of files that `refresh` has left for later."""
        self.revision = 0
        self._index = Cache(store, "index", _INDEXED_BY)
        self._files: dict[str, _File] | None = None
        self._refreshing = threading.Lock()

    def refresh(self, quickly: bool = False) -> None:
        """Read the files that are new or have changed.

        `quickly` reads only a batch of them, the latest first, so that a large folder can be shown
        before all of it is read. Each batch doubles the number of files that are known.
        """
        with self._refreshing:
            known = self._files or self._index.get("files", dict[str, _File]) or {}
            found = self._found()
            stamps = {name: _stamp(self.folder / name) for name in found}
            files = {name: file for name, file in known.items() if file.stamp == stamps.get(name)}
            new = sorted(found.keys() - files, key=lambda name: (-stamps[name].modified_ns, name))
            batch = new[: max(_FIRST_BATCH, len(files))] if quickly else new
            files |= {name: _read_file(found[name], name, stamps[name]) for name in batch}
            self.unread = len(new) - len(batch)
            if files != self._files:
                self._list(files)
            if files != known:
                with suppress(HaggisError):  # on a full disk, the games can still be listed
                    self._index.put("files", files)

    def entry(self, id: str) -> Entry:
        if id not in self.entries:
            self.refresh()
        if not (entry := self.entries.get(id)):
            raise NotFound("That game is not in the library.")
        return entry

    def game(self, id: str) -> Game:
        """The game with this id, read from its file."""
        for _, game in self.read([self.entry(id)]):
            return game
        self.refresh()
        raise NotFound("That game's file has changed, so open it again from the library.")

    def read(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Game]]:
        """The entries with their games, reading each file once. Any that changed are left out."""
        by_file = defaultdict[str, dict[int, Entry]](dict)
        for each in entries:
            by_file[each.file][each.position] = each
        for name, wanted in by_file.items():
            pieces = chain.from_iterable(map(file_pieces, found_files(self.folder / name)))
            for position, piece in enumerate(islice(pieces, max(wanted) + 1)):
                if entry := wanted.get(position):
                    game = read_piece(piece)
                    if isinstance(game, Game) and _id_of(game) == entry.id:
                        yield entry, game

    def add(self, games: Iterable[Game]) -> list[Added]:
        """Save each game, unless the library has it already in as full a form."""
        with self._store.lock:
            self.refresh()
            batch, duplicates = list(self.entries.values()), Duplicates()
            for entry in batch:
                duplicates.add(_without_findings(entry.audit))
            try:
                return [self._add(game, batch, duplicates) for game in games]
            finally:
                self.refresh()

    def remove(self, id: str) -> None:
        """Move a game that the app wrote to the bin. Any other record of it is only hidden."""
        with self._store.editing() as profile:
            self.refresh()
            entry, others = self.entry(id), self.entries.keys() - {id}
            if entry.own:
                _move(self.folder / entry.file, self._store.removed / id / entry.file)
                self.refresh()  # lists any copy of the game that this one had superseded
            profile.hidden |= self.entries.keys() - others

    def removed(self) -> list[Entry]:
        """The games that were removed last, the latest first."""
        folders = sorted(self._store.removed.glob("*"), key=lambda path: -_stamp(path).modified_ns)
        found = found_files(folders[:_REMOVED_LISTED])
        files = (
            _read_file(each, Path(each.name).name, _stamp(Path(each.path or ""))) for each in found
        )
        return [entry for file in files for entry in file.entries if entry.id not in self.entries]

    def restore(self, id: str) -> None:
        """Undo `remove`."""
        with self._store.editing() as profile:
            profile.hidden.discard(id)
            in_bin = [p for p in self._store.removed.glob("*/*.json") if p.parent.name == id]
            for path in in_bin:
                if not (self.folder / path.name).exists():
                    _move(path, self.folder / path.name)
        self.refresh()
        if not in_bin:
            self.entry(id)

    def _add(self, game: Game, batch: list[Entry], duplicates: Duplicates) -> Added:
        """Add one game. `batch` has an entry for each record that `duplicates` has been given."""
        entry = _entry(game, "", 0, own=True, modified=0)
        number = duplicates.find(entry.audit)
        earlier = batch[number - 1] if number else None
        if earlier and _completeness(entry) <= _completeness(earlier):
            if earlier.id in self._store.profile().hidden:
                self.restore(earlier.id)
            return Added(earlier.id, "duplicate")
        if earlier and not game.date:
            game = msgspec.structs.replace(game, date=earlier.audit.date, time=earlier.audit.time)
        batch.append(entry := entry._replace(id=_id_of(game), file=self._write(game)))
        duplicates.add(_without_findings(entry.audit))
        if not earlier:
            return Added(entry.id, "added")
        if earlier.own:
            _move(self.folder / earlier.file, self._store.replaced / earlier.file)
        with self._store.editing() as profile:
            attempts = profile.attempts.items()
            profile.attempts = {id.replace(earlier.id, entry.id): each for id, each in attempts}
        return Added(entry.id, "replaced")

    def _write(self, game: Game) -> str:
        """Save a game in a new file, and return the file's name."""
        content = game_text(game, list(map(round_text, game.rounds))).encode()
        words = re.findall("[A-Za-z0-9]+", " ".join([str(game.date or ""), *game.players]))
        start = "-".join(["haggis", *words])[:80]
        while (self.folder / (name := f"{start}-{_digest(content)}.json")).exists():
            start += "-new"  # the user has edited the earlier file of this name
        with Output.new(self.folder / name).replacing() as file:
            file.write(content)
        return name

    def _found(self) -> dict[str, InputFile]:
        start = len(str(self.folder / "x")) - 1  # `relative_to` would double the cost of a refresh
        return {found.path[start:]: found for found in found_files(self.folder) if found.path}

    def _list(self, files: dict[str, _File]) -> None:
        entries = [entry for name in sorted(files) for entry in files[name].entries]
        entries.sort(key=lambda entry: entry.own)  # of two equal copies, list the one that stays
        duplicates = Duplicates()
        numbered = {duplicates.add(_without_findings(entry.audit)): entry for entry in entries}
        counted = [entry for n, entry in numbered.items() if n not in duplicates.superseded]
        counted.sort(key=lambda entry: entry.when, reverse=True)
        self.entries = {entry.id: entry for entry in counted}
        self.problems = [problem for name in sorted(files) for problem in files[name].problems]
        self._files = files
        self.revision += 1


def _read_file(found: InputFile, name: str, stamp: _Stamp) -> _File:
    file, own = _File(stamp, [], []), _is_own(Path(found.path or ""), name)
    for position, game in enumerate(map(read_piece, file_pieces(found))):
        if isinstance(game, Unreadable):
            file.problems.append(str(game))
        else:
            file.entries.append(_entry(game, name, position, own, stamp.modified_ns / 1e9))
    return file


def _entry(game: Game, file: str, position: int, own: bool, modified: float) -> Entry:
    _, audit, rounds = audit_game(game, Overrides())
    has_moves = any(each.run.made for each in rounds)
    has_suits = not any(each.run.lacks_suits for each in rounds)
    place = _id_of(game), file, position, own, modified
    return Entry(*place, without_scores(audit), len(rounds), has_moves, has_suits)


def _is_own(path: Path, name: str) -> bool:
    if not (named := re.fullmatch(r"haggis-(?:[\w-]*-)?([0-9a-f]{12})\.json", name)):
        return False
    try:
        return _digest(path.read_bytes()) == named[1]
    except OSError:  # the reader will say what is wrong with it
        return False


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return _Stamp(0, 0)
    return _Stamp(status.st_size, status.st_mtime_ns)


def _move(path: Path, destination: Path) -> None:
    with explained(f"{path}: cannot be moved"):
        destination.parent.mkdir(parents=True, exist_ok=True)
        path.replace(destination)


def _without_findings(audit: Audit) -> Audit:
    """A copy to give to `Duplicates`, which would add its warning to the audit."""
    return replace(audit, findings=[])


def _completeness(entry: Entry) -> tuple[int, ...]:
    fingerprint = fingerprint_of(entry.audit)
    return fingerprint.completeness if fingerprint else ()


def _id_of(game: Game) -> str:
    return _digest(msgspec.json.encode(game, enc_hook=lambda origin: None, order="deterministic"))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:_DIGEST_LENGTH]
