"""The two promises: released programs keep working, and what they stored opens whole."""

import json

import pytest

import haggis_replay as hr
from tests.helpers import REPO
from tests.promises.surface import TABLES, questions, surface

DATA = REPO / "tests" / "data"


def test_all_that_a_release_offered_is_still_there():
    pins = sorted(DATA.glob("surface-*.txt"))
    released = {line for pin in pins for line in pin.read_text().splitlines()}
    assert len(released) > 1000
    assert sorted(released - set(surface())) == []


def test_a_stored_log_opens_whole(tmp_path):
    stored = DATA / "log-1.jsonl"
    hr.write(hr.read_all(stored), again := tmp_path / "again.jsonl")
    before, after = ([*map(json.loads, p.read_bytes().splitlines())] for p in (stored, again))
    assert after == before
    assert [(audit.status, audit.totals) for audit in hr.audit_all(stored)] == [
        ("ok", game["totals"]) for game in before
    ]


@pytest.mark.parametrize("question", questions())
def test_a_stored_export_answers_every_question(question):
    answer = getattr(hr, question)(hr.load(DATA / "export-1"))
    assert answer.columns == getattr(hr, question)(hr.load(DATA / "log-1.jsonl")).columns


def test_a_stored_export_opens_whole():
    rows = json.loads((DATA / "export-1" / "manifest.json").read_bytes())["rows"]
    tables = hr.load(DATA / "export-1")
    assert {name: getattr(tables, name).height for name in TABLES} == rows
