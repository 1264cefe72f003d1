"""The sections that end a report: the glossary, and what the report covers and leaves out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from haggis_replay.analysis.caveats import missing_data
from haggis_replay.analysis.tables.tables import (
    Tables,
    metadata_of,
    mixtures,
    omissions,
)
from haggis_replay.logs.origin import place
from haggis_replay.logs.paths import STDIN
from haggis_replay.views.reports.blocks import Block, Definitions, Paragraph, Section
from haggis_replay.views.reports.phrases import date_range
from haggis_replay.words import count, listing, table_size

SIX_SOURCES = Definitions(
    {
        "going out": "points for the cards that an opponent was caught with",
        "tricks": "card points in the tricks won without a bomb",
        "bomb gifts": "card points in tricks that an opponent won with a bomb, and handed over",
        "leftovers": "card points left in hands and in the haggis, if the rules count them",
        "bet won": "the player's own bet, for going out first",
        "lost bets": "opponents' bets that failed",
    }
)
THREE_SOURCES = Definitions(
    {
        "going out": SIX_SOURCES.meanings["going out"],
        "cards": "card points, however they were taken",
        "bets": "the player's own bet if it was won, and opponents' bets that failed",
    }
)
"""The sources that an itemised score sheet has."""
_MOST_FILES = 12


def glossary(tables: Tables) -> list[Section]:
    """The section that defines the sources of points, if the games have any."""
    if tables.rounds.height:
        return [Section("The six sources of points", [SIX_SOURCES])]
    if tables.written["going_out"].count():
        return [Section("The written sources of points", [THREE_SOURCES])]
    return []


def scope_section(
    tables: Tables, notes: Iterable[str] = (), left_out: Mapping[str, Sequence[str]] | None = None
) -> Section:
    """The section on what the report covers and leaves out.

    `left_out` maps each reason to the titles of the sections that are missing for it.
    """
    keys = ["month"] if tables.games.height > 1 else []
    lines = [*omissions(tables), *missing_data(tables, keys), *notes, *metadata_of(tables).notes]
    if mixed := ", and ".join(mixtures(tables).values()):
        lines.append(f"Unless its heading or its sentence names one, a figure pools {mixed}.")
    for why, titles in (left_out or {}).items():
        lines.append(f"Not shown, as {why}: {'; '.join(dict.fromkeys(titles))}.")
    blocks: list[Block] = [Definitions(dict(_facts(tables))), *map(Paragraph, dict.fromkeys(lines))]
    return Section("What this covers", blocks)


def _facts(tables: Tables) -> Iterator[tuple[str, str]]:
    games = tables.games
    if games.height:
        sizes = sorted(games["player_count"].value_counts().rows())
        rules = games.group_by("rule_set", "target", maintain_order=True).len().rows()
        yield "games", listing(f"{n:,} with {table_size(size)}" for size, n in sizes)
        yield "from", _files_read(tables)
        yield "dates", date_range(tables) or "none given"
        yield "rules", "; ".join(_rules(name, to, n, len(rules) == 1) for name, to, n in rules)
    yield "filters", "; ".join(metadata_of(tables).describe()) or "none"


def _rules(name: str, target: int | None, games: int, is_all: bool) -> str:
    terms = f"{name}, to {target}" if target else f"{name}, with no target"
    return terms if is_all else f"{terms} ({count(games, 'game')})"


def _files_read(tables: Tables) -> str:
    """The files that were read, with a folder named in place of its files if they are many."""
    names = {STDIN: "standard input", "": "games in memory"}
    sources = [names.get(name, name) for name in tables.games["source"].unique(maintain_order=True)]
    if tables.games.height == 1 and tables.games["index"][0] > 1:
        return place(sources[0], tables.games["index"][0])
    folders: dict[str, list[str]] = {}
    for source in sources:
        folders.setdefault(source.replace("\\", "/").rpartition("/")[0], []).append(source)
    parts = [
        f"{count(len(files), 'file')} in {folder or 'this folder'}" if len(files) > 3 else file
        for folder, files in folders.items()
        for file in (files[:1] if len(files) > 3 else files)
    ]
    if len(parts) > _MOST_FILES:
        parts[_MOST_FILES - 1 :] = [f"{len(parts) - _MOST_FILES + 1:,} more files or folders"]
    return listing(parts)
