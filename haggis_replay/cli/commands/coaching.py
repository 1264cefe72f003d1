"""The commands for learning from a game: `coach`, `replay`, `hint` and `review`."""

import json
import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import haggis_replay as hr
from haggis_replay.cli.options import BatchOptions, Paths, ReadingOptions, Rules, Target
from haggis_replay.cli.output import note, save_page
from haggis_replay.errors import HaggisError

if TYPE_CHECKING:
    from haggis_replay.advice.annotate import Annotator, Evaluator
    from haggis_replay.audits.audit import AuditedGame
    from haggis_replay.batch.workers import Workers


def coach(
    batch: BatchOptions,
    paths: Paths,
    game: Annotated[int | None, Option(metavar="N", min=1, help="Only game N of the file.")] = None,
    deep: Annotated[
        bool, Option("--deep", help="Search more moves in more deals. Slower.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON per decision.")] = False,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Write one game as an HTML page.")
    ] = None,
) -> None:
    """Say why a game was lost, and what to change.

    The expert bot rates every bet, play, pass and gift, using only what the player could see.

    \b
    Examples:
      haggis coach sample_logs/two_players.json
      haggis coach sample_logs/two_players.json --player North -o game.html
    """
    from haggis_replay.advice.coach import Coach
    from haggis_replay.logs.outputs import Output

    if as_json and output:
        raise HaggisError("give --json or --output, not both")
    page = Output.page(output, paths) if output else None
    annotator, workers = _select(Coach(deep, not as_json), paths, batch, as_json, game=game)
    if not annotator.round_count:
        raise HaggisError("there is nothing to coach")
    if page and (found := annotator.game_count) != 1:
        raise HaggisError(f"a page shows one game, and there are {found}: choose with --game N")
    if page:
        from haggis_replay.advice.replay import with_rounds
        from haggis_replay.replays.timeline import build_replay

        (only,) = annotator.selected()
        *_, coached = with_rounds(build_replay(only.audited), annotator, annotator.rounds(workers))
        save_page(hr.replay_html(coached), page)
    else:
        _print(annotator, workers, batch, as_json)


def replay(
    reading: ReadingOptions,
    file: Annotated[str, Argument(metavar="FILE", help="A log, or - for standard input.")],
    game: Annotated[int | None, Option(metavar="N", min=1, help="Which game of the file.")] = None,
    round: Annotated[int | None, Option(metavar="N", help="Open at this round.")] = None,
    move: Annotated[int | None, Option(metavar="N", help="Open at this move.")] = None,
    pov: Annotated[
        str | None, Option(metavar="NAME", help="Show only what this player saw.")
    ] = None,
    plain: Annotated[
        bool, Option("--plain", help="Print the moves instead of opening the viewer.")
    ] = False,
    html: Annotated[
        str | None, Option("--html", "-o", metavar="FILE", help="Write a self-contained HTML page.")
    ] = None,
    review: Annotated[
        bool, Option("--review", help="Show what each move cost with all cards known.")
    ] = False,
    coach: Annotated[
        bool, Option("--coach", help="Show the coach's verdict on every decision.")
    ] = False,
    rules: Rules = None,
    target: Target = None,
) -> None:
    """Step through a game, move by move.

    In the viewer, press ? to list the keys.

    \b
    Examples:
      haggis replay sample_logs/three_players.json
      haggis replay sample_logs/two_players.json --round 2 --plain
      haggis replay sample_logs/two_players.json --coach --html game.html
    """
    from haggis_replay.advice.coach import Coach
    from haggis_replay.advice.replay import annotate_game, open_replay
    from haggis_replay.advice.review import Review
    from haggis_replay.audits.audit import audit_game
    from haggis_replay.batch.workers import Workers
    from haggis_replay.logs.outputs import Output
    from haggis_replay.logs.reader import read_game
    from haggis_replay.play.game import Overrides
    from haggis_replay.replays.picker import first_readable, game_labels, several_games
    from haggis_replay.replays.timeline import build_replay

    if coach and review:
        raise HaggisError("give --coach or --review, not both")
    page = Output.page(html, [file]) if html else None
    evaluator: Evaluator | None = Coach() if coach else Review() if review else None

    @cache
    def audited(number: int) -> "AuditedGame":
        return audit_game(read_game(file, reading, number), Overrides.of(rules, target))

    def open_game(number: int) -> "hr.Replay":
        return build_replay(audited(number))

    def advise(number: int, opened: "hr.Replay") -> "partial[Iterator[hr.Replay]]":
        assert evaluator
        workers = Workers(jobs=1, progress=False)
        return partial(annotate_game, opened, audited(number), evaluator, workers)

    rereadable = file != "-" and not Path(file).is_fifo()
    unchosen = game is None and rereadable and several_games(file, reading)
    if sys.stdin.isatty() and sys.stdout.isatty() and rereadable and not (plain or html):
        from haggis_replay.views.terminal.viewer import Viewer

        labels = cache(partial(game_labels, file, reading, game or 1))
        number = game or (first_readable(file, reading) if unchosen else 1)
        pick_first = unchosen and round is None and move is None
        opened = build_replay(audited(number), round, move)
        Viewer(
            opened, number, pov, labels, open_game, pick_first, advise if evaluator else None
        ).run()
        return

    if unchosen:
        note(f"{file} holds several games. This is the first; --game N picks another.")
    opened = open_replay(audited(game or 1), evaluator, round, move, pov)
    if page:
        save_page(hr.replay_html(opened), page)
    else:
        from haggis_replay.views.terminal.console import console
        from haggis_replay.views.terminal.plain import print_replay

        print_replay(console(), opened, round)


