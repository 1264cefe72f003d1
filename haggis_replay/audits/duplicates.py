"""Tells when two records are of one game, in a time that does not grow with the batch."""

from array import array
from bisect import bisect_left, insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from operator import attrgetter
from sys import intern
from typing import NamedTuple, TypeAlias

from msgspec.msgpack import encode

from haggis_replay.audits.audit import Audit
from haggis_replay.audits.findings import Finding
from haggis_replay.audits.fingerprint import Identity
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.origin import place

_LINK = array("q").itemsize
_Labels: TypeAlias = tuple[str | None, str | None]


@dataclass(slots=True)
class _Game:
    """All that the records of one game have said. None agrees with anything."""

    source: str
    index: int
    chain: bytes
    """A hash of each round, so that a record of the first rounds is the start of it."""
    id: str | None
    date: str | None
    table: str | None
    suits: int | None
    fullness: tuple[int, ...]
    counted: int
    """The number, in the batch, of the fullest record."""

    def agrees_with(self, other: "_Game") -> bool:
        return (
            _agree(self.id, other.id)
            and _agree(self.date, other.date)
            and _agree(self.table, other.table)
            and _agree(self.suits, other.suits)
            and (self.chain.startswith(other.chain) or other.chain.startswith(self.chain))
        )

    def absorb(self, other: "_Game") -> int:
        """Take in a later record. Return the number of the one that no longer counts."""
        self.id, self.date = self.id or other.id, self.date or other.date
        self.table, self.suits = self.table or other.table, self.suits or other.suits
        self.chain = max(self.chain, other.chain, key=len)
        if other.fullness <= self.fullness:
            return other.counted
        superseded, self.counted, self.fullness = self.counted, other.counted, other.fullness
        return superseded


def _agree(a: object, b: object) -> bool:
    return a is None or b is None or a == b


class _Filed(NamedTuple):
    chain: bytes
    game: _Game


_BY_CHAIN = attrgetter("chain")


class _Crowd:
    """Games that begin alike, indexed by whichever of id and date the later records give."""

    def __init__(self, first: _Game) -> None:
        self._games = [first]
        self._indexes: dict[tuple[bool, bool], dict[_Labels, list[_Filed]]] = {}

    def add(self, game: _Game) -> None:
        self._games.append(game)
        for given in self._indexes:
            self._file(game, given)

    def candidates(self, record: _Game) -> Iterator[_Game]:
        given = record.id is not None, record.date is not None
        if given not in self._indexes:
            self._indexes[given] = {}
            for game in self._games:
                self._file(game, given)
        for labels in product((record.id, None), (record.date, None)):
            if shelf := self._indexes[given].get(labels):
                yield from _on_one_line(shelf, record.chain)

    def _file(self, game: _Game, given: tuple[bool, bool]) -> None:
        labels = game.id if given[0] else None, game.date if given[1] else None
        shelf = self._indexes[given].setdefault(labels, [])
        insort(shelf, _Filed(game.chain, game), key=_BY_CHAIN)


def _on_one_line(shelf: list[_Filed], chain: bytes) -> Iterator[_Game]:
    """The games of a sorted shelf that begin with this chain, or with which it begins."""
    for length in range(len(chain), 0, -_LINK):
        start = chain[:length]
        for at in range(bisect_left(shelf, start, key=_BY_CHAIN), len(shelf)):
            if shelf[at].chain[: len(chain)] != start:
                break
            yield shelf[at].game


class Duplicates:
    """The games of a batch so far. `rename` gives a player's name after aliases."""

    def __init__(self, rename: Callable[[str], str] = str) -> None:
        self.superseded: set[int] = set()
        """The records that statistics leave out, by their numbers in the batch."""
        self._rename = rename
        self._number = 0
        self._by_table: dict[str, _Game] = {}
        self._by_opening: dict[int, _Game | _Crowd] = {}

    def note(self, audit: Audit) -> int:
        """Add a warning to the audit if its game was seen before. Return its number."""
        self._number += 1
        if not audit._identity:
            return self._number
        game, openings = self._described(audit, audit._identity)
        table = game.table
        if earlier := self._by_table.get(table or "") or self._earlier(game, openings):
            message = f"the same game as {place(earlier.source, earlier.index)}: it counts once"
            audit.findings.insert(0, Finding("duplicate", message))
            known = earlier.chain, earlier.id
            self.superseded.add(earlier.absorb(game))
            game = earlier
            if known == (game.chain, game.id):
                openings = []
        if table:
            self._by_table[table] = game
        for opening in openings:
            self._file(game, opening)
        return self._number

    def _described(self, audit: Audit, identity: Identity) -> tuple[_Game, list[int]]:
        """The record, and the keys that any other record of its game must share one of."""
        keys = [name_key(self._rename(player)) for player in audit.players]
        names, columns = zip(*sorted(zip(keys, identity.columns, strict=True)), strict=True)
        rounds = map(encode, zip(identity.plays, *columns, strict=True))
        links = array("q", map(hash, rounds))  # of bytes, since the numbers -1 and -2 hash alike
        # Rounds with moves never recur by chance. Bare scores do, so they need all, or an id.
        first_played = next((at for at, plays in enumerate(identity.plays, 1) if plays), None)
        openings = [hash((names, *links[:first_played]))]
        if audit.id and first_played != 1:
            openings.append(hash((names, audit.id, links[0])))
        date = identity.date and intern(identity.date)
        game = _Game(
            source=intern(audit.source),
            index=audit.index,
            chain=links.tobytes(),
            id=audit.id,
            date=date,
            table=identity.table,
            suits=identity.suits,
            fullness=identity.fullness,
            counted=self._number,
        )
        return game, openings

    def _earlier(self, record: _Game, openings: list[int]) -> _Game | None:
        for alike in filter(None, map(self._by_opening.get, openings)):
            games = alike.candidates(record) if isinstance(alike, _Crowd) else [alike]
            if game := next(filter(record.agrees_with, games), None):
                return game
        return None

    def _file(self, game: _Game, opening: int) -> None:
        alike = self._by_opening.setdefault(opening, game)
        if alike is not game:
            crowd = alike if isinstance(alike, _Crowd) else _Crowd(alike)
            crowd.add(game)
            self._by_opening[opening] = crowd
