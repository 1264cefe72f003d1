"""Finds moments worth a look."""

from functools import cache

import polars as pl

from haggis_replay.analysis.grouping import PLAYER_ROUND, keyed
from haggis_replay.analysis.queries import BETS, IS_WRITTEN, WON, scored_and_written
from haggis_replay.analysis.tables.schema import BOMB_TYPES, COMBINATIONS
from haggis_replay.analysis.tables.tables import Tables, takes_tables
from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs import notation
from haggis_replay.replays.links import replay_command
from haggis_replay.rules.cards import SUITS
from haggis_replay.rules.rulesets import ALL_BETS


@takes_tables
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

    `bomb` is a type or "any"; `combination` is a kind, such as "pair", exact cards, or bare
    ranks in any suits; a bet is 5, 15, 30 or "any". Written scores and bets count too.
    """
    rounds = scored_and_written(tables).drop_nulls("score")
    if lost_bet is not None:
        rounds = rounds.filter(_bet_of(lost_bet), ~pl.col("won_round"))
    if won_bet is not None:
        rounds = rounds.filter(_bet_of(won_bet), "won_round")
    if score_above is not None:
        rounds = rounds.filter(pl.col("score") > score_above)

    outcome = pl.when("won_round").then(pl.lit("won")).otherwise(pl.lit("lost"))
    settled = BETS & WON.is_not_null()
    bet = pl.when(settled).then(pl.format("{} a bet of {}, ", outcome, "bet"))
    mark = pl.when(IS_WRITTEN).then(pl.lit(", as written"))
    what = pl.concat_str(bet, pl.format("scored {}", "score"), mark, ignore_nulls=True)
    moves = tables.scan("moves")
    if bomb is not None or combination is not None:
        kind = pl.coalesce(pl.col("bomb") + " bomb", pl.col("combination").str.replace("_", " "))
        plays = moves.filter(_bomb_of(bomb), _combination_of(combination))
        found = plays.join(rounds, on=PLAYER_ROUND)
        what = pl.format("played {} ({}), ", "cards", kind) + what
    elif lost_bet is not None or won_bet is not None:
        found = rounds.join(moves.filter(action="bet"), on=PLAYER_ROUND, how="left")
    else:
        last_moves = moves.group_by("game", "round").agg(pl.col("move").max())
        found = rounds.join(last_moves, on=["game", "round"], how="left")

    found = keyed(tables.filter(player=player), found, ["source", "index"])
    frame = found.select("game", "source", "index", "round", "move", "player", what=what).collect()
    frame = frame.sort("game", "round", "move", "player")
    path, overrides = cache(tables._provenance.path), tables._provenance.overrides
    places_found = frame.select("source", "index", "round", "move").iter_rows()
    commands = [replay_command(path(s), i, r, m, overrides) for s, i, r, m in places_found]
    return frame.with_columns(command=pl.Series(commands, dtype=pl.String))


def _bet_of(size: int | str) -> pl.Expr:
    if size == "any":
        return BETS
    if not (amount := notation.bet(size)) or amount not in ALL_BETS:
        raise HaggisError(f"a bet to find is 5, 15, 30 or any, not {brief(size)}")
    return pl.col("bet") == amount


def _bomb_of(name: str | None) -> pl.Expr:
    if name is None:
        return pl.lit(True)
    names = {known.lower(): known for known in BOMB_TYPES}
    if (key := name.lower().replace("-", "").replace(" ", "")) not in (*names, "any"):
        raise HaggisError(unknown("bomb", name, [*BOMB_TYPES, "any"]))
    return pl.col("kind") == "bomb" if key == "any" else pl.col("bomb") == names[key]


def _combination_of(name: str | None) -> pl.Expr:
    if name is None:
        return pl.lit(True)
    if (key := name.lower().replace("-", "_").replace(" ", "_")) in (*COMBINATIONS, "set"):
        return (pl.col("kind") == key) | (pl.col("combination") == key)
    try:
        cards = notation.cards(name)
    except HaggisError:
        raise HaggisError(unknown("combination", name, [*COMBINATIONS, "set"])) from None
    if any(letter in cards for letter in SUITS):
        return pl.col("cards") == cards
    return pl.col("cards").str.replace_all(f"[{SUITS}]", "") == cards
