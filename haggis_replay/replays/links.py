"""The command that opens a moment of a game."""

import shlex
from collections.abc import Mapping


def replay_command(
    source: str, index: int, round: int, move: int, options: Mapping[str, object]
) -> str:
    """
    >>> replay_command("club night.json", 1, 2, 14, {"rules": "rulebook"})
    "haggis replay 'club night.json' --game 1 --round 2 --move 14 --rules rulebook"
    """
    path = f"./{source}" if source.startswith("-") and source != "-" else source
    given = {"game": index, "round": round, "move": move, **options}
    flags = [part for name, value in given.items() if value for part in (f"--{name}", str(value))]
    return shlex.join(["haggis", "replay", path, *flags])
