"""`find`: the moments of some games that match conditions."""

from functools import cache

import polars as pl

from haggis_replay.analysis.grouping import with_keys
from haggis_replay.analysis.queries import HAS_BET, IS_WRITTEN, WON_ROUND, scored_and_written
from haggis_replay.analysis.tables.schema import BOMB_TYPES, COMBINATIONS, PLAYER_ROUND
from haggis_replay.analysis.tables.tables import Tables, metadata_of, takes_tables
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
    """The moments at which all the given conditions hold for one player.

    Each row has the place, `what` happened, and the `command` that replays it. Scores and bets
    that were only written down count too.

    Args:
        tables: The tables from `load`.
        bomb: The player played a bomb of this type, such as "JQK", or "any".
        combination: The player played this kind of combination (such as "pair"), these exact
            cards, or these ranks in any suits (such as "7 7 J").
        lost_bet: The player lost a bet of 5, 15 or 30, or "any".
        won_bet: The player won a bet of 5, 15 or 30, or "any".
        score_above: The player scored more than this in the round.
        player: Look only at this player.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.find(tables, bomb="any")["command"][0]
        'haggis replay sample_logs/two_players.json --game 1 --round 1 --move 13'
    """
    rounds = scored_and_written(tables).drop_nulls("score")
    if lost_bet is not None:
        rounds = rounds.filter(_is_bet(lost_bet), ~pl.col("won_round"))
    if won_bet is not None:
        rounds = rounds.filter(_is_bet(won_bet), "won_round")
    if score_above is not None:
        rounds = rounds.filter(pl.col("score") > score_above)

    outcome = pl.when("won_round").then(pl.lit("won")).otherwise(pl.lit("lost"))
    settled = HAS_BET & WON_ROUND.is_not_null()
    bet = pl.when(settled).then(pl.format("{} a bet of {}, ", outcome, "bet"))
    mark = pl.when(IS_WRITTEN).then(pl.lit(", as written"))
    what = pl.concat_str(bet, pl.format("scored {}", "score"), mark, ignore_nulls=True)
    moves = tables.scan("moves")
    if bomb is not None or combination is not None:
        kind = pl.coalesce(pl.col("bomb") + " bomb", pl.col("combination").str.replace("_", " "))
        plays = moves.filter(_is_bomb(bomb), _is_combination(combination))
        found = plays.join(rounds, on=PLAYER_ROUND)
        what = pl.format("played {} ({}), ", "cards", kind) + what
    elif lost_bet is not None or won_bet is not None:
        found = rounds.join(moves.filter(action="bet"), on=PLAYER_ROUND, how="left")
    else:
        last_moves = moves.group_by("game", "round").agg(pl.col("move").max())
        found = rounds.join(last_moves, on=["game", "round"], how="left")

    found = with_keys(tables.filter(player=player), found, ["source", "index"])
    frame = found.select("game", "source", "index", "round", "move", "player", what=what).collect()
    frame = frame.sort("game", "round", "move", "player")
    path, options = cache(metadata_of(tables).path), metadata_of(tables).options
    places = frame.select("source", "index", "round", "move").iter_rows()
    commands = [replay_command(path(s), i, r, m, options) for s, i, r, m in places]
    return frame.with_columns(command=pl.Series(commands, dtype=pl.String))


def _is_bet(size: int | str) -> pl.Expr:
    if size == "any":
        return HAS_BET
    if not (amount := notation.bet(size)) or amount not in ALL_BETS:
        raise HaggisError(f"a bet to find is 5, 15, 30 or any, not {brief(size)}")
    return pl.col("bet") == amount


def _is_bomb(name: str | None) -> pl.Expr:
    if name is None:
        return pl.lit(True)
    names = {known.lower(): known for known in BOMB_TYPES}
    if (key := name.lower().replace("-", "").replace(" ", "")) not in (*names, "any"):
        raise HaggisError(unknown("bomb", name, [*BOMB_TYPES, "any"]))
    return pl.col("kind") == "bomb" if key == "any" else pl.col("bomb") == names[key]


def _is_combination(name: str | None) -> pl.Expr:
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
