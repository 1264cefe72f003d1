"""What the coach's rows add up to: each player's loss, and the kinds of error behind it."""

from collections.abc import Mapping

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.errors import HaggisError, brief
from haggis_replay.replays.links import replay_command

_GRADES = {"inaccuracies": "inaccuracy", "mistakes": "mistake", "blunders": "blunder"}


def losses(coached: pl.DataFrame) -> pl.DataFrame:
    """Each player's loss for an unforced decision, least first, from what `coach` gave."""
    grade = pl.col("grade")
    rounds = per_game(
        # Each round is dealt afresh, so here a round is one observation.
        _checked(coached).lazy().with_columns(game=pl.struct("game", "round").rank("dense")),
        ["player"],
        unforced=grade != "forced",
        loss=pl.col("loss"),
        **{column: grade == name for column, name in _GRADES.items()},
    )
    summary = rounds.group_by("player").agg(
        total("unforced"), *ratio("loss_each", "loss", "unforced", 0), *map(total, _GRADES)
    )
    return summary.sort("loss_each", "player", nulls_last=True).collect()


def leaks(coached: pl.DataFrame, *, options: Mapping[str, object] | None = None) -> pl.DataFrame:
    """Each player's themes of error by points lost, each with its worst case and its command.

    `options` are any more that `haggis replay` needs for these logs, such as `{"rules": "bga"}`.
    """
    errors = (
        _checked(coached).drop_nulls("theme").sort("loss", descending=True, maintain_order=True)
    )
    example = ("source", "index", "round", "move", "played_move", "best_move")
    themes = errors.group_by("player", "theme", maintain_order=True).agg(
        pl.len().cast(pl.Int64).alias("errors"),
        pl.col("loss").sum().round(2).alias("points_lost"),
        pl.col("loss").first().alias("worst_loss"),
        pl.col(example).first(),
    )
    places = themes.select(example[:4]).iter_rows(named=True)
    commands = [coach_command(**place, options=options or {}) for place in places]
    themes = themes.with_columns(command=pl.Series(commands, dtype=pl.String))
    return themes.sort("player", "points_lost", "theme", descending=[False, True, False])


def coach_command(
    source: str, index: int, round: int, move: int, options: Mapping[str, object]
) -> str | None:
    """None for a game that came from no file."""
    if source in ("", "-"):
        return None
    return f"{replay_command(source, index, round, move, options)} --coach"


def _checked(coached: pl.DataFrame) -> pl.DataFrame:
    if not (isinstance(coached, pl.DataFrame) and {"grade", "loss"} <= set(coached.columns)):
        raise HaggisError(f"this takes the frame that coach gives, not {brief(type(coached))}")
    return coached


# FROM-DOCSTRING What the decisions of a review cost each player.


def cost_by_player(reviewed: pl.DataFrame) -> pl.DataFrame:
    """Each player's cost for an unforced decision, and how much of it was their own doing."""
    mistake, cost = pl.col("verdict") == "mistake", pl.col("cost")
    rounds = per_game(
        # Each round is dealt afresh, so here a round is one observation.
        reviewed.lazy()
        .drop_nulls("cost")
        .with_columns(game=pl.struct("game", "round").rank("dense")),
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
