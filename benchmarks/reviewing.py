"""The solver's time for a round, and its nodes."""

from itertools import islice
from pathlib import Path
from statistics import median

import haggis_replay as hr
from benchmarks.corpus import corpus, simulated
from benchmarks.timing import baseline, row, seconds_for
from haggis_replay.advice.verdicts import NODE_BUDGET, Decision, decisions
from haggis_replay.engine.solver.solver import Solver, Unsolved
from haggis_replay.play.run import run_round
from haggis_replay.rules.rulesets import rule_set

_GAMES, _SAMPLED_GAMES, _POSITIONS = 25, 5, 25


def review(folder: Path) -> None:
    games = list(islice(hr.read_all(simulated(folder, 2)), _GAMES))
    hr.review(games[0], cards=8, jobs=1)  # compiles, or loads what was compiled
    parsing = baseline(corpus(folder, 4000))
    row("`json.loads`, 4,000 games", f"{parsing:.2f} s")
    each, rounds = _seconds_a_round(games, deals=0)
    result = f"{each:.2f} s a round ({rounds} rounds)"
    row("Review from 24 cards, `--deals 0`", result, "at most that", each <= parsing)
    each, rounds = _seconds_a_round(games[:_SAMPLED_GAMES], deals=30)
    row("Review from 24 cards, `--deals 30`", f"{each:.2f} s a round ({rounds} rounds)")

    runs = (run_round(r, g.players, rule_set(g.rules)) for g in games for r in g.rounds)
    every = [list(decisions(run, 1, 28)) for run in runs]
    for cards in (20, 24, 28):
        firsts = (next((d for d in ds if d.situation.cards_left == cards), None) for ds in every)
        nodes = list(map(_nodes, islice(filter(None, firsts), _POSITIONS)))
        unsolved = f"{sum(n >= NODE_BUDGET for n in nodes)} of {len(nodes)} over the budget"
        row(
            f"Solver at {cards} cards, empty table",
            f"median {median(nodes):,.0f} nodes; {unsolved}",
        )


def _seconds_a_round(games: list[hr.Game], deals: int) -> tuple[float, int]:
    rounds = sum(len(game.rounds) for game in games)
    return seconds_for(
        lambda: hr.review(games, deals=deals, jobs=1, progress=False)
    ) / rounds, rounds


def _nodes(decision: Decision) -> int:
    solver = Solver(NODE_BUDGET)
    try:
        solver.value(decision.situation)
    except Unsolved:
        return NODE_BUDGET
    return solver.nodes
