"""The prompt loop of `haggis record`."""

import sys
from contextlib import suppress

from rich.console import Console

from haggis_replay.errors import HaggisError
from haggis_replay.logs.outputs import FileChanged
from haggis_replay.recorder.entries import HELP
from haggis_replay.recorder.scribe import Reply, Scribe
from haggis_replay.recorder.settlement import Settlement
from haggis_replay.recorder.tally import Question
from haggis_replay.views.terminal.console import say
from haggis_replay.views.terminal.plain import aftermath
from haggis_replay.views.terminal.prompts import ask, insist
from haggis_replay.views.terminal.score_parts import print_settlement


class _Cancelled(Exception):
    """`undo` was the answer to a question."""


class _LostPlace(HaggisError):
    """A piped answer was refused, so the lines after it would be taken for the wrong things."""


class Scorekeeper:
    def __init__(self, out: Console, errors: Console, scribe: Scribe) -> None:
        self._out, self._errors, self._scribe = out, errors, scribe
        self._is_piped = not sys.stdin.isatty()
        self._lines_read = self._refused = 0

    def run(self) -> int:
        """Take lines until there are no more. Return how many piped ones stayed refused."""
        with suppress(EOFError):
            while True:
                if line := self._read("" if self._is_piped else self._scribe.prompt()):
                    self._enter(line)
        return self._refused if self._is_piped else 0

    def _read(self, prompt: str) -> str:
        while True:
            line = ask(prompt)
            self._lines_read += 1
            if line.lower() in ("quit", "exit"):
                raise EOFError
            if line.lower() not in ("help", "?"):
                return line
            self._out.print(HELP)

    def _enter(self, line: str) -> None:
        try:
            replies = self._scribe.enter(line, self._ask)
        except (FileChanged, _LostPlace):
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
            insist(question.text, question.answer, self._read_answer)
        except HaggisError as error:
            raise _LostPlace(f"line {self._lines_read}: {question.text} {error}") from None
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
            for part in aftermath(reply):
                self._out.print(part)
