"""How strong the expert is, how well it knows its chances, and how quick it is."""

import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from time import process_time

import polars as pl

import haggis_replay as hr
from benchmarks.corpus import corpus, sized, verdict
from benchmarks.timing import baseline, row
from haggis_replay.engine.expert.net import load_nets

SHARED = Path(__file__).parents[2] / "shared"
SEED = 2026
"""Training draws its deals from another generator, so no seed here was ever trained on."""


def sparring(_: Path) -> None:
    for players, deals, target in ((2, sized(2000), 5), (3, sized(1000), 3)):
        options = ["--players", str(players), "--deals", str(deals), "--seed", str(SEED)]
        said = _output([sys.executable, SHARED / "spar", "expert", *options]).rpartition(", in ")[0]
        what = f"`spar expert`, {players} players, {deals:,} deals"
        row(what, said, f"+{target} or more", verdict(float(said.split()[0]) >= target))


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
    for players, rounds in ((2, sized(4000)), (3, sized(2500))):
        hands = pl.DataFrame(
            [hand for seed in range(rounds) for hand in _first_decisions(players, seed)],
            ["said", "came"],
            orient="row",
        )
        fifth = (pl.col("said").rank("ordinal") - 1) * 5 // pl.len()
        fifths = hands.group_by(fifth=fifth).mean().sort("said").select("said", "came").rows()
        result = ", ".join(f"{said:.1%} and {came:.1%}" for said, came in fifths)
        what = f"Chance of going out first and outcome, {players} players, {hands.height:,} hands"
        is_near = all(abs(said - came) <= 0.04 for said, came in fifths)
        row(what, result, "within 4 points in each fifth", verdict(is_near))


def _first_decisions(players: int, seed: int) -> list[tuple[float, bool]]:
    board = hr.Board.deal(["A", "B", "C"][:players], rules="rulebook", seed=f"{SEED} {seed}")
    expert, said = hr.bot("expert"), {}
    while player := board.turn:
        if player not in said:
            said[player] = hr.hint(board.seen_by(player))["out_first"][0]
        if amount := expert.bet(board.seen_by(player), player):
            board.push(hr.Move(player, bet=amount))
        board.push(expert.move(board.seen_by(player)))
    first = next(event.move.player for event in board.history if event.exit)
    return [(chance, player == first) for player, chance in said.items()]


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
        run.iterate(1e-3)
    ours = run.rounds / run.seconds
    result = f"{ours:,.0f} rounds a second; the yardstick's trainer {theirs:,.0f}"
    row("Self-play with learning, one core", result, "at least half", ours >= theirs / 2)


def _output(command: list[object]) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    return done.stdout + done.stderr
