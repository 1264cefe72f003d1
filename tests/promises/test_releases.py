"""The two promises: released programs keep working, and what they stored opens whole."""

import json

import pytest

import haggis_replay as hr
from tests.helpers import REPO
from tests.promises.surface import questions, surface

DATA = REPO / "tests" / "data"
RELEASE = DATA / "bb04bf4"
"""Simulated games that this release wrote, with the audits and answers that it gave for them."""


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.slow
def test_all_that_a_release_offered_is_still_there():
    pins = sorted(DATA.glob("surface-*.txt"))
    released = {line for pin in pins for line in pin.read_text().splitlines()}
    assert len(released) > 1000
    assert sorted(released - set(surface())) == []


@pytest.mark.parametrize("stored", ["log-1.jsonl", "bb04bf4/log.jsonl", "bb04bf4/pasted.jsonl"])
def test_a_stored_log_opens_whole(stored, tmp_path):
    hr.write(hr.read_all(DATA / stored), again := tmp_path / "again.jsonl")
    assert read_lines(again) == read_lines(DATA / stored)


def test_a_stored_log_gives_the_totals_that_it_holds():
    stored = DATA / "log-1.jsonl"
    assert [(audit.status, audit.totals) for audit in hr.audit_all(stored)] == [
        ("ok", game["totals"]) for game in read_lines(stored)
    ]


def test_a_stored_log_audits_as_it_did():
    audits = hr.audit_all([RELEASE / "log.jsonl", RELEASE / "pasted.jsonl"])
    for audit, released in zip(audits, read_lines(RELEASE / "audits.jsonl"), strict=True):
        assert {key: audit.to_dict()[key] for key in released} == released


@pytest.mark.slow
@pytest.mark.parametrize("question", questions())
def test_the_first_export_answers_every_question(question):
    answer = getattr(hr, question)(hr.load(DATA / "export-1"))
    assert answer.columns == getattr(hr, question)(hr.load(DATA / "log-1.jsonl")).columns


@pytest.mark.slow
@pytest.mark.parametrize("stored", ["log.jsonl", "export"])
def test_what_a_release_stored_gives_the_answers_that_it_gave(stored):
    tables = hr.load(RELEASE / stored)
    for released in read_lines(RELEASE / "answers.jsonl"):
        answer = getattr(hr, released["question"])(tables).select(released["columns"])
        rows = [list(row.values()) for row in json.loads(answer.write_json())]
        expected = [pytest.approx(row, abs=1e-6) for row in released["rows"]]
        assert rows == expected, released["question"]


@pytest.mark.parametrize("stored", ["export-1", "bb04bf4/export"])
def test_a_stored_export_opens_whole(stored):
    rows = json.loads((DATA / stored / "manifest.json").read_bytes())["rows"]
    tables = hr.load(DATA / stored)
    assert {name: getattr(tables, name).height for name in rows} == rows


@pytest.mark.slow
def test_a_coached_step_has_the_attributes_that_were_released():
    game = hr.read(REPO / "sample_logs" / "two_players.json")
    game.rounds, game.totals = game.rounds[:1], {}
    errors = (step.error for step in hr.replay(game, coach=True) if step.error)
    error = next(each for each in errors if each.kind == "play" and each.played.words != "pass")
    released = "player round move kind before grade loss played best options theme reason"
    assert {*released.split(), "win_chance", "is_error", "gravity"} <= set(dir(error))
    assert {"words", "value", "out_first", "possible"} <= set(dir(error.best))
    assert error.cards(error.played) == tuple(error.played.words.partition(" as ")[0].split())
    assert not error.is_excused
