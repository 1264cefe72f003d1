"""The report on one player: compared with the field, over time, and against each opponent."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import polars as pl

from haggis_replay.analysis.tables.tables import Tables, with_field, with_focus
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.rules.scoring import SOURCE_NAMES
from haggis_replay.views.cells import Cells, figures
from haggis_replay.views.reports.answers import FIELD, three_answers
from haggis_replay.views.reports.blocks import Block, Paragraph, Report, Section, Table
from haggis_replay.views.reports.sections import (
    INTERVALS_NOTE,
    audit_headline,
    audit_section,
    describe_wins,
    glossary,
    is_clearly_above,
    result_notes,
    sentence,
    table_size,
    with_table_size,
)
from haggis_replay.views.reports.topics import ROUND_COUNTS, TopicSections
from haggis_replay.words import count, listing


class _Measure(NamedTuple):
    """A figure on which the player is compared with the field, and where to find it."""

    words: str
    topic: str
    column: str
    source: str | None = None


_ENDS = ("", "_low", "_high")
_RATES = [
    _Measure("win rate", "players", "win_rate"),
    _Measure("bets won", "bets", "rate"),
    _Measure("written bets won", "bets", "written_rate"),
    _Measure("round wins with no bet", "unbet", "rate"),
    _Measure("bombs that won their trick", "bombs", "rate"),
]
_POINTS = [
    _Measure("points a round", "players", "per_round"),
    *(_Measure(f"from {name}", "points", "per_round", key) for key, name in SOURCE_NAMES.items()),
    _Measure("written points a round", "players", "written_per_round"),
    _Measure("points gained a bet", "bet-value", "per_bet"),
]


def player_report(tables: Tables, player: str, coaching: list[Block], for_page: bool) -> Report:
    topics, field = TopicSections(tables), with_focus(with_field(tables), None)
    standings = TOPICS["players"].answer(field)
    others = with_focus(field, [name for name in standings["player"] if name != player])
    pairs = _player_and_field(tables, others)

    blocks: list[Block] = [Paragraph(_rank_sentence(player, standings))]
    blocks += [Paragraph(_differences_sentence(player, size, pairs)) for size in topics.by_size]
    blocks += [*audit_headline(tables), *(Paragraph(note, "soft") for note in result_notes(tables))]
    answers = three_answers(topics, player)
    blocks += [*answers, *coaching]
    for size, part in topics.by_size.items():
        note = Paragraph(f"The field is every other player. {INTERVALS_NOTE.text}", "soft")
        title = f"Beside the field, {table_size(size)}: {count(part.games.height, 'game')}"
        beside: list[Block] = [*_comparison_tables(player, size, pairs), note]
        blocks.append(Section(title, beside, is_folded=bool(answers)))
    for title, name in {"Form": "form", "Against each opponent": "head-to-head"}.items():
        if shown := topics.of_player(TOPICS[name], hiding=ROUND_COUNTS):
            note = Paragraph(TOPICS[name].how_to_read, "soft")
            blocks.append(
                Section(with_table_size(title, tables), [*shown, note], is_folded=bool(answers))
            )
    more = [*topics.all_topics()] if for_page else []
    record = standings.row(by_predicate=pl.col("player") == player, named=True)
    title = f"{player}: {describe_wins(record)}"
    return Report(title, [*blocks, *more, *glossary(tables), topics.scope(), audit_section(tables)])


def _rank_sentence(player: str, standings: pl.DataFrame) -> str:
    if standings.height == 2:
        other = standings.row(by_predicate=pl.col("player") != player, named=True)
        return f"The only other player, {other['player']}, won {count(other['games_won'], 'game')}."
    won = standings["games_won"]
    mine = standings.filter(player=pl.lit(player))["games_won"][0]
    above, level = int((won > mine).sum()), int((won == mine).sum()) - 1
    place = f"{above:,} won more" if above else "none won more"
    tie = f", and {level:,} as many" if level else ""
    return f"Of the {count(standings.height - 1, 'other player')}, {place} games{tie}."


def _player_and_field(player: Tables, others: Tables) -> dict[_Measure, pl.DataFrame]:
    """For each measure, the player's row for each table size, followed by the field's."""
    sizes = player.games.select(pl.col("player_count").unique())

    @cache
    def answer(tables: Tables, topic: str) -> pl.DataFrame:
        keys = ["player_count", "source"] if topic == "points" else ["player_count"]
        return TOPICS[topic].answer(tables, keys)

    def rows(tables: Tables, measure: _Measure) -> pl.DataFrame:
        frame = answer(tables, measure.topic)
        if measure.source:
            frame = frame.filter(source=pl.lit(measure.source))
        value = {f"value{end}": measure.column + end for end in _ENDS}
        return sizes.join(frame.select("player_count", **value), "player_count", "left")

    return {m: pl.concat([rows(player, m), rows(others, m)]) for m in (*_RATES, *_POINTS)}


def _with_data(
    size: int, pairs: dict[_Measure, pl.DataFrame], measures: list[_Measure]
) -> dict[_Measure, pl.DataFrame]:
    """The two rows of each measure that has data at this table size."""
    rows = {measure: pairs[measure].filter(player_count=size) for measure in measures}
    known = {measure: pair for measure, pair in rows.items() if pair["value"].count()}
    return {m: pair for m, pair in known.items() if not m.source or pair["value"].sum()}


def _comparison_tables(
    player: str, size: int, pairs: dict[_Measure, pl.DataFrame]
) -> Iterator[Table]:
    for unit, measures in {"rate": _RATES, "points": _POINTS}.items():
        if known := _with_data(size, pairs, measures):
            frame = pl.concat(known.values()).rename({f"value{end}": unit + end for end in _ENDS})
            texts = figures(frame, unit)
            rows = [[m.words, *texts[2 * i : 2 * i + 2]] for i, m in enumerate(known)]
            yield Table(Cells([unit, player, FIELD], [False, True, True], rows))


def _differences_sentence(player: str, size: int, pairs: dict[_Measure, pl.DataFrame]) -> str:
    """The measures in which the player is clearly above or below the field."""
    known = _with_data(size, pairs, [m for m in pairs if not m.source])
    clear = []
    for side, (high, low) in {"above": (0, 1), "below": (1, 0)}.items():
        apart = [m for m, pair in known.items() if is_clearly_above(pair[high], pair[low], "value")]
        if apart:
            clear.append(f"{side} the field in {listing(m.words for m in apart)}")
    verdict = f"clearly {', and '.join(clear)}" if clear else "not clearly apart from the field"
    return sentence(f"with {table_size(size)}, {player} is {verdict}")
