"""The report on one player: compared with the field, over time, and against each opponent."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

import polars as pl

from haggis_replay.analysis.tables.tables import Tables, with_field, with_focus
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.rules.scoring import SOURCE_NAMES
from haggis_replay.views.cells import Cells, figures
from haggis_replay.views.reports.answers import (
    FIELD,
    IS_FIELD,
    is_field,
    three_answers,
    with_everyone,
)
from haggis_replay.views.reports.audit import audit_headline, audit_section, result_notes
from haggis_replay.views.reports.blocks import Block, Paragraph, Report, Section, Table
from haggis_replay.views.reports.phrases import (
    FIELD_NOTE,
    INTERVALS_NOTE,
    NO_WINNER,
    describe_wins,
    is_clearly_above,
    with_table_size,
)
from haggis_replay.views.reports.scope import glossary
from haggis_replay.views.reports.topics import ROUND_COUNTS, TopicSections
from haggis_replay.words import count, listing, table_size


class _Figure(NamedTuple):
    """A figure on which the player is compared with the field, and where to find it."""

    words: str
    topic: str
    column: str
    source: str | None = None


_Pairs: TypeAlias = dict[_Figure, pl.DataFrame]
"""For each figure that has data, a row for the player and then one for the field."""
_ENDS = ("", "_low", "_high")
_RATES = [
    _Figure("win rate", "players", "win_rate"),
    _Figure("bets won", "bets", "rate"),
    _Figure("written bets won", "bets", "written_rate"),
    _Figure("round wins with no bet", "unbet", "rate"),
    _Figure("bombs that won their trick", "bombs", "rate"),
]
_POINTS = [
    _Figure("points a round", "players", "per_round"),
    *(_Figure(f"from {name}", "points", "per_round", key) for key, name in SOURCE_NAMES.items()),
    _Figure("written points a round", "players", "written_per_round"),
    _Figure("points gained a bet", "bet-value", "per_bet"),
]


def player_report(tables: Tables, player: str, coaching: list[Block], for_page: bool) -> Report:
    topics = TopicSections(tables)
    standings = TOPICS["players"].answer(with_focus(with_field(tables), None))
    pairs = {size: _player_and_field(player, part) for size, part in topics.by_size.items()}

    blocks: list[Block] = [Paragraph(_rank_sentence(player, standings))]
    blocks += [Paragraph(_differences_sentence(player, size, pairs[size])) for size in pairs]
    blocks += [*audit_headline(tables), *(Paragraph(note, "soft") for note in result_notes(tables))]
    answers = three_answers(topics, player)
    blocks += [*answers, *coaching]
    for size, part in topics.by_size.items():
        note = Paragraph(f"{FIELD_NOTE} {INTERVALS_NOTE}", "soft")
        title = f"Beside the field, {table_size(size)}: {count(part.games.height, 'game')}"
        beside: list[Block] = [*_comparison_tables(player, pairs[size]), note]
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
    if not standings["decided"].sum():
        return NO_WINNER
    if standings.height == 2:
        other = standings.row(by_predicate=pl.col("player") != player, named=True)
        return f"The only other player, {other['player']}, won {count(other['games_won'], 'game')}."
    won = standings["games_won"]
    mine = standings.filter(player=pl.lit(player))["games_won"][0]
    above, level = int((won > mine).sum()), int((won == mine).sum()) - 1
    place = f"{above:,} won more" if above else "none won more"
    tie = f", and {level:,} as many" if level else ""
    return f"Of the {count(standings.height - 1, 'other player')}, {place} games{tie}."


def _player_and_field(player: str, part: Tables) -> _Pairs:
    """The figures of the player and the field, at the size of table that `part` has."""
    everyone, sides = with_everyone(part), pl.DataFrame({IS_FIELD: [False, True]})

    @cache
    def answer(topic: str) -> pl.DataFrame:
        keys = ["source"] if topic == "points" else []
        return TOPICS[topic].answer(everyone, [is_field(player), *keys])

    pairs = {}
    for figure in (*_RATES, *_POINTS):
        rows = answer(figure.topic)
        if figure.source:
            rows = rows.filter(source=pl.lit(figure.source))
        values = rows.select(IS_FIELD, **{f"value{end}": figure.column + end for end in _ENDS})
        pair = sides.join(values, IS_FIELD, "left", maintain_order="left")
        # A source that gave nobody a point, as some do under some rules, is left out.
        if pair["value"].sum() if figure.source else pair["value"].count():
            pairs[figure] = pair
    return pairs


def _comparison_tables(player: str, pairs: _Pairs) -> Iterator[Table]:
    for unit, group in {"rate": _RATES, "points": _POINTS}.items():
        if known := [figure for figure in group if figure in pairs]:
            frame = pl.concat(pairs[figure] for figure in known)
            texts = figures(frame.rename({f"value{end}": unit + end for end in _ENDS}), unit)
            rows = [[figure.words, *texts[2 * i : 2 * i + 2]] for i, figure in enumerate(known)]
            yield Table(Cells([unit, player, FIELD], [False, True, True], rows))


def _differences_sentence(player: str, size: int, pairs: _Pairs) -> str:
    """The figures in which the player is clearly above or below the field."""
    compared = {figure: pair for figure, pair in pairs.items() if not figure.source}
    clear = []
    for side, (high, low) in {"above": (0, 1), "below": (1, 0)}.items():
        apart = [f for f, p in compared.items() if is_clearly_above(p[high], p[low], "value")]
        if apart:
            clear.append(f"{side} the field in {listing(figure.words for figure in apart)}")
    subject = f"With {table_size(size)}, {player}"
    if clear:
        return f"{subject} is clearly {', and '.join(clear)}."
    # The answers below may find a difference in something else, so this names what it compared.
    if results := " or ".join(figure.words for figure in compared if figure.topic == "players"):
        return f"{subject} is not clearly apart from the field in {results}."
    return f"{subject} has no result to compare with the field."
