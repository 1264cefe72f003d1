"""The terminal side of `haggis record` and `haggis score`: prompts, replies and the input loop."""

import sys
from collections.abc import Callable
from contextlib import suppress

from rich.console import Console

from haggis_replay.errors import HaggisError
from haggis_replay.logs.outputs import FileChanged
from haggis_replay.logs.validate import read_rules, read_target
from haggis_replay.recorder.entries import HELP
from haggis_replay.recorder.score import Question, Settlement, read_player_names
from haggis_replay.recorder.session import Reply, Session
from haggis_replay.rules.standing import SHORT_GAME
from haggis_replay.views.cells import Cells
from haggis_replay.views.terminal.console import Grid, say
from haggis_replay.views.terminal.plain import step_details
from haggis_replay.views.text import clean


def _read_line(prompt: str) -> str:
    """Return a line of input. The prompt is shown only if the input is a terminal."""
    if not sys.stdin.isatty():
        return input().lstrip("\ufeff").strip()
    with suppress(ImportError):
        import readline  # noqa: F401 (gives `input` its line editing)
    prompt = clean(prompt) + (" " if prompt.endswith(("?", "]")) else "> ")
    try:
        if sys.stdout.isatty():
            return input(prompt).strip()
        print(prompt, end="", file=sys.stderr, flush=True)
        return input().strip()
    except (EOFError, KeyboardInterrupt):
        print(file=sys.stderr)
        raise


def ask_until_valid(
    question: str, check: Callable[[str], object], read: Callable[[str], str] = _read_line
) -> str:
    """Ask until `check` accepts the answer, and return it. Piped input gets only one try."""
    while True:
        answer = read(question)
        try:
            check(answer)
            return answer
        except HaggisError as error:
            if not sys.stdin.isatty():
                raise
            print(clean(error), file=sys.stderr)


def ask_players() -> str:
    return ask_until_valid("Players in seat order, with commas", read_player_names)


def ask_rules() -> str:
    return ask_until_valid("Rules: basic, rulebook, tournament or bga [basic]", read_rules)


def ask_target() -> str:
    question = f"Target, or none [{SHORT_GAME}]"
    return ask_until_valid(question, lambda text: read_target(text or SHORT_GAME))


def print_settlement(out: Console, settled: Settlement) -> None:
    """Print a round's scores with their parts."""
    rows = [
        [player, *map(str, [score, *settled.parts[player].values()])]
        for player, score in settled.scores.items()
    ]
    out.print(Grid(Cells(["", "score", "going out", "cards", "bets"], [False, *[True] * 4], rows)))
    for line in [*settled.notes, f"Rules: {settled.rules}."]:
        say(out, line, "dim")


class _Cancelled(Exception):
    """`undo` was the answer to a question."""


class _BadPipedAnswer(HaggisError):
    """A piped answer was refused. Recording stops, since the later lines would be misread."""


class RecordingLoop:
    """Reads lines into a recording session, and prints the session's replies."""

    def __init__(self, out: Console, errors: Console, session: Session) -> None:
        self._out, self._errors, self._session = out, errors, session
        self._is_piped = not sys.stdin.isatty()
        self._lines_read = self._refused = 0

    def run(self) -> int:
        """Run until `quit` or the end of input. Return how many piped lines stayed refused."""
        with suppress(EOFError):
            while True:
                if line := self._read("" if self._is_piped else self._session.prompt()):
                    self._enter(line)
        return self._refused if self._is_piped else 0

    def _read(self, prompt: str) -> str:
        while True:
            line = _read_line(prompt)
            self._lines_read += 1
            if line.lower() in ("quit", "exit"):
                raise EOFError
            if line.lower() not in ("help", "?"):
                return line
            self._out.print(HELP)

    def _enter(self, line: str) -> None:
        try:
            replies = self._session.enter(line, self._ask)
        except (FileChanged, _BadPipedAnswer):
            raise
        except _Cancelled:
            say(self._out, "Undone: score")
        except HaggisError as error:
            where = f" line {self._lines_read}" if self._is_piped else ""
            say(self._errors, f"Refused{where}: {error}", "red")
            self._refused += 1
        else:
            self._refused -= line.lower() == "force"
            for reply in replies:
                self._print(reply)

    def _ask(self, question: Question) -> None:
        try:
            ask_until_valid(question.text, question.answer, self._read_answer)
        except HaggisError as error:
            raise _BadPipedAnswer(f"line {self._lines_read}: {question.text} {error}") from None
        except EOFError:
            say(self._errors, f"The round is not scored. {question.text}", "red")
            self._refused += 1
            raise

    def _read_answer(self, question: str) -> str:
        if (answer := self._read(question)).lower() == "undo":
            raise _Cancelled
        return answer

    def _print(self, reply: Reply) -> None:
        if isinstance(reply, str):
            say(self._out, reply)
        elif isinstance(reply, Settlement):
            print_settlement(self._out, reply)
        else:
            say(self._out, reply.text if self._is_piped else f"{reply.move:4}  {reply.text}", "dim")
            for part in step_details(reply):
                self._out.print(part)