def hint(
    reading: ReadingOptions,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A log, or - for standard input.")
    ] = None,
    hand: Annotated[
        str | None, Option(metavar="CARDS", help="Your 14 dealt cards, instead of a log.")
    ] = None,
    players: Annotated[
        int | None, Option(metavar="2|3", help="With --hand: the number of players.")
    ] = None,
    lead: Annotated[
        bool | None, Option("--lead/--no-lead", help="With --hand: whether you lead.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="CARDS", help="With --hand: the lead that you must answer.")
    ] = None,
    game: Annotated[int | None, Option(metavar="N", min=1, help="Which game of the file.")] = None,
    round: Annotated[
        int | None, Option(metavar="N", help="Which round. The default is the last.")
    ] = None,
    move: Annotated[
        int | None, Option(metavar="N", help="The position after this move; 0 is the deal.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Advise this player on a bet, out of turn.")
    ] = None,
    deep: Annotated[
        bool, Option("--deep", help="Search more moves in more deals. Slower.")
    ] = False,
    show_all: Annotated[
        bool, Option("--all", help="List every move, not only the best ten.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON per option.")] = False,
    rules: Rules = None,
) -> None:
    """Ask the expert bot what to play, and whether to bet.

    \b
    Examples:
      haggis hint --hand "2b 2r 3r 4r 5g 5y 6b 7b 8b 9g 9r 10b 10g 10y" --rules bga
      haggis hint sample_logs/two_players.json --round 2 --move 6
    """
    if (file is None) == (hand is None):
        raise HaggisError("give either a log or --hand")
    if hand is not None and (game, round, move, player) != (None,) * 4:
        raise HaggisError("--game, --round, --move and --player go with a log, not with --hand")
    if hand is None and (players, lead, against) != (None,) * 3:
        raise HaggisError("--players, --lead and --against go with --hand, not with a log")
    if lead and against:
        raise HaggisError("--against is the lead of another player, so it cannot go with --lead")

    from haggis_replay.advice.hint import TYPED_PLAYER, evaluate_options, typed_board
    from haggis_replay.logs.reader import read_game

    if hand is not None:
        seats, player = 2 if players is None else players, TYPED_PLAYER
        board = typed_board(hand, seats, lead is not False, against, rules)
    else:
        record = read_game(file or "", reading, game)
        board = hr.Board.from_game(record, round=round, move=move, rules=rules)
        if board.is_over and move is None:
            raise HaggisError("the round is over: choose a moment with --round N and --move N")

    found = evaluate_options(board, player, deep)
    if as_json:
        for row in found.rows():
            print(json.dumps(row))
    else:
        from haggis_replay.views.terminal.advice import print_hint, print_moment
        from haggis_replay.views.terminal.console import console

        if file:
            print_moment(console(), board, found.player)
        print_hint(console(), found if file else found._replace(player="you"), show_all)


def review(
    batch: BatchOptions,
    paths: Paths,
    round: Annotated[int | None, Option(metavar="N", min=1, help="Only this round.")] = None,
    cards: Annotated[
        int,
        Option(metavar="N", min=1, help="Review moves once the two hands hold N cards or fewer."),
    ] = 24,
    deals: Annotated[
        int,
        Option(metavar="N", min=0, help="How many deals to sample per costly move; 0 for none."),
    ] = 30,
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON per decision.")] = False,
) -> None:
    """Solve two-player endgames, and show what each move cost.

    \b
    Example:
      haggis review sample_logs/two_players.json --player North
    """
    from haggis_replay.advice.review import Review

    annotator, workers = _select(Review(cards, deals), paths, batch, as_json, round=round)
    _print(annotator, workers, batch, as_json)


def _select(
    evaluator: "Evaluator", paths: list[str], batch: BatchOptions, as_json: bool, **only: int | None
) -> tuple["Annotator", "Workers"]:
    """The games that the options select for an evaluator, and the workers to evaluate them."""
    from haggis_replay.advice.annotate import Annotator
    from haggis_replay.batch.selection import Selection
    from haggis_replay.batch.workers import Workers
    from haggis_replay.logs.options import ReadOptions
    from haggis_replay.play.game import Overrides

    filters = dict(batch)
    workers = Workers(filters.pop("jobs"), progress=not (as_json and sys.stdout.isatty()))
    overrides = Overrides.of(filters.pop("rules"), filters.pop("target"))
    reading = ReadOptions(*map(filters.pop, ReadOptions._fields))
    selection = Selection.of(**filters)
    return Annotator.of_logs(evaluator, paths, selection, overrides, reading, **only), workers


def _print(annotator: "Annotator", workers: "Workers", batch: BatchOptions, as_json: bool) -> None:
    """Evaluate the games, and print a line of JSON for each decision or else a summary."""
    if as_json:
        from haggis_replay.engine.loading import load_engine

        if annotator.round_count:
            load_engine()  # its bar is gone before the first row, so it may share their terminal
        for game in annotator.games(workers):
            for row in annotator.rows(game):
                print(json.dumps(row), flush=True)
    else:
        from haggis_replay.views.terminal.advice import print_annotated
        from haggis_replay.views.terminal.console import console

        options = {key: batch.get(key) for key in ("rules", "target", "encoding", "dates")}
        print_annotated(console(), annotator, workers, options)
