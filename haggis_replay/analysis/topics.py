"""The topics of `haggis stats`, by name. `hr.plot` and the reports use the same list.

To add one, write a function in `questions/` and list it in `TOPICS`. This module does not import
Polars, so that `--help` stays quick.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from inspect import unwrap
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal, cast

if TYPE_CHECKING:
    import polars as pl

    from haggis_replay.analysis.grouping import By
    from haggis_replay.analysis.tables.tables import Tables


@dataclass(frozen=True)
class Chart:
    """How to plot a question's answer."""

    value: str
    """The column to plot. Its interval is in the columns ending `_low` and `_high`."""
    axis_label: str
    _: KW_ONLY
    count: str
    """The column that holds the sample size."""
    first: str
    """The first column after the grouping keys."""
    reference: float | None = None
    """Where to draw a reference line."""
    kind: Literal["bars", "intervals", "lanes", "lines", "matrix", "stacked", "trend"] = "intervals"
    """A trend is drawn as lines if the last key is a time, and otherwise as intervals."""
    order: str = ""
    """A description of the rows' order, if they are not sorted by their keys."""


@dataclass(frozen=True)
class Topic:
    """A question, with the words and the chart that present its answer."""

    location: str
    """The question's module in `questions/` and its function, as `module:function`."""
    _: KW_ONLY
    title: str
    how_to_read: str
    chart: Chart
    section: Literal["players", "bets", "bombs", "points", "coach"]
    """The section of a report that shows it."""
    needs: tuple[str, ...] = ()
    """The detail tables that it reads, which `load` builds only on request."""
    by: tuple[str, ...] = ()
    """Grouping keys that are always added, if this topic is a special case of another."""
    same_as: str = ""
    """If so, the other topic with its `--by`, for the command's help."""

    @property
    def function(self) -> str:
        """The question's name, in `hr` and in `hr.plot`."""
        return self.location.partition(":")[2]

    @property
    def question(self) -> "Callable[..., pl.DataFrame]":
        """The question's function, imported on first use."""
        function = resolve_name(f"{__package__}.questions.{self.location}")
        return cast("Callable[..., pl.DataFrame]", function)

    def answer(self, tables: "Tables", by: "By" = None) -> "pl.DataFrame":
        """The answer, grouped by `by` and then by this topic's own keys. It gives no warnings."""
        from haggis_replay.analysis.grouping import group_keys

        question: Callable[..., pl.DataFrame] = unwrap(self.question)
        return question(tables, by=[*group_keys(by), *self.by])

    def answer_to_show(self, tables: "Tables", by: "By" = None) -> "pl.DataFrame":
        """The answer for a plot or a printed table, where 3-5-7-9 bombs may be pooled."""
        from haggis_replay.analysis.tables.tables import with_odd_bombs_together

        return self.answer(with_odd_bombs_together(tables), by)

    def answer_from(
        self, coached: "pl.DataFrame | Tables", tables: "Tables | None", by: "By" = None
    ) -> "pl.DataFrame":
        """The answer of one of `COACH_TOPICS`, from the coach's rows. It gives no warnings."""
        question: Callable[..., pl.DataFrame] = unwrap(self.question)
        return question(coached, by=by, tables=tables)


