"""Reviews two-player games: what each move cost, and what was better."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Unpack

import polars as pl

from haggis_replay.advice.exact.decisions import Decision, decisions, obstacle, words
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.audits.examiner import examine
from haggis_replay.batch.inputs import given_logs
from haggis_replay.batch.progress import progress_bar
from haggis_replay.batch.selection import NOTHING_MATCHES, Filters, Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, Note
from haggis_replay.logs.names import renamed
from haggis_replay.logs.reader import read_all
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import Paths
from haggis_replay.play.overrides import Overrides
from haggis_replay.play.words import count
from haggis_replay.replays.steps import Mark
from haggis_replay.replays.timeline import Replay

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
    number: int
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
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """A row for each play and pass made with no more than `cards` in both hands.

    Each costly one is tried on `deals` deals of the unseen cards. What could not be reviewed is
    reported in a warning.
    """
    work = Review(
        paths, round=round, cards=cards, deals=deals, rules=rules, target=target, **filters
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
        **filters: Unpack[Filters],
    ) -> None:
        if cards < 1 or deals < 0:
            raise HaggisError(f"cards is 1 or more and deals is 0 or more, not {cards} and {deals}")
        self._deals, self._selection = deals, Selection.of(**filters)
        self.games: dict[int, Game] = {}
        self._rounds: list[_Round] = []
        self._obstacles: list[tuple[int, str]] = []
        overrides, duplicates = Overrides.of(rules, target), Duplicates()
        for game in _games(paths):
            _, audit, rounds = examine(game, overrides)
            key = duplicates.note(audit)
            if not self._selection.matches(audit):
                continue
            self.games[key] = renamed(game, self._selection.rename)
            for number, checked in enumerate(rounds, 1):
                if round not in (None, number):
                    continue
                if reason := obstacle(checked.run):
                    self._obstacles.append((key, reason))
                else:
                    chosen = list(self._chosen(decisions(checked.run, cards)))
                    self._rounds.append(_Round(key, number, chosen))
        self._selection.check_names()
        if round is not None and self.games and not (self._rounds or self._obstacles):
            raise HaggisError(f"no game has a round {round}")
        self._duplicates = duplicates.superseded & self.games.keys()
        self._rounds = [r for r in self._rounds if r.game not in self._duplicates]

    def _chosen(self, found: Iterable[Decision]) -> Iterator[Decision]:
        rename = self._selection.rename
        for decision in found:
            if self._selection.is_chosen(decision.player):
                yield decision._replace(
                    player=rename(decision.player), opponent=rename(decision.opponent)
                )

    def omissions(self) -> Iterator[str]:
        if not self.games:
            yield NOTHING_MATCHES
        if self._duplicates:
            yield f"Not reviewed: {count(len(self._duplicates), 'duplicate record')}."
        left_out = [(game, why) for game, why in self._obstacles if game not in self._duplicates]
        games = Counter(why for _, why in set(left_out))
        for why, rounds in Counter(why for _, why in left_out).items():
            amount = f"{count(rounds, 'round')} of {count(games[why], 'game')}"
            yield f"Not reviewed: {amount}, with {why}."

    def rows(self, workers: Workers) -> Iterator[dict[str, Any]]:
        if not self._rounds:
            return
        from haggis_replay.advice.exact.verdicts import judge_round

        tasks = (round_.decisions for round_ in self._rounds)
        judged = workers.map(partial(judge_round, self._deals), tasks, _ROUNDS_WORTH_PROCESSES)
        with progress_bar(workers.progress, "round", lambda: len(self._rounds)) as advance:
            for round_, verdicts in zip(self._rounds, judged, strict=True):
                for decision, verdict in zip(round_.decisions, verdicts, strict=True):
                    yield self._row(round_, decision, verdict._asdict())
                advance(1)

    def _row(self, round_: _Round, decision: Decision, verdict: dict[str, Any]) -> dict[str, Any]:
        origin = self.games[round_.game].origin
        return {
            "source": origin.source,
            "index": origin.index,
            "round": round_.number,
            "move": decision.move,
            "player": decision.player,
            "cards_left": decision.situation.cards_left,
            **verdict,
            "played_move": words(decision.played),
            "forced": len(decision.situation.moves()) == 1,
            "game": round_.game,
        }


def _games(paths: Paths | Game | Iterable[Game]) -> Iterator[Game]:
    given = given_logs(paths)
    yield from (game for game in given if isinstance(game, Game))
    yield from read_all([path for path in given if isinstance(path, str)])


def with_marks(replay: Replay, work: Review) -> Replay:
    """The replay with a verdict on each move, and at its opening what was not reviewed."""
    marks = {(row["round"], row["move"]): mark_of(row) for row in work.rows(Workers())}
    timeline = [replace(step, mark=marks.get((step.round, step.move))) for step in replay.timeline]
    opening = timeline[replay.start]
    timeline[replay.start] = replace(opening, notes=(*opening.notes, *work.omissions()))
    return replace(replay, timeline=tuple(timeline))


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
