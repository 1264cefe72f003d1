"""Finds records of the same game in a batch, at a steady cost per game however large it is."""

from array import array
from bisect import bisect_left, insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from operator import itemgetter
from sys import intern
from typing import TypeAlias

from msgspec.msgpack import encode

from haggis_replay.audits.audit import Audit, fingerprint_of
from haggis_replay.audits.findings import Finding
from haggis_replay.audits.fingerprint import Fingerprint
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.origin import place

_HASH_SIZE = array("q").itemsize
_IdAndDate: TypeAlias = tuple[str | None, str | None]


@dataclass(slots=True)
class _SeenGame:
    """What the records of one game have said so far. A field that is None matches anything."""

    source: str
    index: int
    hashes: bytes
    """A hash of each round, joined. A record of only the first rounds has a prefix of this."""
    id: str | None
    date: str | None
    table: str | None
    suits: int | None
    completeness: tuple[int, ...]
    counted: int
    """The number, in the batch, of the most complete record."""

    def agrees_with(self, other: "_SeenGame") -> bool:
        return (
            _agree(self.id, other.id)
            and _agree(self.date, other.date)
            and _agree(self.table, other.table)
            and _agree(self.suits, other.suits)
            and (self.hashes.startswith(other.hashes) or other.hashes.startswith(self.hashes))
        )

    def merge(self, other: "_SeenGame") -> int:
        """Merge in a later record, and return the number of the record that no longer counts."""
        self.id, self.date = self.id or other.id, self.date or other.date
        self.table, self.suits = self.table or other.table, self.suits or other.suits
        self.hashes = max(self.hashes, other.hashes, key=len)
        if other.completeness <= self.completeness:
            return other.counted
        superseded = self.counted
        self.counted, self.completeness = other.counted, other.completeness
        return superseded


def _agree(a: object, b: object) -> bool:
    return a is None or b is None or a == b


_Entry: TypeAlias = tuple[bytes, _SeenGame]
"""A game, with the hashes that it had when it was indexed."""
_BY_HASHES = itemgetter(0)


class _SimilarGames:
    """Games that begin alike, indexed by whichever of id and date the later records give."""

    def __init__(self, first: _SeenGame) -> None:
        self._games = [first]
        self._indexes: dict[tuple[bool, bool], dict[_IdAndDate, list[_Entry]]] = {}

    def add(self, game: _SeenGame) -> None:
        self._games.append(game)
        for given in self._indexes:
            self._index(game, given)

    def candidates(self, record: _SeenGame) -> Iterator[_SeenGame]:
        given = record.id is not None, record.date is not None
        if given not in self._indexes:
            self._indexes[given] = {}
            for game in self._games:
                self._index(game, given)
        for key in product((record.id, None), (record.date, None)):
            if entries := self._indexes[given].get(key):
                yield from _prefix_matches(entries, record.hashes)

    def _index(self, game: _SeenGame, given: tuple[bool, bool]) -> None:
        key = game.id if given[0] else None, game.date if given[1] else None
        entries = self._indexes[given].setdefault(key, [])
        insort(entries, (game.hashes, game), key=_BY_HASHES)


def _prefix_matches(entries: list[_Entry], hashes: bytes) -> Iterator[_SeenGame]:
    """The games, among sorted entries, whose hashes start with these or are a prefix of them."""
    for length in range(len(hashes), 0, -_HASH_SIZE):
        start = hashes[:length]
        for at in range(bisect_left(entries, start, key=_BY_HASHES), len(entries)):
            indexed, game = entries[at]
            if indexed[: len(hashes)] != start:
                break
            yield game


class Duplicates:
    """The games of a batch so far. `rename` gives a player's name after aliases."""

    def __init__(self, rename: Callable[[str], str] = str) -> None:
        self.superseded: set[int] = set()
        """The records that statistics leave out, by their numbers in the batch."""
        self._rename = rename
        self._number = 0
        self._by_table: dict[str, _SeenGame] = {}
        self._by_opening: dict[int, _SeenGame | _SimilarGames] = {}

    def add(self, audit: Audit) -> int:
        """Return the record's number in the batch, and warn in its audit if it is a duplicate."""
        self._number += 1
        if not (fingerprint := fingerprint_of(audit)):
            return self._number
        game, openings = self._describe(audit, fingerprint)
        table = game.table
        if earlier := self._earlier(game, openings):
            message = f"the same game as {place(earlier.source, earlier.index)}: it counts once"
            audit.findings.insert(0, Finding("duplicate", message))
            known = earlier.hashes, earlier.id
            self.superseded.add(earlier.merge(game))
            game = earlier
            if known == (game.hashes, game.id):
                openings = []
        if table:
            self._by_table[table] = game
        for opening in openings:
            self._index(game, opening)
        return self._number

    def find(self, audit: Audit) -> int | None:
        """The number of the record that counts for this game; None if the batch has none."""
        if not (fingerprint := fingerprint_of(audit)):
            return None
        earlier = self._earlier(*self._describe(audit, fingerprint))
        return earlier.counted if earlier else None

    def _describe(self, audit: Audit, fingerprint: Fingerprint) -> tuple[_SeenGame, list[int]]:
        """The record as a game, and its keys. Any other record of the game shares one of them."""
        keys = [name_key(self._rename(player)) for player in audit.players]
        names, columns = zip(*sorted(zip(keys, fingerprint.columns, strict=True)), strict=True)
        rounds = map(encode, zip(fingerprint.plays, *columns, strict=True))
        round_hashes = array("q", map(hash, rounds))  # as bytes, since -1 and -2 hash alike
        # A round with moves never recurs by chance, so one is enough for a key. Scores alone
        # can recur, so the key then needs every round, or an id.
        first_played = next((at for at, plays in enumerate(fingerprint.plays, 1) if plays), None)
        openings = [hash((names, *round_hashes[:first_played]))]
        if audit.id and first_played != 1:
            openings.append(hash((names, audit.id, round_hashes[0])))
        date = fingerprint.date and intern(fingerprint.date)
        game = _SeenGame(
            source=intern(audit.source),
            index=audit.index,
            hashes=round_hashes.tobytes(),
            id=audit.id,
            date=date,
            table=fingerprint.table,
            suits=fingerprint.suits,
            completeness=fingerprint.completeness,
            counted=self._number,
        )
        return game, openings

    def _earlier(self, record: _SeenGame, openings: list[int]) -> _SeenGame | None:
        if same_table := self._by_table.get(record.table or ""):
            return same_table
        for alike in filter(None, map(self._by_opening.get, openings)):
            games = alike.candidates(record) if isinstance(alike, _SimilarGames) else [alike]
            if game := next(filter(record.agrees_with, games), None):
                return game
        return None

    def _index(self, game: _SeenGame, opening: int) -> None:
        alike = self._by_opening.setdefault(opening, game)
        if alike is not game:
            similar = alike if isinstance(alike, _SimilarGames) else _SimilarGames(alike)
            similar.add(game)
            self._by_opening[opening] = similar
