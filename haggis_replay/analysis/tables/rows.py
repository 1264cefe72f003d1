"""The rows that one audited game adds to each table."""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec import structs

from haggis_replay.analysis.tables.schema import (
    COMBINATIONS,
    STRENGTH_BANDS,
    FindingRow,
    GameRow,
    HandRow,
    MoveRow,
    ResultRow,
    RoundRow,
    Row,
    TrickRow,
    WrittenRow,
)
from haggis_replay.audits.audit import Audit, AuditedGame, is_missing_path
from haggis_replay.audits.check import AuditedRound
from haggis_replay.audits.findings import fitting_rules
from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.logs.records import Itemised
from haggis_replay.play.game import PARTS, Written
from haggis_replay.play.run import kind_of, seats_of
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading, resolve_readings
from haggis_replay.rules.hands import known_features
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import bet_points
from haggis_replay.rules.standing import complete, lead, margin

_NOT_ITEMISED = Itemised()


def _scored(examined: AuditedGame) -> list[tuple[int, AuditedRound]]:
    """The rounds that were scored from their moves, with their numbers."""
    return [
        (number, checked) for number, checked in enumerate(examined.rounds, 1) if checked.points
    ]


def _first_leader(examined: AuditedGame) -> str | None:
    first_lead = examined.rounds[0].run.lead() if examined.rounds else None
    return examined.game.players[first_lead[1]] if first_lead else None


def _games(game: int, examined: AuditedGame) -> Iterator[GameRow]:
    audit = examined.audit
    yield GameRow(
        game=game,
        source=audit.source,
        index=audit.index,
        id=audit.id,
        date=audit.date,
        player_count=len(audit.players),
        rule_set=audit.rules,
        target=None if audit.target == "none" else audit.target,
        status=audit.status,
        verified=audit.verified,
        finished=audit.finished,
        winner=audit.winner,
        conceded=examined.game.conceded,
        first_leader=_first_leader(examined),
        rounds_recorded=len(examined.rounds),
        rounds_scored=len(_scored(examined)),
        time=examined.game.time,
        audit_notes="\n".join(audit.notes) or None,
    )


def _results(game: int, examined: AuditedGame) -> Iterator[ResultRow]:
    audit, leader = examined.audit, _first_leader(examined)
    totals = audit.totals or {}
    standing = {p: (p == audit.winner, totals.get(p, 0)) for p in audit.players}
    for seat, player in enumerate(audit.players, 1):
        place = 1 + sum(other > standing[player] for other in standing.values())
        yield ResultRow(
            game=game,
            player=player,
            seat=seat,
            total=totals.get(player),
            final_place=place if audit.winner else None,
            won_game=player == audit.winner if audit.winner else None,
            led_first=player == leader if leader else None,
        )


def _rounds(game: int, examined: AuditedGame) -> Iterator[RoundRow]:
    players = examined.game.players
    for number, checked in _scored(examined):
        state, before = checked.run.state, complete(checked.before)
        leader, written = state.tricks[0].plays[0][0], checked.run.record.scores
        places = {out.seat: place for place, out in enumerate(state.exits, 1)}
        values = _bet_values(tuple(state.stakes), state.exits[0].seat, state.rules)
        scores = list(map(sum, checked.points or ()))
        for seat, points in enumerate(checked.points or ()):
            place, (gain, risk) = places.get(seat, len(places) + 1), values[seat]
            ahead_by = lead(before, seat) if before else None
            yield RoundRow(
                game=game,
                round=number,
                player=players[seat],
                seat=seat + 1,
                lead=seat == leader,
                bet=state.stakes[seat],
                place=place,
                won_round=place == 1,
                going_out=points.going_out,
                tricks=points.tricks,
                bomb_gifts=points.bomb_gifts,
                leftovers=points.leftovers,
                bet_won=points.bet_won,
                lost_bets=points.lost_bets,
                score=scores[seat],
                score_before=checked.before[seat],
                margin_before=ahead_by,
                cards_held=state.cards_left[seat],
                score_position=_score_position(ahead_by),
                bet_gain=gain,
                bet_risk=risk,
                written_score=checked.written[seat] if players[seat] in written else None,
                margin=margin(scores, seat),
            )


def _written(game: int, examined: AuditedGame) -> Iterator[WrittenRow]:
    players = examined.game.players
    for number, checked in enumerate(examined.rounds, 1):
        if checked.points:
            continue
        scores = map(checked.run.record.scores.get, players)
        parts = list(map(_itemised, scores, checked.written))
        first_out = _written_first_out(parts)
        for seat, own in enumerate(parts):
            yield WrittenRow(
                game=game,
                round=number,
                player=players[seat],
                seat=seat + 1,
                carried=not checked.after_end,
                score=checked.written[seat],
                total_after=checked.after[seat],
                bet=own.bet,
                won_round=None if first_out is None else seat == first_out,
                going_out=own.going_out,
                card_points=own.cards,
                bet_points=own.bets,
            )


def _itemised(written: Written, score: int | None) -> Itemised:
    """The parts of a written score. If the given parts make up the whole score, the rest are 0."""
    if not isinstance(written, Itemised):
        return _NOT_ITEMISED
    parts = {name: getattr(written, name) for name in PARTS}
    known = [part for part in parts.values() if part is not None]
    if not known or sum(known) != score:
        return written
    return structs.replace(written, **{name: part or 0 for name, part in parts.items()})