_POINTS = Topic(
    "points:point_sources",
    title="Point sources",
    how_to_read="Points a round from each of the six sources, and each one's share of the "
    "player's points.",
    chart=Chart("per_round", "points a round", count="rounds", first="points", reference=0),
    section="points",
)
TOPICS = {
    "players": Topic(
        "players:standings",
        title="Standings",
        how_to_read="Most games won first, then by win rate, which is over the games that have a "
        "winner. Where two intervals overlap widely, the order may be luck.",
        chart=Chart(
            "win_rate", "win rate", count="decided", first="games", order="most games won first"
        ),
        section="players",
    ),
    "ratings": Topic(
        "players:ratings",
        title="Ratings",
        how_to_read="Everyone starts at 25. A win over a stronger player counts for more, and the "
        "interval narrows as games are played.",
        chart=Chart("rating", "rating", count="games", first="games", reference=25),
        section="players",
    ),
    "head-to-head": Topic(
        "players:head_to_head",
        title="Head to head",
        how_to_read="How often the player finished ahead of the opponent, in the games that they "
        "shared.",
        chart=Chart(
            "rate", "finished ahead", count="games", first="games", reference=0.5, kind="matrix"
        ),
        section="players",
    ),
    "form": Topic(
        "players:form",
        title="Form over time",
        how_to_read="The win rate month by month. A month has few games, so expect wide intervals.",
        chart=Chart("win_rate", "win rate", count="decided", first="games", kind="lanes"),
        section="players",
        same_as="players --by player,month",
    ),
    "rating-history": Topic(
        "players:rating_history",
        title="Ratings over time",
        how_to_read="Each rating at the end of a month, from all the games until then.",
        chart=Chart("rating", "rating", count="games", first="games", reference=25, kind="lines"),
        section="players",
    ),
    "leads": Topic(
        "play:leads",
        title="Combinations led",
        how_to_read="The share of each player's leads that were of each kind.",
        chart=Chart("share", "share of leads", count="led", first="led", reference=0),
        section="players",
        needs=("moves",),
    ),
    "leader": Topic(
        "play:leader_success",
        title="Leading and going out first",
        how_to_read="How often the player went out first, in the rounds that they led.",
        chart=Chart("rate", "share of leaders out first", count="led", first="led"),
        section="players",
    ),
    "bets": Topic(
        "bets:bet_success",
        title="Bet success",
        how_to_read="A bet is won by going out first. The rate is the share of bets that were won.",
        chart=Chart("rate", "bets won", count="made", first="made"),
        section="bets",
    ),
    "bet-value": Topic(
        "bets:bet_value",
        title="What betting gained",
        how_to_read="Points gained on the mean opponent for each bet. Betting pays where the "
        "success rate is above the break-even rate.",
        chart=Chart(
            "per_bet", "points gained for each bet", count="made", first="made", reference=0
        ),
        section="bets",
    ),
    "strength": Topic(
        "bets:hand_strength",
        title="Hand strength and going out first",
        how_to_read="Strength is 10, plus the 9s and 10s, less the plays needed and the lone low "
        "cards. Without suits, the band comes from the expert's chance. The rate is a guide to "
        "when a bet is sound.",
        chart=Chart("rate", "share out first", count="hands", first="hands"),
        section="bets",
        needs=("hands",),
    ),
    "calibration": Topic(
        "bets:bet_calibration",
        title="Over-betting and under-betting",
        how_to_read="Above zero, a player bets more often than these players together do on hands "
        "of the same strength.",
        chart=Chart(
            "excess", "hands bet on, beyond the usual", count="hands", first="hands", reference=0
        ),
        section="bets",
        needs=("hands",),
    ),
    "unbet": Topic(
        "bets:unbet_wins",
        title="Rounds won with no bet",
        how_to_read="The share of a player's round wins on which a bet would have paid, had one "
        "been made.",
        chart=Chart("rate", "round wins with no bet", count="rounds_won", first="rounds_won"),
        section="bets",
    ),
    "dealt": Topic(
        "bets:cards_dealt",
        title="Tens and ranks dealt",
        how_to_read="This is luck alone. In the long run a hand's fourteen ranks sum to 84.",
        chart=Chart(
            "mean_rank_sum", "sum of a hand's ranks", count="hands", first="hands", reference=84
        ),
        section="bets",
        needs=("hands",),
    ),
    "bombs": Topic(
        "bombs:bomb_usage",
        title="Bomb usage",
        how_to_read="The rate is how often the bomb won its trick. The trick's points then go to "
        "an opponent.",
        chart=Chart("rate", "bombs that won their trick", count="played", first="played"),
        section="bombs",
        needs=("moves", "tricks"),
    ),
    "bomb-frequency": Topic(
        "bombs:bomb_frequency",
        title="How often bombs are played",
        how_to_read="The share of a player's rounds in which they played at least one bomb.",
        chart=Chart("rate", "share of rounds with a bomb", count="rounds", first="rounds"),
        section="bombs",
        needs=("moves",),
    ),
    "bomb-timing": Topic(
        "bombs:bomb_timing",
        title="When bombs are played",
        how_to_read="Early is with 12 or more cards in hand, and late with 6 or fewer.",
        chart=Chart("share", "share of bombs", count="played", first="played", reference=0),
        section="bombs",
        needs=("moves", "tricks"),
    ),
    "bomb-outcomes": Topic(
        "bombs:bomb_outcomes",
        title="What follows a bomb",
        how_to_read="A player may bomb because they are about to go out, so a high rate is not "
        "proof that the bomb did it.",
        chart=Chart("out_first_rate", "share of bombers out first", count="rounds", first="played"),
        section="bombs",
        needs=("moves", "tricks"),
    ),
    "gifts": Topic(
        "bombs:bomb_gifts",
        title="Points handed over by bombs",
        how_to_read="The card points in each trick that a bomb won, and who received them.",
        chart=Chart("per_gift", "points in each trick given", count="gifts", first="gifts"),
        section="bombs",
        needs=("moves", "tricks"),
    ),
    "wilds": Topic(
        "bombs:wild_fates",
        title="What became of the wilds",
        how_to_read="Each J, Q and K ends in a bomb, as a wild, as a single, or caught in hand.",
        chart=Chart("share", "share of wilds", count="wilds", first="wilds", reference=0),
        section="bombs",
        needs=("moves",),
    ),
    "natural-bombs": Topic(
        "bombs:natural_bombs",
        title="Natural bombs dealt and played",
        how_to_read="The share of the 3-5-7-9 bombs dealt that were played as bombs.",
        chart=Chart("rate", "natural bombs played as bombs", count="dealt", first="hands"),
        section="bombs",
        needs=("moves", "hands"),
    ),
    "points": _POINTS,
    "winners": replace(
        _POINTS,
        title="Point sources of winners and losers",
        how_to_read="Points a round from each source, for those who won the game and those who "
        "lost it. The wider the gap, the more that source had to do with winning.",
        by=("won_game", "source"),
        same_as="points --by won_game,source",
    ),
    "table-size": replace(
        _POINTS,
        title="Point sources with two players and with three",
        how_to_read="Points a round for one player, at each size of table.",
        by=("player_count", "source"),
        same_as="points --by player_count,source",
    ),
    "course": Topic(
        "points:score_course",
        title="The score through a game",
        how_to_read="The mean running score after each round. Later rounds come only from the "
        "longer games.",
        chart=Chart("mean_total", "mean score", count="games", first="games", kind="lines"),
        section="points",
    ),
    "caught": Topic(
        "points:cards_caught",
        title="Cards caught in hand",
        how_to_read="The cards that a player still held when a round ended, wilds included.",
        chart=Chart("per_catch", "cards held when caught", count="caught", first="caught"),
        section="points",
    ),
}
"""Every topic that needs only the tables, in the order of a report."""
COACH_TOPICS = {
    "losses": Topic(
        "losses:losses",
        title="Loss per decision",
        how_to_read="The coach's estimate of the points that a decision gave up against the best "
        "one, on average, where there was a choice. Lower is better.",
        chart=Chart(
            "loss_each",
            "estimated loss per decision",
            count="unforced",
            first="unforced",
            reference=0,
            kind="trend",
        ),
        section="coach",
    ),
    "leaks": Topic(
        "losses:leaks",
        title="Leaks",
        how_to_read="The kinds of error that cost the most points, by the coach's estimate.",
        chart=Chart(
            "points_lost", "estimated points lost", count="errors", first="errors", kind="bars"
        ),
        section="coach",
    ),
}
"""The topics that need the coach's verdicts, which are slow to work out."""
QUESTIONS = {topic.function: topic for topic in TOPICS.values() if not topic.by}
"""The main topic of each question, by the name of its function."""
