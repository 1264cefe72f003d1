"""The commands that write logs: `record`, `simulate` and `convert`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import haggis_replay as hr
from haggis_replay.cli.options import Batch, Jobs, Paths, Rules, Target, batch_command
from haggis_replay.cli.output import note
from haggis_replay.errors import HaggisError

Output = Annotated[
    str, Option("--output", "-o", metavar="FILE", help="A .json or .jsonl file, or - to print.")
]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]


def record(
    file: Annotated[Path, Argument(metavar="FILE", help="The .json log to start, or to resume.")],
    players: Annotated[str | None, Option(metavar="A,B[,C]", help="Names in seat order.")] = None,
    rules: Rules = None,
    target: Target = None,
) -> None:
    """Write a log as a game is played at a table.

    Type moves such as 7r 7g, 7r J Q as 5-7, pass, East bet 15, give West, undo and scores 71 24;
    help lists them all. The file is saved after every line. Moves may also be piped in.

    \b
    Example:
      haggis record game.json --players North,East --rules rulebook --target 250
    """
    from haggis_replay.engine.recording.recorder import Recorder
    from haggis_replay.views.terminal.console import console
    from haggis_replay.views.terminal.recording import record_moves

    if file.exists() and file.stat().st_size:
        recorder = Recorder.resume(file, players, rules, target)
    else:
        if players is None:
            players, rules, target = _ask_for_terms(rules, target)
        recorder = Recorder.start(file, players, rules, target)
    note(f"Recording {', '.join(recorder.game.players)} in {file}. Type help, or quit to stop.")
    raise Exit(int(record_moves(console(), console(stderr=True), recorder) > 0))


def _ask_for_terms(rules: str | None, target: str | None) -> tuple[str, str, str]:
    from haggis_replay.logs.typed import read_players, read_rules, read_target

    return (
        _ask("Players in seat order, with commas", "", lambda text: read_players(text.split(","))),
        rules or _ask("Rules: basic, rulebook, tournament or bga [basic]", "basic", read_rules),
        target or _ask("Target, or none [250]", "250", read_target),
    )


def _ask(question: str, default: str, check: Callable[[str], object]) -> str:
    from haggis_replay.views.terminal.recording import ask

    while True:
        try:
            check(answer := ask(question) or default)
            return answer
        except EOFError:
            raise HaggisError("a new game needs its players: give --players North,East") from None
        except HaggisError as error:
            if not sys.stdin.isatty():
                raise HaggisError(
                    f"{error} (give --players, or pipe in the answers first)"
                ) from None
            note(error)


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
    from haggis_replay.bots.simulating import holds_only_simulated_games
    from haggis_replay.engine.wording import count

    if not force and Path(output).is_file() and not holds_only_simulated_games(output):
        raise HaggisError(f"{output} exists and is not simulated: give --force to replace it")
    played = hr.simulate(games, players=players, seed=seed, rules=rules, target=target, jobs=jobs)
    note(f"Wrote {count(hr.write(played, output), 'simulated game')} to {output}.")


@batch_command
def convert(
    batch: Batch,
    paths: Paths,
    output: Output,
    anonymise: Annotated[
        bool,
        Option(
            "--anonymise", help="Replace names and ids; drop comments, tags and unknown fields."
        ),
    ] = False,
    fill_scores: Annotated[
        bool, Option("--fill-scores", help="Write the computed scores.")
    ] = False,
    force: Force = False,
) -> None:
    """Rewrite any logs as clean haggis-log/1.

    \b
    Example:
      haggis convert sample_logs/league --anonymise -o shared.jsonl
    """
    from haggis_replay.engine.wording import count

    done = hr.convert(
        paths, output, anonymise=anonymise, fill_scores=fill_scores, force=force, **batch
    )
    for change in done.notes:
        note(change)
    for failure in done.unreadable:
        note(f"unreadable, so left out: {failure}")
    note(f"Wrote {count(done.games, 'game')} to {output}.")
    raise Exit(2 if done.unreadable else 0)
