"""`replay`."""

import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import haggis_replay as hr
from haggis_replay.cli.options import Encoding, Rules, RunningTotals, Target
from haggis_replay.cli.output import note, save_page
from haggis_replay.errors import HaggisError


def replay(
    file: Annotated[str, Argument(metavar="FILE", help="A log, or - for standard input.")],
    game: Annotated[int | None, Option(metavar="N", min=1, help="Which game of the file.")] = None,
    round: Annotated[int | None, Option(metavar="N", help="Open at this round.")] = None,
    move: Annotated[int | None, Option(metavar="N", help="Open at this move.")] = None,
    pov: Annotated[str | None, Option(metavar="NAME", help="Show only what they saw.")] = None,
    plain: Annotated[bool, Option("--plain", help="Print the moves, even in a terminal.")] = False,
    html: Annotated[
        str | None, Option("--html", "-o", metavar="FILE", help="Write a self-contained page.")
    ] = None,
    review: Annotated[
        bool, Option("--review", help="Mark exact costs, with the cards face up.")
    ] = False,
    coach: Annotated[bool, Option("--coach", help="Judge every decision.")] = False,
    rules: Rules = None,
    target: Target = None,
    encoding: Encoding = None,
    running_totals: RunningTotals = False,
) -> None:
    """Step through a game. In the viewer, ? lists the keys.

    \b
    Examples:
      haggis replay sample_logs/three_players.json
      haggis replay sample_logs/two_players.json --round 2 --plain
      haggis replay sample_logs/two_players.json --coach --html game.html
    """
    from haggis_replay.advice.replay import coach_stages, review_stages
    from haggis_replay.batch.workers import Workers
    from haggis_replay.logs.options import ReadOptions
    from haggis_replay.logs.outputs import Output
    from haggis_replay.replays.picker import first_readable, game_labels, several_games

    if coach and review:
        raise HaggisError("give --coach or --review, not both")
    page = Output.page(html, [file]) if html else None
    reading = ReadOptions(encoding, running_totals)
    advised, stages = coach or review, coach_stages if coach else review_stages

    @cache
    def record(number: int) -> "hr.Game":
        return hr.read(file, game=number, **reading._asdict())

    def open_game(number: int, round: int | None = None, move: int | None = None) -> "hr.Replay":
        return hr.replay(record(number), round=round, move=move, rules=rules, target=target)

    def advise(number: int, opened: "hr.Replay") -> "partial[Iterator[hr.Replay]]":
        return partial(stages, record(number), opened, Workers(jobs=1, progress=False))

    rereadable = file != "-" and not Path(file).is_fifo()
    unchosen = game is None and rereadable and several_games(file, reading)
    if sys.stdin.isatty() and sys.stdout.isatty() and rereadable and not (plain or html):
        from haggis_replay.views.terminal.viewer import Viewer

        labels = cache(partial(game_labels, file, reading, game or 1))
        number = game or (first_readable(file, reading) if unchosen else 1)
        pick_first = unchosen and round is None and move is None
        opened = open_game(number, round, move)
        Viewer(
            opened, number, pov, labels, open_game, pick_first, advise if advised else None
        ).run()
        return

    if unchosen:
        note(f"{file} holds several games. This is the first; --game N picks another.")
    opened = open_game(game or 1, round, move)
    pov = pov and opened.player(pov)
    if advised:
        *_, opened = stages(record(game or 1), opened, Workers())
    opened = opened.seen_by(pov) if pov else opened
    if page:
        save_page(hr.replay_html(opened), page)
    else:
        from haggis_replay.views.terminal.console import console
        from haggis_replay.views.terminal.plain import print_replay

        print_replay(console(), opened, round)
