"""Questions at the keyboard, or answered from a pipe."""

import sys
from collections.abc import Callable
from contextlib import suppress

from haggis_replay.errors import HaggisError
from haggis_replay.logs.typed import read_players, read_rules, read_target
from haggis_replay.rules.standing import SHORT_GAME
from haggis_replay.views.text import clean


def ask(prompt: str) -> str:
    """Read a line. In a pipe there is nobody to prompt."""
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


def insist(question: str, check: Callable[[str], object], read: Callable[[str], str] = ask) -> str:
    """Ask until `check` takes the answer. A pipe cannot think again, so it gets one try."""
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
    return insist("Players in seat order, with commas", lambda text: read_players(text.split(",")))


def ask_rules() -> str:
    return insist("Rules: basic, rulebook, tournament or bga [basic]", read_rules)


def ask_target() -> str:
    question = f"Target, or none [{SHORT_GAME}]"
    return insist(question, lambda text: read_target(text or SHORT_GAME))
