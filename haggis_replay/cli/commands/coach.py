"""`coach`."""

import json
import sys
from typing import Annotated

from typer import Option

from haggis_replay.cli.options import Batch, Paths, batch_command
from haggis_replay.cli.output import compiling_noted, save_page
from haggis_replay.errors import HaggisError


@batch_command
def coach(
    batch: Batch,
    paths: Paths,
    game: Annotated[int | None, Option(metavar="N", min=1, help="Only this game.")] = None,
    deep: Annotated[bool, Option("--deep", help="Roll out every close choice.")] = False,
    as_json: Annotated[bool, Option("--json", help="One line of JSON for each decision.")] = False,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Write one game as a page.")
    ] = None,
) -> None:
    """Say why a game was lost, and what to change.

    Every bet, play, pass and gift is judged by the expert, on what its player could see.

    \b
    Examples:
      haggis coach sample_logs/two_players.json
      haggis coach sample_logs/two_players.json --player North -o game.html
    """
    from haggis_replay.advice.coach import Course
    from haggis_replay.batch.workers import Workers
    from haggis_replay.logs.outputs import Output

    if as_json and output:
        raise HaggisError("give --json or --output, not both")
    page = Output.page(output, paths) if output else None
    workers = Workers(batch.pop("jobs"), progress=not (as_json and sys.stdout.isatty()))
    course = Course(paths, game=game, deep=deep, **batch)
    if not course.games.rounds:
        raise HaggisError("there is nothing to coach")
    if page and (found := len(course.games)) != 1:
        raise HaggisError(f"a page shows one game, and there are {found}: choose with --game N")
    games = course.coached(workers, everybody=not as_json)
    with compiling_noted():
        if as_json:
            for row in (row for coached in games for row in coached.rows()):
                print(json.dumps(row), flush=True)
        elif page:
            from haggis_replay.advice.replay import coached_replay
            from haggis_replay.views.pages.replay import replay_html

            (coached,) = games
            save_page(replay_html(coached_replay(coached, course.omissions)), page)
        else:
            from haggis_replay.views.terminal.advice import print_coaching
            from haggis_replay.views.terminal.console import console

            options = {key: batch.get(key) for key in ("rules", "target", "encoding")}
            print_coaching(console(), (coached for coached in games if coached.rounds), options)
