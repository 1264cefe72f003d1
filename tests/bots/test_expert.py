from concurrent.futures import ThreadPoolExecutor

import pytest

import haggis_replay as hr
from haggis_replay.rules.rulesets import NAMED

pytestmark = pytest.mark.slow


def test_it_beats_the_best_simple_bot():
    expert = hr.match(["expert", "bold-early"], deals=60, seed=5, jobs=1).row(0, named=True)
    assert expert["margin_low"] > 15


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("rules", NAMED)
def test_its_games_are_legal_and_repeat_for_a_seed(rules, players):
    options = {"players": players, "rules": rules, "target": 60, "bots": ["expert"], "seed": 3}
    game, again = (next(hr.simulate(**options)) for _ in range(2))
    assert hr.audit(game).findings == []
    assert game == again


def test_it_plays_on_with_no_suits_known():
    board = hr.Board.from_hands(
        {"A": "2 2 3 4 5 5 6 7 8 8 9 9 10 10", "B": "2 3 3 4 4 5 6 6 7 7 8 9 10 10"}
    )
    while not board.is_over:
        board.push(move := hr.bot("expert").move(board.seen_by(board.turn)))
        assert not set(move.play or "") & set("bygro")
    assert hr.audit(board.to_game()).status == "ok"


def test_it_waits_for_its_turn_to_bet_where_the_rules_allow():
    strong = "6b 7b 8b 6r 7r 8r 9b 9g 9r 9y 10b 10g 10r 10y"
    for rules, early in (("basic", 30), ("rulebook", 0)):
        board = hr.Board.from_hands({"A": None, "B": strong}, rules=rules, leader="A")
        assert hr.bot("expert").bet(board, "B") == early
    board.push(hr.Move("A", "2b"))
    assert hr.bot("expert").bet(board, "B") == 30


def test_threads_do_not_disturb_each_other():
    boards = [hr.Board.deal(["A", "B"], seed=seed) for seed in range(12)]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(hr.hint, boards))
    assert all(map(lambda one, board: one.equals(hr.hint(board)), together, boards))
