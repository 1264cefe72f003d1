"""Lays out a report in a terminal."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from haggis_replay.views.cells import Cells
from haggis_replay.views.reports.blocks import (
    Block,
    Columns,
    Command,
    Definitions,
    Finding,
    Paragraph,
    Plot,
    Report,
    Rounds,
    Section,
    Table,
)
from haggis_replay.views.terminal.console import SEVERITY_STYLES, Grid, say
from haggis_replay.views.text import clean
from haggis_replay.words import count

_TONES = {"plain": "", "soft": "dim", "error": SEVERITY_STYLES["error"]}


def print_report(out: Console, report: Report) -> None:
    out.print(Text(clean(report.title), "bold underline"))
    _print_blocks(out, report.blocks)


def _print_blocks(out: Console, blocks: Iterable[Block]) -> None:
    shown = [block for block in blocks if not isinstance(block, Plot) or block.fallback]
    for before, block in zip([None, *shown], shown, strict=False):
        continues = isinstance(block, Paragraph | Command) and type(before) is type(block)
        if isinstance(block, Section) or (before and not continues):
            out.print()
        _print_block(out, block)


def _print_block(out: Console, block: Block) -> None:
    match block:
        case Section(title, blocks):
            out.print(Text(clean(title), "bold"))
            _print_blocks(out, blocks)
        case Columns([first_section, *other_sections]):
            _print_block(out, first_section)
            _print_blocks(out, other_sections)
        case Paragraph(text, tone):
            out.print(Text(clean(text), _TONES[tone]))
        case Table(cells) | Plot(fallback=cells) if cells:
            out.print(Grid(cells))
        case Rounds(cells, first_source):
            out.print(Grid(cells, split_at=first_source))
        case Definitions(meanings):
            out.print(Grid(Cells(["", ""], [False, False], [*map(list, meanings.items())])))
        case Finding([first, *others], severity, code, lines):
            say(out, f"{first}: {severity} {code}", SEVERITY_STYLES[severity])
            for line in lines:
                say(out, f"  {line}")
            if others:
                say(out, f"  and the same in {count(len(others), 'other place')}", "dim")
        case Command(purpose, line):
            say(out, f"{purpose}: {line}", "cyan")
