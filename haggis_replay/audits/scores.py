"""Compares a round's written scores with the computed ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haggis_replay.logs.records import Itemised, Round
from haggis_replay.play.game import PARTS, Written, written_scores
from haggis_replay.play.run import Run
from haggis_replay.rules.scoring import Claim, Points, by_source


class Objection(NamedTuple):
    player: str | None
    """None if the figures are wrong only when taken together."""
    text: str
    field: str = "score"


def claims_of(record: Round, players: Sequence[str]) -> tuple[Claim, ...]:
    return tuple(
        Claim(s.score, s.going_out, s.cards, s.bets, s.bet, s.out)
        if isinstance(s, Itemised)
        else Claim(s)
        for s in map(record.scores.get, players)
    )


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
