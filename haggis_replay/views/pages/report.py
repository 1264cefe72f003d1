"""The report as one page: the audit, and every question with its plot and table."""

from base64 import b64encode
from typing import Any

from haggis_replay.analysis.tables.overview import (
    by_table_size,
    first_of_each_code,
    omissions,
    pooling,
    summary_of,
)
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.logs.origin import place
from haggis_replay.play.words import listing
from haggis_replay.views.cells import cells
from haggis_replay.views.charts.canvas import image_bytes
from haggis_replay.views.charts.plots import draw
from haggis_replay.views.pages.renderer import render

_ACROSS_TABLE_SIZES = "table-size"
_FINDINGS_OF_A_CODE = 20
_MOST_ROWS = 500


def report_html(tables: Tables) -> str:
    """A self-contained page. Tables filtered to a player make it that player's own report."""
    topics = [name for name in TOPICS if name != _ACROSS_TABLE_SIZES]
    parts = [_part(title, part, topics) for title, part in by_table_size(tables)]
    if len(parts) > 1:
        parts.append(_part("Two players against three", tables, [_ACROSS_TABLE_SIZES]))
    findings = first_of_each_code(tables.findings, _FINDINGS_OF_A_CODE)
    return render(
        "report.html",
        title=f"Haggis report: {listing(tables._focus)}" if tables._focus else "Haggis report",
        summary=summary_of(tables),
        notes=list(omissions(tables)),
        findings=list(map(_finding, findings.iter_rows(named=True))),
        more_findings=tables.findings.height - findings.height,
        parts=parts,
    )


def _finding(row: dict[str, Any]) -> dict[str, Any]:
    return row | {
        "place": place(*(row[key] for key in ("source", "index", "round", "move", "line")))
    }


def _part(title: str, tables: Tables, topics: list[str]) -> dict[str, Any]:
    notes = list(pooling(tables, ("player_count",)))
    return {"title": title, "notes": notes, "questions": [_question(t, tables) for t in topics]}


def _question(name: str, tables: Tables) -> dict[str, Any]:
    topic = TOPICS[name]
    frame = topic.answer(tables)
    picture = image_bytes(draw(topic.chart, frame, ""), "svg") if frame.height else b""
    return {
        "name": name,
        "topic": topic,
        "rows": frame.height,
        "cells": cells(frame.head(_MOST_ROWS)),
        "picture": b64encode(picture).decode(),
    }
