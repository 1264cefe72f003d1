"""Replay, audit and analyse records of the card game Haggis.

The public API is `__all__`. Each name is imported on first use, so start-up is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from haggis_replay import plot
    from haggis_replay.analysis.questions.bets import (
        bet_calibration,
        bet_success,
        bet_value,
        hand_strength,
        unbet_wins,
    )
    from haggis_replay.analysis.questions.bombs import (
        bomb_gifts,
        bomb_outcomes,
        bomb_timing,
        bomb_usage,
        natural_bombs,
        wild_fates,
    )
    from haggis_replay.analysis.questions.moments import find
    from haggis_replay.analysis.questions.players import form, head_to_head, leads, standings
    from haggis_replay.analysis.questions.points import point_sources, score_course
    from haggis_replay.analysis.questions.skill import compare, ratings
    from haggis_replay.analysis.reviews import review
    from haggis_replay.analysis.tables.exporting import export
    from haggis_replay.analysis.tables.loading import load
    from haggis_replay.analysis.tables.tables import Tables
    from haggis_replay.bots.simulating import simulate
    from haggis_replay.engine.auditing.batches import audit_all
    from haggis_replay.engine.auditing.findings import Finding
    from haggis_replay.engine.auditing.games import audit
    from haggis_replay.engine.auditing.result import Audit
    from haggis_replay.engine.converting import convert
    from haggis_replay.engine.replaying.games import Replay, replay
    from haggis_replay.engine.replaying.positions import Position
    from haggis_replay.engine.replaying.steps import Step
    from haggis_replay.errors import HaggisError, LogError
    from haggis_replay.logs.json_schema import schema
    from haggis_replay.logs.reading import read, read_all
    from haggis_replay.logs.records import Game, Move, Round
    from haggis_replay.logs.writing import write
    from haggis_replay.views.pages.replay import replay_html
    from haggis_replay.views.pages.report import report_html

__version__ = "0.1.0"

_HOMES = {
    "analysis.questions.bets": "bet_calibration bet_success bet_value hand_strength unbet_wins",
    "analysis.questions.bombs": "bomb_gifts bomb_outcomes bomb_timing bomb_usage natural_bombs "
    "wild_fates",
    "analysis.questions.moments": "find",
    "analysis.questions.players": "form head_to_head leads standings",
    "analysis.questions.points": "point_sources score_course",
    "analysis.questions.skill": "compare ratings",
    "analysis.reviews": "review",
    "analysis.tables.exporting": "export",
    "analysis.tables.loading": "load",
    "analysis.tables.tables": "Tables",
    "bots.simulating": "simulate",
    "engine.auditing.batches": "audit_all",
    "engine.auditing.findings": "Finding",
    "engine.auditing.games": "audit",
    "engine.auditing.result": "Audit",
    "engine.converting": "convert",
    "engine.replaying.games": "Replay replay",
    "engine.replaying.positions": "Position",
    "engine.replaying.steps": "Step",
    "errors": "HaggisError LogError",
    "logs.json_schema": "schema",
    "logs.reading": "read read_all",
    "logs.records": "Game Move Round",
    "logs.writing": "write",
    "views.pages.replay": "replay_html",
    "views.pages.report": "report_html",
}

__all__ = [
    "Audit",
    "Finding",
    "Game",
    "HaggisError",
    "LogError",
    "Move",
    "Position",
    "Replay",
    "Round",
    "Step",
    "Tables",
    "audit",
    "audit_all",
    "bet_calibration",
    "bet_success",
    "bet_value",
    "bomb_gifts",
    "bomb_outcomes",
    "bomb_timing",
    "bomb_usage",
    "compare",
    "convert",
    "export",
    "find",
    "form",
    "hand_strength",
    "head_to_head",
    "leads",
    "load",
    "natural_bombs",
    "plot",
    "point_sources",
    "ratings",
    "read",
    "read_all",
    "replay",
    "replay_html",
    "report_html",
    "review",
    "schema",
    "score_course",
    "simulate",
    "standings",
    "unbet_wins",
    "wild_fates",
    "write",
]


def __getattr__(name: str) -> Any:
    if name == "plot":
        return import_module(f"{__name__}.plot")
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
