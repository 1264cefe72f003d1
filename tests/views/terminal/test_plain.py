"""What `replay` opens."""

import json

import pytest

import haggis_replay as hr
from tests.helpers import CASES, needs, run

PEOPLE = CASES / "pages/people/logs"


@pytest.mark.slow
@needs(PEOPLE.exists(), "the shared cases")
@pytest.mark.parametrize("given", [PEOPLE, PEOPLE / "whole-page.txt", "-"])
def test_a_pasted_page_is_stepped_through(given):
    out = run("replay", given, stdin=(PEOPLE / "whole-page.txt").read_text("utf-8")).stdout
    assert "North plays 10 J (pair of 10s)" in out
    assert out.endswith("East won: East 362, North 337.\n")


def test_an_encoding_can_be_named(tmp_path, haggis):
    log = {"players": ["Łucja", "Ola"], "rounds": [{"moves": [{"player": "Ola", "play": "2r"}]}]}
    path = tmp_path / "log.json"
    path.write_bytes(json.dumps(log, ensure_ascii=False).encode("cp1250"))
    done = haggis("replay", path, "--encoding", "cp1250")
    assert ("Łucja, Ola" in done.out, done.err) == (True, "")
    assert hr.replay(path, encoding="cp1250").audit.players == ["Łucja", "Ola"]


def test_a_finding_gives_its_spot(saved, haggis):
    path = saved("Round,Ann,Bob\n1,177,9\n2,-5,40\n", "sheet.csv")
    spot = next(f.spot for f in hr.audit(path).findings if f.severity == "error")
    assert f"({spot}): " in haggis("replay", path).out
    assert f"({spot}): " in hr.replay_html(hr.replay(path))
    assert f"({spot}): " in hr.audit(path)._repr_html_()
