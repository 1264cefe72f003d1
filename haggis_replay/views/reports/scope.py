"""What a report covers, and what it leaves out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from haggis_replay.analysis.tables.overview import filters_of, gaps, omissions, pooled
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.logs.origin import place
from haggis_replay.logs.sources.paths import STDIN
from haggis_replay.views.reports.blocks import Block, Section, Terms, Words
from haggis_replay.views.reports.phrases import table_size
from haggis_replay.words import count, listing

_MOST_SOURCES = 12


def scope_section(
    tables: Tables, notes: Iterable[str] = (), left_out: Mapping[str, Sequence[str]] | None = None
) -> Section:
    """`left_out` has the titles of the missing sections, under the reason for each."""
    keys = ["month"] if tables.games.height > 1 else []
    said = [*omissions(tables), *gaps(tables, keys), *notes, *tables._provenance.notes]
    if mixed := ", and ".join(pooled(tables, ()).values()):
        said.append(f"Unless its heading or its sentence names one, a figure pools {mixed}.")
    for why, titles in (left_out or {}).items():
        said.append(f"Not shown, as {why}: {'; '.join(dict.fromkeys(titles))}.")
    blocks: list[Block] = [Terms(dict(_facts(tables))), *map(Words, dict.fromkeys(said))]
    return Section("What this covers", blocks)


def dates_of(tables: Tables) -> str:
    dates = tables.games["date"].drop_nulls().sort()
    return " to ".join(dict.fromkeys(map(str, [*dates.head(1), *dates.tail(1)])))


def _facts(tables: Tables) -> Iterator[tuple[str, str]]:
    games = tables.games
    if games.height:
        sizes = sorted(games["player_count"].value_counts().rows())
        rules = games.group_by("rule_set", "target", maintain_order=True).len().rows()
        yield "games", listing(f"{n:,} of {table_size(size)}" for size, n in sizes)
        yield "from", _sources(tables)
        yield "dates", dates_of(tables) or "none given"
        yield "rules", "; ".join(_rules(name, to, n, len(rules) == 1) for name, to, n in rules)
    yield "filters", "; ".join(filters_of(tables)) or "none"


def _rules(name: str, target: int | None, games: int, is_all: bool) -> str:
    terms = f"{name}, to {target}" if target else f"{name}, with no target"
    return terms if is_all else f"{terms} ({count(games, 'game')})"


def _sources(tables: Tables) -> str:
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
    if len(parts) > _MOST_SOURCES:
        parts[_MOST_SOURCES - 1 :] = [f"{len(parts) - _MOST_SOURCES + 1:,} more files or folders"]
    return listing(parts)
