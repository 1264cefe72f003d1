"""`report_html`: lays out a report as one web page."""

import re
from itertools import count

import polars as pl
from markupsafe import Markup
from rich.cells import cell_len

from haggis_replay.analysis.tables.tables import Tables, takes_tables
from haggis_replay.analysis.tables.verdicts import verdicts
from haggis_replay.batch.workers import Workers
from haggis_replay.views.cells import Cells
from haggis_replay.views.charts import canvas
from haggis_replay.views.pages.renderer import render
from haggis_replay.views.pages.replay import replay_html
from haggis_replay.views.reports import report_of
from haggis_replay.views.reports.blocks import Plot

_THEME = {
    "#000000": "var(--ink)",
    canvas.SOFT: "var(--soft)",
    canvas.COLOURS[0]: "var(--blue)",
}
_WRAPPED_WIDTH = 9
"""The width, in characters, to which a long name may be wrapped."""


@takes_tables
def report_html(tables: Tables, *, coach: bool | pl.DataFrame = False) -> str:
    """A report as a self-contained HTML page.

    It is on one game if the tables hold only one, on a player if the filter names only one, and
    otherwise on the league.

    Args:
        tables: The tables from `load`.
        coach: Add loss per decision over time, and the leaks. Give the rows of `hr.coach(tables)`,
            or True to work them out.

    Example:
        >>> page = hr.report_html(hr.load("sample_logs/two_players.json"))
        >>> page.lstrip().startswith("<!doctype html>")
        True
    """
    if not isinstance(coach, pl.DataFrame):
        coached = verdicts(tables, Workers()) if coach else None
    else:
        coached = coach
    numbers = count()
    return render(
        "report.html",
        report=report_of(tables, for_page=True, coached=coached),
        svg=lambda plot: _svg(plot, next(numbers)),
        replay_html=replay_html,
        width_of=_width_of,
    )


def _svg(plot: Plot, number: int) -> Markup:
    """The plot at a phone's width, in the page's own colours and font."""
    figure = plot.draw(canvas.new_axes(canvas.PHONE_WIDTH))
    for patch in (figure.patch, *(ax.patch for ax in figure.axes)):
        patch.set_visible(False)
    svg = canvas.image_bytes(figure, "svg", salt=f"plot {number}").decode()
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    # Users' text is escaped, so it is never inside what looks like a tag.
    return Markup(re.sub(r"<[^>]*>", lambda tag: _themed(tag[0]), svg))


def _themed(tag: str) -> str:
    """An SVG tag without its id and font, and with the page's colour variables."""
    tag = re.sub(r'(?<=<g) id="[^"]*"|font-family: [^;"]*;? ?|\n', "", tag)
    return re.sub(r"#[0-9a-f]{6}\b", lambda colour: _THEME.get(colour[0], colour[0]), tag)


def _width_of(cells: Cells) -> int:
    """The characters that a table needs across, with headings and intervals wrapped."""
    needed = 0.0
    for column, (heading, is_number) in enumerate(
        zip(cells.headings, cells.is_number, strict=True)
    ):
        parts = (part for row in cells.rows for part in row[column].split(" ("))
        widest = max(map(cell_len, parts), default=0)
        word = 0.9 * min(_WRAPPED_WIDTH, max(map(cell_len, heading.split()), default=0))
        needed += 1 + max(word, 0.85 * widest if is_number else min(_WRAPPED_WIDTH, widest))
    return round(needed)
