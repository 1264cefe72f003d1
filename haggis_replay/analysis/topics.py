"""Every question by its name under `haggis stats`. Importing this does not load Polars."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

    from haggis_replay.analysis.tables.tables import Tables


@dataclass(frozen=True)
class Topic:
    module: str
    function: str
    title: str
    how_to_read: str
    needs: tuple[str, ...] = ()
    """The tables that it reads, of those that are made only when asked for."""
    by: str | None = None
    """Keys that make this topic of a more general question. Any others come before them."""

    def tables_for(self, by: str) -> list[str]:
        from haggis_replay.rules.hands import Features

        by_hand = {key.strip() for key in by.split(",")} & {*Features._fields, "strength_band"}
        return [*self.needs, "hands"] if by_hand else [*self.needs]

    def answer(self, tables: "Tables", by: str | None = None) -> "pl.DataFrame":
        questions = import_module(f"haggis_replay.analysis.questions.{self.module}")
        frame: pl.DataFrame = getattr(questions, self.function)(
            tables, by=",".join(filter(None, [by, self.by])) or None
        )
        return frame


_PLAYS = ("moves", "tricks")

TOPICS = {
    "players": Topic(
        "players",
        "standings",
        "Standings",
        "The win rate is over the games that have a winner. Where two intervals overlap widely, "
        "the order may be luck.",
    ),
    "ratings": Topic(
        "skill",
        "ratings",
        "Ratings",
        "Everyone starts at 25. A win over a stronger player counts for more, and the interval "
        "narrows as games are played.",
    ),
    "head-to-head": Topic(
        "players",
        "head_to_head",
        "Head to head",
        "How often the player finished ahead of the opponent, in the games that they shared.",
    ),
    "form": Topic(
        "players",
        "form",
        "Form over time",
        "The win rate month by month. A month has few games, so expect wide intervals.",
    ),
    "leads": Topic(
        "players",
        "leads",
        "Combinations led",
        "The share of each player's leads that were of each kind.",
        ("moves",),
    ),
    "bets": Topic(
        "bets",
        "bet_success",
        "Bet success",
        "A bet is won by going out first. The rate is the share of bets that were won.",
    ),
    "bet-value": Topic(
        "bets",
        "bet_value",
        "What betting gained",
        "Points gained on the mean opponent for each bet. Betting pays where the success rate is "
        "above the break-even rate.",
    ),
    "strength": Topic(
        "bets",
        "hand_strength",
        "Hand strength and going out first",
        "Strength is 10, plus the 9s and 10s, less the plays needed and the lone low cards. The "
        "rate is a guide to when a bet is sound.",
        ("hands",),
    ),
    "calibration": Topic(
        "bets",
        "bet_calibration",
        "Over-betting and under-betting",
        "Above zero, a player bets more often than these players together do on hands of the "
        "same strength.",
        ("hands",),
    ),
    "unbet": Topic(
        "bets",
        "unbet_wins",
        "Rounds won with no bet",
        "The share of a player's round wins on which a bet would have paid, had one been made.",
    ),
    "bombs": Topic(
        "bombs",
        "bomb_usage",
        "Bomb usage",
        "The rate is how often the bomb won its trick. The trick's points then go to an opponent.",
        _PLAYS,
    ),
    "bomb-timing": Topic(
        "bombs",
        "bomb_timing",
        "When bombs are played",
        "Early is with 12 or more cards in hand, and late with 6 or fewer.",
        _PLAYS,
    ),
    "bomb-outcomes": Topic(
        "bombs",
        "bomb_outcomes",
        "What follows a bomb",
        "Players often bomb because they are about to go out, so a high rate is not proof that "
        "the bomb did it.",
        _PLAYS,
    ),
    "gifts": Topic(
        "bombs",
        "bomb_gifts",
        "Points handed over by bombs",
        "The card points in each trick that a bomb won, and who received them.",
        _PLAYS,
    ),
    "wilds": Topic(
        "bombs",
        "wild_fates",
        "What became of the wilds",
        "Each J, Q and K ends in a bomb, as a wild, as a single, or caught in hand.",
        ("moves",),
    ),
    "natural-bombs": Topic(
        "bombs",
        "natural_bombs",
        "Natural bombs dealt and played",
        "The share of the 3-5-7-9 bombs dealt that were played as bombs.",
        ("moves", "hands"),
    ),
    "points": Topic(
        "points",
        "point_sources",
        "Point sources",
        "Points a round from each of the six sources, and each one's share of the player's points.",
    ),
    "winners": Topic(
        "points",
        "point_sources",
        "Point sources of winners and losers",
        "The sources on which those who won the game differ most from those who lost it.",
        by="won_game,source",
    ),
    "table-size": Topic(
        "points",
        "point_sources",
        "Point sources with two players and with three",
        "Points a round for one player, at each size of table.",
        by="player_count,source",
    ),
    "course": Topic(
        "points",
        "score_course",
        "The score through a game",
        "The mean running score after each round. Later rounds come only from the longer, closer "
        "games.",
    ),
}
