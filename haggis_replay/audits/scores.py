"""Compares a round's written scores with the computed ones."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple, TypeAlias

from haggis_replay.logs.records import Itemised, Round
from haggis_replay.play.run import Run
from haggis_replay.play.words import by_source
from haggis_replay.rules.scoring import Claim, Points

Written: TypeAlias = int | Itemised | None
PARTS = ("going_out", "cards", "bets")


class Objection(NamedTuple):
    player: str | None
    """None if the figures are wrong only when taken together."""
    text: str
    field: str = "score"


def written_scores(run: Run) -> list[Written]:
    return list(map(run.record.scores.get, run.players))


def claims_of(record: Round, players: Sequence[str]) -> tuple[Claim, ...]:
    return tuple(
        Claim(s.score, s.going_out, s.cards, s.bets, s.bet, s.out)
        if isinstance(s, Itemised)
        else Claim(s)
        for s in map(record.scores.get, players)
    )


def written_sum(written: Written, points: Points | None) -> int | None:
    """A written score as one number. Computed parts, or else 0, stand in for those not written."""
    if not isinstance(written, Itemised):
        return written
    parts = {name: part for name in PARTS if (part := getattr(written, name)) is not None}
    if written.score is not None or not parts:
        return written.score
    return sum(parts.get(name, getattr(points, name, 0)) for name in PARTS)


def written_sums(run: Run) -> list[int | None]:
    return list(map(written_sum, written_scores(run), run.points or repeat(None)))


def agree(written: Sequence[Written], points: Sequence[Points]) -> bool:
    return not any(any(_differences(*pair)) for pair in zip(written, points, strict=True))


def mismatches(run: Run, points: Sequence[Points]) -> list[Objection]:
    objections = []
    for seat, (player, written) in enumerate(zip(run.players, written_scores(run), strict=True)):
        if wrong := dict([*_differences(written, points[seat]), *_misnoted(written, run, seat)]):
            text = f"{player}: {'; '.join(wrong.values())} ({by_source(points[seat])})"
            objections.append(Objection(player, text, next(iter(wrong))))
    return objections


def _differences(written: Written, points: Points) -> Iterator[tuple[str, str]]:
    """Each wrong figure's field, and how it differs."""
    if isinstance(written, Itemised):
        for name in PARTS:
            part, real = getattr(written, name), getattr(points, name)
            if part not in (None, real):
                yield name, f"{name.replace('_', ' ')} written {part}, computed {real}"
        written = written.score
    if written not in (None, sum(points)):
        yield "score", f"written {written}, computed {sum(points)}"


def _misnoted(written: Written, run: Run, seat: int) -> Iterator[tuple[str, str]]:
    if isinstance(written, Itemised):
        declared, first = run.state.declared.get(seat, 0), run.state.exits[0].seat
        if written.bet not in (None, declared, run.state.stakes[seat]):
            yield "bet", f"bet written {written.bet}, but {declared or 'none'} was made"
        if written.out not in (None, seat == first):
            mark = "first out" if written.out else "not first out"
            yield "out", f"marked as {mark}, but {run.players[first]} went out first"
