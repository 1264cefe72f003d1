"""What the three screens with a hand share: the user's move, the bots' replies, and the table.

Everything that is sent from here holds only what the user can see.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias, TypedDict

from haggis_replay.bots.protocol import Bot
from haggis_replay.bots.referee import Referee
from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board, run_of, standing_of
from haggis_replay.replays.steps import Step, run_steps
from haggis_replay.views import captions
from haggis_replay.views.pages.table import position_data
from haggis_replay.views.text import clean
from haggis_replay.words import highest_first

Data: TypeAlias = dict[str, Any]

Chosen = TypedDict(
    "Chosen",
    {"cards": list[str], "reading": str | None, "pass": bool, "bet": int, "give": str},
    total=False,
)
"""A move as the user chose it: cards and perhaps their reading, a pass, a bet or a gift."""


class Refused(Exception):
    """A move that cannot be made as it was chosen. `readings` are those to choose between."""

    def __init__(self, message: str, readings: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.readings = readings or {}

    def data(self) -> Data:
        readings = [{"reading": key, "words": words} for key, words in self.readings.items()]
        return {"refused": {"message": clean(self), "readings": readings}}


def legal_move(board: Board, player: str, chosen: Chosen) -> Move:
    """The chosen move in its clean form. Raises `Refused` if it is illegal or ambiguous."""
    cards, give = " ".join(chosen.get("cards", ())), chosen.get("give")
    passed, bet = chosen.get("pass", False), chosen.get("bet")
    if sum([bool(cards), passed, bet is not None, bool(give)]) != 1:
        raise Refused("Pick the cards to play.")
    trial = board.seen_by(player)  # so that the reason for a refusal cannot name a hidden card
    try:
        trial.push(Move(player, cards or None, chosen.get("reading"), passed, bet, give))
    except HaggisError as error:
        raise Refused(_sentence(error)) from None
    run = run_of(trial)
    if run.lacks_suits and not run_of(board).lacks_suits:
        raise Refused("Give each card with its suit.")
    if cards:
        *_, fits = run.state.played()[-1]
        readings = {reading.declaration: str(reading) for reading in sorted(fits)}
        if len(readings) > 1:
            raise Refused("These cards can be played in more than one way.", readings)
    return run.moves_made[-1]


def let_bots_move(board: Board, bots: Mapping[str, Bot], player: str) -> None:
    """Make the bots' moves, until `player` has something to decide or the round is over."""
    referee = Referee(board, bots, f"round {standing_of(board).number}")
    while turn := board.turn:
        is_before_lead = not run_of(board).lead()
        for name in bots:
            if (is_before_lead or name == turn) and board.legal_bets(name):
                referee.ask_for_bet(name)
        bets_close = run_of(board).state.rules.bets == "before_play"
        if turn == player or (bets_close and board.legal_bets(player)):
            return
        referee.ask_for_move(turn)


def turn_data(board: Board, player: str, since: int | None = None, only: str | None = None) -> Data:
    """The table as `player` sees it, and what they can do.

    There is a frame for each move after the first `since`, or else just one for the last. The
    moves before those are `earlier`, in words. `only` limits the choice to a "bet" or a "play".
    """
    run, standing = run_of(board), standing_of(board)
    steps = run_steps(run, standing)
    steps[-1] = replace(steps[-1], position=board.position)  # it knows who is to lead
    shown = steps[-1:] if since is None else steps[since + 1 :]
    can = _choices(board, player, only)
    return {
        "player": clean(player),
        "round": standing.number,
        "rules": run.state.rules.name,
        "target": standing.target,
        "frames": [_frame(step.seen_by(player)) for step in shown],
        "earlier": list(map(_words, steps[1 : len(steps) - len(shown)])),
        "can": can,
        "prompt": _prompt(can, board),
        "over": board.is_over,
    }


def _choices(board: Board, player: str, only: str | None) -> Data:
    state, on_turn = run_of(board).state, board.turn == player and only != "bet"
    must_give = on_turn and state.giver is not None
    can_play = on_turn and not must_give
    bets = [] if state.exits or only == "play" else board.legal_bets(player)
    return {
        "play": can_play,
        "pass": can_play and bool(state.trick),
        "bets": [bet for bet in bets if bet or not can_play],  # to play is to decline
        "give": [other for other in board.players if other != player] if must_give else [],
    }


def _prompt(can: Data, board: Board) -> str:
    if board.scores:
        return clean(f"The round is over: {highest_first(board.scores)}.")
    if can["give"]:
        return "Your bomb won the trick. Choose who takes its cards."
    if can["play"]:
        task = "Beat the last play, or pass." if can["pass"] else "Your lead."
        return task + (" You may bet first." if can["bets"] else "")
    if can["bets"]:
        return "Do you bet on going out first?"
    return "There is nothing to decide here."


def _frame(step: Step) -> Data:
    scores = captions.score_table(step)
    return _words(step) | {
        "position": position_data(step.position),
        "scores": [scores.headings, *scores.rows] if scores.rows else None,
    }


def _words(step: Step) -> Data:
    return {"text": clean(step.text), "notes": list(map(clean, step.notes))}


def _sentence(error: HaggisError) -> str:
    return error.lines[0].rstrip(".") + "."
