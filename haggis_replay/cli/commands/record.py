"""`record`."""

from typing import Annotated

from typer import Argument, Exit, Option

from haggis_replay.cli.options import Rules, Target
from haggis_replay.cli.output import note
from haggis_replay.errors import HaggisError


def record(
    file: Annotated[str, Argument(metavar="FILE", help="The .json log to start, or to resume.")],
    players: Annotated[str | None, Option(metavar="A,B[,C]", help="Names in seat order.")] = None,
    rules: Rules = None,
    target: Target = None,
) -> None:
    """Write a log as a game is played at a table.

    Type moves such as 7r 7g, 7 7 J, pass, East bet 15 and give West, or only each round's
    scores 71 24; help lists all that can be typed. The file is saved after every line. Lines may
    also be piped in.

    \b
    Example:
      haggis record game.json --players North,East --rules rulebook --target 250
    """
    from haggis_replay.recorder.gamefile import GameFile
    from haggis_replay.recorder.scribe import Scribe
    from haggis_replay.views.terminal.console import console
    from haggis_replay.views.terminal.scorekeeper import Scorekeeper

    log = GameFile(file)
    if log.has_game:
        book = log.resume(players, rules, target)
    else:
        if players is None:
            players, rules, target = _ask_for_terms(rules, target)
        book = log.start(players, rules, target)
    note(f"Recording {', '.join(book.game.players)} in {file}. Type help, or quit to stop.")
    refused = Scorekeeper(console(), console(stderr=True), Scribe(log, book)).run()
    raise Exit(int(refused > 0))


def _ask_for_terms(rules: str | None, target: str | None) -> tuple[str, str, str]:
    from haggis_replay.views.terminal.prompts import ask_players, ask_rules, ask_target

    try:
        return ask_players(), rules or ask_rules(), target or ask_target()
    except EOFError:
        raise HaggisError("a new game needs its players: give --players North,East") from None
    except HaggisError as error:
        raise HaggisError(f"{error} (give --players, or pipe in the answers first)") from None
