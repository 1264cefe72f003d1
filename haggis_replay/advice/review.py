"""Reviews two-player games: what each move cost, and what was better."""

import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple, Unpack

import polars as pl

from haggis_replay.advice.annotate import Survey
from haggis_replay.advice.verdicts import Decision, decisions, obstacle, words
from haggis_replay.batch.selection import Filters, Selection
from haggis_replay.batch.workers import Workers, progress_bar
from haggis_replay.errors import HaggisError, Note
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.replays.steps import Mark

SCHEMA = {
    "source": pl.String(),
    **dict.fromkeys(["index", "round", "move"], pl.Int32()),
    "player": pl.String(),
    **dict.fromkeys(["cards_left", "best", "played", "cost"], pl.Int32()),
    **dict.fromkeys(["best_move", "verdict", "alternative"], pl.String()),
    **dict.fromkeys(["margin", "margin_error"], pl.Float64()),
    **dict.fromkeys(["line", "played_move"], pl.String()),
    "forced": pl.Boolean(),
    "game": pl.Int32(),
}
_ROUNDS_WORTH_PROCESSES = 24


class _Round(NamedTuple):
    game: int
    place: dict[str, object]
    decisions: list[Decision]


def review(
    paths: Paths | Game | Iterable[Game],
    *,
    round: int | None = None,
    cards: int = 24,
    deals: int = 30,
    rules: str | None = None,
    target: int | str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    encoding: str | None = None,
    running_totals: bool = False,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """A row for each play and pass made with no more than `cards` in both hands.

    Each costly one is tried on `deals` deals of the unseen cards. What could not be reviewed is
    reported in a warning.
    """
    work = Review(
        paths,
        round=round,
        cards=cards,
        deals=deals,
        rules=rules,
        target=target,
        encoding=encoding,
        running_totals=running_totals,
        **filters,
    )
    for line in work.omissions():
        warnings.warn(line, Note, stacklevel=2)
    return pl.DataFrame(list(work.rows(Workers(jobs, executor, progress))), SCHEMA)


class Review:
    """The rounds to review. `rows` does the work."""

    def __init__(
        self,
        paths: Paths | Game | Iterable[Game],
        *,
        round: int | None = None,
        cards: int = 24,
        deals: int = 30,
        rules: str | None = None,
        target: int | str | None = None,
        encoding: str | None = None,
        running_totals: bool = False,
        **filters: Unpack[Filters],
    ) -> None:
        if cards < 1 or deals < 0:
            raise HaggisError(f"cards is 1 or more and deals is 0 or more, not {cards} and {deals}")
        self._cards, self._deals = cards, deals
        selection, overrides = Selection.of(**filters), Overrides.of(rules, target)
        options = ReadOptions(encoding, running_totals)
        self.games = Survey(paths, obstacle, selection, overrides, options, round=round)

    def omissions(self) -> Iterator[str]:
        return self.games.omissions("Not reviewed")

    def rows(self, workers: Workers) -> Iterator[dict[str, Any]]:
        task = partial(_rows, self._deals)
        with progress_bar(workers.progress, "round", lambda: self.games.rounds) as advance:
            for rows in workers.map(task, self._rounds(), _ROUNDS_WORTH_PROCESSES):
                yield from rows
                advance(1)

    def _rounds(self) -> Iterator[_Round]:
        for key, (game, rules, players, numbers) in self.games.items():
            for number in numbers:
                found = decisions(game.rounds[number - 1], game.players, rules, self._cards)
                chosen = [decision for decision in found if decision.player in players]
                place = {"source": game.origin.source, "index": game.origin.index, "round": number}
                yield _Round(key, place, chosen)


def _rows(deals: int, round_: _Round) -> list[dict[str, Any]]:
    from haggis_replay.advice.verdicts import judge_round

    verdicts = judge_round(deals, round_.decisions)
    return [
        {
            **round_.place,
            "move": decision.move,
            "player": decision.player,
            "cards_left": decision.situation.cards_left,
            **verdict._asdict(),
            "played_move": words(decision.played),
            "forced": len(decision.situation.moves()) == 1,
            "game": round_.game,
        }
        for decision, verdict in zip(round_.decisions, verdicts, strict=True)
    ]


def mark_of(row: dict[str, Any]) -> Mark:
    verdict = row["verdict"]
    cost = f"As the cards lay, {row['played_move']} cost {row['cost']} against {row['best_move']}."
    unseen = "Without seeing the other hand,"
    if verdict == "mistake":
        gain = f"{row['margin']:.1f} on average (standard error {row['margin_error']:.1f})"
        detail = f"{cost} {unseen} {row['alternative']} is better by {gain}."
    else:
        detail = {
            "hindsight": f"{cost} {unseen} no move is clearly better.",
            "unchecked": cost,
            "unsolved": "The search ran out of its budget.",
        }.get(verdict, "")
    return Mark(verdict, f"{verdict.capitalize()}. {detail}".strip(), row["line"])
