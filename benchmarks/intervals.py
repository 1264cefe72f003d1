"""How often each 95% interval that the product prints holds the true value.

A pool of simulated games stands for all the games that some players could play, so a figure over
the whole pool is the truth. Each trial draws a few games from the pool and asks the product.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import exp
from pathlib import Path
from random import Random
from statistics import fmean

import polars as pl

import haggis_replay as hr
from benchmarks.timing import row
from haggis_replay.analysis.questions.losses import cost_by_player, losses
from haggis_replay.analysis.tables.schema import SCHEMAS
from haggis_replay.analysis.tables.tables import metadata_of
from haggis_replay.analysis.topics import QUESTIONS
from haggis_replay.bots.matches import BotRecord, Match, RoundResult
from haggis_replay.bots.series import lineup_of, resolve_bots
from haggis_replay.rules.rulesets import rule_set

SIZES = (3, 10, 30)
ENOUGH = 0.93
LINEUPS = (("bold-early", "cautious-late"), ("bold-late", "steady-early", "cautious-early"))
_RATED = ("ratings", "rating_history")
_SKILL, _SKILL_SPREAD, _LUCK = 25, 25 / 3, 25 / 6
"""OpenSkill's own beliefs."""


def intervals(_: Path) -> None:
    for (figure,), sizes in coverage().group_by("figure", maintain_order=True):
        given = sizes.drop_nulls("covered")
        cells = [
            "none given" if covered is None else f"{covered:.1%}" for covered in sizes["covered"]
        ]
        met = bool((given["covered"] >= ENOUGH).all() and not sizes["of_no_width"].sum())
        row(f"Coverage of {figure} at 3, 10 and 30 games", ", ".join(cells), "93% or more", met)


