"""What shows two records to be of one game. It holds no name, since aliases are applied later."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from haggis_replay.audits.check import CheckedRound
from haggis_replay.logs.records import Game, Move
from haggis_replay.play.run import kind_of
from haggis_replay.rules.cards import SUITS
from haggis_replay.rules.standing import complete

_SUIT_LETTERS = "".join(SUITS).encode()
_RESULT, _CONCEDED, _UNWRITTEN = 0, 1 << 40, 1 << 41


class Identity(NamedTuple):
    plays: tuple[int, ...]
    """A digest of each round's plays, suits aside; 0 if it has none."""
    columns: list[tuple[int, ...]]
    """For each seat, its figure in each round."""
    suits: int | None
    """A digest of the first round's plays, if all their cards have suits."""
    date: str | None
    table: str | None
    fullness: tuple[int, ...]
    """How much the record says: its moves, hands, suits and rounds."""


def identify(game: Game, rounds: Sequence[CheckedRound]) -> Identity:
    texts = [
        ",".join([move.play for move in record.moves or () if move.play]).encode()
        for record in game.rounds
    ]
    ranks = [text.translate(None, _SUIT_LETTERS) for text in texts]
    rows = list(map(_row, ranks, rounds))
    if len(rows) > 1 and rows[-2][0] and rounds[-1].run.stops_early:
        rows.pop()  # another record may go on with this round
    if game.conceded:
        rows.append((_RESULT, *(_CONCEDED * (player == game.conceded) for player in game.players)))
    if not rounds and (game.totals or not rows):
        rows.append((_RESULT, *(~game.totals.get(player, _UNWRITTEN) for player in game.players)))
    plays, *columns = zip(*rows, strict=True)

    hands = [hand for record in game.rounds for hand in record.hands.values()]
    dealt = "".join(hands).encode()
    suits = sum(map(len, texts)) - sum(map(len, ranks))
    suits += len(dealt) - len(dealt.translate(None, _SUIT_LETTERS))
    fullness = sum(len(r.moves or ()) for r in game.rounds), len(hands), suits, len(rounds)
    date = game.date or (game.extra.get("date") if game.extra else None)
    first_suits = _suits(texts[0], ranks[0]) if texts else None
    return Identity(plays, columns, first_suits, date and str(date), game.bga_table, fullness)


def _row(ranks: bytes, checked: CheckedRound) -> tuple[int, ...]:
    """A round that was played out is known by its plays and scores; any other, by every move."""
    run, written = checked.run, checked.written
    if run.points:
        scores = complete(written) or [
            sum(own) if figure is None else figure
            for figure, own in zip(written, run.points, strict=True)
        ]
        return _digest(ranks), *scores
    figures = [_UNWRITTEN if figure is None else figure for figure in written]
    if not (moves := run.record.moves):
        return 0, *figures
    own = (f + _own_moves(moves, p) for f, p in zip(figures, run.players, strict=True))
    return _digest(ranks), *own


def _own_moves(moves: list[Move], player: str) -> int:
    own = [(at, kind_of(move), move.bet) for at, move in enumerate(moves) if move.player == player]
    return _digest(repr(own).encode())


def _suits(text: bytes, ranks: bytes) -> int | None:
    naturals = len(ranks.translate(None, b"0JQK ,"))
    return _digest(text) if 0 < naturals == len(text) - len(ranks) else None


def _digest(text: bytes) -> int:
    """Never 0. It is short, but only tells apart rounds of the same players and scores."""
    return crc32(text) + 1
