"""The review's verdicts: solve each decision of a round, then tell mistakes from bad luck.

A costly move is a `mistake` if another is clearly better over deals of the cards that the player
had not seen. Otherwise it is wrong only in `hindsight`.
"""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from math import nan, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from haggis_replay.engine.solver.solver import Situation, Solver, SolverMove, Unsolved
from haggis_replay.intervals import student_t
from haggis_replay.logs.records import Round
from haggis_replay.play.known_cards import with_whole_hands
from haggis_replay.play.run import Run, history, run_round
from haggis_replay.replays.annotations import Annotation, Choice, Improvement, Solution
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import readings

ALWAYS_SOLVED_CARDS = 24
NODE_BUDGET = 150_000_000
"""The most nodes to search for one value of a position with more than `ALWAYS_SOLVED_CARDS`."""
MOST_CARDS_SAMPLED = 20
FALSE_ALARMS = 0.025
"""At most about this share of sound moves are called mistakes, however many alternatives."""
_this_thread = threading.local()


class Decision(NamedTuple):
    """A play or pass, with the position in which it was made."""

    round: int
    move: int
    player: str
    opponent: str
    situation: Situation
    played: SolverMove
    unseen: c.Cards
    """The natural cards that the player had not seen: the opponent's, and the haggis."""


def decisions(logged: Run, round: int, most_cards: int) -> Iterator[Decision]:
    """Each play and pass of a legal round that was made with at most `most_cards` in both hands."""
    players = logged.players
    hands = with_whole_hands(logged.record, players).hands
    run = run_round(Round(hands, moves=logged.record.moves), players, logged.state.rules)
    dealt = c.mask(" ".join(hands.values()).split())
    haggis, on_table = c.suits_of(dealt) ^ dealt, None
    states_before = zip(history(run), run.states(), strict=False)
    for number, ((move, reading, *_), state) in enumerate(states_before, 1):
        if not (move.play or move.passed):
            continue
        if sum(state.cards_left) <= most_cards:
            state.turn = seat = players.index(move.player)  # not set before the first lead
            situation = Situation.of(state, on_table=on_table)
            played = c.mask((move.play or "").split()), reading
            unseen = haggis | situation.theirs & c.NATURALS
            yield Decision(round, number, move.player, players[1 - seat], situation, played, unseen)
        on_table = reading


def solve_round(decisions: Sequence[Decision], deals: int) -> list[Annotation]:
    """An annotation for each decision. They are solved last first, to reuse the later searches."""
    solver, annotations = _solver(), list(map(_unsolved, decisions))
    for index, decision in reversed(list(enumerate(decisions))):
        large = decision.situation.cards_left > ALWAYS_SOLVED_CARDS
        solver.node_budget = NODE_BUDGET if large else None
        try:
            annotations[index] = solve_decision(solver, decision, deals)
        except Unsolved:
            break  # the earlier positions are larger still
    return annotations


def solve_decision(solver: Solver, decision: Decision, deals: int) -> Annotation:
    """The annotation of one decision. A costly move is also tried on `deals` sampled deals."""
    situation = decision.situation
    played = _choice(decision.played, solver.value_of(situation, decision.played))
    if solver.value(situation) == played.value:
        grade = "best" if len(situation.moves()) > 1 else "forced"
        return _annotation(decision, grade, played, played)
    value, move = solver.best(situation)
    best = _choice(move, value)
    if not deals or situation.cards_left > MOST_CARDS_SAMPLED:
        return _annotation(decision, "unchecked", played, best)
    better = _clear_improvement(solver, decision, deals)
    return _annotation(decision, "mistake" if better else "hindsight", played, best, better)


def sampled_gains(solver: Solver, decision: Decision, deals: int) -> dict[SolverMove, list[int]]:
    """For each other legal move, what it gains over the played move in each sampled deal."""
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


def _clear_improvement(solver: Solver, decision: Decision, deals: int) -> Improvement | None:
    """The best of the moves whose mean gain is clearly larger than its sampling error."""
    gains = sampled_gains(solver, decision, deals)
    t = student_t(1 - FALSE_ALARMS / len(gains), degrees=deals)
    means = {move: fmean(each) for move, each in gains.items()}
    # One extra deal with no gain keeps a few deals that happen to agree from seeming certain.
    errors = {move: stdev([0, *each]) / sqrt(deals) for move, each in gains.items()}
    clear = [move for move in gains if means[move] > t * errors[move]]
    if not clear:
        return None
    best = max(clear, key=means.__getitem__)
    line = _line(solver, decision, best)
    return Improvement(_words(best), round(means[best], 2), round(errors[best], 2), line)


def _line(solver: Solver, decision: Decision, first: SolverMove) -> str:
    """A move and the best play that follows it in the real deal, in words."""
    moves = [first, *solver.line(decision.situation.after(first))]
    turns = zip(cycle([decision.player, decision.opponent]), moves, strict=False)
    return ", ".join(f"{player} {_words(move)}" for player, move in turns)


def _unsolved(decision: Decision) -> Annotation:
    played = _choice(decision.played, nan)
    return _annotation(decision, "unsolved", played, played)


def _annotation(
    decision: Decision, grade: str, played: Choice, best: Choice, better: Improvement | None = None
) -> Annotation:
    situation = decision.situation
    return Annotation(
        player=decision.player,
        round=decision.round,
        move=decision.move,
        kind="play",
        before=decision.move - 1,
        grade=grade,
        loss=best.value - played.value,
        played=played,
        best=best,
        solution=Solution(situation.cards_left, len(situation.moves()) == 1, better),
    )


def _choice(move: SolverMove, value: float) -> Choice:
    return Choice(_words(move), value, nan, cards=c.names(move[0]))


def _words(move: SolverMove) -> str:
    """A move as `haggis record` takes it. The reading is given only if there is a choice."""
    cards, reading = move
    if reading is None:
        return "pass"
    return c.text(cards) + (f" as {reading.declaration}" if len(readings(cards)) > 1 else "")


def _solver() -> Solver:
    """This thread's solver. Its table is large and serves every round, but cannot be shared."""
    if not hasattr(_this_thread, "solver"):
        _this_thread.solver = Solver()
    solver: Solver = _this_thread.solver
    return solver
