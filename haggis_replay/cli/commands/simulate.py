"""`simulate`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import haggis_replay as hr
from haggis_replay.cli.options import Jobs, Output, Rules, Target
from haggis_replay.cli.output import note
from haggis_replay.errors import HaggisError


def simulate(
    output: Output,
    games: Annotated[int, Option(metavar="N", min=1, help="How many games.")] = 1,
    players: Annotated[int, Option(metavar="2|3", help="How many players.")] = 2,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same file.")] = 0,
    rules: Rules = None,
    target: Target = None,
    jobs: Jobs = None,
    force: Annotated[bool, Option("--force", help="Replace a file that is not simulated.")] = False,
) -> None:
    """Write simulated games between bots of six styles.

    \b
    Example:
      haggis simulate --games 100 --players 3 --seed 7 -o games.jsonl
    """
    from haggis_replay.bots.simulator import holds_only_simulated_games
    from haggis_replay.play.words import count

    if not force and Path(output).is_file() and not holds_only_simulated_games(output):
        raise HaggisError(f"{output} exists and is not simulated: give --force to replace it")
    played = hr.simulate(games, players=players, seed=seed, rules=rules, target=target, jobs=jobs)
    note(f"Wrote {count(hr.write(played, output), 'simulated game')} to {output}.")