def coverage(pool: int = 400, trials: int = 1000, sizes: Sequence[int] = SIZES) -> pl.DataFrame:
    """For each figure and size: the intervals given, and the share that held the truth."""
    random = Random(0)
    pools = [list(hr.simulate(pool, players=len(b), bots=b, progress=False)) for b in LINEUPS]
    studies = [
        *(partial(_of_questions, _tables(games)) for games in pools),
        partial(_of_questions, _tables(list(map(_as_sheet, pools[0])))),
        partial(_of_decisions, "review", cost_by_player, _reviewed(pools[0][: pool // 4])),
        partial(_of_decisions, "coach", losses, _coached(pools[0][: pool // 20])),
        *(partial(_of_match, _deals(bots, pool)) for bots in LINEUPS),
        *(partial(_of_ratings, players) for players in (2, 6)),
    ]
    judged = [
        frame.with_columns(size=size)
        for size in sizes
        for study in studies
        for frame in study(size, trials, random)
    ]
    low, high, truth = pl.col("low"), pl.col("high"), pl.col("truth")
    return (
        pl.concat(judged)
        .group_by("figure", "size", maintain_order=True)
        .agg(
            given=low.count(),
            covered=truth.is_between(low - 1e-6, high + 1e-6).mean(),
            of_no_width=(low == high).sum(),
        )
    )


def _judged(
    name: str, found: pl.DataFrame, truth: pl.DataFrame, keys: list[str]
) -> Iterator[pl.DataFrame]:
    """Each interval of an answer, beside the true value of its figure."""
    both = found.join(truth, on=keys, suffix=" truth", nulls_equal=True)
    for figure in (column[:-4] for column in found.columns if column.endswith("_low")):
        ends = {"low": f"{figure}_low", "high": f"{figure}_high", "truth": f"{figure} truth"}
        rows = both.drop_nulls([figure, ends["truth"]])
        yield rows.select(**ends).cast(pl.Float64).with_columns(figure=pl.lit(f"{name}: {figure}"))


def _draws(pool: Sequence[int], size: int, trials: int, random: Random) -> pl.DataFrame:
    drawn = pl.DataFrame({"game": random.choices(pool, k=size * trials)})
    numbers = pl.int_range(pl.len())
    return drawn.with_columns(new=numbers, trial=numbers // size).cast(pl.Int32)


def _tables(games: list[hr.Game]) -> hr.Tables:
    return hr.load(games, preload=["tricks", "moves", "hands"], progress=False)


def _as_sheet(game: hr.Game) -> hr.Game:
    rounds = []
    for played, scored in zip(game.rounds, hr.audit(game).rounds, strict=True):
        bets = {move.player: move.bet for move in played.moves or () if move.bet}
        scores = {
            player: {
                "going_out": own["going_out"],
                "cards": own["tricks"] + own["bomb_gifts"] + own["leftovers"],
                "bets": own["bet_won"] + own["lost_bets"],
                "bet": bets.get(player, 0),
            }
            for player, own in (scored.sources or {}).items()
        }
        rounds.append({"scores": scores})
    return hr.Game.from_dict({"id": game.id, "players": game.players, "rounds": rounds})


def _of_questions(
    pool: hr.Tables, size: int, trials: int, random: Random
) -> Iterator[pl.DataFrame]:
    draws = _draws(pool.games["game"].to_list(), size, trials, random)
    frames = {}
    for table in SCHEMAS:
        rows = getattr(pool, table).join(draws, on="game").with_columns(game="new")
        if table == "games":
            # No question pools table sizes unasked, so this keeps each trial to its own games.
            rows = rows.with_columns(player_count="trial")
        frames[table] = rows.drop("new", "trial").lazy()
    drawn = hr.Tables(frames.__getitem__, metadata_of(pool))
    for name, topic in QUESTIONS.items():
        if name not in (*_RATED, "form"):  # form is the standings, by month
            truth = topic.answer(pool)
            keys = truth.columns[: truth.columns.index(topic.chart.first)]
            yield from _judged(name, topic.answer(drawn, ["player_count", *keys]), truth, keys)
    a, b = sorted(set(pool.results["player"]))[:2]
    found = hr.compare(drawn, a, b, by="player_count").slice(1).with_columns(split=pl.lit("all"))
    yield from _judged("compare", found, hr.compare(pool, a, b), ["split"])


def _reviewed(games: list[hr.Game]) -> pl.DataFrame:
    with warnings.catch_warnings(action="ignore"):
        return hr.review(games, cards=14, deals=0, progress=False)


def _coached(games: list[hr.Game]) -> pl.DataFrame:
    return hr.coach(games, jobs=1, progress=False).select(
        "game", "round", "player", "grade", "loss"
    )


def _of_decisions(
    name: str,
    by_player: Callable[[pl.DataFrame], pl.DataFrame],
    pool: pl.DataFrame,
    size: int,
    trials: int,
    random: Random,
) -> Iterator[pl.DataFrame]:
    draws = _draws(sorted(set(pool["game"])), size, trials, random)
    rows = pool.cast({"game": pl.Int32}).join(draws, on="game")
    apart = rows.with_columns(game="new", player=pl.format("{} {}", "player", "trial"))
    found = by_player(apart).with_columns(pl.col("player").str.replace(r" \d+$", ""))
    yield from _judged(name, found, by_player(pool), ["player"])


def _deals(bots: Sequence[str], deals: int) -> list[list[RoundResult]]:
    table = Match(lineup_of(resolve_bots(bots)), rule_set(None), seed=0, keeps_games=False)
    return list(map(table.play, range(deals)))


def _of_match(
    pool: list[list[RoundResult]], size: int, trials: int, random: Random
) -> Iterator[pl.DataFrame]:
    def rows(deals: list[list[RoundResult]]) -> Iterator[dict[str, object]]:
        for standing in map(BotRecord, pool[0][0].scores):
            for results in deals:
                standing.add(results)
            yield dict(standing.row())

    found = [row for _ in range(trials) for row in rows(random.choices(pool, k=size))]
    frames = (pl.DataFrame(each, infer_schema_length=None) for each in (found, list(rows(pool))))
    yield from _judged("match", next(frames), next(frames), ["bot"])


def _of_ratings(players: int, size: int, trials: int, random: Random) -> Iterator[pl.DataFrame]:
    """A skill has no true value in a pool, so here skills are drawn, and games decided by them."""
    skills, games = dict[str, float](), list[hr.Game]()
    for league in range(max(1, trials // players // 2)):
        names = [f"{league} {seat}" for seat in range(players)]
        drawn = {name: random.gauss(0, _SKILL_SPREAD) for name in names}
        # Games show only differences, so a rating is measured from the mean of the league.
        skills |= {name: _SKILL + skill - fmean(drawn.values()) for name, skill in drawn.items()}
        for _ in range(size):
            random.shuffle(names)
            for a, b in zip(names[::2], names[1::2], strict=True):
                a_wins = random.random() < 1 / (1 + exp((skills[b] - skills[a]) / 2**0.5 / _LUCK))
                totals = {a: 250, b: 100} if a_wins else {a: 100, b: 250}
                games.append(hr.Game(id=str(len(games)), players=[a, b], rounds=[], totals=totals))
    truth = pl.DataFrame({"player": list(skills), "rating": list(skills.values())})
    yield from _judged("ratings", hr.ratings(hr.load(games, progress=False)), truth, ["player"])
