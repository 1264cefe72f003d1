from itertools import combinations, islice
from random import Random

import numpy as np
import pytest

import haggis_replay as hr
from haggis_replay.engine.encoding import NO_MOVE
from haggis_replay.engine.expert.outcomes import roll_out
from haggis_replay.engine.expert.search import DEPTH, Search
from haggis_replay.engine.solver.solver import Situation, Solver
from haggis_replay.play.board import run_of
from haggis_replay.replays.annotations import ERROR_GRADES
from haggis_replay.rules import cards as c
from tests.advice.deals import with_unseen_cards_swapped
from tests.helpers import CASES, needs

pytestmark = pytest.mark.slow

STRONG = "6b 6r 7b 7r 8b 8r 9b 9g 9r 9y 10b 10g 10r 10y"
MIDDLING = "2b 2g 3y 4b 4g 5r 5y 6b 6g 7r 8g 8y 9b 10b"


def boards(players, rules, seed):
    """Each position of a round between simple bots, with both hands known and no target."""
    game = next(hr.simulate(players=players, rules=rules, target=1, seed=seed))
    game.target = "none"
    return [hr.Board.from_game(game, move=n) for n in range(len(game.rounds[0].moves))]


def moves_of(choices):
    return [choice for choice in choices if choice.move.bet is None]


@pytest.mark.parametrize("target", ["none", 20, 250])
@pytest.mark.parametrize("players", [2, 3])
def test_no_value_depends_on_an_unseen_card(players, target):
    random = Random(f"{players} {target}")
    positions = boards(players, random.choice(["basic", "bga", "rulebook"]), random.randrange(99))
    for board in [*random.sample(positions[4:-2], 3), positions[-2]]:
        game = board.to_game()
        game.target = target
        swapped = with_unseen_cards_swapped(game, board.turn, random)
        one, other = map(hr.Board.from_game, (game, swapped))
        assert hr.evaluate(one) == hr.evaluate(other)


@pytest.mark.parametrize("players", [2, 3])
def test_hint_grade_and_the_bot_give_one_answer(players):
    for board in boards(players, "rulebook", seed=6)[::3]:
        choices = moves_of(hr.evaluate(board))
        assert hr.bot("expert-deep").move(board.seen_by(board.turn)) == choices[0].move
        searched = [choice for choice in choices if choice.basis != "net"]
        graded = hr.grade(board, searched[-1].move)
        assert (graded.played, graded.best) == (searched[-1], choices[0])


def test_a_value_does_not_depend_on_what_else_was_searched():
    board = boards(2, "bga", seed=6)[0]
    first, last = (Search.of_board(board, board.turn) for _ in range(2))
    options = last.moves()
    assert options[9].basis == "net"
    alone, among = (search.option_for(options[9].move) for search in (first, last))
    assert (alone.value, alone.out_first) == (among.value, among.out_first)


@pytest.mark.parametrize("players", [2, 3])
def test_a_deal_is_played_the_same_alone_as_among_others(players):
    board = boards(players, "rulebook", seed=6)[8]
    search = Search.of_board(board, board.turn)

    def hands_after(deals):
        waiting = np.full(len(deals), NO_MOVE)
        return roll_out(deals, search.seat, waiting, DEPTH[players]).states["hands"].tolist()

    deals = search.deals.states
    assert hands_after(deals) == [hands_after(deals[[n]])[0] for n in range(len(deals))]


def endings(rules):
    """Positions with a choice, and with up to 14 cards, of which up to two are hidden."""
    for seed in range(99):
        for board in boards(2, rules, seed):
            state = run_of(board).state
            if sum(state.cards_left) <= 14 and len(board.legal_moves()) > 1:
                situation = Situation.of(state)
                if (situation.theirs & c.NATURALS).bit_count() <= 2:
                    yield board, situation


