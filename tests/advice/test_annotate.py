import pytest

import haggis_replay as hr
from haggis_replay.audits.check import GameCheck
from haggis_replay.rules.cards import mask
from haggis_replay.rules.round import RoundState
from haggis_replay.views import navigation
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, SAMPLES, WALKOVER, game, round_
from tests.views.conftest import COACHED, reviewed

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "command",
    [
        "coach",
        "coach --json",
        "coach --alias East=Eve",
        "coach -o PAGE",
        "review --deals 2",
        "replay",
        "replay --coach -o PAGE",
        "replay --review",
    ],
)
def test_a_command_audits_its_game_once(command, haggis, saved, tmp_path, monkeypatch):
    path = saved(game(round_(WALKOVER, hands=[RED_AND_BLUE, GREEN_AND_YELLOW])))
    audits, start = [], GameCheck.__init__
    monkeypatch.setattr(GameCheck, "__init__", lambda *args: audits.append(start(*args)))
    name, *options = (tmp_path / "a.html" if w == "PAGE" else w for w in command.split())
    assert haggis(name, path, *options).code == 0
    assert len(audits) == 1


def test_a_coached_page_does_not_run_a_round_again_for_each_move(monkeypatch):
    log = hr.read(SAMPLES / "two_players.json")
    log.rounds, log.totals = log.rounds[:1], {}
    real = {0, *(mask(hand.split()) for hand in log.rounds[0].hands.values())}
    deals, start = [], RoundState.__init__

    def recorded_start(state, rules, deal):
        deals.append(deal)
        start(state, rules, deal)

    monkeypatch.setattr(RoundState, "__init__", recorded_start)
    hr.replay_html(hr.replay(log, coach=True))
    reruns = [deal for deal in deals if real.issuperset(deal.hands)]  # not an error's sampled deals
    assert 0 < len(reruns) < len(log.rounds[0].moves)


def test_a_sign_means_the_same_grade_from_either_evaluator():
    step = hr.replay(COACHED).at(1, 2)
    signs = [navigation.sign(reviewed(step, grade)) for grade in ("mistake", "hindsight", "best")]
    assert signs == ["?", "~", ""]
    errors = [s for s in hr.replay(COACHED, coach=True) if s.error and not s.findings]
    coached = {s.error.grade: navigation.sign(s) for s in errors}
    assert coached["blunder"] == "??"
    assert coached.items() <= {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}.items()


def test_a_coached_replay_says_where_an_illegal_move_ends_the_coaching():
    log = game(round_("N 2b / E 3g / N 2r", hands=[RED_AND_BLUE]))
    (omission,) = hr.replay(log, coach=True).omissions
    assert omission.startswith("Not coached: an illegal move and the rest of its round")
