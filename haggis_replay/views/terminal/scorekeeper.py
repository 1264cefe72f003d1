"""The prompt loop of `haggis record`."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console

from haggis_replay.errors import HaggisError
from haggis_replay.recorder.entries import HELP
from haggis_replay.recorder.sitting import Recorder
from haggis_replay.replays.steps import Step
from haggis_replay.views.terminal.console import say
from haggis_replay.views.terminal.plain import aftermath
from haggis_replay.views.terminal.prompts import ask


def record_moves(out: Console, errors: Console, recorder: Recorder) -> int:
    """Take lines until there are no more. Return how many piped ones stayed refused."""
    refused = 0
    for number, line in enumerate(_lines(recorder), 1):
        if line.lower() in ("help", "?"):
            out.print(HELP)
        elif line:
            try:
                _print_outcome(out, recorder.enter(line))
                refused -= line.lower() == "force"
            except HaggisError as error:
                where = "" if sys.stdin.isatty() else f" line {number}"
                say(errors, f"Refused{where}: {error}", "red")
                refused += 1
    return 0 if sys.stdin.isatty() else refused


def _lines(recorder: Recorder) -> Iterator[str]:
    with suppress(EOFError):
        while (line := ask(recorder.prompt)).lower() not in ("quit", "exit"):
            yield line


def _print_outcome(out: Console, outcome: Step | str) -> None:
    if isinstance(outcome, str):
        for line in outcome.split("\n"):
            say(out, line)
        return
    say(out, outcome.text, "dim")
    for part in aftermath(outcome):
        out.print(part)
