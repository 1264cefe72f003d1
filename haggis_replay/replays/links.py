"""Commands for people to copy, such as the one that opens a moment of a game."""

from collections.abc import Mapping

from haggis_replay.words import command_line


def replay_command(
    source: str, index: int, round: int, move: int | None, options: Mapping[str, object]
) -> str:
    """The command that opens a game at one round or move.

    >>> replay_command("night.json", 1, 2, 14, {"rules": "rulebook"})
    'haggis replay night.json --game 1 --round 2 --move 14 --rules rulebook'
    >>> replay_command("season.csv", 3, 2, None, {"running_totals": True})
    'haggis replay season.csv --game 3 --round 2 --running-totals'
    >>> replay_command("season.csv", 3, 2, None, {"columns": {"Giro": "round"}})
    'haggis replay season.csv --game 3 --round 2 --column Giro=round'
    """
    return game_command("replay", source, {"game": index, "round": round, "move": move, **options})


def game_command(command: str, source: str, options: Mapping[str, object]) -> str:
    """A `haggis` command for one log. Options that are None or false are left out."""
    path = f"./{source}" if source.startswith("-") and source != "-" else source
    return command_line(["haggis", command, path, *flags(options)])


def flags(options: Mapping[str, object]) -> list[str]:
    """The words that give these options to a command. A list repeats its flag."""
    words = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if isinstance(value, Mapping):  # `columns` is one `--column` for each pair
            flag, value = flag.removesuffix("s"), [f"{k}={v}" for k, v in value.items()]
        for each in filter(None, value if isinstance(value, list) else [value]):
            words += [flag] if each is True else [flag, str(each)]
    return words
