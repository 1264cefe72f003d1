"""Finds moments worth a look."""

from functools import cache

import polars as pl

from haggis_replay.analysis.groups import PLAYER_ROUND, keyed
from haggis_replay.analysis.tables.columns import COMBINATIONS
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs import notation
from haggis_replay.replays.links import replay_command
from haggis_replay.rules.combinations import BOMB_NAMES


def find(
    tables: Tables,
    *,
    bomb: str | None = None,
    combination: str | None = None,
    lost_bet: int | str | None = None,
    won_bet: int | str | None = None,
    score_above: int | None = None,
    player: str | None = None,
) -> pl.DataFrame:
    """The moments at which all the conditions hold for one player, each with its command.

    `bomb` is a type or "any"; `combination` is a kind, such as "pair", or exact cards;
    a bet is 15, 30 or "any".
    """
    rounds = tables.scan("rounds")
    if lost_bet is not None:
        rounds = rounds.filter(_bet_of(lost_bet), ~pl.col("won_round"))
    if won_bet is not None:
        rounds = rounds.filter(_bet_of(won_bet), "won_round")
    if score_above is not None:
        rounds = rounds.filter(pl.col("score") > score_above)

    outcome = pl.when("won_round").then(pl.lit("won")).otherwise(pl.lit("lost"))
    bet = pl.when(pl.col("bet") > 0).then(pl.format("{} a bet of {}, ", outcome, "bet"))
    what = bet.otherwise(pl.lit("")) + pl.format("scored {}", "score")
    moves = tables.scan("moves")
    if bomb is not None or combination is not None:
        kind = pl.coalesce(pl.col("bomb") + " bomb", pl.col("combination").str.replace("_", " "))
        plays = moves.filter(_bomb_of(bomb), _combination_of(combination))
        found = plays.join(rounds, on=PLAYER_ROUND)
        what = pl.format("played {} ({}), ", "cards", kind) + what
    elif lost_bet is not None or won_bet is not None:
        found = rounds.join(moves.filter(action="bet"), on=PLAYER_ROUND)
    else:
        last_moves = moves.group_by("game", "round").agg(pl.col("move").max())
        found = rounds.join(last_moves, on=["game", "round"])

    found = keyed(tables.filter(player=player), found, ["source", "index"])
    frame = found.select("game", "source", "index", "round", "move", "player", what=what).collect()
    frame = frame.sort("game", "round", "move", "player")
    path, overrides = cache(tables._provenance.path), tables._provenance.overrides
    places_found = frame.select("source", "index", "round", "move").iter_rows()
    commands = [replay_command(path(s), i, r, m, overrides) for s, i, r, m in places_found]
    return frame.with_columns(command=pl.Series(commands, dtype=pl.String))


def _bet_of(size: int | str) -> pl.Expr:
    if size == "any":
        return pl.col("bet") > 0
    if (amount := notation.bet(size)) not in (15, 30):
        raise HaggisError(f"a bet to find is 15, 30 or any, not {brief(size)}")
    return pl.col("bet") == amount


def _bomb_of(name: str | None) -> pl.Expr:
    if name is None:
        return pl.lit(True)
    names = {known.lower(): known for known in BOMB_NAMES}
    if (key := name.lower().replace("-", "").replace(" ", "")) not in (*names, "any"):
        raise HaggisError(unknown("bomb", name, [*BOMB_NAMES, "any"]))
    return pl.col("kind") == "bomb" if key == "any" else pl.col("bomb") == names[key]


def _combination_of(name: str | None) -> pl.Expr:
    if name is None:
        return pl.lit(True)
    if (key := name.lower().replace("-", "_").replace(" ", "_")) in (*COMBINATIONS, "set"):
        return (pl.col("kind") == key) | (pl.col("combination") == key)
    try:
        return pl.col("cards") == notation.cards(name)
    except HaggisError:
        raise HaggisError(unknown("combination", name, [*COMBINATIONS, "set"])) from None
