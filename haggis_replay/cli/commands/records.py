"""The commands that check and keep records: `audit`, `record`, `score`, `convert` and `schema`."""

import json
import sys
from typing import Annotated

from typer import Argument, Option

import haggis_replay as hr
from haggis_replay.cli.exits import finish, finish_audit
from haggis_replay.cli.options import BatchOptions, LogOutput, Paths, Rules, Target
from haggis_replay.cli.output import note
from haggis_replay.errors import HaggisError, brief


def audit(
    batch: BatchOptions,
    paths: Paths,
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON per game.")] = False,
    show_all: Annotated[
        bool, Option("--all", help="Print every finding, not only 20 of each kind.")
    ] = False,
    strict: Annotated[
        bool, Option("--strict", help="Also fail on warnings and on logs that are not clean JSON.")
    ] = False,
) -> None:
    """Check every move and every score.

    The exit code is 0 if nothing is wrong, 1 for an illegal move or a wrong score, and 2 if
    something could not be read.

    \b
    Example:
      haggis audit sample_logs/with_mistakes
    """
    from haggis_replay.audits.batches import Summary
    from haggis_replay.batch.selection import NOTHING_MATCHES

    summary = Summary()
    is_printing_lines = as_json and sys.stdout.isatty()
    audits = hr.audit_all(paths, strict=strict, progress=not is_printing_lines, **batch)
    if as_json:
        for result in audits:
            summary.add(result)
            sys.stdout.write(_json_line(result))
    else:
        from haggis_replay.views.terminal.audits import print_audits
        from haggis_replay.views.terminal.console import console

        print_audits(console(), audits, summary, show_all)
    if not (summary.statuses or summary.missing):
        note(NOTHING_MATCHES)
    finish_audit(summary, strict=strict)


def _json_line(result: "hr.Audit") -> str:
    """Return an audit as a line of JSON, in ASCII so that any console can print it."""
    from msgspec.json import encode

    fields = result.to_dict()
    line = encode(fields).decode()  # faster than the json module, but it cannot escape
    return f"{line if line.isascii() else json.dumps(fields, separators=(',', ':'))}\n"


def record(
    file: Annotated[str, Argument(metavar="FILE", help="The .json log to start, or to resume.")],
    players: Annotated[str | None, Option(metavar="A,B[,C]", help="Names in seat order.")] = None,
    rules: Rules = None,
    target: Target = None,
) -> None:
    """Record a game as it is played at the table.

    Type each move ("7r 7g", "7 7 J", "pass", "East bet 15", "give West"), or only each round's
    scores ("scores 71 24"). Type "help" for the full list. The file is saved after every line.
    Lines can also be piped in.

    \b
    Example:
      haggis record game.json --players North,East --rules rulebook --target 250
    """
    from haggis_replay.recorder.session import GameFile, Session
    from haggis_replay.views.terminal.console import console
    from haggis_replay.views.terminal.recording import RecordingLoop

    log = GameFile(file)
    if log.has_game:
        checked = log.resume(players, rules, target)
    else:
        if players is None:
            players, rules, target = _ask_for_setup(rules, target)
        checked = log.start(players, rules, target)
    note(f"Recording {', '.join(checked.game.players)} in {file}. Type help, or quit to stop.")
    refused = RecordingLoop(console(), console(stderr=True), Session(log, checked)).run()
    finish(mistakes=refused > 0)


def _ask_for_setup(rules: str | None, target: str | None) -> tuple[str, str, str]:
    from haggis_replay.views.terminal.recording import ask_players, ask_rules, ask_target

    try:
        return ask_players(), rules or ask_rules(), target or ask_target()
    except EOFError:
        raise HaggisError("a new game needs its players: give --players North,East") from None
    except HaggisError as error:
        raise HaggisError(f"{error} (give --players, or pipe in the answers first)") from None


def score(
    players: Annotated[str | None, Option(metavar="A,B[,C]", help="Names in seat order.")] = None,
    out: Annotated[
        list[str] | None, Option(metavar="A[,B]", help="Who went out, in order.")
    ] = None,
    left: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=N,...", help="Cards left in each hand when the first player went out."
        ),
    ] = None,
    last: Annotated[
        str | None, Option(metavar="N", help="Cards left when the second player went out.")
    ] = None,
    cards: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=N,...",
            help="Card points taken. Omit the winner's if the rules give them the leftovers.",
        ),
    ] = None,
    bets: Annotated[list[str] | None, Option(metavar="NAME=N,...", help="Bets made.")] = None,
    void: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A player who bet after the first player went out."),
    ] = None,
    rules: Rules = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Work out the scores of one round, without its moves.

    Wilds count as cards left. In a terminal, the command asks for anything that is missing.

    \b
    Example:
      haggis score --players North,East --out North --left East=4 \\
        --cards North=12,East=9 --bets North=15,East=30
    """
    from haggis_replay.recorder.score import GivenFacts, Tally, read_player_names, settle
    from haggis_replay.rules.rulesets import rule_set
    from haggis_replay.views.terminal import recording
    from haggis_replay.views.terminal.console import console

    given = GivenFacts(
        out=_items(out),
        left=_pairs("--left", left),
        last=last,
        cards=_pairs("--cards", cards),
        bets=_pairs("--bets", bets),
        void=_items(void),
    )
    if players is None and not sys.stdin.isatty():
        raise HaggisError("a round needs its players: give --players North,East")
    try:
        if players is None:
            players, rules = recording.ask_players(), rules or recording.ask_rules()
        tally = Tally(read_player_names(players), rule_set(rules))
        for question in tally.questions(given):
            if not sys.stdin.isatty():
                raise HaggisError(f"{question.text} Say so with --{question.argument}.")
            recording.ask_until_valid(question.text, question.answer)
    except EOFError:
        raise HaggisError("the round was not scored") from None
    if as_json:
        print(json.dumps(settle(tally).to_dict()))
    else:
        recording.print_settlement(console(), settle(tally))


def _items(given: list[str] | None) -> list[str]:
    return [item for text in given or () for item in text.split(",") if item.strip()]


def _pairs(option: str, given: list[str] | None) -> list[tuple[str, str]]:
    pairs = [item.rpartition("=") for item in _items(given)]
    for name, _, figure in pairs:
        if not name:
            raise HaggisError(f"{option} takes NAME=N, such as East=4, not {brief(figure)}")
    return [(name, figure) for name, _, figure in pairs]


def convert(
    batch: BatchOptions,
    paths: Paths,
    output: LogOutput,
    anonymise: Annotated[
        bool,
        Option(
            "--anonymise", help="Replace names and ids; drop comments, tags and unknown fields."
        ),
    ] = False,
    fill_scores: Annotated[
        bool, Option("--fill-scores", help="Write in the scores computed from the moves.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Convert logs of any format to clean JSON (haggis-log/1).

    \b
    Example:
      haggis convert sample_logs/league --anonymise -o shared.jsonl
    """
    from haggis_replay.words import count

    done = hr.convert(
        paths, output, anonymise=anonymise, fill_scores=fill_scores, force=force, **batch
    )
    for change in done.notes:
        note(change)
    for failure in done.unreadable:
        note(f"unreadable, so left out: {failure}")
    where = "standard output" if output == "-" else output
    note(f"Wrote {count(done.games, 'game')} to {where}.")
    finish(unreadable=bool(done.unreadable))


def schema() -> None:
    """Print the JSON Schema of the log format.

    \b
    Example:
      haggis schema > haggis-log.schema.json
    """
    print(json.dumps(hr.schema(), indent=2))
