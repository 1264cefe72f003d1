"""A report's section for each topic, with its plot and its table."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

import polars as pl

from haggis_replay.analysis.caveats import for_display, hand_notes, missing_data, why_empty
from haggis_replay.analysis.tables.tables import Tables, metadata_of
from haggis_replay.analysis.topics import TOPICS, Chart, Topic
from haggis_replay.views.cells import cells
from haggis_replay.views.reports.blocks import Block, Command, Paragraph, Plot, Section, Table
from haggis_replay.views.reports.phrases import player_counts
from haggis_replay.views.reports.scope import scope_section
from haggis_replay.words import command_line, count, table_size

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_ROWS = 500
_MOST_UNFOLDED_ROWS = 12
ROUND_COUNTS = [
    kind + column for kind in ("", "written_") for column in ("rounds", "rounds_won", "points")
]
"""The columns of the standings that short tables hide."""


class TopicSections:
    """Builds the topics' sections, and collects their caveats for the scope section."""

    def __init__(self, tables: Tables) -> None:
        sizes = player_counts(tables)
        self.tables = tables
        self.by_size = {n: tables.filter(players=n) if sizes[1:] else tables for n in sizes}
        self.left_out = defaultdict[str, list[str]](list)
        self._notes: list[str] = []

    def scope(self) -> Section:
        """The scope section. Call it last, so that it has the caveats of the other sections."""
        return scope_section(self.tables, self._notes, self.left_out)

    def of_player(self, topic: Topic, hiding: Collection[str]) -> list[Block]:
        """One player's plot and table over all the games, or no blocks if there is no data."""
        frame = self._answer(topic, self.tables)
        if why := _why_empty(topic, self.tables, frame):
            self.left_out[why].append(topic.title)
            return []
        return self._plot_and_table(topic, frame.drop("player"), hiding)

    def all_topics(self) -> Iterator[Section]:
        """A section for each group of topics, holding a folded section for each topic."""
        for title, group in groupby(TOPICS.items(), lambda item: item[1].section):
            topics = dict(group)
            if sections := [
                section for item in topics.items() if (section := self._section(*item))
            ]:
                yield Section(f"More on {title}", sections)
            else:
                self._merge_left_out(title, {topic.title for topic in topics.values()})

    def _merge_left_out(self, section: str, questions: set[str]) -> None:
        """If one reason left out all of a section's topics, name the section instead of each."""
        for titles in self.left_out.values():
            if questions <= set(titles):
                covered = {*questions, section.capitalize()}
                titles[:] = [title for title in titles if title not in covered]
                titles.append(f"Every question on {section}")

    def _section(self, name: str, topic: Topic) -> Section | None:
        """One topic's section, with a part for each table size. None if there is no data."""
        parts = [self.tables] if "player_count" in topic.by else self.by_size.values()
        sections, reasons = [], {}
        for part in parts:
            frame, size = self._answer(topic, part), table_size(*player_counts(part))
            if why := _why_empty(topic, part, frame):
                reasons[size] = why
            else:
                title = f"{size.capitalize()}: {count(part.games.height, 'game')}"
                first, *rest = self._plot_and_table(topic, frame)
                if isinstance(first, Plot) and frame.height > _MOST_UNFOLDED_ROWS:
                    rest = [Section(f"The figures, in {frame.height:,} rows", rest, is_folded=True)]
                notes = [Paragraph(note, "soft") for note in hand_notes(part, frame.columns)]
                words = ["haggis", "stats", name, "PATH", *metadata_of(part).flags]
                command = Command("As a command", command_line(words))
                sections.append(Section(title, [first, *rest, *notes, command]))
        is_all_for_one_reason = not sections and len(set(reasons.values())) == 1
        for size, why in reasons.items():
            self.left_out[why].append(
                topic.title if is_all_for_one_reason else f"{topic.title}, {size}"
            )
        blocks: list[Block] = [Paragraph(topic.how_to_read, "soft"), *sections]
        return Section(topic.title, blocks, is_folded=True) if sections else None

    def _answer(self, topic: Topic, part: Tables) -> pl.DataFrame:
        frame = topic.answer_to_show(part)
        if frame.height:
            self._notes += missing_data(self.tables, frame.columns)
        return frame

    def _plot_and_table(
        self, topic: Topic, frame: pl.DataFrame, hiding: Collection[str] = ()
    ) -> list[Block]:
        blocks: list[Block] = []
        dots = frame.select(f"^(written_)?{topic.chart.value}$").count().row(0)
        if max(dots) > 1:
            blocks.append(plot_of(topic.title, topic.chart, frame))
        blocks.append(table_of(topic, frame.head(_MOST_ROWS), hiding=hiding))
        if frame.height > _MOST_ROWS:
            blocks.append(Paragraph(f"These are the first {_MOST_ROWS} of {frame.height:,} rows."))
        return blocks


def table_of(topic: Topic, answer: pl.DataFrame, *, hiding: Collection[str] = ()) -> Table:
    """A topic's answer as a table block, without the columns in `hiding`."""
    frame, chart = for_display(answer).drop(hiding, strict=False), topic.chart
    if "decided" in frame.columns and (frame["decided"] == frame["games"]).all():
        frame = frame.drop("decided")
    # A bare "rate" or "share" is headed with its plot's axis label.
    is_vague = chart.value in ("rate", "share", "excess")
    headings = {"made": "bets made", "played": "bombs played"}
    return Table(cells(frame, headings | ({chart.value: chart.axis_label} if is_vague else {})))


def plot_of(about: str, chart: Chart, answer: pl.DataFrame) -> Plot:
    """An answer that has figures, as a plot block."""
    return Plot(about, partial(_draw, chart, answer))


def _draw(chart: Chart, frame: pl.DataFrame, ax: "Axes") -> "Figure":
    from haggis_replay.views.charts.answers import draw

    return draw(chart, frame, "", ax)


def _why_empty(topic: Topic, tables: Tables, frame: pl.DataFrame) -> str | None:
    """Why the answer is not worth showing, or None if it is."""
    if "month" in frame.columns and frame["month"].drop_nulls().n_unique() < 2:
        return "the games do not span two months"
    if not frame.is_empty():
        is_one_size = "player_count" in topic.by and len(player_counts(tables)) == 1
        return "there is only one size of table" if is_one_size else None
    return why_empty(tables, frame.columns)
