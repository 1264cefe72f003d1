"""Summaries of the rows of `coach` and `review`: each player's losses and kinds of error."""

from collections.abc import Mapping

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.errors import HaggisError, brief
from haggis_replay.replays.links import replay_command

_GRADES = {"inaccuracies": "inaccuracy", "mistakes": "mistake", "blunders": "blunder"}


def losses(coached: pl.DataFrame) -> pl.DataFrame:
    """Each player's mean loss per unforced decision and counts of errors, least loss first.

    Args:
        coached: The frame that `coach` returns.

    Example:
        >>> game = hr.read("sample_logs/two_players.json")
        >>> coached = hr.coach(hr.Game(players=game.players, rounds=game.rounds[:1]))
        >>> hr.losses(coached).columns[:3]
        ['player', 'unforced', 'loss_each']
    """
    grade = pl.col("grade")
    rounds = _per_round(
        _checked(coached),
        unforced=grade != "forced",
        loss=pl.col("loss"),
        **{column: grade == name for column, name in _GRADES.items()},
    )
    summary = rounds.group_by("player").agg(
        total("unforced"), *ratio("loss_each", "loss", "unforced", 0), *map(total, _GRADES)
    )
    return summary.sort("loss_each", "player", nulls_last=True).collect()


def leaks(coached: pl.DataFrame, *, options: Mapping[str, object] | None = None) -> pl.DataFrame:
    """Each player's themes of error, the costliest first, each with its worst example.

    Args:
        coached: The frame that `coach` returns.
        options: Options to add to the `command` that replays each example, such as
            `{"rules": "bga"}`.

    Example:
        >>> game = hr.read("sample_logs/two_players.json")
        >>> coached = hr.coach(hr.Game(players=game.players, rounds=game.rounds[:1]))
        >>> hr.leaks(coached).columns[:4]
        ['player', 'theme', 'errors', 'points_lost']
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
    """The command that replays a decision with the coach, or None if the game has no file."""
    if source in ("", "-"):
        return None
    return replay_command(source, index, round, move, {**options, "coach": True})


def cost_by_player(reviewed: pl.DataFrame) -> pl.DataFrame:
    """Each player's mean cost per unforced decision in a review, and counts of the verdicts."""
    mistake, cost = pl.col("verdict") == "mistake", pl.col("cost")
    rounds = _per_round(
        reviewed.drop_nulls("cost"),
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


def _per_round(decisions: pl.DataFrame, /, **amounts: pl.Expr) -> pl.LazyFrame:
    """Each player's sums in each round. Rounds are dealt afresh, so each is one observation."""
    rounds = decisions.lazy().with_columns(game=pl.struct("game", "round").rank("dense"))
    return per_game(rounds, ["player"], **amounts)


def _checked(coached: pl.DataFrame) -> pl.DataFrame:
    if not (isinstance(coached, pl.DataFrame) and {"grade", "loss"} <= set(coached.columns)):
        raise HaggisError(f"this takes the frame that coach gives, not {brief(type(coached))}")
    return coached
