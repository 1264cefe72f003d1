"""The three answers that a report opens with: bets, bombs and point sources.

Each is a sentence on who stands out, over a plot. A player stands out only if their interval
misses that of the field, which is every other player.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from haggis_replay.analysis.caveats import why_empty
from haggis_replay.analysis.tables.tables import Tables, metadata_of, with_field, with_focus
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.rules.scoring import SOURCES
from haggis_replay.views.cells import cells, figures, label
from haggis_replay.views.reports.blocks import Block, Columns, Paragraph, Plot, Section
from haggis_replay.views.reports.phrases import is_clearly_above, some_of, with_table_size
from haggis_replay.views.reports.topics import TopicSections, plot_of, table_of
from haggis_replay.words import count, listing

FIELD, IS_FIELD = "the field", "is the field"
_MOST_TRIED = 5
"""How many players at each end are compared with the field, since each takes a query."""


class _Measure(NamedTuple):
    """The figure on which an answer compares players."""

    topic: str
    column: str
    name: str
    gap: str
    """A clear gap in words, with places for "more" or "less", the source and the figure."""

    @property
    def keys(self) -> list[str]:
        return ["source"] if self.topic == "points" else []

    def rows(self, tables: Tables, *by: str | pl.Expr) -> pl.DataFrame:
        """The rows that have the figure. Written sources count only if there are no others."""
        frame = TOPICS[self.topic].answer(tables, [*by, *self.keys]).drop_nulls(self.column)
        if self.keys and tables.rounds.height:
            return frame.filter(pl.col("source").is_in(SOURCES))
        return frame


_BETS = _Measure(
    "bet-value",
    "per_bet",
    "points gained a bet",
    "gains clearly {side} from betting than the field: {own} points a bet",
)
_WRITTEN_BETS = _Measure(
    "bets",
    "written_rate",
    "written bets won",
    "wins bets clearly {side} often than the field: {own} as written",
)
_BOMBS = _Measure(
    "bomb-frequency",
    "rate",
    "the share of rounds with a bomb",
    "bombs clearly {side} often than the field: in {own} of rounds",
)
_POINTS = _Measure(
    "points",
    "per_round",
    "points a round",
    "scores clearly {side} from “{source}” than the field: {own} points a round",
)


def three_answers(topics: TopicSections, player: str | None = None) -> list[Block]:
    """The answers for a league or for one player, at the commoner size of table.

    The other size is folded below them, since its figures are not comparable.
    """
    parts = sorted(topics.by_size.values(), key=lambda part: -part.games.height)
    blocks: list[Block] = []
    for part in parts:
        if sections := [*_sections(topics, part, player)]:
            title = with_table_size("Bets, bombs and point sources", part)
            folded = Section(title, [Columns(sections)], is_folded=True)
            blocks.append(folded if blocks else Columns(sections))
    return blocks


def _sections(topics: TopicSections, part: Tables, player: str | None) -> Iterator[Section]:
    """The answers at one size of table. Those with no data are noted in `topics` instead."""
    everyone = with_everyone(part)
    bets = _BETS if _BETS.rows(part, "player").height else _WRITTEN_BETS
    for title, measure, overall in (
        ("Bets", bets, _bets_overall),
        ("Bombs", _BOMBS, _bombs_overall),
        ("Point sources", _POINTS, _points_overall),
    ):
        rows = measure.rows(part, "player")
        if rows.is_empty():
            other_size_has_moves = part is not topics.tables and topics.tables.rounds.height
            missing = with_table_size(title, part) if other_size_has_moves else title
            topics.left_out[why_empty(part, rows.columns)].append(missing)
            continue
        if player:
            rows = _beside_the_field(everyone, measure, player)
            words = _player_sentence(measure, player, rows)
        elif measure is _BETS:
            words = _whose_bets_pay(rows)
        else:
            words = _league_sentence(everyone, measure, rows)
        plot, note = _plot(title, measure, rows), Paragraph(overall(part), "soft")
        yield Section(with_table_size(title, part), [Paragraph(words), plot, note])


def _plot(title: str, measure: _Measure, rows: pl.DataFrame) -> Plot:
    topic = TOPICS[measure.topic]
    chart, table = topic.chart, table_of(topic, rows).cells
    if measure.keys:
        chart = replace(chart, kind="stacked")
        wide = rows.with_columns(pl.col("source").str.replace_all("_", " "))
        table = cells(
            wide.pivot("source", index="player", values=measure.column), {"player": measure.name}
        )
    return replace(plot_of(title, chart, rows), fallback=table)


def _beside_the_field(everyone: Tables, measure: _Measure, player: str) -> pl.DataFrame:
    """The player's rows, and then the field's."""
    rows = measure.rows(everyone, is_field(player))
    name = pl.when(IS_FIELD).then(pl.lit(FIELD)).otherwise(pl.lit(player))
    return rows.select(name.alias("player"), pl.exclude(IS_FIELD))


def with_everyone(part: Tables) -> Tables:
    """All players' games at the size of table that `part` has, whichever players it chose."""
    return with_focus(with_field(part), None).filter(players=part.games["player_count"][0])


