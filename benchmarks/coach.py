"""Whether the coach's grades can be trusted, by long rollouts; and its time and memory."""

import json
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

import numpy as np
import polars as pl
from typer.testing import CliRunner

import haggis_replay as hr
from benchmarks.corpus import HAGGIS, corpus, sized, verdict
from benchmarks.expert import SEED, SHARED
from benchmarks.timing import baseline, best_of, row, run, seconds_for
from haggis_replay.advice.grading import LEAST_LOSS
from haggis_replay.cli.main import build_app
from haggis_replay.engine.expert.search import NEARLY_ALL, Effort, Search
from haggis_replay.engine.loading import load_engine

_LONG = Effort(deals=400, candidates=0, seed=SEED)
_PEOPLE = SHARED / "cases" / "pages" / "people" / "logs"


def _long_loss(board: hr.Board, best: hr.Move, other: hr.Move) -> float:
    """What one move loses to another in many fresh deals, each played to the end."""
    search = Search.of_board(board, best.player, _LONG)
    options = filter(None, map(search.option_for, (best, other)))
    losses = np.subtract(*map(search.endings, options))
    return float(
        np.average(np.nan_to_num(losses), weights=search.deals.weights * ~np.isnan(losses))
    )


def _own_games(games: int, players: int = 2) -> list[hr.Game]:
    return list(hr.simulate(games, players=players, bots=["expert"], rules="bga", seed=SEED))


def loss_error(_: Path) -> None:
    """The loss charged for a plausible move, beside that of long rollouts."""
    random, errors, caught = Random(SEED), [], []
    for game in _own_games(sized(25)):
        for number, round_ in enumerate(game.rounds, 1):
            turns = [n for n, move in enumerate(round_.moves or ()) if move.play or move.passed]
            made = random.choice(turns)
            alone = hr.Board.from_game(game, round=number, move=made).to_game()  # with no target
            board = hr.Board.from_game(alone, leader=(round_.moves or [])[made].player)
            moves = [c.move for c in hr.evaluate(board) if c.move and c.move.bet is None]
            if len(moves) > 1:
                graded = hr.grade(board, other := random.choice(moves[1:12]))
                loss = _long_loss(board, moves[0], other)
                errors.append(abs(graded.loss - max(loss, 0)))
                caught += [graded.loss >= LEAST_LOSS["mistake"]] * (loss >= 20)
    limits = quantiles(errors, n=10)
    result = f"half within {limits[4]:.1f} points, nine in ten within {limits[8]:.1f}"
    row(f"The error in a loss, {len(errors)} moves", result)
    what = "Of those that lose 20 or more, graded mistake or worse"
    row(what, f"{sum(caught)} of {len(caught)}", "85% or more", verdict(fmean(caught) >= 0.85))


def people(_: Path) -> None:
    game, losses = hr.read(_PEOPLE), []
    blamed = hr.coach(game).filter(pl.col("grade").is_in(["mistake", "blunder"]), kind="play")
    for round_, move, played, best in blamed["round", "move", "played_move", "best_move"].rows():
        board = hr.Board.from_game(game, round=round_, move=move - 1)
        moves = {choice.words: choice.move for choice in hr.evaluate(board) if choice.move}
        losses.append(_long_loss(board, moves[best], moves[played]))
    some, full = (sum(x >= LEAST_LOSS[name] for x in losses) for name in ("inaccuracy", "mistake"))
    result = f"{some} of {len(losses)} lose 5 or more, and {full} lose 10 or more"
    what = "Mistaken plays in the people's game, by long rollouts"
    row(what, result, "nine in ten", some >= 0.9 * len(losses))


def one_answer(_: Path) -> None:
    """`coach` beside `hr.hint` and the `hint` command, at each decision of the people's game."""
    game, differences = hr.read(_PEOPLE), 0
    rows = hr.coach(game, progress=False).filter(kind="play")
    for coached in rows.iter_rows(named=True):
        place = {"round": coached["round"], "move": coached["move"] - 1}
        options = hr.hint(hr.Board.from_game(game, **place)).to_dicts()
        flags = [f"--{key}={number}" for key, number in place.items()]
        printed = CliRunner().invoke(build_app(["hint"]), ["hint", str(_PEOPLE), "--json", *flags])
        moves = {o["option"]: o for o in options if not o["option"].startswith("bet")}
        advised = next(move for move in moves.values() if move["possible"] >= NEARLY_ALL)
        played = moves.get(coached["played_move"], {"basis": "net"})
        best = coached["best_move"], coached["best_value"]
        differences += not (
            options == list(map(json.loads, printed.stdout.splitlines()))
            and (best == (advised["option"], advised["value"]) or best[0] == coached["played_move"])
            and (played["basis"] == "net" or played["value"] == coached["played_value"])
        )
    what = "Decisions at which `hint`, `hr.hint` and `coach` differ"
    row(what, f"{differences} of {rows.height}", "none", not differences)


def coach_speed(folder: Path) -> None:
    parsing = baseline(corpus(folder, 4000)) * 25
    row("`json.loads`, 100,000 games", f"{parsing:.1f} s")
    weak = next(hr.simulate(target=2000, rules="bga", seed=SEED))
    weak.rounds, weak.totals = weak.rounds[:10], {}
    hr.write(weak, page := folder / "ten-rounds.json")
    logs = {"ten rounds of simple bots": page, "the people's nine rounds, pasted": _PEOPLE}
    load_engine()
    for what, path in logs.items():
        seconds = best_of(2, [*HAGGIS, "coach", path]).seconds
        row(f"`coach`, {what}, one core", f"{seconds:.1f} s", "at most that", seconds <= parsing)
        game = hr.read(path)
        game.rounds, game.totals = game.rounds[:1], {}
        seconds = seconds_for(partial(hr.coach, game, jobs=1, progress=False))
        what = "Its first round, with the expert loaded"
        row(what, f"{seconds:.1f} s", "a tenth of that", seconds <= parsing / 10)
    peaks = []
    for games in (10, sized(100)):
        league = hr.read_all(Path(__file__).parents[1] / "sample_logs" / "league")
        hr.write(islice(league, games), path := folder / f"coached-{games}.jsonl")
        peaks.append(run([*HAGGIS, "coach", path, "--jobs", "1"]).megabytes)
    result = f"{peaks[0]:.0f} MB for 10 games, {peaks[1]:.0f} MB for {sized(100)}"
    row("`coach`, peak memory", result, "flat", peaks[1] < 1.15 * peaks[0])
