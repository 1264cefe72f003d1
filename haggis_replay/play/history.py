"""A typed record of each move of a round, and of what it brought about."""

from copy import copy
from typing import NamedTuple

from haggis_replay.logs.records import Move
from haggis_replay.play.runs import Run
from haggis_replay.rules.combinations import Reading


class GoingOut(NamedTuple):
    place: int
    """1 for the first out, 2 for the second."""
    fullest_hand: int


class TrickEnd(NamedTuple):
    winner: str
    points: int
    bombed: bool


class Gift(NamedTuple):
    """A trick that a bomb won, handed to an opponent."""

    giver: str
    receiver: str
    points: int


class Event(NamedTuple):
    move: Move
    reading: Reading | None = None
    """Of a play: the preferred one of those that the moves so far leave open."""
    exit: GoingOut | None = None
    trick: TrickEnd | None = None
    gift: Gift | None = None
    """On the `give` that chooses a receiver or, where there is no choice, with the trick."""


def history(run: Run) -> tuple[Event, ...]:
    players, readings, states = run.players, iter(run.state.settled_readings()), run.states()
    state, events = next(states), []
    for move in run.legal_moves:
        exits, tricks, gift_was_due = len(state.exits), len(state.tricks), state.giver is not None
        state, out, end, gift = next(states), None, None, None
        if len(state.exits) > exits:
            out = GoingOut(len(state.exits), max(state.exits[-1].cards_left))
        if len(state.tricks) > tricks or gift_was_due:
            trick = state.tricks[-1]
            if not gift_was_due:
                end = TrickEnd(players[trick.winner], trick.points, trick.bombed)
            if trick.bombed and trick.receiver is not None:
                gift = Gift(players[trick.winner], players[trick.receiver], trick.points)
        events.append(Event(copy(move), next(readings) if move.play else None, out, end, gift))
    return tuple(events)
