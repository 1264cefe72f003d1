import copy
import functools
import json
import random
import subprocess
import sys

import pytest

from haggis_replay.engine.solver import solver as solver_module
from haggis_replay.engine.solver.hand import Hand
from haggis_replay.engine.solver.solver import PASS, Situation, Solver, Unsolved
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import BOMBS, Reading, read_play
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.round import Deal, RoundState
from haggis_replay.rules.rulesets import NAMED, rule_set
from haggis_replay.rules.scoring import score_round
from tests.helpers import CASES, REPO, needs

pytestmark = pytest.mark.slow


RULE_SETS = list(dict.fromkeys(r for named in NAMED.values() for r in named.alternatives()))


@pytest.fixture(scope="module")
def solver():
    """One table for all the tests, so that each also checks what the others left in it."""
    return Solver()


def hand(text):
    return c.mask(text.split())


def lead(mine, theirs):
    return Situation(hand(mine), hand(theirs), None, 0, 0, 0, 0, leftovers=False)


plays_of = functools.cache(legal_plays)


def legal_moves(state):
    return [PASS] * bool(state.trick) + plays_of(state.holdable[state.turn], state.on_table)


def after(state, move):
    # Much faster than a deep copy, and enough: a move changes nothing inside the lists.
    state = copy.copy(state)
    vars(state).update({name: v[:] for name, v in vars(state).items() if isinstance(v, list)})
    if move == PASS:
        state.pass_turn(state.turn)
    else:
        state.play(state.turn, read_play(c.text(move[0]), move[1].declaration))
    return state


def margin(state, seat):
    scores = [sum(points) for points in score_round(state)]
    return scores[seat] - scores[1 - seat]


def minimax(state, seat):
    if state.over:
        return margin(state, seat)
    choose = max if state.turn == seat else min
    return choose(minimax(after(state, move), seat) for move in legal_moves(state))


def new_round(rng):
    suits = rng.sample(range(5), 4)
    deck = rng.sample([c.card(rank, suit) for rank in c.RANKS for suit in suits], 28)
    state = RoundState(rng.choice(RULE_SETS), Deal([sum(deck[:14]), sum(deck[14:])]))
    for seat in range(2):
        state.bet(seat, rng.choice(state.rules.bet_sizes))
    state.turn = rng.randrange(2)
    return state


