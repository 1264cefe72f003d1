"""How strong the expert is, how well it knows its chances, and how quick it is."""

import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import numpy as np
import polars as pl

import haggis_replay as hr
from benchmarks.corpus import corpus, sized, verdict
from benchmarks.timing import baseline, row
from haggis_replay.engine.expert.net import load_nets
from haggis_replay.engine.expert.search import Search

SHARED = Path(__file__).parents[2] / "shared"
SEED = 2026
"""Training draws its deals from another generator, so no seed here was ever trained on."""
_NEAR = 70
"""A round is late if it begins with the leader this close to the target."""


def sparring(_: Path) -> None:
    _spar("expert", players=2, deals=sized(2000), seed=SEED, target=5)
    _spar("expert", players=3, deals=sized(1000), seed=SEED, target=3)


def sparring_deep(_: Path) -> None:
    _spar("expert-deep", players=2, deals=sized(1000), seed=0, target=21)
    _spar("expert-deep", players=3, deals=sized(400), seed=0, target=11)


def _spar(bot: str, players: int, deals: int, seed: int, target: int) -> None:
    options = "--players", players, "--deals", deals, "--seed", seed
    said = _output([sys.executable, SHARED / "spar", bot, *options])
    what, result = f"`spar {bot}`, {players} players, {deals:,} deals", said.rpartition(", in ")[0]
    row(what, result, f"+{target} or more", verdict(float(said.split()[0]) >= target))


def against_simple(_: Path) -> None:
    _match(["expert", "bold-early"], sized(1000), "basic", target=25)
    _match(["expert", "bold-early", "bold-early"], sized(150), "basic")


def deeper(_: Path) -> None:
    _match(["expert-deep", "expert"], sized(600), "rulebook", target=0)


def _match(bots: list[str], deals: int, rules: str, target: int | None = None) -> None:
    first = hr.match(bots, deals=deals, rules=rules, seed=SEED).row(0, named=True)
    margin, error = first["margin"], (first["margin_high"] - first["margin"]) / 1.96
    what = f"`{bots[0]}` against `{'` and `'.join(bots[1:])}`, `{rules}`, {deals:,} deals"
    result = f"{margin:+.1f} points a round (standard error {error:.1f})"
    if target is None:
        row(what, result)
    elif target:
        row(what, result, f"+{target} or more", verdict(margin >= target))
    else:
        row(what, result, "over two standard errors", verdict(margin > 2 * error))


def calibration(_: Path) -> None:
    """The chances after the expert's own moves, beside how its rounds and games ended."""
    for players, games in ((2, sized(1000)), (3, sized(500))):
        said = pl.DataFrame([each for n in range(games) for each in _forecasts(players, n)])
        for (which,), moves in said.group_by("which", maintain_order=True):
            what = f"{which} rounds, {players} players"
            _fifths(f"Chance of winning, {what}", moves["win_chance", "won"])
            if which == "random":
                _fifths(f"Chance of going out first, {what}", moves["out_first", "was_first"])


def _forecasts(players: int, seed: int) -> Iterator[dict[str, object]]:
    """For each player of a new game: a move from each of three rounds, a random, last and late one.

    The late round is the first to begin near the target. Unlike the last, it is not chosen by how
    it ended.
    """
    random = Random(seed)
    game = next(hr.simulate(players=players, bots=["expert"], rules="bga", seed=SEED + seed))
    scores = [[(each.scores or {})[player] for player in game.players] for each in game.rounds]
    leads = np.array(scores).cumsum(axis=0).max(axis=1)[:-1]
    late = [n for n, lead in enumerate(leads, 2) if lead >= int(game.target or 0) - _NEAR]
    rounds = {"random": random.randint(1, len(scores)), "last": len(scores)}
    rounds |= {"late": late[0]} if late else {}
    for player, (which, number) in product(game.players, rounds.items()):
        moves = game.rounds[number - 1].moves or []
        turns = [n for n, m in enumerate(moves) if m.player == player and (m.play or m.passed)]
        made = random.choice(turns)
        search = Search.of_board(hr.Board.from_game(game, round=number, move=made), player)
        played = search.option_for(moves[made])
        assert played
        events = hr.Board.from_game(game, round=number).history
        yield {
            "which": which,
            "out_first": played.out_first,
            "was_first": player == next(event.move.player for event in events if event.exit),
            "win_chance": played.win_chance,
            "won": game.totals[player] == max(game.totals.values()),
        }


