"""`hint`."""

import json
from typing import Annotated

from typer import Argument, Option

from haggis_replay.cli.options import Encoding, Rules
from haggis_replay.cli.output import compiling_noted
from haggis_replay.errors import HaggisError


def hint(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A log, or - for standard input.")
    ] = None,
    hand: Annotated[
        str | None, Option(metavar="CARDS", help="Your 14 dealt cards, in place of a log.")
    ] = None,
    players: Annotated[
        int | None, Option(metavar="2|3", help="With --hand: how many play.")
    ] = None,
    lead: Annotated[
        bool | None, Option("--lead/--no-lead", help="With --hand: whether you lead.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="CARDS", help="With --hand: the lead that you must answer.")
    ] = None,
    game: Annotated[int | None, Option(metavar="N", min=1, help="Which game of the file.")] = None,
    round: Annotated[
        int | None, Option(metavar="N", help="This round; by default the last.")
    ] = None,
    move: Annotated[int | None, Option(metavar="N", help="After this move; 0 is the deal.")] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Whose bet, if it is not their turn.")
    ] = None,
    deep: Annotated[bool, Option("--deep", help="Roll out the best moves.")] = False,
    show_all: Annotated[bool, Option("--all", help="List every move, not the best ten.")] = False,
    as_json: Annotated[bool, Option("--json", help="One line of JSON for each option.")] = False,
    rules: Rules = None,
    encoding: Encoding = None,
) -> None:
    """Ask the expert what to play, and whether to bet.

    \b
    Examples:
      haggis hint --hand "2b 2r 3r 4r 5g 5y 6b 7b 8b 9g 9r 10b 10g 10y" --rules bga
      haggis hint sample_logs/two_players.json --round 2 --move 6
    """
    if (file is None) == (hand is None):
        raise HaggisError("give a log or --hand, one of the two")
    if hand is not None and (game, round, move, player) != (None,) * 4:
        raise HaggisError("--game, --round, --move and --player go with a log, not with --hand")
    if hand is None and (players, lead, against) != (None,) * 3:
        raise HaggisError("--players, --lead and --against go with --hand, not with a log")
    if lead and against:
        raise HaggisError("--against is the lead of another player, so it cannot go with --lead")

    from haggis_replay.advice.hint import YOU, logged_board, typed_board
    from haggis_replay.logs.reader import read

    whole = None
    if hand is not None:
        board, player = (
            typed_board(hand, 2 if players is None else players, lead is not False, against, rules),
            YOU,
        )
    else:
        record = read(file or "", game=game, encoding=encoding)
        board, whole = logged_board(record, round, move, rules)
        if board.is_over and move is None:
            raise HaggisError("the round is over: choose a moment with --round N and --move N")

    from haggis_replay.advice.hint import options_of

    with compiling_noted():
        found = options_of(board, player, deep, whole)
    if as_json:
        for row in found.rows():
            print(json.dumps(row))
    else:
        from haggis_replay.views.terminal.advice import print_hint, print_moment
        from haggis_replay.views.terminal.console import console

        if whole:
            print_moment(console(), board, found.player)
        print_hint(console(), found, show_all)
