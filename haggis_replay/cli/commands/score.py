"""`score`."""

import json
import sys
from typing import Annotated

from typer import Option

from haggis_replay.cli.options import Rules
from haggis_replay.errors import HaggisError, brief


def score(
    players: Annotated[str | None, Option(metavar="A,B[,C]", help="Names in seat order.")] = None,
    out: Annotated[
        list[str] | None, Option(metavar="A[,B]", help="Who went out, in order.")
    ] = None,
    left: Annotated[
        list[str] | None,
        Option(metavar="NAME=N,...", help="Cards in each other hand when the first went out."),
    ] = None,
    last: Annotated[
        str | None, Option(metavar="N", help="Cards in the last hand when the second went out.")
    ] = None,
    cards: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=N,...",
            help="Card points taken. Where leftovers count, the winner's are worked out.",
        ),
    ] = None,
    bets: Annotated[list[str] | None, Option(metavar="NAME=N,...", help="Bets made.")] = None,
    void: Annotated[
        list[str] | None, Option(metavar="NAME", help="Who bet only after the first went out.")
    ] = None,
    rules: Rules = None,
    as_json: Annotated[bool, Option("--json", help="Print the scores and parts as JSON.")] = False,
) -> None:
    """Score one round from what lies on the table.

    Wilds count as cards left. In a terminal it asks for whatever is missing.

    \b
    Example:
      haggis score --players North,East --out North --left East=4 \\
        --cards North=12,East=9 --bets North=15,East=30
    """
    from haggis_replay.recorder.settlement import read_seats, settle
    from haggis_replay.recorder.tally import Facts, Tally
    from haggis_replay.rules.rulesets import rule_set
    from haggis_replay.views.terminal import prompts
    from haggis_replay.views.terminal.console import console
    from haggis_replay.views.terminal.score_parts import print_settlement

    given = Facts(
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
            players, rules = prompts.ask_players(), rules or prompts.ask_rules()
        tally = Tally(read_seats(players), rule_set(rules))
        for question in tally.questions(given):
            if not sys.stdin.isatty():
                raise HaggisError(f"{question.text} Say so with --{question.argument}.")
            prompts.insist(question.text, question.answer)
    except EOFError:
        raise HaggisError("the round was not scored") from None
    if as_json:
        print(json.dumps(settle(tally).to_dict()))
    else:
        print_settlement(console(), settle(tally))


def _items(given: list[str] | None) -> list[str]:
    return [item for text in given or () for item in text.split(",") if item.strip()]


def _pairs(option: str, given: list[str] | None) -> list[tuple[str, str]]:
    pairs = [item.rpartition("=") for item in _items(given)]
    for name, _, figure in pairs:
        if not name:
            raise HaggisError(f"{option} takes NAME=N, such as East=4, not {brief(figure)}")
    return [(name, figure) for name, _, figure in pairs]
