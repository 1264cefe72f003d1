"""Encodes a round as one seat sees it, for the compiled code."""

from typing import NamedTuple

import numpy as np

from haggis_replay.engine.encoding import (
    BET_AMOUNTS,
    NO_MOVE,
    PASS,
    Moves,
    Record,
    Records,
    encode_bet,
    encode_play,
    encode_reading,
)
from haggis_replay.engine.expert.rules import STATE, make_moves
from haggis_replay.play.run import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import read_play
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import first_out_bonus


class EncodedView(NamedTuple):
    """A round as one seat has seen it, in the form that compiled code takes.

    The other hands are filled with arbitrary unseen cards, so that they have the right sizes.
    """

    seat: int
    movers: Moves
    options: Moves
    """What each mover did, from the start until now."""
    faced: Moves
    """The code on the table before each of those moves."""
    now: Record
    tables: list[int]
    """The code of each reading that the play on the table may still have."""

    @property
    def unseen(self) -> c.Cards:
        """The natural cards in the other hands and the haggis."""
        return int(self.now["unplayed"] & ~self.now["hands"][self.seat])

    def hidden(self, seat: int) -> int:
        """How many of a seat's cards the viewer cannot see."""
        return 0 if seat == self.seat else (int(self.now["hands"][seat]) & c.NATURALS).bit_count()

    def turns(self, seat: int) -> Moves:
        """A row for each of a seat's plays and passes: the code on the table, and the move."""
        is_turn = (self.movers == seat) & (self.options & NO_MOVE == 0)
        return np.column_stack([self.faced[is_turn], self.options[is_turn]])


def encode_view(run: Run, seat: int, leader: int) -> EncodedView:
    """A seat's view of a legal run with suits. Only this seat's hand is read."""
    movers, options = _history(run)
    states = np.zeros(len(movers) + 1, STATE)
    states["seats"], states["turn"] = run.state.seats, leader
    set_rules(states, run.state.rules, run.state.seats)
    states["unplayed"], states["hands"] = _deal(run, seat)
    make_moves(states, movers, options)
    states[-1:]["banked"] += _gift_corrections(run)
    states[-1:]["declined"] = [run.state.declared.get(other) == 0 for other in range(3)]
    tables = sorted(map(encode_reading, run.state.on_table or [None]))
    return EncodedView(seat, movers, options, states["table"][:-1], states[-1], tables)


def set_rules(states: Records, rules: RuleSet, seats: int) -> None:
    """Write a rule set into `STATE` records."""
    states["bonus"] = first_out_bonus(rules, seats)
    states["smallest_bet"] = BET_AMOUNTS.index(rules.smallest_bet)
    states["early_bets"] = rules.bets == "before_play"
    states["shared_bets"] = rules.lost_bet == "winner_and_non_bettors"
    states["leftovers"] = rules.leftovers == "first_out"
    states["last_holder"] = rules.round_ends == "last_holder"
    states["fixed_gift"] = rules.bomb_trick == "runner_up"


def _deal(run: Run, seat: int) -> tuple[c.Cards, list[c.Cards]]:
    """The deck and the starting hands, with arbitrary cards wherever the seat cannot see."""
    seats = run.state.seats
    hands = [run.state.played_by(other) & c.NATURALS for other in range(seats)]
    hands[seat] = run.state.deal.hands[seat]
    seen = sum(hands)
    # Until a two-player round has shown its fourth suit, either unseen suit will do.
    deck = sum(sorted(c.OF_SUIT, key=lambda suit: not suit & seen)[: c.SUITS_IN_PLAY[seats]])
    unseen = c.singles(deck ^ seen)
    for other in range(seats):
        hands[other] += sum(
            unseen.pop() for _ in range(c.DEALT_NATURALS - hands[other].bit_count())
        )
    return deck, [hand | c.WILDS for hand in hands] + [0] * (3 - seats)


def _history(run: Run) -> tuple[Moves, Moves]:
    """The seat and the encoded option of every play, pass and valid bet so far."""
    readings, movers, options = iter(run.state.resolved_readings()), [], []
    for move in run.moves_made:
        mover = run.players.index(move.player)
        if move.play:
            options.append(encode_play(read_play(move.play).cards, next(readings)))
        elif move.passed:
            options.append(PASS)
        elif move.bet and run.state.stakes[mover]:
            options.append(encode_bet(move.bet))
        else:
            continue
        movers.append(mover)
    return np.array(movers, np.int64), np.array(options, np.int64)


def _gift_corrections(run: Run) -> list[float]:
    """What to add to each seat's points, since the compiled round splits a chosen gift evenly."""
    changes = [0.0] * 3
    if run.state.seats == 3 and run.state.rules.bomb_trick == "chosen":
        for trick in run.state.tricks:
            if trick.bombed and trick.receiver is not None:
                changes[trick.receiver] += trick.points / 2
                changes[3 - trick.receiver - trick.winner] -= trick.points / 2
    return changes
