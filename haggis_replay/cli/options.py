"""The options that several commands share, singly or in groups.

A command takes an option by annotating a parameter with its name here, as in `rules: Rules`.
`reading: ReadingOptions` and `batch: BatchOptions` each stand for a whole group of options.
"""

import inspect
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any, NamedTuple

from typer import Argument, Option

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.options import ReadOptions


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Logs, folders, archives, or - for standard input.")
]
Rules = Annotated[
    str | None,
    Option(
        metavar="RULES",
        help="Use these rules: basic, rulebook, tournament or bga. Switches may follow, "
        "as in basic,leftovers=first_out.",
    ),
]
Target = Annotated[
    str | None, Option(metavar="N", help="The score that ends the game, or the word none.")
]
Jobs = Annotated[
    int | None,
    Option(metavar="N", min=1, help="How many processes to use. Long work uses every core."),
]
LogOutput = Annotated[
    str,
    Option("--output", "-o", metavar="FILE", help="The .json or .jsonl to write, or - to print."),
]
OutputFormat = Annotated[Format, Option("--format", help="How to print the result.")]


class OptionGroup(NamedTuple):
    """Marks a parameter that stands for the options of `build`, and receives its result."""

    build: Callable[..., Any]


def _reading(
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="The encoding of files that are not Unicode, such as cp1250."),
    ] = None,
    running_totals: Annotated[
        bool,
        Option("--running-totals", help="Read a score sheet's numbers as totals so far."),
    ] = False,
    dates: Annotated[
        str | None,
        Option(metavar="dmy|mdy", help="Whether 03/04/2026 has its day or its month first."),
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="HEADING=MEANING", help="What a score sheet's heading means: Giro=round."),
    ] = None,
) -> ReadOptions:
    columns = _pairs("--column", "HEADING=MEANING", column) if column else None
    return ReadOptions(encoding, running_totals, dates, columns)


ReadingOptions = Annotated[ReadOptions, OptionGroup(_reading)]
"""The options of every command that reads logs."""


def _batch(
    reading: ReadingOptions,
    rules: Rules = None,
    target: Target = None,
    jobs: Jobs = None,
    player: Annotated[list[str] | None, Option(metavar="NAME", help="Only this player.")] = None,
    players: Annotated[
        int | None, Option(metavar="2|3", help="Only games with this many players.")
    ] = None,
    rule_set: Annotated[
        str | None, Option(metavar="RULES", help="Only games played by these rules.")
    ] = None,
    tag: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="Only games with this tag.")
    ] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", help="Only games on or after this day.")
    ] = None,
    until: Annotated[
        str | None, Option(metavar="DATE", help="Only games on or before this day.")
    ] = None,
    alias: Annotated[
        list[str] | None, Option(metavar="OLD=NEW", help="Treat the player OLD as NEW.")
    ] = None,
    alias_file: Annotated[
        str | None, Option(metavar="FILE", help="Read aliases from a file, one OLD=NEW per line.")
    ] = None,
) -> dict[str, Any]:
    return {
        **reading._asdict(),
        "rules": rules,
        "target": target,
        "jobs": jobs,
        "player": player,
        "players": players,
        "rule_set": rule_set,
        "tags": _pairs("--tag", "KEY=VALUE", tag),
        "since": since,
        "until": until,
        "aliases": _pairs("--alias", "OLD=NEW", alias),
        "alias_file": alias_file,
    }


BatchOptions = Annotated[dict[str, Any], OptionGroup(_batch)]
"""The options of every command that works on many games, as the library's keyword arguments."""


def _pairs(option: str, form: str, given: list[str] | None) -> dict[str, str]:
    from haggis_replay.batch.selection import split_pair

    pairs: dict[str, str] = {}
    for text in given or ():
        if not (pair := split_pair(text)):
            raise HaggisError(f"{option} takes {form}, not {brief(text)}")
        key, value = pair
        if pairs.setdefault(key, value) != value:
            raise HaggisError(f"{option} is given twice for {brief(key)}")
    return pairs


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Return `command` with each `OptionGroup` spelled out, since Typer has no such groups."""

    @wraps(command)
    def run(**given: Any) -> None:
        _call(command, given)

    options = list(_options_of(command))
    run.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    run.__annotations__ = {option.name: option.annotation for option in options}
    return run


def _options_of(function: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    """Yield a function's own options, and then those of its groups."""
    parameters = inspect.signature(function).parameters.values()
    yield from (parameter for parameter in parameters if not _group_of(parameter))
    for group in filter(None, map(_group_of, parameters)):
        yield from _options_of(group.build)


def _call(function: Callable[..., Any], given: dict[str, Any]) -> Any:
    """Call a function with its own options from `given`, and with its groups built."""
    arguments = {
        name: _call(group.build, given) if (group := _group_of(parameter)) else given[name]
        for name, parameter in inspect.signature(function).parameters.items()
    }
    return function(**arguments)


def _group_of(parameter: inspect.Parameter) -> OptionGroup | None:
    marker = parameter.annotation.__metadata__[0]
    return marker if isinstance(marker, OptionGroup) else None