def _fifths(what: str, pairs: pl.DataFrame) -> None:
    """Print the mean chance and the mean outcome in each fifth, by chance, of these two columns."""
    fifth = (pl.first().rank("ordinal") - 1) * 5 // pl.len()
    fifths = pairs.group_by(fifth=fifth).mean().sort("fifth").drop("fifth").rows()
    result = ", ".join(f"{said:.1%} and {came:.1%}" for said, came in fifths)
    is_near = all(abs(said - came) <= 0.04 for said, came in fifths)
    row(f"{what}, {pairs.height:,} moves", result, "within 4 points", verdict(is_near))


def endgame(_: Path) -> None:
    games = hr.simulate(sized(100), bots=["expert", "bold-early"], rules="rulebook", seed=SEED)
    reviewed = hr.review(list(games), cards=16, deals=0).filter(~pl.col("forced"))
    for (bot,), moves in reviewed.sort("player").group_by("player", maintain_order=True):
        costs = moves["cost"].to_list()
        error = (fmean(cost**2 for cost in costs) - fmean(costs) ** 2) ** 0.5 / len(costs) ** 0.5
        result = f"{fmean(costs):.2f} points (standard error {error:.2f}), {len(costs):,} moves"
        row(f"`{bot}`: cost of a move at 16 cards or fewer, cards face up", result)


def decision_time(folder: Path) -> None:
    parsing = baseline(corpus(folder, 4000)) * 50 / 4000
    row("`json.loads`, 50 games", f"{1000 * parsing:.1f} ms")
    for name, players, deals in (("expert", 2, 100), ("expert", 3, 100), ("expert-deep", 2, 10)):
        load_nets(players)
        _seconds_a_decision(name, players, 1)  # compiles, or loads what was compiled
        seconds = _seconds_a_decision(name, players, deals)
        target = ("at most that", seconds <= parsing) if name == "expert" else ("", None)
        row(f"A decision of `{name}`, {players} players", f"{1000 * seconds:.1f} ms", *target)


def _seconds_a_decision(name: str, players: int, deals: int) -> float:
    bot, decisions, start = hr.bot(name), 0, process_time()
    for seed in range(deals):
        board = hr.Board.deal(["A", "B", "C"][:players], rules="rulebook", seed=seed)
        while player := board.turn:
            if amount := bot.bet(board, player):
                board.push(hr.Move(player, bet=amount))
            board.push(bot.move(board))
            decisions += 1
    return (process_time() - start) / decisions


def self_play(folder: Path) -> None:
    from training.trainer import Trainer

    source, trainer = SHARED / "sparring" / "sparring.c", folder / "yardstick"
    _output(["gcc", "-O3", "-march=native", "-ffast-math", source, "-lm", "-o", trainer])
    seconds, rounds = re.findall(r"(\d+) s, (\d+) rounds", _output([trainer, 2, 20, folder / "w"]))[
        -1
    ]
    theirs, run = int(rounds) / int(seconds), Trainer(2, seed=1)
    run.iterate(0)  # compiles
    run.rounds, run.seconds = 0, 0
    while run.seconds < 20:
        run.iterate(1)
    ours = run.rounds / run.seconds
    result = f"{ours:,.0f} rounds a second; the yardstick's trainer {theirs:,.0f}"
    row("Self-play with learning, one core", result, "at least half", ours >= theirs / 2)


def _output(command: list[object]) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    return done.stdout + done.stderr
