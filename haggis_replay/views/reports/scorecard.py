"""One game's figures by player and round, gathered from the tables. Unknown ones are None."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.rules.scoring import SOURCE_NAMES
from haggis_replay.views.reports.audit import doubtful_scores

_WRITTEN_PARTS = {"going_out": "going out", "card_points": "cards", "bet_points": "bets"}


class PlayerRound(NamedTuple):
    """One player's figures in one round."""

    score: int | None = None
    """The score computed from the moves."""
    written: int | None = None
    total: int | None = None
    led: bool | None = None
    bet: int | None = None
    went_out_first: bool | None = None
    cards_held: int | None = None
    bombs: int | None = None
    tens: int | None = None
    sources: dict[str, int | None] | None = None
    """Points by the name of their source: the six, or a score sheet's three."""

    @property
    def points(self) -> int | None:
        return self.written if self.score is None else self.score


@dataclass(frozen=True)
class Scorecard:
    """One game's totals, and each player's figures in each round."""

    game: dict[str, Any]
    """The game's row of `games`."""
    totals: dict[str, int | None]
    """Each player's total, in seat order."""
    rounds: list[dict[str, PlayerRound]]
    is_doubtful: bool
    """Whether the totals rest on written figures that the audit finds wrong."""
    doubtful_rounds: list[int]

    @classmethod
    def of(cls, tables: Tables) -> "Scorecard":
        game = tables.games.row(0, named=True)
        totals = dict(tables.results.sort("seat").select("player", "total").rows())
        lines = _written_rounds(tables) | _scored_rounds(tables)
        rounds = [
            {player: lines.get((number, player), PlayerRound()) for player in totals}
            for number in range(1, game["rounds_recorded"] + 1)
        ]
        doubts = doubtful_scores(tables)
        impossible = doubts.filter(code="score_mismatch")["round"].to_list()
        return cls(game, totals, rounds, not doubts.is_empty(), impossible)

    def ranked(self) -> list[str]:
        """The players: the winner first, and then by total."""
        winner = self.game["winner"]
        return sorted(
            self.totals, key=lambda player: (player != winner, -(self.totals[player] or 0))
        )

    def source_names(self) -> list[str]:
        """The sources of points for which any figure is known."""
        lines = (line for lines in self.rounds for line in lines.values())
        known = (name for x in lines for name, n in (x.sources or {}).items() if n is not None)
        return list(dict.fromkeys(known))

    def known(self, player: str, figure: Callable[[PlayerRound], int | None]) -> list[int]:
        """The player's values of a figure, in the rounds for which it is known."""
        return [n for lines in self.rounds if (n := figure(lines[player])) is not None]

    def bets_won(self, player: str) -> list[int]:
        """Whether each of the player's bets was won, where that is known."""
        return self.known(player, lambda line: line.went_out_first if line.bet else None)


def points_from(name: str) -> Callable[[PlayerRound], int | None]:
    """A function that gives the points from the named source in a round."""
    return lambda line: (line.sources or {}).get(name)


def _scored_rounds(tables: Tables) -> dict[tuple[int, str], PlayerRound]:
    on = ["round", "player"]
    bombs = tables.moves.filter(kind="bomb").group_by(on).len("bombs")
    rows = tables.rounds.join(bombs, on, "left").join(tables.hands.select(*on, "tens"), on, "left")
    return {
        (row["round"], row["player"]): PlayerRound(
            score=row["score"],
            written=row["written_score"],
            total=None if row["score_before"] is None else row["score_before"] + row["score"],
            led=row["lead"],
            bet=row["bet"],
            went_out_first=row["won_round"],
            cards_held=row["cards_held"],
            bombs=row["bombs"] or 0,
            tens=row["tens"],
            sources={name: row[column] for column, name in SOURCE_NAMES.items()},
        )
        for row in rows.iter_rows(named=True)
    }


def _written_rounds(tables: Tables) -> dict[tuple[int, str], PlayerRound]:
    parts = _WRITTEN_PARTS if tables.rounds.is_empty() else {}
    return {
        (row["round"], row["player"]): PlayerRound(
            written=row["score"],
            total=row["total_after"],
            bet=row["bet"],
            went_out_first=row["won_round"],
            sources={name: row[column] for column, name in parts.items()},
        )
        for row in tables.written.iter_rows(named=True)
    }
