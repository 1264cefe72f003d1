"""Where a game being recorded stands: which round is open, and whose turn it is."""

from typing import NamedTuple

from msgspec.structs import replace

from haggis_replay.audits.check import GameCheck
from haggis_replay.logs.records import Game
from haggis_replay.play.runs import Run, run_round
from haggis_replay.rules.rulesets import rule_set


class Turn(NamedTuple):
    round: int
    """The round that the next move belongs to. It may not have begun."""
    player: str
    task: str
    game_over: bool = False


def last_run(game: Game) -> Run | None:
    return run_round(game.rounds[-1], game.players, rule_set(game.rules)) if game.rounds else None


def next_turn(game: Game) -> Turn:
    run = last_run(game)
    is_open = run is not None and not run.points and not run.record.scores
    number = len(game.rounds) + (not is_open)
    if run and is_open and not game.conceded and (due := _due_in(run)):
        return Turn(number, game.players[due[0]], due[1])
    check = GameCheck(
        replace(game, rounds=game.rounds[: number - 1]), rule_set(game.rules), game.target
    )
    list(check.findings())
    by_written_totals = check.ledger.leader(check.ledger.written, check.rules)
    over = bool(game.conceded) or not check.ledger.play_goes_on()
    return Turn(number, game.players[by_written_totals or 0], "to lead", over)


def _due_in(run: Run) -> tuple[int, str] | None:
    state = run.state
    if run.illegal:
        turns = [move.player for move in run.record.moves or () if move.play or move.passed]
        seat = run.players.index(turns[-1]) + 1 if turns else 0
        return seat % len(run.players), "(unchecked)"
    if state.giver is not None:
        return state.giver, "to give the trick"
    return None if state.turn is None else (state.turn, "to play" if state.trick else "to lead")
