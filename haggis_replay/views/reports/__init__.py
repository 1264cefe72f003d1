"""The content of each report, as blocks. `terminal/report.py` and `pages/report.py` lay it out."""

import polars as pl

from haggis_replay.analysis.tables.tables import Tables, metadata_of
from haggis_replay.views.reports.audit import audit_section
from haggis_replay.views.reports.blocks import Report
from haggis_replay.views.reports.coaching import coach_sections
from haggis_replay.views.reports.game import game_report
from haggis_replay.views.reports.league import league_report
from haggis_replay.views.reports.player import player_report
from haggis_replay.views.reports.scope import scope_section


def report_of(tables: Tables, *, for_page: bool, coached: pl.DataFrame | None = None) -> Report:
    """The report that suits the tables: on one game, on one player, or on a league.

    `for_page` adds a game's replay, or every topic, which takes longer. `coached` is the rows of
    `coach`, to add its sections.
    """
    if tables.games.is_empty():
        return Report("No games", [scope_section(tables), audit_section(tables)])
    coaching = coach_sections(tables, coached)
    if tables.games.height == 1:
        return game_report(tables, coaching, for_page)
    if (focus := metadata_of(tables).focus) and len(focus) == 1:
        return player_report(tables, focus[0], coaching, for_page)
    return league_report(tables, coaching, for_page)
