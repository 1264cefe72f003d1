"""The commands that run bots: `simulate` and `match`."""

from typing import Annotated

from typer import Argument, Option

import haggis_replay as hr
from haggis_replay.bots.roster import ROSTER
from haggis_replay.cli.options import Format, Jobs, LogOutput, OutputFormat, Rules, Target
from haggis_replay.cli.output import note
from haggis_replay.errors import HaggisError

Force = Annotated[
    bool, Option("--force", help="Replace the file even if it holds games that were not simulated.")
]


def simulate(
    output: LogOutput,
    games: Annotated[int, Option(metavar="N", min=1, help="How many games.")] = 1,
    players: Annotated[int, Option(metavar="2|3", help="How many players.")] = 2,
    bot: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A bot that may be seated: built in, or FILE.py:NAME."),
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same file.")] = 0,
    rules: Rules = None,
    target: Target = None,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Write simulated games between bots.

    By default the players are drawn from the six simple bots. Repeat --bot to choose others.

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


def match(
    bots: Annotated[
        list[str], Argument(metavar="A B [C]", help="The bots: built in, or FILE.py:NAME.")
    ],
    deals: Annotated[
        int, Option(metavar="N", min=1, help="How many deals. Each is played with every seating.")
    ] = 1000,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same deals.")] = 0,
    rules: Rules = None,
    jobs: Jobs = None,
    output_format: OutputFormat = Format.table,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Also write the games: .jsonl, .json or -."),
    ] = None,
    force: Force = False,
) -> None:
    """Play bots against each other, to see which is stronger.

    The built-in bots are {roster}.

    \b
    Example:
      haggis match bold-early cautious-late --deals 200 --rules rulebook
    """
    from haggis_replay.bots import matches
    from haggis_replay.bots.plugins import bot_named
    from haggis_replay.bots.simulator import simulated_log
    from haggis_replay.rules.rulesets import rule_set
    from haggis_replay.views.terminal.answers import print_answer, print_match
    from haggis_replay.views.terminal.console import console
    from haggis_replay.words import count

    if output == "-" and output_format != Format.table:
        raise HaggisError(f"--format {output_format} and -o - would print into one stream")
    log = None if output is None else simulated_log(output, force=force)
    players = [bot_named(name) for name in bots]
    result = matches.match(players, deals=deals, rules=rules, seed=seed, output=log, jobs=jobs)
    if output_format == Format.table:
        print_match(console(stderr=output == "-"), result, deals, rule_set(rules).name)
    else:
        print_answer(console(), result, output_format)
    if log:
        note(f"Wrote {count(result['rounds'][0], 'simulated game')} to {output}.")


match.__doc__ = (match.__doc__ or "").format(roster=", ".join(ROSTER))
