"""The report on a league: a summary first, and then the rest."""

from collections.abc import Iterator

import polars as pl

from haggis_replay.analysis.display import for_people
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.views.cells import cells
from haggis_replay.views.reports import summary
from haggis_replay.views.reports.blocks import Block, Report, Section, Table, Words
from haggis_replay.views.reports.exhibits import NO_MOVES, NOTHING, ROUND_COUNTS, Exhibits, table_of
from haggis_replay.views.reports.faults import audit_section, audit_verdict
from haggis_replay.views.reports.phrases import INTERVALS, SIX_SOURCES, WRITTEN_SOURCES, titled
from haggis_replay.views.reports.scope import dates_of
from haggis_replay.words import count, listing


def league_report(tables: Tables, in_full: bool) -> Report:
    exhibits, standings = Exhibits(tables), TOPICS["players"].answer(tables)
    blocks: list[Block] = [Words(summary.leader(standings))]
    for topic, words in summary.sentences(tables).items():
        if words:
            blocks.append(Words(words))
        elif not in_full:  # in full, the questions on that topic say so
            why = NO_MOVES if tables.rounds.is_empty() else NOTHING
            exhibits.left_out[why].append(topic)
    blocks += [*audit_verdict(tables), _standings(tables, standings)]
    if tables.rounds.height:
        blocks.append(Section("The six sources of points", [SIX_SOURCES]))
    elif tables.written["going_out"].count():
        blocks.append(Section("The written sources of points", [WRITTEN_SOURCES]))
    if not in_full:
        blocks += _by_player(exhibits)
    more = [*exhibits.every_question()] if in_full else []
    who = listing(tables._focus) if tables._focus else count(standings.height, "player")
    title = f"{count(tables.games.height, 'game')} of {who}"
    if dates := dates_of(tables):
        title += f", {dates}"
    return Report(title, [*blocks, exhibits.scope(), audit_section(tables), *more])


def _standings(tables: Tables, standings: pl.DataFrame) -> Section:
    table = table_of(TOPICS["players"], standings, hiding=ROUND_COUNTS)
    order = Words(f"{TOPICS['players'].chart.order.capitalize()}. {INTERVALS.text}", "soft")
    return Section(titled("Standings", tables), [table, order])


def _by_player(exhibits: Exhibits) -> Iterator[Section]:
    """What stands behind the summary's sentences, where there is no room for every question."""
    for part in exhibits.by_size.values():
        points = TOPICS["points"].answer(part)
        sources = points.pivot("source", index="player", values="per_round")
        bets = for_people(TOPICS["bets"].answer(part))
        bombs = TOPICS["bombs"].question(part, by="player")
        for title, table in {
            "Bet success": cells(bets, {"rate": "share won"}),
            "Bomb usage": cells(bombs, {"rate": "share that won"}),
            "Point sources, a round": cells(sources),
        }.items():
            if table.rows:
                yield Section(titled(title, part), [Table(table)])
