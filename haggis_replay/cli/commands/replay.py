"""`replay`."""

import sys
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import haggis_replay as hr
from haggis_replay.cli.options import Rules, Target
from haggis_replay.cli.output import note, save_page


def replay(
    file: Annotated[str, Argument(metavar="FILE", help="A log, or - for standard input.")],
    game: Annotated[int | None, Option(metavar="N", min=1, help="Which game of the file.")] = None,
    round: Annotated[int | None, Option(metavar="N", help="Open at this round.")] = None,
    move: Annotated[int | None, Option(metavar="N", help="Open at this move.")] = None,
    pov: Annotated[str | None, Option(metavar="NAME", help="Show only what they saw.")] = None,
    plain: Annotated[bool, Option("--plain", help="Print the moves, even in a terminal.")] = False,
    html: Annotated[str | None, Option(metavar="FILE", help="Write a self-contained page.")] = None,
    review: Annotated[bool, Option("--review", help="Mark what each move cost.")] = False,
    rules: Rules = None,
    target: Target = None,
) -> None:
    """Step through a game. In the viewer, ? lists the keys.

    \b
    Examples:
      haggis replay sample_logs/three_players.json
      haggis replay sample_logs/two_players.json --round 2 --plain
      haggis replay sample_logs/two_players.json --html game.html
    """
    from haggis_replay.logs.outputs import check_page_output
    from haggis_replay.replays.picker import first_readable, game_labels, several_games

    def open_game(number: int, round: int | None = None, move: int | None = None) -> "hr.Replay":
        record = hr.read(file, game=number)
        opened = hr.replay(record, round=round, move=move, rules=rules, target=target)
        if not review:
            return opened
        from haggis_replay.advice.exact.reviews import Review, with_marks

        return with_marks(opened, Review(record, rules=rules, target=target))

    if html:
        check_page_output(html, [file])
    rereadable = file != "-" and not Path(file).is_fifo()
    unchosen = game is None and rereadable and several_games(file)
    if sys.stdin.isatty() and sys.stdout.isatty() and rereadable and not (plain or html):
        from haggis_replay.views.terminal.viewer import Viewer

        labels = cache(partial(game_labels, file, game or 1))
        number = game or (first_readable(file) if unchosen else 1)
        pick_first = unchosen and round is None and move is None
        opened = open_game(number, round, move)
        Viewer(opened, number, pov, labels, open_game, pick_first).run()
        return

    if unchosen:
        note(f"{file} holds several games. This is the first; --game N picks another.")
    opened = open_game(game or 1, round, move)
    opened = opened.seen_by(pov) if pov else opened
    if html:
        save_page(hr.replay_html(opened), html)
    else:
        from haggis_replay.views.terminal.console import console
        from haggis_replay.views.terminal.plain import print_replay

        print_replay(console(), opened, round)
