"""The rows that one examined game adds to each table, in the order of `columns.SCHEMAS`."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, TypeAlias

from haggis_replay.analysis.tables.columns import COMBINATIONS, STRENGTH_BANDS
from haggis_replay.audits.check import CheckedRound
from haggis_replay.audits.examiner import Examined
from haggis_replay.audits.findings import fitting_rules
from haggis_replay.audits.ledger import complete
from haggis_replay.audits.result import Audit
from haggis_replay.play.runs import kind_of, seats_of
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading, settle
from haggis_replay.rules.hands import Features, features
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import bet_points

Row: TypeAlias = tuple[Any, ...]
_NO_CARDS = (None,) * 9


def _scored(examined: Examined) -> list[tuple[int, CheckedRound]]:
    return [
        (number, checked) for number, checked in enumerate(examined.rounds, 1) if checked.points
    ]


def _first_leader(examined: Examined) -> str | None:
    lead = examined.rounds[0].run.lead() if examined.rounds else None
    return examined.game.players[lead[1]] if lead else None


def _games(game: int, examined: Examined) -> Iterator[Row]:
    a = examined.audit
    target = None if a.target == "none" else a.target
    yield (
        *(game, a.source, a.index, a.id, a.date, len(a.players), a.rules, target, a.status),
        *(a.verified, a.finished, a.winner, examined.game.conceded, _first_leader(examined)),
        *(len(examined.rounds), len(_scored(examined))),
    )


def _results(game: int, examined: Examined) -> Iterator[Row]:
    audit, leader = examined.audit, _first_leader(examined)
    totals = audit.totals or {}
    standing = {p: (p == audit.winner, totals.get(p, 0)) for p in audit.players}
    for seat, player in enumerate(audit.players, 1):
        place = 1 + sum(other > standing[player] for other in standing.values())
        outcome = (place, player == audit.winner) if audit.winner else (None, None)
        yield game, player, seat, totals.get(player), *outcome, leader and leader == player


def _rounds(game: int, examined: Examined) -> Iterator[Row]:
    players = examined.game.players
    for number, checked in _scored(examined):
        state, before = checked.run.state, complete(checked.before)
        leader = state.tricks[0].plays[0][0]
        places = {out.seat: place for place, out in enumerate(state.exits, 1)}
        values = _bet_values(tuple(state.stakes), state.exits[0].seat, state.rules)
        for seat, points in enumerate(checked.points or ()):
            place = places.get(seat, len(places) + 1)
            margin = before[seat] - max([*before[:seat], *before[seat + 1 :]]) if before else None
            yield (
                *(game, number, players[seat], seat + 1, seat == leader, state.stakes[seat]),
                *(place, place == 1, *points, sum(points), checked.before[seat], margin),
                *(state.cards_left[seat], _score_position(margin), *values[seat]),
            )


def _score_position(margin: int | None) -> str | None:
    if margin is None:
        return None
    return "ahead" if margin > 0 else "behind" if margin < 0 else "level"


@cache
def _bet_values(stakes: tuple[int, ...], winner: int, rules: RuleSet) -> list[Row]:
    """For each seat, what its bet gained on the mean opponent, and what it put at risk."""

    def margin(bets: tuple[int, ...], first_out: int, seat: int) -> float:
        paid = bet_points(bets, first_out, rules)
        return paid[seat] - (sum(paid) - paid[seat]) / (len(paid) - 1)

    def gain(first_out: int, seat: int) -> float:
        without = (*stakes[:seat], 0, *stakes[seat + 1 :])
        return margin(stakes, first_out, seat) - margin(without, first_out, seat)

    def risk(seat: int) -> float:
        return -sum(gain(other, seat) for other in seats if other != seat) / (len(stakes) - 1)

    seats = range(len(stakes))
    return [(gain(winner, seat), risk(seat)) if stakes[seat] else (None, None) for seat in seats]


def _tricks(game: int, examined: Examined) -> Iterator[Row]:
    name = examined.game.players
    for number, checked in _scored(examined):
        plays_at = [i for i, move in enumerate(checked.run.legal_moves, 1) if move.play]
        played = 0
        for index, trick in enumerate(checked.run.state.tricks, 1):
            led = settle([fits for _, _, fits in trick.plays])[0]
            yield (
                *(game, number, index, plays_at[played], name[trick.plays[0][0]]),
                *(name[trick.winner], name[trick.receiver or 0], _combination(led)),
                *(len(trick.plays), trick.points, trick.bombed),
            )
            played += len(trick.plays)


def _moves(game: int, examined: Examined) -> Iterator[Row]:
    seats = seats_of(examined.game.players)
    for number, checked in _scored(examined):
        state, left, trick = checked.run.state, [c.HAND_SIZE] * len(seats), None
        readings = iter(state.settled_readings())
        plays = (
            (index, play, order == 1, order == len(t.plays))
            for index, t in enumerate(state.tricks, 1)
            for order, (_, play, _) in enumerate(t.plays, 1)
        )
        for index, move in enumerate(checked.run.legal_moves, 1):
            seat = seats[move.player]
            if move.play:
                trick, play, leads, wins = next(plays)
                left[seat] -= play.size
                what = ("play", move.play, *_described(play.cards, next(readings)), left[seat])
                yield game, number, index, trick, move.player, *what, leads, wins, None, None
            else:
                rest = (left[seat], None, None, move.bet, move.give)
                yield game, number, index, trick, move.player, kind_of(move), *_NO_CARDS, *rest


@lru_cache(maxsize=1 << 15)
def _described(cards: c.Cards, reading: Reading) -> Row:
    shape = (None, None, None) if reading.bomb else reading[1:]
    wilds, points = (cards & c.WILDS).bit_count(), c.points(cards)
    return reading.kind, _combination(reading), reading.bomb, *shape, wilds, points


def _combination(reading: Reading) -> str:
    if reading.kind == "set":
        return COMBINATIONS[min(reading.width, 4) - 1]
    return "wide_sequence" if reading.width > 1 else reading.kind


def _hands(game: int, examined: Examined) -> Iterator[Row]:
    for number, checked in _scored(examined):
        for player, hand in zip(examined.game.players, checked.run.state.deal.hands, strict=True):
            if hand:
                measures = features(hand)
                band = next(b for b, top in STRENGTH_BANDS.items() if measures.strength <= top)
                yield game, number, player, checked.run.record.hands[player], *measures, band
            else:
                yield game, number, player, None, *[None] * len(Features._fields), None


def finding_rows(game: int, audit: Audit) -> Iterator[Row]:
    for f in audit.findings:
        slips = ",".join(diagnosis.slip for diagnosis in f.diagnosis) or None
        place = (game, audit.source, audit.index, f.code, f.severity, f.round, f.move, f.line)
        yield *place, f.player, f.message, slips, fitting_rules(f)


ROWS: dict[str, Callable[[int, Examined], Iterator[Row]]] = {
    "games": _games,
    "results": _results,
    "rounds": _rounds,
    "tricks": _tricks,
    "moves": _moves,
    "hands": _hands,
}
