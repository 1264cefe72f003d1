"""A review for people."""

from collections.abc import Mapping
from typing import Any

import polars as pl
from rich.console import Console

from haggis_replay.advice.exact.reviews import mark_of
from haggis_replay.advice.survey import Survey
from haggis_replay.analysis.costs import cost_by_player
from haggis_replay.logs.origin import place
from haggis_replay.logs.records import Game
from haggis_replay.replays.links import replay_command
from haggis_replay.replays.timeline import replay
from haggis_replay.views import captions
from haggis_replay.views.terminal.answers import print_answer
from haggis_replay.views.terminal.console import say
from haggis_replay.views.terminal.plain import print_hands
from haggis_replay.words import count

_COSTLIEST = 5


def print_review(
    out: Console, reviewed: pl.DataFrame, games: Survey, options: Mapping[str, Any]
) -> None:
    """`options` are those that `replay` needs to see the games as the review did."""
    rounds = count(reviewed.select("game", "round").n_unique(), "round")
    unsolved = reviewed["cost"].null_count()
    left = f"; {unsolved:,} unsolved" if unsolved else ""
    say(out, f"{count(reviewed.height, 'decision')} in {rounds}{left}", "bold")
    if reviewed.is_empty():
        return
    print_answer(out, cost_by_player(reviewed))
    sampled = reviewed["verdict"].is_in(["mistake", "hindsight"]).any()
    worst = reviewed.filter(verdict="mistake" if sampled else "unchecked")
    out.print()
    if worst.is_empty():
        say(out, "No mistakes were found.")
    else:
        say(out, f"Costliest {'mistakes' if sampled else 'decisions, none sampled'}", "bold")
    worst = worst.sort("cost", descending=True, maintain_order=True).head(_COSTLIEST)
    for rank, row in enumerate(worst.iter_rows(named=True), 1):
        _print_decision(out, rank, row, games[row["game"]].game, options)


def _print_decision(
    out: Console, rank: int, row: dict[str, Any], game: Game, options: Mapping[str, Any]
) -> None:
    where = row["source"], row["index"], row["round"], row["move"]
    replayed = replay(game, rules=options["rules"], target=options["target"])
    before = replayed.at(row["round"], row["move"] - 1)
    last = next((action for action in reversed(before.position.trick) if action.cards), None)
    facing = f"facing {last}" if last else "on the lead"
    out.print()
    say(out, f"{rank}. {place(*where)}", "bold")
    print_hands(out, before)
    chose = f"{row['player']}, {facing}, chose {row['played_move']}."
    for line in (chose, *captions.mark_lines(mark_of(row))):
        say(out, f"      {line}")
    say(out, f"      {replay_command(*where, options)} --review", "cyan")
