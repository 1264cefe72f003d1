from haggis_replay.audits.check import GameCheck
from haggis_replay.recorder import checked
from tests.recorder.rounds import WALKOVER


def test_a_line_checks_and_formats_only_the_last_rounds(record, monkeypatch):
    record(*["scores 40 9", "scores 9 40"] * 20, options=("--players", "N,E", "--target", "none"))
    touched, check_round, round_text = [], GameCheck.check_round, checked.round_text
    monkeypatch.setattr(GameCheck, "check_round", lambda *a: touched.append(a) or check_round(*a))
    monkeypatch.setattr(checked, "round_text", lambda *a: touched.append(a) or round_text(*a))
    record(options=())
    to_resume = len(touched)
    assert record(*WALKOVER, "scores 91 10", "scores 9 40", options=()).code == 0
    assert len(touched) - 2 * to_resume < 40
