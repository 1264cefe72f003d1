"""A game's fingerprint: the little that is needed to recognise another record of it."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from haggis_replay.audits.check import AuditedRound
from haggis_replay.logs.records import Game, Move
from haggis_replay.play.run import kind_of
from haggis_replay.rules.cards import SUITS
from haggis_replay.rules.standing import complete

_SUIT_LETTERS = "".join(SUITS).encode()
_RESULT, _CONCEDED, _UNWRITTEN = 0, 1 << 40, 1 << 41


class Fingerprint(NamedTuple):
    """Digests of a game's rounds. It holds no names, since aliases are applied later."""

    plays: tuple[int, ...]
    """A digest of each round's plays, ignoring suits; 0 if it has none."""
    columns: list[tuple[int, ...]]
    """For each seat, a number for each round: its score or, failing that, a digest."""
    suits: int | None
    """A digest of the first round's plays, if all their cards have suits."""
    date: str | None
    table: str | None
    completeness: tuple[int, ...]
    """The numbers of moves, hands, suits and rounds that the record gives."""


def fingerprint(game: Game, rounds: Sequence[AuditedRound]) -> Fingerprint:
    texts = [
        ",".join([move.play for move in record.moves or () if move.play]).encode()
        for record in game.rounds
    ]
    ranks = [text.translate(None, _SUIT_LETTERS) for text in texts]
    rows = list(map(_round_numbers, ranks, rounds))
    if len(rows) > 1 and rows[-2][0] and rounds[-1].run.stops_early:
        rows.pop()  # another record may have the rest of this round
    if game.conceded:
        rows.append((_RESULT, *(_CONCEDED * (player == game.conceded) for player in game.players)))
    if not rounds and (game.totals or not rows):
        rows.append((_RESULT, *(~game.totals.get(player, _UNWRITTEN) for player in game.players)))
    plays, *columns = zip(*rows, strict=True)

    hands = [hand for record in game.rounds for hand in record.hands.values()]
    dealt = "".join(hands).encode()
    suits = sum(map(len, texts)) - sum(map(len, ranks))
    suits += len(dealt) - len(dealt.translate(None, _SUIT_LETTERS))
    completeness = sum(len(r.moves or ()) for r in game.rounds), len(hands), suits, len(rounds)
    date = game.date or (game.extra.get("date") if game.extra else None)
    first_suits = _suited_digest(texts[0], ranks[0]) if texts else None
    return Fingerprint(
        plays, columns, first_suits, date and str(date), game.bga_table, completeness
    )


def _round_numbers(ranks: bytes, audited: AuditedRound) -> tuple[int, ...]:
    """A round's digest and a number for each seat: its score or, if unfinished, all its moves."""
    run, written = audited.run, audited.written
    if run.points:
        scores = complete(written) or [
            sum(own) if figure is None else figure
            for figure, own in zip(written, run.points, strict=True)
        ]
        return _digest(ranks), *scores
    figures = [_UNWRITTEN if figure is None else figure for figure in written]
    if not (moves := run.record.moves):
        return 0, *figures
    own = (f + _moves_digest(moves, p) for f, p in zip(figures, run.players, strict=True))
    return _digest(ranks), *own


def _moves_digest(moves: list[Move], player: str) -> int:
    own = [(at, kind_of(move), move.bet) for at, move in enumerate(moves) if move.player == player]
    return _digest(repr(own).encode())


def _suited_digest(text: bytes, ranks: bytes) -> int | None:
    """A digest of plays with their suits; None unless every natural card has one."""
    naturals = len(ranks.translate(None, b"0JQK ,"))
    return _digest(text) if 0 < naturals == len(text) - len(ranks) else None


def _digest(text: bytes) -> int:
    """A checksum that is never 0. Being short is safe: players and scores must match too."""
    return crc32(text) + 1
