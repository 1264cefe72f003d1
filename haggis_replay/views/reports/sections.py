"""What a report covers, and what it leaves out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from haggis_replay.analysis.caveats import filters_of, gaps, omissions, pooled, summary_of
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.logs.origin import place
from haggis_replay.logs.sources.paths import STDIN
from haggis_replay.play.words import count, listing
from haggis_replay.views.reports.blocks import Block, Fault, Section, Terms, Words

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


# FROM-DOCSTRING The audit, in full.

_MOST_UNFOLDED = 10


def audit_verdict(tables: Tables) -> list[Words]:
    """A line or two, for the top of a report."""
    return [_verdict(tables), *_other_rules(tables)]


def _verdict(tables: Tables) -> Words:
    errors, games = tables.findings.filter(severity="error"), tables.games
    if errors.height:
        records = errors.n_unique(["source", "index"])
        where = f" in {count(records, 'record')}" if games.height > 1 or records > 1 else ""
        return Words(f"The audit, below, found {count(errors.height, 'error')}{where}.", "error")
    if not (unverified := int((~games["verified"]).sum())):
        return Words("The audit found every move legal, and no score wrong.", "soft")
    which = count(unverified, "game") if games.height > 1 else "the game"
    return Words(f"The audit found no error, but could not verify {which} in full.", "soft")


def audit_section(tables: Tables) -> Section:
    blocks: list[Block] = [Words(str(summary_of(tables))), *_errors(tables)]
    if warnings := [*_warnings(tables)]:
        blocks.append(Section("Warnings", warnings, is_folded=True))
    errors = tables.findings.filter(severity="error").height
    return Section("Audit", blocks, is_folded=errors > _MOST_UNFOLDED)


def corrections(game: dict[str, Any]) -> list[Words]:
    """How correcting a game's scores changes who won, or when it ended."""
    return [Words(note, "error") for note in _lines(game["audit_notes"])]


def _other_rules(tables: Tables) -> Iterator[Words]:
    fitting = tables.findings.drop_nulls("fitting_rules")
    for rules, games in fitting.group_by("fitting_rules", maintain_order=True).len().iter_rows():
        which = count(games, "game") if tables.games.height > 1 else "The game"
        yield Words(
            f"{which} may have been played by other rules: there is no error under {rules}."
        )


def _errors(tables: Tables) -> Iterator[Block]:
    """Game by game, each with what its errors change."""
    noted = {
        row["game"]: row for row in tables.games.drop_nulls("audit_notes").iter_rows(named=True)
    }
    errors = tables.findings.filter(severity="error")
    for (*_, game), rows in errors.group_by("source", "index", "game", maintain_order=True):
        yield from map(_fault, rows.iter_rows(named=True))
        if game in noted:
            yield from corrections(noted.pop(game))
    for game in noted.values():
        yield from (
            Words(f"{place(game['source'], game['index'])}: {note}")
            for note in _lines(game["audit_notes"])
        )


def _warnings(tables: Tables) -> Iterator[Fault]:
    # Every game of a score sheet has `no_moves`, each with its own number of rounds.
    unverified = pl.lit("rounds with scores but no moves are not verified")
    message = pl.when(code="no_moves").then(unverified).otherwise("message")
    warnings = tables.findings.filter(pl.col("severity") != "error").with_columns(message=message)
    for _, alike in warnings.group_by("code", "message", "details", maintain_order=True):
        yield _fault(*alike.iter_rows(named=True))


def _fault(first: dict[str, Any], *others: dict[str, Any]) -> Fault:
    # An old export has only the names of the slips.
    slips = (first["slips"] or "").replace("_", " ").replace(",", "\n")
    causes = [f"likely cause: {cause}" for cause in _lines(first["causes"] or slips)]
    message = first["message"].removeprefix(f"{first['source']}: ")
    lines = [message, *_lines(first["details"]), *causes]
    return Fault([*map(_place, (first, *others))], first["severity"], first["code"], lines)


def _place(finding: dict[str, Any]) -> str:
    where = place(*(finding[key] for key in ("source", "index", "round", "move", "line")))
    return f"{where} ({finding['spot']})" if finding["spot"] else where


def _lines(text: str | None) -> list[str]:
    return text.split("\n") if text else []


# FROM-DOCSTRING Words that the reports share.

INTERVALS = Words("Brackets and whiskers are 95% intervals. A dash means unknown.", "soft")
SIX_SOURCES = Terms(
    {
        "going out": "points for the cards that an opponent was caught with",
        "tricks": "card points in the tricks won without a bomb",
        "bomb gifts": "card points in tricks that an opponent won with a bomb, and handed over",
        "leftovers": "card points left in hands and in the haggis, if the rules count them",
        "bet won": "the player's own bet, for going out first",
        "lost bets": "opponents' bets that failed",
    }
)
WRITTEN_SOURCES = Terms(
    {
        "going out": SIX_SOURCES.meanings["going out"],
        "cards": "card points, however they were taken",
        "bets": "the player's own bet if it was won, and opponents' bets that failed",
    }
)


def table_size(*sizes: int) -> str:
    """
    >>> table_size(2), table_size(2, 3)
    ('two players', 'two and three players')
    """
    return f"{listing(('two', 'three')[size - 2] for size in sizes)} players"


def sizes_in(tables: Tables) -> list[int]:
    return tables.games["player_count"].unique().sort().to_list()


def titled(title: str, tables: Tables) -> str:
    return f"{title}, {table_size(*sizes_in(tables))}"


def wins(record: Mapping[str, Any]) -> str:
    """A row of the standings.

    >>> wins({"games": 4, "decided": 3, "games_won": 2})
    '2 wins in 3 games, and 1 more with no winner'
    """
    if not record["decided"]:
        return f"{count(record['games'], 'game')}, none with a winner"
    words = f"{count(record['games_won'], 'win')} in {count(record['decided'], 'game')}"
    undecided = record["games"] - record["decided"]
    return f"{words}, and {undecided:,} more with no winner" if undecided else words


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def is_clearly_above(one: pl.DataFrame, others: pl.DataFrame, column: str) -> bool:
    """Whether the interval in the first row lies above every one of the others."""
    low, highs = one[f"{column}_low"][0], others[f"{column}_high"]
    return low is not None and not highs.has_nulls() and bool((highs < low).all())
