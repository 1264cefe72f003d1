"""What all three reports share: the scope section, the audit section, and some phrases."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from haggis_replay.analysis.caveats import missing_data
from haggis_replay.analysis.tables.tables import (
    Tables,
    audit_summary,
    metadata_of,
    mixtures,
    omissions,
)
from haggis_replay.logs.origin import place
from haggis_replay.logs.paths import STDIN
from haggis_replay.views.reports.blocks import Block, Definitions, Finding, Paragraph, Section
from haggis_replay.words import count, listing

INTERVALS_NOTE = Paragraph("Brackets and whiskers are 95% intervals. A dash means unknown.", "soft")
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
WRITTEN_SOURCES = Definitions(
    {
        "going out": SIX_SOURCES.meanings["going out"],
        "cards": "card points, however they were taken",
        "bets": "the player's own bet if it was won, and opponents' bets that failed",
    }
)
_AUDIT = "audit"
_MOST_NAMED = 4
_MOST_SOURCES = 12
_MOST_UNFOLDED_ERRORS = 10


def glossary(tables: Tables) -> list[Section]:
    """The section that defines the sources of points, if the games have any."""
    if tables.rounds.height:
        return [Section("The six sources of points", [SIX_SOURCES])]
    if tables.written["going_out"].count():
        return [Section("The written sources of points", [WRITTEN_SOURCES])]
    return []


def result_notes(tables: Tables) -> Iterator[str]:
    """Sentences on the results that differ from what was written, or that rest on a wrong score."""
    doubtful = doubtful_scores(tables)
    corrected = _wrong_scores(tables).join(doubtful, on="game", how="anti")
    if games := corrected["game"].n_unique():
        yield f"The results use the corrected scores of {count(games, 'game')}, not those written."
    if games := doubtful["game"].n_unique():
        yield f"The results count the doubtful scores of {count(games, 'game')} as written."


def doubtful_scores(tables: Tables) -> pl.DataFrame:
    """The findings on written scores and totals that are wrong, with no moves to correct them."""
    wrong, carried = _wrong_scores(tables), tables.written.filter("carried")
    scores = wrong.filter(code="score_mismatch").join(carried, on=["game", "round"], how="semi")
    totals = wrong.filter(code="total_mismatch").join(carried, on="game", how="semi")
    return pl.concat([scores, totals])


def _wrong_scores(tables: Tables) -> pl.DataFrame:
    is_mismatch = pl.col("code").is_in(["score_mismatch", "total_mismatch"])
    return tables.findings.drop_nulls("game").filter(is_mismatch)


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


def date_range(tables: Tables) -> str:
    dates = tables.games["date"].drop_nulls().sort()
    return " to ".join(dict.fromkeys(map(str, [*dates.head(1), *dates.tail(1)])))


def _facts(tables: Tables) -> Iterator[tuple[str, str]]:
    games = tables.games
    if games.height:
        sizes = sorted(games["player_count"].value_counts().rows())
        rules = games.group_by("rule_set", "target", maintain_order=True).len().rows()
        yield "games", listing(f"{n:,} with {table_size(size)}" for size, n in sizes)
        yield "from", _sources(tables)
        yield "dates", date_range(tables) or "none given"
        yield "rules", "; ".join(_rules(name, to, n, len(rules) == 1) for name, to, n in rules)
    yield "filters", "; ".join(metadata_of(tables).describe()) or "none"


def _rules(name: str, target: int | None, games: int, is_all: bool) -> str:
    terms = f"{name}, to {target}" if target else f"{name}, with no target"
    return terms if is_all else f"{terms} ({count(games, 'game')})"


def _sources(tables: Tables) -> str:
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
    if len(parts) > _MOST_SOURCES:
        parts[_MOST_SOURCES - 1 :] = [f"{len(parts) - _MOST_SOURCES + 1:,} more files or folders"]
    return listing(parts)


def audit_headline(tables: Tables) -> list[Paragraph]:
    """The audit's result in a line or two, for the top of a report."""
    return [_audit_result(tables), *_other_rules(tables)]


def _audit_result(tables: Tables) -> Paragraph:
    errors, games = tables.findings.filter(severity="error"), tables.games
    if errors.height:
        records = errors.n_unique(["source", "index"])
        where = f" in {count(records, 'record')}" if games.height > 1 or records > 1 else ""
        return Paragraph(
            f"The audit, below, found {count(errors.height, 'error')}{where}.", "error", _AUDIT
        )
    if not (unverified := int((~games["verified"]).sum())):
        return Paragraph("The audit found every move legal, and no score wrong.", "soft")
    which = count(unverified, "game") if games.height > 1 else "the game"
    return Paragraph(f"The audit found no error, but could not verify {which} in full.", "soft")