def random_position(rng, cards_left):
    """Play at random, but save some wilds for the end and keep the hands about level."""
    state = new_round(rng)
    saved = sum(rng.sample(c.singles(c.WILDS), rng.randrange(4)))
    while sum(state.cards_left) > cards_left:
        seat = state.turn
        spare = state.cards_left[seat] - max(1, cards_left // 2 - 1)
        moves = [move for move in legal_moves(state) if move[0].bit_count() <= max(spare, 0)]
        if not moves:
            return random_position(rng, cards_left)
        state = after(state, rng.choice([m for m in moves if not m[0] & saved] or moves))
    return after(state, PASS) if rng.random() < 0.5 else state


@pytest.mark.parametrize("seed", range(80))
def test_agrees_with_minimax_over_the_rules_core(solver, seed):
    state = random_position(random.Random(seed), cards_left=7)
    situation = Situation.of(state)
    values = {move: minimax(after(state, move), state.turn) for move in legal_moves(state)}
    first_best = max(values, key=values.get)

    assert {move: solver.value_of(situation, move) for move in situation.moves()} == values
    assert solver.best(situation) == (values[first_best], first_best)


@pytest.mark.parametrize("seed", range(30))
def test_the_line_is_legal_and_scores_the_value(solver, seed):
    state = random_position(random.Random(seed), cards_left=16)
    seat, situation = state.turn, Situation.of(state)
    value = solver.value(situation)
    for move in solver.line(situation):
        assert situation == Situation.of(state)
        state, situation = after(state, move), situation.after(move)
    assert state.over
    assert situation.over
    assert margin(state, seat) == value


def shared_case(case):
    """The situation before the case's move, and that move."""
    game = case["game"]
    (logged,) = game["rounds"]
    deal = Deal([hand(logged["hands"][player]) for player in game["players"]])
    state = RoundState(rule_set(game["rules"]), deal)
    for move in logged["moves"][: case["move"]]:
        seat = game["players"].index(move["player"])
        state.turn = seat
        situation = Situation.of(state)
        if "bet" in move:
            state.bet(seat, move["bet"])
        elif "pass" in move:
            state.pass_turn(seat)
            made = PASS
        else:
            play = read_play(move["play"], move.get("as"))
            state.play(seat, play)
            made = play.cards, state.resolved_readings()[-1]
    return situation, made


@needs(CASES.exists(), "the shared cases")
def test_agrees_with_the_shared_cases(solver):
    cases = map(json.loads, (CASES / "best-play.jsonl").read_text().splitlines())
    for case in [case for case in cases if case["cards_left"] <= 24]:
        situation, move = shared_case(case)
        found = situation.cards_left, solver.value_of(situation, move), solver.value(situation)
        assert found == (case["cards_left"], case["played"], case["best"]), case["game"]["id"]


def test_a_bet_of_5_is_at_stake(solver):
    state = random_position(random.Random(0), cards_left=7)
    state.rules, state.stakes = NAMED["bga"], [0, 0]
    unbet = solver.value(Situation.of(state))
    state.stakes = [5, 0]
    value = solver.value(Situation.of(state))
    assert (value, abs(value - unbet)) == (minimax(state, state.turn), 5)


def test_a_bomb_gives_its_trick_away(solver):
    situation = lead("3r 5r 7r 9r", "2b 4b")
    assert solver.value_of(situation, (situation.mine, BOMBS["suited"])) == 2 * 5 - 4


def test_only_parts_that_play_alike_share_a_key():
    def key(text):
        return Hand(hand(text)).arrays[0][-1]["key"]

    assert key("2r 3r 4r 9r") == key("2b 3b 4b 9y")
    assert key("2r 3r 4r") != key("2r 3r 4b")
    assert key("2r 4r J") != key("2r 4b J")
    assert key("2r 2b 3r 3b") != key("2r 2b 3r 3g")
    assert len({key("3r 5r 7r 9r"), key("3r 5b 7g 9y"), key("3r 5r 7g 9y")}) == 3


def test_a_play_with_several_readings_can_be_settled():
    deal = Deal(
        [
            hand("2r 3r 4r 5r 6r 7r 8r 9r 10r 2g 3g 4g 5g 6g"),
            hand("2b 3b 4b 5b 6b 7b 8b 9b 10b 2y 3y 4y 5y 6y"),
        ]
    )
    state = RoundState(NAMED["basic"], deal)
    with pytest.raises(ValueError, match="a player to move"):
        Situation.of(state)

    state.play(0, read_play("7r J Q"))
    sequence = Reading("sequence", 1, 3, 8)
    assert Situation.of(state).on_table == Reading("set", 3, 1, 7)
    assert Situation.of(state, on_table=sequence).on_table == sequence


def test_another_opponent_leaves_the_rest_in_the_haggis():
    state = new_round(random.Random(0))
    mine, theirs = state.deal.hands
    unseen = c.suits_of(mine | theirs) ^ mine
    other = sum(c.singles(unseen)[:14])
    redealt = RoundState(state.rules, Deal([mine, other]))
    redealt.stakes, redealt.turn, state.turn = state.stakes, 0, 0
    assert Situation.of(state).with_opponent(other) == Situation.of(redealt)


HARD = lead("2r 3b 4r 5g 6b 8y 9r 10g J Q", "2b 3g 4y 6r 7g 8b 9y 10b J K")


def test_each_call_has_its_own_budget():
    solver = Solver(node_budget=100)
    with pytest.raises(Unsolved):
        solver.value(HARD)
    assert 100 < solver.nodes < 200
    assert solver.value(lead("2r 10r", "4b 6b")) == 2 * 5


def test_results_do_not_depend_on_the_table_or_the_thread(solver, monkeypatch):
    expected = solver.best(HARD), solver.line(HARD)
    monkeypatch.setattr(solver_module, "QUICK_NODES", 2000)
    monkeypatch.setattr(solver_module, "TABLE_ENTRIES", 1 << 12)
    cramped = Solver()
    assert (cramped.best(HARD), cramped.line(HARD)) == expected
    assert cramped.nodes > 2000


def test_the_cached_search_works_in_a_second_process(solver):
    value = solver.value(HARD)
    code = f"from haggis_replay.engine.solver.solver import *; print(Solver().value({HARD!r}))"
    assert int(subprocess.check_output([sys.executable, "-c", code], cwd=REPO)) == value


def test_ctrl_c_stops_a_long_search_and_spoils_nothing(solver, monkeypatch):
    """Ctrl-C arrives while the solver waits for its thread, whose search would take hours."""
    searches = []

    def interrupted(search):
        searches.append(search)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(solver_module, "QUICK_NODES", 2000)
        patch.setattr(solver_module, "wait_for_result", interrupted)
        with pytest.raises(KeyboardInterrupt):
            solver.value(Situation.of(new_round(random.Random(0))))
    assert [each.done() for each in searches] == [True]
    assert solver.best(HARD) == Solver().best(HARD)
