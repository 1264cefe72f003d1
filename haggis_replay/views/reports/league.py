"""The report on a league: a summary that claims no more than the intervals allow, then detail."""

import polars as pl

from haggis_replay.analysis.tables.tables import Tables, metadata_of
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.views.reports.answers import three_answers
from haggis_replay.views.reports.audit import audit_headline, audit_section, result_notes
from haggis_replay.views.reports.blocks import Block, Paragraph, Report, Section
from haggis_replay.views.reports.phrases import (
    FIELD_NOTE,
    INTERVALS_NOTE,
    NO_WINNER,
    date_range,
    describe_wins,
    is_clearly_above,
    sentence,
    with_table_size,
)
from haggis_replay.views.reports.scope import glossary
from haggis_replay.views.reports.topics import (
    ROUND_COUNTS,
    TopicSections,
    table_of,
)
from haggis_replay.words import count, listing

_NO_ANSWERS = Section(
    "Bets, bombs and point sources",
    [Paragraph("These need moves, or a sheet with the bets and the parts of each score.")],
)


def league_report(tables: Tables, coaching: list[Block], for_page: bool) -> Report:
    topics, standings = TopicSections(tables), TOPICS["players"].answer(tables)
    blocks: list[Block] = [Paragraph(_leader_sentence(standings)), *audit_headline(tables)]
    answers = three_answers(topics)
    notes = [*result_notes(tables), *([FIELD_NOTE] if answers else [])]
    blocks += [_standings(tables, standings, notes), *(answers or [_NO_ANSWERS]), *coaching]
    more = [*topics.all_topics()] if for_page else []
    focus = metadata_of(tables).focus
    who = f"of {listing(focus)}" if focus else f"among {count(standings.height, 'player')}"
    title = f"{count(tables.games.height, 'game')} {who}"
    if dates := date_range(tables):
        title += f", {dates}"
    return Report(title, [*blocks, *more, *glossary(tables), topics.scope(), audit_section(tables)])


def _standings(tables: Tables, standings: pl.DataFrame, notes: list[str]) -> Section:
    table = table_of(TOPICS["players"], standings, hiding=ROUND_COUNTS)
    notes = [sentence(TOPICS["players"].chart.order), INTERVALS_NOTE, *notes]
    return Section(
        with_table_size("Standings", tables), [table, Paragraph(" ".join(notes), "soft")]
    )


def _leader_sentence(standings: pl.DataFrame) -> str:
    """Who is top of the standings, and whether they are clearly the best."""
    ranked = standings.filter(pl.col("decided") > 0)
    if ranked.is_empty():
        return NO_WINNER
    top = ranked.row(0, named=True)
    level = ranked.filter(games_won=top["games_won"], decided=top["decided"])["player"]
    if len(level) > 1:
        who = listing(level) if len(level) <= 3 else count(len(level), "player")
        return f"{who} share the top, each with {describe_wins(top | {'games': top['decided']})}."
    if ranked.height > 1 and is_clearly_above(ranked, ranked[1:], "win_rate"):
        return f"{top['player']} is top with {describe_wins(top)}: clearly the best win rate."
    return f"{top['player']} is top with {describe_wins(top)}, but is not clearly the best."
