"""A settled round, itemised."""

from rich.console import Console

from haggis_replay.recorder.settlement import Settlement
from haggis_replay.views.cells import Cells
from haggis_replay.views.terminal.console import say, table


def print_settlement(out: Console, settled: Settlement) -> None:
    rows = [
        [player, *map(str, [score, *settled.parts[player].values()])]
        for player, score in settled.scores.items()
    ]
    out.print(table(Cells(["", "score", "going out", "cards", "bets"], [False, *[True] * 4], rows)))
    for line in [*settled.notes, f"Rules: {settled.rules}."]:
        say(out, line, "dim")
