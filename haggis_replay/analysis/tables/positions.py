"""The `positions` table: what a player faced at each play or pass, derived from other tables."""

import polars as pl

from haggis_replay.analysis.tables.schema import PLAYER_ROUND, ROUND, TURN
from haggis_replay.rules.cards import HAND_SIZE, SUITS, WILD_NAMES

POSITION_COLUMNS = ("hand", "to_beat", "trick_points", "opponent_cards", "opponent_wilds")
_SEATS = (1, 2, 3)


def positions(moves: pl.LazyFrame, hands: pl.LazyFrame, rounds: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each play or pass, with the position just before it."""
    seats = rounds.select(*PLAYER_ROUND, "seat", seats=pl.len().over(ROUND))
    turns = (
        moves.filter(pl.col("action").is_in(["play", "pass"]))
        .select(*TURN, "trick", "card_points", "wilds_used", pl.col("cards").str.split(" "))
        .join(seats, on=PLAYER_ROUND, maintain_order="left")
    )
    trick = [*ROUND, "trick"]
    faced = turns.with_columns(
        to_beat=pl.col("cards").shift().forward_fill().over(trick),
        trick_points=_sum_before(pl.col("card_points")).over(trick),
    )
    return (
        _with_opponent(faced)
        .join(_hands_held(turns, hands), on=TURN, how="left", maintain_order="left")
        .select(*TURN, *POSITION_COLUMNS)
    )


def _sum_before(amount: pl.Expr) -> pl.Expr:
    """The sum of the amounts in the earlier rows."""
    known = amount.fill_null(0).cast(pl.Int32)
    return known.cum_sum() - known


def _with_opponent(turns: pl.LazyFrame) -> pl.LazyFrame:
    """The turns, with the counts of the opponent still in who has the fewest cards."""

    def by_seat(dealt: int, spent: pl.Expr) -> pl.Expr:
        own = (pl.when(seat=seat).then(spent) for seat in _SEATS)
        return pl.concat_list([dealt - _sum_before(each).over(ROUND) for each in own])

    turns = turns.with_columns(
        cards_held=by_seat(HAND_SIZE, pl.col("cards").list.len()),
        wilds_held=by_seat(len(WILD_NAMES), pl.col("wilds_used")),
    )
    # These index the lists from 0. With two players, both are the one opponent.
    following, preceding = ((pl.col("seat") - 1 + step) % pl.col("seats") for step in (1, -1))
    cards = pl.col("cards_held").list.get
    is_following = (cards(preceding) == 0) | cards(following).is_between(1, cards(preceding))
    opponent = pl.when(is_following).then(following).otherwise(preceding)
    return turns.with_columns(
        opponent_cards=cards(opponent), opponent_wilds=pl.col("wilds_held").list.get(opponent)
    )


def _hands_held(turns: pl.LazyFrame, hands: pl.LazyFrame) -> pl.LazyFrame:
    """The `hand` before each turn, if the deal is known.

    Once a rank has been played without a suit, it may have been any card of that rank, so the
    others lose their suits.
    """
    move, played_at = pl.col("move"), pl.col("played_at")
    shown = pl.when(pl.col("suit_lost_at") < move).then("rank").otherwise("card")
    return (
        turns.select(TURN)
        .join(_cards_dealt(turns, hands), on=PLAYER_ROUND)
        .filter(played_at.is_null() | (played_at >= move))
        .group_by(TURN)
        .agg(hand=shown.sort_by("order"))
    )


def _cards_dealt(turns: pl.LazyFrame, hands: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each card of each known hand, with the move at which it was played."""
    card, same_rank = pl.col("card"), [*PLAYER_ROUND, "rank"]
    rank = card.str.strip_chars_end("".join(SUITS))
    whole_hand = (pl.col("cards") + " J Q K").str.split(" ")
    dealt = hands.drop_nulls("cards").select(*PLAYER_ROUND, card=whole_hand).explode("card")
    dealt = dealt.with_columns(rank=rank).with_row_index("order")
    played = turns.drop_nulls("cards").select(*PLAYER_ROUND, card="cards", played_at="move")
    played = played.explode("card").with_columns(rank=rank)

    # A card with a suit is matched by name. The rest are paired off within their rank.
    has_suit, same_card = card != pl.col("rank"), [*same_rank, "card"]
    by_name = dealt.filter(has_suit).join(played, on=same_card)
    nth = pl.int_range(pl.len()).over(same_rank)
    dealt_rest = dealt.join(by_name, on=same_card, how="anti").sort(has_suit, "order")
    played_rest = played.join(by_name, on=same_card, how="anti").sort("played_at").drop("card")
    by_rank = dealt_rest.with_columns(nth=nth).join(
        played_rest.with_columns(nth=nth), on=[*same_rank, "nth"], how="left"
    )
    bare = played.filter(~has_suit).group_by(same_rank).agg(suit_lost_at=pl.min("played_at"))
    return pl.concat([by_name, by_rank.drop("nth")]).join(bare, on=same_rank, how="left")
