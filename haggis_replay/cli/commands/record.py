"""`record`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from haggis_replay.cli.options import Rules, Target
from haggis_replay.cli.output import note
from haggis_replay.errors import HaggisError


def record(
    file: Annotated[Path, Argument(metavar="FILE", help="The .json log to start, or to resume.")],
    players: Annotated[str | None, Option(metavar="A,B[,C]", help="Names in seat order.")] = None,
    rules: Rules = None,
    target: Target = None,
) -> None:
    """Write a log as a game is played at a table.

    Type moves such as 7r 7g, 7r J Q as 5-7, pass, East bet 15, give West, undo and scores 71 24;
    help lists them all. The file is saved after every line. Moves may also be piped in.

    \b
    Example:
      haggis record game.json --players North,East --rules rulebook --target 250
    """
    from haggis_replay.recorder.sitting import Recorder
    from haggis_replay.views.terminal.console import console
    from haggis_replay.views.terminal.scorekeeper import record_moves

    if file.exists() and file.stat().st_size:
        recorder = Recorder.resume(file, players, rules, target)
    else:
        if players is None:
            players, rules, target = _ask_for_terms(rules, target)
        recorder = Recorder.start(file, players, rules, target)
    note(f"Recording {', '.join(recorder.game.players)} in {file}. Type help, or quit to stop.")
    raise Exit(int(record_moves(console(), console(stderr=True), recorder) > 0))


def _ask_for_terms(rules: str | None, target: str | None) -> tuple[str, str, str]:
    from haggis_replay.logs.typed import read_players, read_rules, read_target

    return (
        _ask("Players in seat order, with commas", "", lambda text: read_players(text.split(","))),
        rules or _ask("Rules: basic, rulebook, tournament or bga [basic]", "basic", read_rules),
        target or _ask("Target, or none [250]", "250", read_target),
    )


def _ask(question: str, default: str, check: Callable[[str], object]) -> str:
    from haggis_replay.views.terminal.prompts import ask

    while True:
        try:
            check(answer := ask(question) or default)
            return answer
        except EOFError:
            raise HaggisError("a new game needs its players: give --players North,East") from None
        except HaggisError as error:
            if not sys.stdin.isatty():
                raise HaggisError(
                    f"{error} (give --players, or pipe in the answers first)"
                ) from None
            note(error)
