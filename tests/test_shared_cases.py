"""Agreement with other engines, where their cases lie beside the checkout."""

import json
from functools import cache

import pytest

import haggis_replay as hr
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import readings
from haggis_replay.rules.plays import legal_plays
from tests.helpers import CASES, needs

pytestmark = needs(CASES.exists(), "the shared cases")


@cache
def rows(name):
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]


def test_readings():
    for row in rows("readings.jsonl"):
        found = readings(c.mask(row["cards"].split()))
        assert sorted(map(as_case, found), key=str) == sorted(row["readings"], key=str), row


def as_case(reading):
    if reading.bomb:
        return {"kind": "bomb", "bomb": reading.bomb}
    return {
        "kind": reading.kind,
        "width": reading.width,
        "length": reading.length,
        "top": reading.top,
    }


def test_play_counts():
    for row in rows("play-counts.jsonl"):
        assert len(legal_plays(c.mask(row["hand"].split()))) == row["leads"], row


@pytest.mark.slow
def test_review_gives_the_best_play_values(saved):
    for row in [row for row in rows("best-play.jsonl") if row["cards_left"] <= 16]:
        frame = hr.review(saved(json.dumps(row["game"])), cards=row["cards_left"], deals=0)
        found = frame.filter(move=row["move"]).row(0, named=True)
        assert all(found[key] == row[key] for key in ("player", "cards_left", "best", "played"))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::haggis_replay.errors.Note")
def test_converted_logs_audit_as_their_originals(tmp_path):
    folders = [
        *sorted(CASES.glob("*/logs")),
        CASES / "pages/text/logs",
        CASES / "sheets/layouts/logs",
    ]
    hr.convert(folders, tmp_path / "all.jsonl", jobs=1)
    readable = [audit for audit in hr.audit_all(folders, jobs=1) if audit.players]
    for before, after in zip(readable, hr.audit_all(tmp_path / "all.jsonl", jobs=1), strict=True):
        assert (before.status, before.totals, before.rounds) == (
            after.status,
            after.totals,
            after.rounds,
        )
        assert [(f.code, f.round, f.move) for f in before.findings] == [
            (f.code, f.round, f.move) for f in after.findings
        ]