def is_field(player: str) -> pl.Expr:
    """The key that groups an answer into the player and the field."""
    return (pl.col("player") != player).alias(IS_FIELD)


class _Gap(NamedTuple):
    """A clear difference between a player and the field."""

    size: float
    player: str
    words: str


def _gaps(measure: _Measure, player: str, rows: pl.DataFrame) -> Iterator[_Gap]:
    """The clear differences in the rows of `_beside_the_field`."""
    for pair in rows.partition_by(measure.keys) if measure.keys else [rows]:
        if pair.height < 2:
            continue
        own, field = figures(pair.select(measure.column), measure.column)
        source = label(pair["source"][0], "source") if measure.keys else ""
        for side, (high, low) in {"more": (0, 1), "less": (1, 0)}.items():
            if is_clearly_above(pair[high], pair[low], measure.column):
                does = measure.gap.format(side=side, source=source, own=own)
                words = f"{player} {does}, against {field}."
                yield _Gap(pair[measure.column][0] - pair[measure.column][1], player, words)


def _player_sentence(measure: _Measure, player: str, rows: pl.DataFrame) -> str:
    if gaps := sorted(_gaps(measure, player, rows), key=lambda gap: -abs(gap.size)):
        return " ".join(gap.words for gap in gaps[:2])
    if measure.keys:
        return f"{player} is not clearly apart from the field in any source of points."
    own, *field = figures(rows.select(measure.column), measure.column)
    if not field:
        return f"In {measure.name}, {player} has {own}, and the field has no figure to compare."
    both = f"{own}, against {field[0]}"
    return f"{player} is not clearly apart from the field in {measure.name}: {both}."


def _league_sentence(everyone: Tables, measure: _Measure, rows: pl.DataFrame) -> str:
    """Who is clearly above the field and who is clearly below it, or else the range."""
    low, high = f"{measure.column}_low", f"{measure.column}_high"
    likeliest, most = set[str](), 1 if measure.keys else _MOST_TRIED
    for each in rows.partition_by(measure.keys) if measure.keys else [rows]:
        likeliest.update(each.drop_nulls(low).top_k(most, by=[low, "player"])["player"])
        likeliest.update(each.drop_nulls(high).bottom_k(most, by=[high, "player"])["player"])
    gaps = sorted(
        gap
        for name in likeliest
        for gap in _gaps(measure, name, _beside_the_field(everyone, measure, name))
    )
    above, below = [g for g in reversed(gaps) if g.size > 0], [g for g in gaps if g.size < 0]
    if gaps:
        # Between two players, the one gap is the other's mirror image.
        sides = [above or below] if rows["player"].n_unique() == 2 else [above, below]
        return " ".join(_side_sentence(measure, side) for side in sides if side)
    if measure.keys:
        return "No player is clearly apart from the field in any source of points."
    return f"No player is clearly apart from the field. {_range_sentence(measure, rows)}"


