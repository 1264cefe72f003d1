"""Whether the coach's grades can be trusted, by long rollouts; and its time and memory."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

import polars as pl

import haggis_replay as hr
from benchmarks.corpus import HAGGIS, corpus, sized, verdict
from benchmarks.expert import SEED, SHARED
from benchmarks.timing import baseline, best_of, row, run
from haggis_replay.advice.annotate import with_known_hands
from haggis_replay.advice.grading import LEAST_LOSS, SECOND_LOOK
from haggis_replay.engine.expert.evaluate import EncodedView
from haggis_replay.engine.expert.options import Option, PlayerView
from haggis_replay.engine.expert.rollouts import MARGIN, TO_THE_END
from haggis_replay.engine.expert.search import Effort, refine, rollout
from haggis_replay.play.board import run_of
from haggis_replay.play.run import run_round
from haggis_replay.rules.rulesets import rule_set

_LONG = Effort(deals=500, depth=TO_THE_END)
_IS_BLAMED = pl.col("grade").is_in(["mistake", "blunder"])


class _Spot(NamedTuple):
    board: hr.Board
    views: list[EncodedView]
    options: list[Option]


def _long_loss(views: list[EncodedView], best: Option, other: Option) -> tuple[float, float]:
    """With its standard error. The seed is not the coach's, so the deals are fresh."""
    endings, shares = rollout(views, [best, other], _LONG, seed=SEED)
    losses = endings[:, 0, MARGIN] - endings[:, 1, MARGIN]
    mean = float(shares @ losses)
    return mean, float(shares @ (losses - mean) ** 2 * (shares @ shares)) ** 0.5


def _own_games(games: int, players: int = 2) -> list[hr.Game]:
    return list(hr.simulate(games, players=players, bots=["expert"], rules="bga", seed=SEED))


def _spots(games: list[hr.Game], random: Random) -> Iterator[_Spot]:
    """One play or pass from each round, of those that were a choice."""
    for game in games:
        for number, round_ in enumerate(game.rounds, 1):
            turns = [n for n, move in enumerate(round_.moves or ()) if move.play or move.passed]
            board = hr.Board.from_game(game, round=number, move=(made := random.choice(turns)))
            player_view = PlayerView(run_of(board), board.players.index(board.turn or ""))
            views = player_view.views(made, player_view.seat)
            if len(options := player_view.moves(views)) > 1:
                yield _Spot(board, views, options)


def net_error(_: Path) -> None:
    """The loss charged for a plausible move, beside that of long rollouts."""
    random, quick, checked, noise = Random(SEED), [], [], []
    for spot in _spots(_own_games(sized(60)), random):
        best, *others = spot.options
        if near := [option for option in others if 0 < best.value - option.value < 15]:
            loss, error = _long_loss(spot.views, best, other := random.choice(near))
            noise.append(error)
            quick.append(best.value - other.value - loss)
            refine(spot.views, [best, other], SECOND_LOOK)
            checked.append(best.value - other.value - loss)
    for what, errors in (("at first sight", quick), ("after the second look", checked)):
        limits = quantiles(map(abs, errors), n=10)
        result = f"half within {limits[4]:.1f} points, nine in ten within {limits[8]:.1f}"
        row(f"The error in a loss {what}, {len(errors)} moves", result)
    row("The long rollouts' own standard error", f"{fmean(noise):.1f} points")


def planted(_: Path) -> None:
    for players, games in ((2, sized(25)), (3, sized(8))):
        own, random = _own_games(games, players), Random(SEED)
        caught = [
            _is_caught(spot.board, move)
            for spot in _spots(own, random)
            for move in _bad(spot, random)
        ]
        what = f"Planted moves that lose 20 or more, {players} players: graded mistake or worse"
        row(what, f"{sum(caught)} of {len(caught)}", "85% or more", verdict(fmean(caught) >= 0.85))
        untouched = hr.coach(own, progress=False).filter(pl.col("grade") != "forced")
        blamed = untouched.filter(_IS_BLAMED).height
        what = f"The expert's own unforced moves, {players} players: graded so"
        row(what, f"{blamed} of {untouched.height:,}", "under 2%", blamed < 0.02 * untouched.height)


def _bad(spot: _Spot, random: Random) -> list[hr.Move]:
    """A move is drawn whatever the net says of it, from the twelve best so that many are close."""
    best, *others = spot.options
    other = random.choice(others[:12])
    return [other.move] if _long_loss(spot.views, best, other)[0] >= 20 else []


def _is_caught(board: hr.Board, move: hr.Move) -> bool:
    board.push(move)
    rows = hr.coach(board.to_game(), player=move.player, progress=False)
    return not rows.filter(_IS_BLAMED, kind="play", move=len(board.history)).is_empty()


def people(_: Path) -> None:
    game = hr.read(SHARED / "cases" / "pages" / "people" / "logs")
    losses = []
    for blamed in hr.coach(game).filter(_IS_BLAMED).iter_rows(named=True):
        record = game.rounds[blamed["round"] - 1]
        played = with_known_hands(run_round(record, game.players, rule_set(game.rules)))
        player_view = PlayerView(played, game.players.index(blamed["player"]))
        views = player_view.views(blamed["move"] - 1, (played.lead() or (0, 0))[1])
        options = player_view.bets(views) if blamed["kind"] == "bet" else player_view.moves(views)
        by_words = {option.words: option for option in options}
        losses.append(
            _long_loss(views, by_words[blamed["best_move"]], by_words[blamed["played_move"]])
        )
    least = LEAST_LOSS["inaccuracy"]
    borne_out = sum(loss >= least and loss > 2 * error for loss, error in losses)
    full = sum(loss >= LEAST_LOSS["mistake"] for loss, _ in losses)
    result = f"{borne_out} of {len(losses)} lose {least:.0f} or more, and {full} lose 10 or more"
    row(
        "Mistakes in the people's game, by long rollouts",
        result,
        "nine in ten",
        borne_out >= 0.9 * len(losses),
    )


def coach_speed(folder: Path) -> None:
    parsing = baseline(corpus(folder, 4000)) * 20
    row("`json.loads`, 80,000 games", f"{parsing:.1f} s")
    weak = next(hr.simulate(target=2000, rules="bga", seed=SEED))
    weak.rounds, weak.totals = weak.rounds[:10], {}
    hr.write(weak, page := folder / "ten-rounds.json")
    logs = {
        "ten rounds of simple bots": page,
        "the people's nine rounds, without suits": SHARED / "cases/pages/people/logs",
    }
    for what, path in logs.items():
        seconds = best_of(2, [*HAGGIS, "coach", path]).seconds
        row(f"`coach`, {what}, one core", f"{seconds:.1f} s", "at most that", seconds <= parsing)
    peaks = []
    for games in (10, sized(100)):
        league = hr.read_all(Path(__file__).parents[1] / "sample_logs" / "league")
        hr.write(islice(league, games), path := folder / f"coached-{games}.jsonl")
        peaks.append(run([*HAGGIS, "coach", path, "--jobs", "1"]).megabytes)
    result = f"{peaks[0]:.0f} MB for 10 games, {peaks[1]:.0f} MB for {sized(100)}"
    row("`coach`, peak memory", result, "flat", peaks[1] < 1.15 * peaks[0])
