"""The report on a league: a summary that claims no more than the intervals allow, then detail."""

from collections.abc import Callable, Iterator

import polars as pl

from haggis_replay.analysis.caveats import for_display
from haggis_replay.analysis.tables.tables import Tables, metadata_of
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.rules.scoring import SOURCES
from haggis_replay.views.cells import cells, figures, label
from haggis_replay.views.reports.blocks import Block, Paragraph, Report, Section, Table
from haggis_replay.views.reports.sections import (
    INTERVALS_NOTE,
    SIX_SOURCES,
    WRITTEN_SOURCES,
    audit_headline,
    audit_section,
    date_range,
    describe_wins,
    is_clearly_above,
    sentence,
    table_size,
    with_table_size,
)
from haggis_replay.views.reports.topics import (
    NO_MOVES,
    NOTHING,
    ROUND_COUNTS,
    TopicSections,
    table_of,
)
from haggis_replay.words import count, listing


def league_report(tables: Tables, for_page: bool) -> Report:
    topics, standings = TopicSections(tables), TOPICS["players"].answer(tables)
    blocks: list[Block] = [Paragraph(_leader_sentence(standings))]
    for topic, words in _topic_sentences(tables).items():
        if words:
            blocks.append(Paragraph(words))
        elif not for_page:  # on a page, the topic's own sections say why
            why = NO_MOVES if tables.rounds.is_empty() else NOTHING
            topics.left_out[why].append(topic)
    blocks += [*audit_headline(tables), _standings(tables, standings)]
    if tables.rounds.height:
        blocks.append(Section("The six sources of points", [SIX_SOURCES]))
    elif tables.written["going_out"].count():
        blocks.append(Section("The written sources of points", [WRITTEN_SOURCES]))
    if not for_page:
        blocks += _tables_by_player(topics)
    more = [*topics.all_topics()] if for_page else []
    focus = metadata_of(tables).focus
    who = listing(focus) if focus else count(standings.height, "player")
    title = f"{count(tables.games.height, 'game')} of {who}"
    if dates := date_range(tables):
        title += f", {dates}"
    return Report(title, [*blocks, topics.scope(), audit_section(tables), *more])


def _standings(tables: Tables, standings: pl.DataFrame) -> Section:
    table = table_of(TOPICS["players"], standings, hiding=ROUND_COUNTS)
    order = Paragraph(
        f"{TOPICS['players'].chart.order.capitalize()}. {INTERVALS_NOTE.text}", "soft"
    )
    return Section(with_table_size("Standings", tables), [table, order])


def _tables_by_player(topics: TopicSections) -> Iterator[Section]:
    """The figures behind the summary's sentences, for a terminal, which omits the topics."""
    for part in topics.by_size.values():
        points = TOPICS["points"].answer(part)
        sources = points.pivot("source", index="player", values="per_round")
        bets = for_display(TOPICS["bets"].answer(part))
        bombs = TOPICS["bombs"].question(part, by="player")
        for title, table in {
            "Bet success": cells(bets, {"rate": "share won"}),
            "Bomb usage": cells(bombs, {"rate": "share that won"}),
            "Point sources, a round": cells(sources),
        }.items():
            if table.rows:
                yield Section(with_table_size(title, part), [Table(table)])


def _leader_sentence(standings: pl.DataFrame) -> str:
    """Who is top of the standings, and whether they are clearly the best."""
    ranked = standings.filter(pl.col("decided") > 0)
    if ranked.is_empty():
        return "No game has a winner."
    top = ranked.row(0, named=True)
    level = ranked.filter(games_won=top["games_won"], decided=top["decided"])["player"]
    if len(level) > 1:
        who = listing(level) if len(level) <= 3 else count(len(level), "player")
        return f"{who} share the top, each with {describe_wins(top | {'games': top['decided']})}."
    if ranked.height > 1 and is_clearly_above(ranked, ranked[1:], "win_rate"):
        return f"{top['player']} is top with {describe_wins(top)}: clearly the best win rate."
    return f"{top['player']} is top with {describe_wins(top)}, but is not clearly the best."


def _topic_sentences(tables: Tables) -> dict[str, str | None]:
    """A sentence each on bets, bombs and points, or None where there is no data."""

    def by_size(topic: str, clause: Callable[[pl.DataFrame], str], *keys: str) -> str | None:
        frame = TOPICS[topic].question(tables, by=["player_count", *keys])
        parts = frame.partition_by("player_count", as_dict=True)
        clauses = [f"with {table_size(size)}, {clause(rows)}" for (size,), rows in parts.items()]
        return sentence("; ".join(clauses)) if clauses else None

    return {
        "Bets": by_size("bet-value", _bets_clause) or by_size("bets", _written_bets_clause),
        "Bombs": by_size("bombs", _bombs_clause),
        "Points": by_size("points", _points_clause, "source"),
    }


def _bets_clause(row: pl.DataFrame) -> str:
    low, high = row["per_bet_low"][0], row["per_bet_high"][0]
    worth = "it is not clear that betting paid"
    if low is not None and low > 0:
        worth = "betting paid"
    elif high is not None and high < 0:
        worth = "betting lost points"
    return f"{_out_of(row, 'rate', 'made', 'bet')} succeeded, and {worth}"


def _written_bets_clause(row: pl.DataFrame) -> str:
    return f"{_out_of(row, 'written_rate', 'written_made', 'written bet')} succeeded"


def _bombs_clause(row: pl.DataFrame) -> str:
    return f"{_out_of(row, 'rate', 'played', 'bomb')} won the trick"


def _points_clause(sources: pl.DataFrame) -> str:
    verified = sources.filter(pl.col("source").is_in(SOURCES))
    ranked = (verified if verified.height else sources).sort(
        "points", descending=True, maintain_order=True
    )
    names = [label(source, "source") for source in ranked["source"][:2]]
    shares = figures(ranked[:2], "share")
    where = "" if verified.height else "in the itemised rounds "
    # A source that is seldom or never scored has no interval, so it is not compared.
    rivals = pl.concat([ranked[1], ranked[2:].drop_nulls("share_high")])
    if is_clearly_above(ranked, rivals, "share"):
        return f"{where}{names[0]} gave the most points, {shares[0]} of all"
    both = map(" gave ".join, zip(names, shares, strict=True))
    return f"{where}no source of points clearly led: {listing(both)}"


def _out_of(row: pl.DataFrame, rate: str, trials: str, noun: str) -> str:
    return f"{figures(row, rate)[0]} of {count(row[trials][0], noun)}"