def audit_section(tables: Tables) -> Section:
    """The section that lists every error and warning of the audit."""
    blocks: list[Block] = [Paragraph(str(audit_summary(tables))), *_errors(tables)]
    if warnings := [*_warnings(tables)]:
        blocks.append(Section("Warnings", warnings, is_folded=True))
    errors = tables.findings.filter(severity="error").height
    return Section("Audit", blocks, is_folded=errors > _MOST_UNFOLDED_ERRORS, anchor=_AUDIT)


def corrections(game: dict[str, Any]) -> list[Paragraph]:
    """Notes on how correcting a game's scores changes who won, or when it ended."""
    return [Paragraph(note, "error") for note in _split_lines(game["audit_notes"])]


def _other_rules(tables: Tables) -> Iterator[Paragraph]:
    fitting = tables.findings.drop_nulls("fitting_rules")
    for rules, games in fitting.group_by("fitting_rules", maintain_order=True).len().iter_rows():
        which = count(games, "game") if tables.games.height > 1 else "The game"
        yield Paragraph(
            f"{which} may have been played by other rules: there is no error under {rules}."
        )


def _errors(tables: Tables) -> Iterator[Block]:
    """The errors game by game, each game followed by what correcting them changes."""
    noted = {
        row["game"]: row for row in tables.games.drop_nulls("audit_notes").iter_rows(named=True)
    }
    errors = tables.findings.filter(severity="error")
    for (*_, game), rows in errors.group_by("source", "index", "game", maintain_order=True):
        yield from map(_finding, rows.iter_rows(named=True))
        if game in noted:
            yield from corrections(noted.pop(game))
    for game in noted.values():
        yield from (
            Paragraph(f"{place(game['source'], game['index'])}: {note}")
            for note in _split_lines(game["audit_notes"])
        )


def _warnings(tables: Tables) -> Iterator[Finding]:
    """The warnings, with identical ones grouped."""
    # Every game of a score sheet has `no_moves`. One wording lets them be grouped.
    unverified = pl.lit("rounds with scores but no moves are not verified")
    message = pl.when(code="no_moves").then(unverified).otherwise("message")
    warnings = tables.findings.filter(pl.col("severity") != "error").with_columns(message=message)
    for _, alike in warnings.group_by("code", "message", "details", maintain_order=True):
        yield _finding(*alike.iter_rows(named=True))


def _finding(first: dict[str, Any], *others: dict[str, Any]) -> Finding:
    # An old export has only the codes of the causes.
    slips = (first["slips"] or "").replace("_", " ").replace(",", "\n")
    causes = [f"likely cause: {cause}" for cause in _split_lines(first["causes"] or slips)]
    message = first["message"].removeprefix(f"{first['source']}: ")
    lines = [message, *_split_lines(first["details"]), *causes]
    return Finding([*map(_place, (first, *others))], first["severity"], first["code"], lines)


def _place(finding: dict[str, Any]) -> str:
    where = place(*(finding[key] for key in ("source", "index", "round", "move", "line")))
    return f"{where} ({finding['spot']})" if finding["spot"] else where


def _split_lines(text: str | None) -> list[str]:
    return text.split("\n") if text else []


def table_size(*sizes: int) -> str:
    """The numbers of players, in words.

    >>> table_size(2), table_size(2, 3)
    ('two players', 'two and three players')
    """
    return f"{listing(('two', 'three')[size - 2] for size in sizes)} players"


def player_counts(tables: Tables) -> list[int]:
    return tables.games["player_count"].unique().sort().to_list()


def with_table_size(title: str, tables: Tables) -> str:
    return f"{title}, {table_size(*player_counts(tables))}"


def describe_wins(record: Mapping[str, Any]) -> str:
    """A row of the standings, in words.

    >>> describe_wins({"games": 4, "decided": 3, "games_won": 2})
    '2 wins in 3 games, and 1 more with no winner'
    """
    if not record["decided"]:
        return f"{count(record['games'], 'game')}, none with a winner"
    words = f"{count(record['games_won'], 'win')} in {count(record['decided'], 'game')}"
    undecided = record["games"] - record["decided"]
    return f"{words}, and {undecided:,} more with no winner" if undecided else words


def some_of(names: list[str]) -> str:
    """The names as a phrase, with only the first few of a long list.

    >>> some_of([*"ABCDE"]), some_of([*"ABCDEF"])
    ('A, B, C, D and E', 'A, B, C, D and 2 others')
    """
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], count(len(names) - _MOST_NAMED, "other")]
    return listing(names)


def sentence(text: str) -> str:
    """The text with a capital letter and a full stop."""
    return f"{text[0].upper()}{text[1:]}."


def is_clearly_above(one: pl.DataFrame, others: pl.DataFrame, column: str) -> bool:
    """Whether the interval in `one`'s first row lies above every interval in `others`."""
    low, highs = one[f"{column}_low"][0], others[f"{column}_high"]
    return low is not None and not highs.has_nulls() and bool((highs < low).all())
