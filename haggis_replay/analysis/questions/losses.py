"""Summaries of the rows of `coach` and `review`: each player's losses and kinds of error."""

from collections.abc import Mapping

import polars as pl

from haggis_replay.analysis.caveats import coach_question
from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.analysis.grouping import (
    PERIODS,
    By,
    collect_sorted,
    group_keys,
    sort_by_keys,
    with_keys,
)
from haggis_replay.analysis.tables.tables import Tables, metadata_of
from haggis_replay.analysis.tables.verdicts import verdicts
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, brief
from haggis_replay.replays.links import replay_command

_GRADES = {"inaccuracies": "inaccuracy", "mistakes": "mistake", "blunders": "blunder"}
_EXAMPLE = ("source", "index", "round", "move", "played_move", "best_move", "game")


@coach_question
def losses(
    coached: pl.DataFrame | Tables, *, by: By = None, tables: Tables | None = None
) -> pl.DataFrame:
    """The mean loss per unforced decision, and counts of errors. Players are sorted by least loss.

    Args:
        coached: The frame that `coach` returns, or tables to coach first.
        by: Columns of `coached` or Polars expressions to group by. Default: `player`.
        tables: The tables that were coached. `by` then also takes their columns, tags, `month`,
            `year` and `opponent`, and only their games count.

    Example:
        >>> game = hr.read("sample_logs/two_players.json")
        >>> tables = hr.load(hr.Game(players=game.players, rounds=game.rounds[:1]))
        >>> hr.losses(hr.coach(tables), by="player,opponent", tables=tables).columns[:4]
        ['player', 'opponent', 'unforced', 'loss_each']
    """
    keys, grade = group_keys(by, "player"), pl.col("grade")
    rows, tables = _decisions(coached, tables)
    rounds = _per_round(
        with_keys(tables, rows, keys).drop_nulls([key for key in keys if key in PERIODS]),
        keys,
        unforced=grade != "forced",
        summed_loss=pl.col("loss"),
        **{column: grade == name for column, name in _GRADES.items()},
    )
    summary = rounds.group_by(keys).agg(
        total("unforced"), *ratio("loss_each", "summed_loss", "unforced", 0), *map(total, _GRADES)
    )
    return collect_sorted(summary, keys, *([pl.col("loss_each")] if keys == ["player"] else []))


@coach_question
def leaks(
    coached: pl.DataFrame | Tables,
    *,
    by: By = None,
    tables: Tables | None = None,
    options: Mapping[str, object] | None = None,
) -> pl.DataFrame:
    """Each player's themes of error, the costliest first, each with its worst example.

    Args:
        coached: The frame that `coach` returns, or tables to coach first.
        by: What to group by, as for `losses`. Default: `player`. `theme` is always added.
        tables: The tables that were coached, as for `losses`.
        options: Options to add to the `command` that replays each example, such as
            `{"rules": "bga"}`. By default, those with which the tables were loaded.

    Example:
        >>> game = hr.read("sample_logs/two_players.json")
        >>> coached = hr.coach(hr.Game(players=game.players, rounds=game.rounds[:1]))
        >>> hr.leaks(coached).columns[:4]
        ['player', 'theme', 'errors', 'points_lost']
    """
    groups = [key for key in group_keys(by, "player") if key != "theme"]
    keys, loss = [*groups, "theme"], pl.col("loss")
    rows, tables = _decisions(coached, tables)
    errors = with_keys(tables, rows.drop_nulls("theme"), keys)
    errors = errors.sort(-loss, "game", "round", "move")
    themes = errors.group_by(keys).agg(
        pl.len().alias("errors"),
        loss.sum().round(2).alias("points_lost"),
        loss.first().alias("worst_loss"),
        *(pl.first(column) for column in _EXAMPLE if column not in keys),
    )
    ranked = collect_sorted(themes, keys, -pl.col("points_lost"))
    answer = sort_by_keys(ranked, groups)

    path = metadata_of(tables).path if tables else str
    options = options or (metadata_of(tables).options if tables else {})
    places = answer.select("source", "index", "round", "move").iter_rows()
    commands = [coach_command(path(s) if s else s, i, r, m, options) for s, i, r, m in places]
    answer = answer.with_columns(command=pl.Series(commands, dtype=pl.String))
    return answer if "game" in keys else answer.select(pl.exclude("game"), "game")


def coach_command(
    source: str, index: int, round: int, move: int, options: Mapping[str, object]
) -> str | None:
    """The command that replays a decision with the coach, or None if the game has no file."""
    if source in ("", "-"):
        return None
    return replay_command(source, index, round, move, {**options, "coach": True})


def cost_by_player(reviewed: pl.DataFrame) -> pl.DataFrame:
    """Each player's mean cost per unforced decision in a review, and counts of the verdicts."""
    mistake, cost = pl.col("verdict") == "mistake", pl.col("cost")
    rounds = _per_round(
        reviewed.lazy().drop_nulls("cost"),
        ["player"],
        unforced=~pl.col("forced"),
        cost=cost,
        mistakes=mistake,
        mistake_cost=cost * mistake,
        hindsight=pl.col("verdict") == "hindsight",
        unchecked=pl.col("verdict") == "unchecked",
    )
    summary = rounds.group_by("player").agg(
        total("unforced"),
        *ratio("cost_each", "cost", "unforced", 0),
        *map(total, ("mistakes", "mistake_cost", "hindsight", "unchecked")),
    )
    return summary.sort("cost_each", "player", nulls_last=True).collect()


def _per_round(decisions: pl.LazyFrame, keys: list[str], /, **amounts: pl.Expr) -> pl.LazyFrame:
    """Each group's sums in each round. Rounds are dealt afresh, so each is one observation."""
    return per_game(decisions, [*keys, "round"], **amounts)


def _decisions(
    coached: pl.DataFrame | Tables, tables: Tables | None
) -> tuple[pl.LazyFrame, Tables | None]:
    """The coach's rows that count, and the tables that they join to."""
    if isinstance(coached, Tables):
        return _decisions(verdicts(coached, Workers()), tables or coached)
    if not (isinstance(coached, pl.DataFrame) and {"grade", "loss"} <= set(coached.columns)):
        raise HaggisError(f"this takes the frame that coach gives, not {brief(type(coached))}")
    if tables is None:
        return coached.lazy(), None
    if not isinstance(tables, Tables):
        raise HaggisError(f"tables= takes what load() returns, not {brief(type(tables))}")
    rows = coached.filter(pl.col("game").is_in(tables.games["game"].to_list()))
    seats = tables.results.join(tables.games.select("game", "source", "index"), on="game")
    file_name = pl.col("source").str.extract(r"([^/\\]*)$")
    if rows.join(seats, on=["game", "player", "index", file_name], how="anti").height:
        raise HaggisError("these verdicts are not of these tables: make them with coach(tables)")
    return rows.lazy(), tables