def _side_sentence(measure: _Measure, gaps: list[_Gap]) -> str:
    """The first gap in words, and the other players who have a gap in the same figure."""
    others = [] if measure.keys else [gap.player for gap in gaps[1:]]
    if not others:
        return gaps[0].words
    return f"{gaps[0].words} So {'do' if others[1:] else 'does'} {some_of(others)}."


def _range_sentence(measure: _Measure, rows: pl.DataFrame) -> str:
    ranked = rows.select("player", measure.column).sort(measure.column, "player")
    names, texts = ranked["player"], figures(ranked, measure.column)
    if texts[0] == texts[-1]:
        return f"In {measure.name}, the figure is {texts[0]} for {some_of(names.to_list())}."
    highest, lowest = (
        f"{end} for {some_of([n for n, text in zip(names, texts, strict=True) if text == end])}"
        for end in (texts[-1], texts[0])
    )
    return f"In {measure.name}, the highest is {highest}, and the lowest {lowest}."


def _whose_bets_pay(rows: pl.DataFrame) -> str:
    paid = rows.filter(pl.col("per_bet_low") > 0).sort("per_bet", descending=True)
    lost = rows.filter(pl.col("per_bet_high") < 0).sort("per_bet")
    clauses = [
        f"clearly {verb} for {some_of(part['player'].to_list())}"
        for verb, part in {"paid": paid, "lost points": lost}.items()
        if part.height
    ]
    if not clauses:
        return f"No player's bets clearly paid or lost. {_range_sentence(_BETS, rows)}"
    return f"Betting {', and '.join(clauses)}."


def _bets_overall(tables: Tables) -> str:
    row = _BETS.rows(tables, "player_count")
    if row.is_empty():
        row = _WRITTEN_BETS.rows(tables, "player_count")
        bets = _out_of(row, "written_rate", "written_made", "written bet")
        return f"{_whose(tables)}, {bets} succeeded."
    low, high = row["per_bet_low"][0], row["per_bet_high"][0]
    worth = "it is not clear that betting paid"
    if low is not None and low > 0:
        worth = "betting paid"
    elif high is not None and high < 0:
        worth = "betting lost points"
    bets, needed = _out_of(row, "rate", "made", "bet"), figures(row, "break_even")[0]
    return f"{_whose(tables)}, {bets} succeeded, and {worth}. It breaks even at {needed}."


def _bombs_overall(tables: Tables) -> str:
    row = TOPICS["bombs"].answer(tables, "player_count")
    if row.is_empty():
        return f"{_whose(tables)}, no bomb was played."
    return f"{_whose(tables)}, {_out_of(row, 'rate', 'played', 'bomb')} won the trick."


def _points_overall(tables: Tables) -> str:
    ranked = _POINTS.rows(tables).sort("points", descending=True, maintain_order=True)
    names, shares = (
        [f"“{label(s, 'source')}”" for s in ranked["source"]],
        figures(ranked[:2], "share"),
    )
    where = _whose(tables) + ("," if tables.rounds.height else ", in the itemised rounds,")
    # A source that is seldom or never scored has no interval, so it is not compared.
    rivals = pl.concat([ranked[1:2], ranked[2:].drop_nulls("share_high")])
    if is_clearly_above(ranked, rivals, "share"):
        return f"{where} {names[0]} gave the most points: {shares[0]} of them."
    both = map(" gave ".join, zip(names, shares, strict=False))
    return f"{where} {listing(both)} of the points, and no source clearly led."


def _whose(tables: Tables) -> str:
    """The opening of a sentence on the players in focus, or on everyone."""
    focus = metadata_of(tables).focus
    return f"For {some_of(focus)}" if focus else "In all"


def _out_of(row: pl.DataFrame, rate: str, trials: str, noun: str) -> str:
    """A rate and what it is a share of, such as "57% (53-60) of 840 bets"."""
    return f"{figures(row, rate)[0]} of {count(row[trials][0], noun)}"
