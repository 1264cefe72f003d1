"""The decisions of a round that can be valued."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from haggis_replay.engine.solver.search import Situation, Solver, SolverMove, Unsolved
from haggis_replay.intervals import student_t
from haggis_replay.logs.records import Round
from haggis_replay.play.board import Board
from haggis_replay.play.known_cards import with_whole_hands
from haggis_replay.play.run import Run, has_bare_ranks
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import readings
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import Standing


class Decision(NamedTuple):
    move: int
    player: str
    opponent: str
    situation: Situation
    played: SolverMove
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
    hands = with_whole_hands(run.record, run.players).hands
    if any(map(has_bare_ranks, [*hands.values(), *(m.play or "" for m in run.moves_made)])):
        return "no suits. From Board Game Arena, save the page rather than paste it"
    return None if len(hands) == 2 else "an unknown hand"


def decisions(
    record: Round, players: Sequence[str], rules: RuleSet, most_cards: int
) -> Iterator[Decision]:
    """Every play and pass made with no more than `most_cards` in both hands."""
    hands = with_whole_hands(record, players).hands
    history = Board._of(Round(hands, moves=record.moves), players, rules, Standing()).history
    leader = next((players.index(event.move.player) for event in history if event.reading), None)
    board, on_table = Board._of(Round(hands), players, rules, Standing(leader)), None
    dealt = c.mask(" ".join(hands.values()).split())
    haggis = c.suits_of(dealt) ^ dealt
    for number, (move, reading, *_) in enumerate(history, 1):
        if move.play or move.passed:
            if sum(board._state.cards_left) <= most_cards:
                situation = Situation.of(board._state, on_table=on_table)
                opponent = next(player for player in players if player != board.turn)
                played = c.mask((move.play or "").split()), reading
                unseen = haggis | situation.theirs & c.NATURALS
                yield Decision(number, move.player, opponent, situation, played, unseen)
            on_table = reading
        board.push(move)


def words(move: SolverMove) -> str:
    """A move as `haggis record` takes it. The reading is given only if there is a choice."""
    cards, reading = move
    if reading is None:
        return "pass"
    return c.text(cards) + (f" as {reading.declaration}" if len(readings(cards)) > 1 else "")


# FROM-DOCSTRING Could the player have known better? Compares moves over deals of the cards they had not seen.

FALSE_ALARMS = 0.025
"""At most about this share of sound moves are called mistakes, however many alternatives."""


class Improvement(NamedTuple):
    move: SolverMove
    margin: float
    error: float
    """The standard error of the margin."""


def clear_improvement(solver: Solver, decision: Decision, deals: int) -> Improvement | None:
    """The best of the alternatives that gain clearly more than the sampling error."""
    gains = sampled_gains(solver, decision, deals)
    t = student_t(1 - FALSE_ALARMS / len(gains), freedom=deals)
    # One made-up deal with no gain keeps a few deals that happen to agree from seeming certain.
    estimates = (
        Improvement(move, fmean(each), stdev([0, *each]) / sqrt(deals))
        for move, each in gains.items()
    )
    clear = (estimate for estimate in estimates if estimate.margin > t * estimate.error)
    return max(clear, key=lambda estimate: estimate.margin, default=None)


def sampled_gains(solver: Solver, decision: Decision, deals: int) -> dict[SolverMove, list[int]]:
    """For each alternative, what it gains over the played move in each deal."""
    situation, unseen = decision.situation, c.singles(decision.unseen)
    # The seed has only what the player could see, so where the unseen cards lay changes nothing.
    random = Random(f"{situation.mine} {decision.unseen}")
    held = (situation.theirs & c.NATURALS).bit_count()
    hands = Counter(sum(random.sample(unseen, held)) for _ in range(deals))
    gains = {move: list[int]() for move in situation.moves() if move != decision.played}
    for hand, times in hands.items():
        dealt = situation.with_opponent(hand)
        played = solver.value_of(dealt, decision.played)
        for move, each in gains.items():
            each += [solver.value_of(dealt, move) - played] * times
    return gains


# FROM-DOCSTRING Values the decisions of a round, and gives each its verdict.

ALWAYS_SOLVED_CARDS = 24
NODE_BUDGET = 150_000_000
"""For each value of a position with more cards than that."""
MOST_CARDS_SAMPLED = 20
_this_thread = threading.local()


class Verdict(NamedTuple):
    best: int | None = None
    played: int | None = None
    cost: int | None = None
    best_move: str | None = None
    verdict: str = "unsolved"
    alternative: str | None = None
    margin: float | None = None
    margin_error: float | None = None
    line: str | None = None


def judge_round(deals: int, decisions: Sequence[Decision]) -> list[Verdict]:
    """Backwards, since each position's search passes through the later ones."""
    solver, verdicts = _solver(), [Verdict()] * len(decisions)
    for index, decision in reversed(list(enumerate(decisions))):
        large = decision.situation.cards_left > ALWAYS_SOLVED_CARDS
        solver.node_budget = NODE_BUDGET if large else None
        try:
            verdicts[index] = judge(solver, decision, deals)
        except Unsolved:
            break  # the earlier positions are larger still
    return verdicts


def judge(solver: Solver, decision: Decision, deals: int) -> Verdict:
    situation = decision.situation
    played, best = solver.value_of(situation, decision.played), solver.value(situation)
    if played == best:
        verdict = "best" if len(situation.moves()) > 1 else "forced"
        return Verdict(best, played, 0, words(decision.played), verdict)
    costly = Verdict(best, played, best - played, words(solver.best(situation)[1]), "unchecked")
    if not deals or situation.cards_left > MOST_CARDS_SAMPLED:
        return costly
    better = clear_improvement(solver, decision, deals)
    if better is None:
        return costly._replace(verdict="hindsight")
    return costly._replace(
        verdict="mistake",
        alternative=words(better.move),
        margin=round(better.margin, 2),
        margin_error=round(better.error, 2),
        line=_line(solver, decision, better.move),
    )


def _line(solver: Solver, decision: Decision, first: SolverMove) -> str:
    """A move, and the best play that follows it with the cards as they really lay."""
    moves = [first, *solver.line(decision.situation.after(first))]
    turns = zip(cycle([decision.player, decision.opponent]), moves, strict=False)
    return ", ".join(f"{player} {words(move)}" for player, move in turns)


def _solver() -> Solver:
    """One for each thread: its table is large and serves every round, but cannot be shared."""
    if not hasattr(_this_thread, "solver"):
        _this_thread.solver = Solver()
    solver: Solver = _this_thread.solver
    return solver
