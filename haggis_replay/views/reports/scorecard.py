"""One game's figures, player by player and round by round. What is not known is None."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.rules.scoring import SOURCE_NAMES

_WRITTEN_PARTS = {"going_out": "going out", "card_points": "cards", "bet_points": "bets"}


class Line(NamedTuple):
    """A player's round."""

    score: int | None = None
    """From the moves."""
    written: int | None = None
    total: int | None = None
    led: bool | None = None
    bet: int | None = None
    went_out_first: bool | None = None
    cards_held: int | None = None
    bombs: int | None = None
    tens: int | None = None
    sources: dict[str, int | None] | None = None
    """By the words for each: the six, or on a score sheet the three that it may itemise."""

    @property
    def points(self) -> int | None:
        return self.written if self.score is None else self.score


@dataclass(frozen=True)
class Scorecard:
    game: dict[str, Any]
    """Its row of `games`."""
    totals: dict[str, int | None]
    """By player, in the order of the seats."""
    rounds: list[dict[str, Line]]

    @classmethod
    def of(cls, tables: Tables) -> "Scorecard":
        game = tables.games.row(0, named=True)
        totals = dict(tables.results.sort("seat").select("player", "total").rows())
        lines = _written_lines(tables) | _scored_lines(tables)
        rounds = [
            {player: lines.get((number, player), Line()) for player in totals}
            for number in range(1, game["rounds_recorded"] + 1)
        ]
        return cls(game, totals, rounds)

    def ranked(self) -> list[str]:
        """The winner first, and then by total."""
        winner = self.game["winner"]
        return sorted(
            self.totals, key=lambda player: (player != winner, -(self.totals[player] or 0))
        )

    def source_names(self) -> list[str]:
        lines = (line for lines in self.rounds for line in lines.values())
        known = (name for x in lines for name, n in (x.sources or {}).items() if n is not None)
        return list(dict.fromkeys(known))

    def known(self, player: str, figure: Callable[[Line], int | None]) -> list[int]:
        """A figure in each round for which it is known."""
        return [n for lines in self.rounds if (n := figure(lines[player])) is not None]

    def bets_won(self, player: str) -> list[int]:
        """Whether each bet was won, where that is known."""
        return self.known(player, lambda line: line.went_out_first if line.bet else None)


def source(name: str) -> Callable[[Line], int | None]:
    return lambda line: (line.sources or {}).get(name)


def _scored_lines(tables: Tables) -> dict[tuple[int, str], Line]:
    on = ["round", "player"]
    bombs = tables.moves.filter(kind="bomb").group_by(on).len("bombs")
    rows = tables.rounds.join(bombs, on, "left").join(tables.hands.select(*on, "tens"), on, "left")
    return {
        (row["round"], row["player"]): Line(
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


def _written_lines(tables: Tables) -> dict[tuple[int, str], Line]:
    parts = _WRITTEN_PARTS if tables.rounds.is_empty() else {}
    return {
        (row["round"], row["player"]): Line(
            written=row["score"],
            total=row["total_after"],
            bet=row["bet"],
            went_out_first=row["won_round"],
            sources={name: row[column] for column, name in parts.items()},
        )
        for row in tables.written.iter_rows(named=True)
    }
