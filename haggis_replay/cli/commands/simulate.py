"""`simulate`."""

from typing import Annotated

from typer import Option

import haggis_replay as hr
from haggis_replay.cli.options import Jobs, Output, Rules, Target
from haggis_replay.cli.output import note


def simulate(
    output: Output,
    games: Annotated[int, Option(metavar="N", min=1, help="How many games.")] = 1,
    players: Annotated[int, Option(metavar="2|3", help="How many players.")] = 2,
    bot: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A bot to draw players from: built in, or FILE.py:NAME."),
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same file.")] = 0,
    rules: Rules = None,
    target: Target = None,
    jobs: Jobs = None,
    force: Annotated[bool, Option("--force", help="Replace a file that is not simulated.")] = False,
) -> None:
    """Write simulated games between bots.

    Without --bot, which may be repeated, the six simple bots play.

    \b
    Example:
      haggis simulate --games 100 --players 3 --seed 7 -o games.jsonl
    """
    from haggis_replay.bots.plugins import bot_named
    from haggis_replay.bots.simulator import simulated_log
    from haggis_replay.words import count

    log = simulated_log(output, force=force)
    bots = [bot_named(name) for name in bot] if bot else None
    played = hr.simulate(
        games, players=players, seed=seed, rules=rules, target=target, jobs=jobs, bots=bots
    )
    note(f"Wrote {count(hr.write(played, log), 'simulated game')} to {output}.")