def _written_first_out(parts: list[Itemised]) -> int | None:
    """The one seat marked as out first, or else the only one that scored for going out."""
    seats = [seat for seat, own in enumerate(parts) if own.out]
    if not seats and all(own.going_out is not None for own in parts):
        seats = [seat for seat, own in enumerate(parts) if own.going_out]
    return seats[0] if len(seats) == 1 else None


def _score_position(ahead_by: int | None) -> str | None:
    if ahead_by is None:
        return None
    return "ahead" if ahead_by > 0 else "behind" if ahead_by < 0 else "level"


@cache
def _bet_values(
    stakes: tuple[int, ...], winner: int, rules: RuleSet
) -> list[tuple[float | None, float | None]]:
    """For each seat, what its bet gained on the mean opponent, and what it put at risk."""

    def gain(first_out: int, seat: int) -> float:
        without = (*stakes[:seat], 0, *stakes[seat + 1 :])
        paid, unpaid = (bet_points(bets, first_out, rules) for bets in (stakes, without))
        return margin(paid, seat) - margin(unpaid, seat)

    def risk(seat: int) -> float:
        return -sum(gain(other, seat) for other in seats if other != seat) / (len(stakes) - 1)

    seats = range(len(stakes))
    return [(gain(winner, seat), risk(seat)) if stakes[seat] else (None, None) for seat in seats]


def _tricks(game: int, examined: AuditedGame) -> Iterator[TrickRow]:
    name = examined.game.players
    for number, checked in _scored(examined):
        plays_at = [i for i, move in enumerate(checked.run.moves_made, 1) if move.play]
        played = 0
        for index, trick in enumerate(checked.run.state.tricks, 1):
            yield TrickRow(
                game=game,
                round=number,
                trick=index,
                move=plays_at[played],
                leader=name[trick.plays[0][0]],
                winner=name[trick.winner],
                receiver=name[trick.receiver or 0],
                combination=_combination(resolve_readings([fits for _, _, fits in trick.plays])[0]),
                plays=len(trick.plays),
                points=trick.points,
                bombed=trick.bombed,
            )
            played += len(trick.plays)


def _moves(game: int, examined: AuditedGame) -> Iterator[MoveRow]:
    seats = seats_of(examined.game.players)
    for number, checked in _scored(examined):
        state, left, trick = checked.run.state, [c.HAND_SIZE] * len(seats), None
        readings = iter(state.resolved_readings())
        plays = (
            (index, play, order == 1, order == len(t.plays))
            for index, t in enumerate(state.tricks, 1)
            for order, (_, play, _) in enumerate(t.plays, 1)
        )
        for index, move in enumerate(checked.run.moves_made, 1):
            seat = seats[move.player]
            if move.play:
                trick, play, leads, wins = next(plays)
                row = MoveRow(game, number, index, trick, move.player, "play", move.play)
                row.leads_trick, row.wins_trick = leads, wins
                _fill_in_play(row, play.cards, next(readings))
                left[seat] -= play.size
            else:
                row = MoveRow(game, number, index, trick, move.player, kind_of(move))
                row.amount, row.given_to = move.bet, move.give
            row.cards_left = left[seat]
            yield row


def _fill_in_play(row: MoveRow, cards: c.Cards, reading: Reading) -> None:
    row.kind, row.combination = reading.kind, _combination(reading)
    row.wilds_used, row.card_points = (cards & c.WILDS).bit_count(), c.points(cards)
    if reading.kind == "bomb":
        row.bomb = reading.bomb
    else:
        row.width, row.length, row.rank = reading.width, reading.length, reading.top


@cache
def _combination(reading: Reading) -> str:
    if reading.kind == "set":
        return COMBINATIONS[min(reading.width, 4) - 1]
    return "wide_sequence" if reading.width > 1 else reading.kind


def _hands(game: int, examined: AuditedGame) -> Iterator[HandRow]:
    """The hands as recorded. Suits that the audit chose for bare ranks are not used."""
    for number, checked in _scored(examined):
        for player in examined.game.players:
            if not (cards := checked.run.record.hands.get(player)):
                yield HandRow(game, number, player)
                continue
            ranks = [rank for card in cards.split() if (rank := CARD_RANKS[card]) in c.RANKS]
            features = known_features(cards)
            yield HandRow(
                game=game,
                round=number,
                player=player,
                cards=cards,
                **features,
                strength_band=_band(features["strength"]),
                tens=ranks.count(10),
                rank_sum=sum(ranks),
            )


def _band(strength: int | None) -> str | None:
    if strength is None:
        return None
    return next(band for band, top in STRENGTH_BANDS.items() if strength <= top)


def finding_rows(game: int, audit: Audit) -> Iterator[FindingRow]:
    for finding in audit.findings:
        yield FindingRow(
            game=game,
            source=audit.source,
            index=None if is_missing_path(audit) else audit.index,
            code=finding.code,
            severity=finding.severity,
            round=finding.round,
            move=finding.move,
            line=finding.line,
            player=finding.player,
            message=finding.message,
            slips=",".join(cause.slip for cause in finding.diagnosis) or None,
            fitting_rules=fitting_rules(finding),
            spot=finding.spot,
            details="\n".join(finding.details) or None,
            causes="\n".join(cause.message for cause in finding.diagnosis) or None,
        )


ROWS: dict[str, Callable[[int, AuditedGame], Iterator[Row]]] = {
    "games": _games,
    "results": _results,
    "rounds": _rounds,
    "written": _written,
    "tricks": _tricks,
    "moves": _moves,
    "hands": _hands,
}
