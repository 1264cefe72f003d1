"""The options that several commands share."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any, TypeAlias

from typer import Argument, Option

from haggis_replay.batch.aliases import split_pair
from haggis_replay.errors import HaggisError, brief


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
        help="Use these rules: basic, rulebook, tournament or bga, with any switches, "
        "as in basic,leftovers=first_out.",
    ),
]
Target = Annotated[str | None, Option(metavar="N", help="Use this target score, or none.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="Of text that is not Unicode, such as cp1250.")
]
RunningTotals = Annotated[
    bool, Option("--running-totals", help="A spreadsheet's figures are totals so far.")
]
Jobs = Annotated[
    int | None,
    Option(metavar="N", min=1, help="Processes to use. By default, all cores for long work."),
]
Output = Annotated[
    str, Option("--output", "-o", metavar="FILE", help="A .json or .jsonl file, or - to print.")
]


Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
OutputFormat = Annotated[Format, Option("--format", help="How to print the result.")]
By = Annotated[
    list[str] | None,
    Option(metavar="KEY", help="Group by these columns or tags: --by player,month."),
]


def _plot_file(path: str | None) -> str | None:
    if path is not None and not path.lower().endswith((".png", ".svg", ".pdf")):
        raise HaggisError(f"{path}: a plot's name ends in .png, .svg or .pdf")
    return path


Plot = Annotated[
    str | None,
    Option(metavar="FILE", callback=_plot_file, help="Also save a plot: .png, .svg or .pdf."),
]

Batch: TypeAlias = dict[str, Any]
"""The keyword arguments that every batch call of the library takes."""


def _batch(
    rules: Rules = None,
    target: Target = None,
    jobs: Jobs = None,
    player: Annotated[list[str] | None, Option(metavar="NAME", help="Only this player.")] = None,
    players: Annotated[int | None, Option(metavar="2|3", help="Only games of this size.")] = None,
    rule_set: Annotated[
        str | None, Option(metavar="RULES", help="Only games by these rules.")
    ] = None,
    tag: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="Only games so tagged.")
    ] = None,
    since: Annotated[str | None, Option(metavar="DATE", help="Only from this day on.")] = None,
    until: Annotated[str | None, Option(metavar="DATE", help="Only up to this day.")] = None,
    alias: Annotated[list[str] | None, Option(metavar="OLD=NEW", help="Merge two names.")] = None,
    alias_file: Annotated[
        str | None, Option(metavar="FILE", help="Merge names by a file of OLD=NEW lines.")
    ] = None,
    encoding: Encoding = None,
    running_totals: RunningTotals = False,
) -> Batch:
    reading = {"encoding": encoding, "running_totals": running_totals}
    return {
        **{name: value for name, value in reading.items() if value},
        "alias_file": alias_file,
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
    }


def _pairs(option: str, form: str, given: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given or ():
        if not (pair := split_pair(text)):
            raise HaggisError(f"{option} takes {form}, not {brief(text)}")
        key, value = pair
        if pairs.setdefault(key, value) != value:
            raise HaggisError(f"{option} is given twice for {brief(key)}")
    return pairs


def batch_command(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options of `_batch`, gathered in its first parameter."""
    shared = inspect.signature(_batch).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @wraps(command)
    def run(**given: Any) -> None:
        command(_batch(**{name: given.pop(name) for name in shared}), **given)

    signature = inspect.Signature([*own, *shared.values()])
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}
    return run
