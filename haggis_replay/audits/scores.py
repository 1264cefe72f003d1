"""Compares written scores with computed ones or, on a score sheet, with what is possible."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from haggis_replay.logs.records import Itemised
from haggis_replay.play.runs import Run
from haggis_replay.play.words import by_source, figures
from haggis_replay.rules.cards import ROUND_POINTS
from haggis_replay.rules.round import BETS
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT, Points, first_out_bonus

Written: TypeAlias = int | Itemised | None
Objection: TypeAlias = tuple[str, str]
"""A player, and what is wrong with their figure."""


def written_scores(run: Run) -> list[Written]:
    return list(map(run.record.scores.get, run.players))


def written_sum(written: Written, points: Points | None) -> int | None:
    """A written score as one number. Computed parts stand in for those not written."""
    if not isinstance(written, Itemised):
        return written
    return sum(real if part is None else part for _, part, real in _parts(written, points))


def are_plainly_right(run: Run) -> bool:
    """Whether every score is written, as the one right number."""
    return written_scores(run) == list(map(sum, run.points or ()))


def agree(written: Sequence[Written], points: Sequence[Points]) -> bool:
    return not any(map(_differences, written, points))


def mismatches(run: Run, points: Sequence[Points]) -> list[Objection]:
    return [
        (player, f"{player}: {'; '.join(differences)} ({by_source(computed)})")
        for player, written, computed in zip(run.players, written_scores(run), points, strict=True)
        if (differences := _differences(written, computed))
    ]


def _differences(written: Written, points: Points) -> list[str]:
    if isinstance(written, Itemised):
        return [
            f"{name} written {part}, computed {real}"
            for name, part, real in _parts(written, points)
            if part not in (None, real)
        ]
    total = sum(points)
    return [] if written in (None, total) else [f"written {written}, computed {total}"]


def _parts(written: Itemised, points: Points | None) -> list[tuple[str, int | None, int]]:
    p = points or Points(0, 0, 0, 0, 0, 0)
    return [
        ("going out", written.going_out, p.going_out),
        ("cards", written.cards, p.tricks + p.bomb_gifts + p.leftovers),
        ("bets", written.bets, p.bet_won + p.lost_bets),
    ]


def impossibilities(run: Run) -> Iterator[Objection]:
    """The itemised figures of a line of a score sheet that no round could give."""
    seats, rules = len(run.players), run.state.rules
    bonus = first_out_bonus(rules, seats)
    lines = [s if isinstance(s, Itemised) else Itemised() for s in written_scores(run)]
    for player, line in zip(run.players, lines, strict=True):
        out = line.going_out
        if out and bonus and not _multiple(out, POINTS_PER_CARD_LEFT):
            out, bonus = out - bonus, 0
        if not _multiple(out, POINTS_PER_CARD_LEFT):
            yield player, f"{player}: going out written {line.going_out}, but it comes in fives"
        if not _multiple(line.bets, BETS[1]):
            rule = "are never subtracted" if (line.bets or 0) < 0 else "come in fifteens"
            yield player, f"{player}: bets written {line.bets}, but they {rule}"
        if not _multiple(line.cards, 1):
            yield player, f"{player}: cards written {line.cards}, but they are never negative"

    cards = [line.cards for line in lines]
    total, held = sum(filter(None, cards)), ROUND_POINTS[seats]
    all_counted = rules.leftovers == "first_out" and None not in cards
    if total > held or (all_counted and total < held):
        first = next(p for p, part in zip(run.players, cards, strict=True) if part is not None)
        written = figures(run.players, cards)
        yield first, f"card points add up to {total} ({written}), but a round holds {held}"


def _multiple(figure: int | None, unit: int) -> bool:
    return figure is None or (figure >= 0 and figure % unit == 0)
