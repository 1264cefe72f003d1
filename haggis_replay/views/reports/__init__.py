"""What each report says. `terminal/report.py` and `pages/report.py` only lay it out."""

from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.views.reports.blocks import Report
from haggis_replay.views.reports.game import game_report
from haggis_replay.views.reports.league import league_report
from haggis_replay.views.reports.player import player_report
from haggis_replay.views.reports.sections import audit_section, scope_section

# FROM-DOCSTRING Which of the three reports some tables get.


def report_of(tables: Tables, *, in_full: bool) -> Report:
    """In full, it holds a game's replay or every question, which takes longer to make."""
    if tables.games.is_empty():
        return Report("No games", [scope_section(tables), audit_section(tables)])
    if tables.games.height == 1:
        return game_report(tables, in_full)
    if tables._focus and len(tables._focus) == 1:
        return player_report(tables, tables._focus[0], in_full)
    return league_report(tables, in_full)
