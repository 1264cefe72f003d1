"""Tells when two records are of one game."""

from collections import defaultdict
from dataclasses import dataclass
from hashlib import blake2b

import msgspec

from haggis_replay.audits.findings import Finding
from haggis_replay.audits.result import Audit, Identity
from haggis_replay.logs.origin import place
from haggis_replay.logs.records import Game, Itemised, Round


def identify(game: Game) -> Identity:
    moves = sum(len(round_.moves or ()) for round_ in game.rounds)
    hands = sum(len(round_.hands) for round_ in game.rounds)
    content = game.bga_table or [game.players, [_content(r, game.players) for r in game.rounds]]
    digest = blake2b(msgspec.json.encode(content), digest_size=16).digest()
    if game.bga_table:
        return Identity(digest, (moves, hands), None, None)
    date = game.date or (game.extra.get("date") if game.extra else None)
    return Identity(digest, (moves, hands), game.id, date and str(date))


def _content(round_: Round, players: list[str]) -> object:
    scores = (round_.scores.get(player) for player in players)
    return (
        [move.player for move in round_.moves or ()],
        [move.play or move.give or move.bet for move in round_.moves or ()],
        [(s.going_out, s.cards, s.bets) if isinstance(s, Itemised) else s for s in scores],
    )


@dataclass(slots=True)
class _Seen:
    source: str
    index: int
    id: str | None
    date: str | None
    fullness: tuple[int, int]
    counted: int
    """The number, in the batch, of this game's fullest record so far."""


class Duplicates:
    """The games of a batch so far."""

    def __init__(self) -> None:
        self.superseded: set[int] = set()
        """The records that statistics leave out, by their numbers in the batch."""
        self._number = 0
        self._seen: defaultdict[bytes, dict[str | None, list[_Seen]]] = defaultdict(dict)

    def note(self, audit: Audit) -> int:
        """Add a warning to the audit if its game was seen before. Return its number."""
        self._number += 1
        if identity := audit._identity:
            digest, fullness, id_, date = identity
            record = _Seen(audit.source, audit.index, id_, date, fullness, self._number)
            alike = self._seen[digest]
            if earlier := _same_game(record, alike):
                self._keep_fuller(earlier, record)
                message = f"the same game as {place(earlier.source, earlier.index)}: it counts once"
                audit.findings.insert(0, Finding("duplicate", message))
            else:
                alike.setdefault(id_, []).append(record)
        return self._number

    def _keep_fuller(self, earlier: _Seen, later: _Seen) -> None:
        earlier.id, earlier.date = earlier.id or later.id, earlier.date or later.date
        if later.fullness > earlier.fullness:
            self.superseded.add(earlier.counted)
            earlier.fullness, earlier.counted = later.fullness, later.counted
        else:
            self.superseded.add(later.counted)


def _same_game(record: _Seen, alike: dict[str | None, list[_Seen]]) -> _Seen | None:
    groups = [alike.get(record.id, []), alike.get(None, [])] if record.id else alike.values()
    for group in groups:
        for seen in group:
            if _compatible(seen.id, record.id) and _compatible(seen.date, record.date):
                return seen
    return None


def _compatible(a: object, b: object) -> bool:
    return a is None or b is None or a == b
