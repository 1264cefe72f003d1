"""The decisions of a round that can be valued."""

from collections.abc import Iterator
from typing import NamedTuple

from haggis_replay.bots.solver.situation import PASS, Move, Situation
from haggis_replay.play.runs import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import read_play, readings


class Decision(NamedTuple):
    move: int
    player: str
    opponent: str
    situation: Situation
    played: Move
    unseen: c.Cards
    """The natural cards that the player had not seen: the opponent's, and the haggis."""


def obstacle(run: Run) -> str | None:
    """Why a round cannot be reviewed, if it cannot."""
    if len(run.players) != 2:
        return "three players"
    if run.illegal:
        return "an illegal move or deal"
    if not run.made:
        return "no moves"
    return None if all(run.state.deal.hands) else "an unknown hand"


def decisions(run: Run, most_cards: int) -> Iterator[Decision]:
    """Every play and pass made with no more than `most_cards` in both hands."""
    dealt = sum(run.state.deal.hands)
    haggis, settled, on_table = c.suits_of(dealt) ^ dealt, iter(run.state.settled_readings()), None
    for number, (move, state) in enumerate(zip(run.legal_moves, run.states(), strict=False), 1):
        if not (move.play or move.passed):
            continue
        played = (read_play(move.play).cards, next(settled)) if move.play else PASS
        if sum(state.cards_left) <= most_cards:
            seat = run.players.index(move.player)
            situation = Situation.of(state, seat=seat, on_table=on_table)
            unseen = haggis | situation.theirs & c.NATURALS
            yield Decision(number, move.player, run.players[1 - seat], situation, played, unseen)
        on_table = played[1]


def words(move: Move) -> str:
    """A move as `haggis record` takes it. The reading is given only if there is a choice."""
    cards, reading = move
    if reading is None:
        return "pass"
    return c.text(cards) + (f" as {reading.declaration}" if len(readings(cards)) > 1 else "")
