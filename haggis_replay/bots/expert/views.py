"""A round as one seat has seen it, in the compiled form."""

from typing import NamedTuple

import numpy as np

from haggis_replay.bots.expert.moves import CODE_SHIFT, PASS, Moves
from haggis_replay.bots.expert.state import AMOUNTS, BET_SHIFT, STATE, WAIT, make, set_rules
from haggis_replay.bots.solver.layout import Record, encode
from haggis_replay.play.run import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading, read_play


class View(NamedTuple):
    """The other hands are made up from the unseen cards, so that they have the right sizes."""

    seat: int
    start: Record
    movers: Moves
    options: Moves
    """What each mover did, from the start until now."""
    now: Record
    tables: list[int]
    """Each reading of the play on the table that is still open."""


def play_option(cards: c.Cards, reading: Reading) -> int:
    return encode(reading) << CODE_SHIFT | cards


def bet_option(amount: int) -> int:
    return AMOUNTS.index(amount) << BET_SHIFT | WAIT


def view_of(run: Run, seat: int, leader: int) -> View:
    """Of a legal run with suits, in which this seat's hand is known. No other hand is read."""
    states = np.zeros(2, STATE)
    states["seats"], states["turn"] = run.state.seats, leader
    set_rules(states, run.state.rules, run.state.seats)
    states["unplayed"], states["hands"] = _deal(run, seat)
    start, now = states
    movers, options = _history(run)
    for mover, option in zip(movers, options, strict=True):
        make(now, mover, option)
    states["banked"] += _gifts_chosen(run)
    tables = sorted(map(encode, run.state.on_table or [None]))
    return View(seat, start, np.array(movers, np.int64), np.array(options, np.int64), now, tables)


def _deal(run: Run, seat: int) -> tuple[c.Cards, list[c.Cards]]:
    seats = run.state.seats
    hands = [run.state.played_by(other) & c.NATURALS for other in range(seats)]
    hands[seat] = run.state.deal.hands[seat]
    seen = sum(hands)
    # Until a two-player round has shown its fourth suit, either of the others will do.
    deck = sum(sorted(c.OF_SUIT, key=lambda suit: not suit & seen)[: c.SUITS_IN_PLAY[seats]])
    unseen = c.singles(deck ^ seen)
    for other in range(seats):
        hands[other] += sum(
            unseen.pop() for _ in range(c.DEALT_NATURALS - hands[other].bit_count())
        )
    return deck, [hand | c.WILDS for hand in hands] + [0] * (3 - seats)


def _history(run: Run) -> tuple[list[int], list[int]]:
    readings, movers, options = iter(run.state.resolved_readings()), [], []
    for move in run.moves_made:
        mover = run.players.index(move.player)
        if move.play:
            options.append(play_option(read_play(move.play).cards, next(readings)))
        elif move.passed:
            options.append(PASS)
        elif move.bet and run.state.stakes[mover]:
            options.append(bet_option(move.bet))
        else:
            continue
        movers.append(mover)
    return movers, options


def _gifts_chosen(run: Run) -> list[float]:
    """What to add to each seat's points, since the compiled round splits a chosen gift evenly."""
    changes = [0.0] * 3
    if run.state.seats == 3 and run.state.rules.bomb_trick == "chosen":
        for trick in run.state.tricks:
            if trick.bombed and trick.receiver is not None:
                changes[trick.receiver] += trick.points / 2
                changes[3 - trick.receiver - trick.winner] -= trick.points / 2
    return changes