@pytest.mark.parametrize("rules", ["basic", "rulebook"])
def test_in_small_endings_a_dominated_move_is_never_advised_and_always_caught(rules):
    solver, caught = Solver(table_entries=1 << 16), 0
    for board, situation in islice(endings(rules), 20):
        hidden = situation.theirs & c.NATURALS
        unseen = c.singles(hidden | c.mask(board.to_game().rounds[0].haggis.split()))
        deals = [situation.with_opponent(sum(h)) for h in combinations(unseen, hidden.bit_count())]
        values = np.array([[solver.value_of(d, m) for d in deals] for m in situation.moves()])
        gains = values[:, None] - values
        is_dominated = ((gains.min(axis=2) >= 0) & (gains.mean(axis=2) >= 5)).any(axis=0)
        row_of = {
            (c.text(cards) or None, reading and reading.declaration): row
            for row, (cards, reading) in enumerate(situation.moves())
        }
        choices = hr.evaluate(board)
        rows = [row_of[choice.move.play, choice.move.declared] for choice in choices]
        assert not is_dominated[rows[0]]
        for choice, row in zip(choices, rows, strict=True):
            assert (choice.basis == "exact") == (np.ptp(values[row]) == 0)
            assert values[row].min() <= choice.value <= values[row].max()
        dominated = [choice for choice, row in zip(choices, rows, strict=True) if is_dominated[row]]
        for nearest_the_best in dominated[:1]:
            assert hr.grade(board, nearest_the_best.move).grade in ERROR_GRADES
            caught += 1
    assert caught >= 5


@pytest.mark.parametrize(
    ("hand", "totals", "bet"),
    [(STRONG, (249, 190), 0), (MIDDLING, (195, 249), 30), (MIDDLING, (0, 0), 0)],
)
def test_near_the_target_a_bet_is_for_winning_the_game(hand, totals, bet):
    totals = dict(zip("AB", totals, strict=True))
    board = hr.Board.from_hands(
        {"A": hand, "B": None}, rules="rulebook", leader="A", totals=totals, target=250
    )
    assert next(each.move.bet for each in hr.evaluate(board) if each.move.bet is not None) == bet


def test_the_chance_after_a_bold_bet_is_on_average_that_of_the_play_that_follows():
    falls = []
    for seed in range(8):
        hand = " ".join(hr.Board.deal(["A", "B"], seed=seed).hand("A")[:14])
        totals = {"A": 140, "B": 245}
        board = hr.Board.from_hands(
            {"A": hand, "B": None}, rules="rulebook", leader="A", totals=totals, target=250
        )
        bet = next(each for each in hr.evaluate(board) if each.move.bet == 30)
        board.push(bet.move)
        falls.append(bet.win_chance - hr.evaluate(board)[0].win_chance)
    assert abs(np.mean(falls)) < 0.05


def test_mid_round_the_deals_are_no_easier_than_the_first_look_expects():
    gaps = []
    for seed in range(8):
        game = next(hr.simulate(bots=["expert"], rules="rulebook", target=1, seed=seed))
        game.target = "none"
        for made in (6, 7):
            board = hr.Board.from_game(game, move=made)
            option = max(Search.of_board(board, board.turn).moves(), key=lambda o: o.first_look)
            gaps.append(option.value - option.first_look)
    assert abs(np.mean(gaps)) < 3


def test_a_leader_who_has_captured_enough_is_sure_to_win():
    board = hr.Board.from_hands(
        {"A": MIDDLING, "B": None}, leader="A", totals={"A": 346, "B": 100}, target=350
    )
    board.push(hr.Move("A", "K"))
    board.push(hr.Move("B", passed=True))
    assert {choice.win_chance for choice in hr.evaluate(board)} == {1}


@needs(CASES.exists(), "../shared")
def test_the_reported_cases():
    def row(name, move, kind):
        rows = hr.coach(CASES / "reported" / name, progress=False).filter(move=move, kind=kind)
        return rows.row(0, named=True)

    ending = row("open-endgame.json", 21, "play")
    assert (ending["loss"], ending["grade"]) == (12, "mistake")
    with pytest.warns(hr.Note):
        assert row("match-point.json", 1, "bet")["best_move"] == "bet 0"
    revealed = hr.Board.from_game(CASES / "reported/hand-revealed-later.json", move=5)
    assert hr.hint(revealed)["basis"][0] == "search"
