"""The reasons and the lines of errors."""

import re
from copy import deepcopy
from random import Random

import pytest

import haggis_replay as hr
from haggis_replay.advice.reasons.explanation import explain_error
from haggis_replay.engine.expert.search import Search
from haggis_replay.replays.lines import line_steps, line_words, without_suits
from haggis_replay.rules.standing import margin
from tests.advice.deals import with_unseen_cards_swapped
from tests.helpers import CASES, GREEN_AND_YELLOW, RED_AND_BLUE, game, needs, round_

pytestmark = pytest.mark.slow

WEAK = "2b 2g 2r 3y 4b 4g 5r 5y 6b 6g 7r 8g 8y 9b"
BOMB_IN_BLUE = "3b 3r 4g 4y 5b 6r 6y 7b 8g 8r 9b 10g 10r 10y"
PAIRS_AND_A_NINE = "2b 2r 3b 3r 4b 4r 5b 5r 6b 6r 7g 7y 4g 9b"
SHED = "N 2b 2r 3b 3r 4b 4r 5b 5r 6b 6r / E pass"
"""After this North holds 4g 7g 7y 9b and the wilds, and leads."""
ROUNDS = [(2, "bga", 1), (3, "rulebook", 2), (2, "basic", 3)]
ONLY_WILDS = f"E {GREEN_AND_YELLOW} / N pass"


def explained(hand, moves, played, best):
    board = hr.Board.from_game(game(round_(moves, hands=[hand])), leader="North")
    search = Search.of_board(board, "North")
    options = {option.words: option for option in search.moves()}
    for words in (played, best):
        search.value(options[words])
    return explain_error(search, options[played], options[best])


@pytest.mark.parametrize(
    ("hand", "moves", "played", "best", "words"),
    [
        (
            WEAK,
            "E 8r 9r J as 8-10",
            "J Q K",
            "pass",
            "East gets the trick's 13 points, 10 of them from",
        ),
        (
            WEAK,
            "E 3b / N 9b / E J Q",
            "Q K",
            "pass",
            "15 points; if you pass, East's bomb gives you 7.",
        ),
        (WEAK, "E 3r 4r J as 3-5", "J Q", "8g J Q as 8-10", "“8g J Q as 8-10” is no bomb"),
        (WEAK, "E 3b 3r 3g", "9b J K as set", "8g 8y J", "spends the K as well, and leaves you 13"),
        (WEAK, "E 3b 3r 3g", "9b J K as set", "8g 8y J", "only a higher bomb (East's J Q K) can"),
        (BOMB_IN_BLUE, "E 2y", "3b", "3r", "“3b” breaks up a 3-5-7-9 bomb, which “3r” keeps."),
        (RED_AND_BLUE, "", RED_AND_BLUE, "K", "leaves only a bomb, and a bomb's trick goes to"),
        (WEAK, "E 3b", "8g", "9b", "breaks up your 8s, and leaves the 8y on its own."),
        (WEAK, "E 10b", "pass", "K", "Only a bomb (East's wilds, or a 3-5-7-9) can beat “K”"),
        (WEAK, "E 2y / N 9b / E J", "pass", "K", "Only a bomb (East's Q K, or a 3-5-7-9) can"),
        (RED_AND_BLUE, f"{ONLY_WILDS} / E J", "pass", "K", "to East, who has only 2 cards left."),
        (WEAK, "E 3b", "J", "K", "East's Q or K can beat “J”."),
        (RED_AND_BLUE, f"{ONLY_WILDS} / E J", "pass", "K", "Only a bomb (East's Q K) can beat"),
        (
            WEAK,
            "E 3b 3g 3r / N pass / E 4r 4y / N pass / E 6r 6y / N pass / E 7b 7g 7y / N pass / "
            "E 10b 10g 10r 10y / N pass / E J / N pass / E Q / N K / E pass",
            "2b",
            "2b 2r",
            "“2b” lets East go out at once with the K, and “2b 2r” does not.",
        ),
        (PAIRS_AND_A_NINE, SHED, "7g 7y", "4g", "rid of a card that “7g 7y” leaves on its own"),
    ],
)
def test_a_reason_is_true_of_the_position(hand, moves, played, best, words):
    assert words in explained(hand, moves, played, best).reason


def test_a_sure_way_out_is_told_with_each_answer_and_the_reply():
    # East has no wilds and four hidden cards. North leads from 4g 9b J Q K.
    moves = (
        "N 2b 2r 3b 3r 4b 4r 5b 5r 6b 6r / E J Q K / N pass / "
        "E 2g 2y 3g 3y / N pass / E 8b 8g 8r 8y / N pass / E 5g 5y / N 7g 7y / E pass"
    )
    reason = explained(PAIRS_AND_A_NINE, moves, "J Q K", "4g").reason
    assert reason.startswith(
        "There is a sure way out, whatever East holds: “4g”, then “9b J Q K as 9-Q”. Only a card "
        "from 6 to 10 can beat “4g”, and then you still get out: “K”, then “9b J Q as 9-J”."
    )


def test_a_way_out_that_a_natural_bomb_could_stop_says_so():
    # East has played no natural card but the 2g. North answers from 4g 9b J Q K.
    moves = f"{SHED} / N 7g 7y / E J Q K / N pass / E 2g"
    reason = explained(PAIRS_AND_A_NINE, moves, "pass", "K").reason
    assert reason.startswith("There is a sure way out, unless East holds a 3-5-7-9 bomb: “K”,")


def test_a_move_that_goes_out_is_not_given_a_mere_chance_of_it():
    moves = f"N {RED_AND_BLUE} / E pass / N J / E pass"
    reason = explained(RED_AND_BLUE, moves, "Q", "Q K").reason
    assert reason.startswith("“Q K” goes out at once, and scores 85 for East's 17 cards.")
    assert "of the time after “Q K”" not in reason


def test_a_set_that_both_moves_split_is_not_held_against_one():
    hand = "2g 2y 4b 5b 5g 6b 8g 8r 8y 9g 9y 10g 10r 10y"
    assert "breaks up" not in explained(hand, "", "4b 5b 6b", "5g").reason


def bare(log):
    """The game without its suits."""
    data = log.to_dict()
    for each in data["rounds"]:
        each["hands"] = {name: without_suits(hand) for name, hand in each["hands"].items()}
        del each["haggis"]
        for move in each["moves"]:
            if "play" in move:
                move["play"] = without_suits(move["play"])
    return hr.Game.from_dict(data)


@pytest.fixture(scope="module", params=ROUNDS, ids=str)
def coached(request):
    """One simulated round, and its errors. Under `basic` it has no suits."""
    players, rules, seed = request.param
    log = next(hr.simulate(players=players, rules=rules, target=1, seed=seed))
    log.target = 250
    log = bare(log) if rules == "basic" else log
    return log, [each for step in hr.replay(log, coach=True) for each in step.lessons]


def test_both_lines_of_every_error_are_legal_and_begin_with_its_moves(coached):
    log, annotations = coached
    real = log.rounds[0]
    errors = [each for each in annotations if each.is_error and each.kind == "play"]
    assert errors
    assert [each for each in annotations if each.lines] == errors
    for error in errors:
        shown = (lambda cards: cards) if error.lines.best.has_suits else without_suits
        assert error.lines.played.record.hands == error.lines.best.record.hands
        for line, choice in zip(error.lines, (error.played, error.best), strict=True):
            moves = line.record.moves
            audit = hr.audit(
                hr.Game(players=log.players, rules=log.rules, rounds=[deepcopy(line.record)])
            )
            assert (audit.status, audit.verified) == ("ok", True)
            assert shown(line.record.hands[error.player]) == real.hands[error.player]
            assert [shown(move.play or "") for move in moves[: error.move]] == [
                *(move.play or "" for move in real.moves[: error.move - 1]),
                " ".join(choice.cards),
            ]
            steps = line_steps(line)
            assert (steps[0].position.turn, steps[1].move) == (error.player, error.move)
            assert {s.player: s.score for s in steps[-1].scores} == audit.rounds[0].scores
            first = f"{error.player} {choice.words if choice.cards else 'passes'}"
            assert line_words(line).startswith(first.partition(" as ")[0])


def test_the_better_move_does_better_in_the_deal_that_is_shown(coached):
    log, annotations = coached
    for error in (each for each in annotations if each.lines):
        seat = log.players.index(error.player)
        played, best = (margin(line.run().scores, seat) for line in error.lines)
        assert best > played


@pytest.mark.parametrize("coached", ROUNDS[:2], indirect=True, ids=str)
def test_neither_a_reason_nor_a_line_depends_on_an_unseen_card(coached):
    log, annotations = coached
    for error in [each for each in annotations if each.lines][:3]:
        cut = deepcopy(log)
        cut.rounds[0].moves[error.before :], cut.rounds[0].scores, cut.totals = [], {}, {}
        swapped = with_unseen_cards_swapped(cut, error.player, Random(error.move))
        assert swapped.rounds[0].hands != log.rounds[0].hands
        board = hr.Board.from_game(swapped, leader=error.player if not error.before else None)
        again = hr.grade(board, log.rounds[0].moves[error.move - 1])
        assert again.reason == error.reason
        assert [line.record for line in again.lines] == [line.record for line in error.lines]


def test_a_card_left_on_its_own_is_told_once():
    reason = explained(WEAK, "", "2b 2g", "2b 2g 2r").reason
    assert reason.count("on its own") == 1


def test_a_play_is_not_called_hard_to_beat_when_a_face_up_card_goes_out_on_it():
    moves = f"{ONLY_WILDS} / E Q / N pass / E J"
    assert "can beat" not in explained(RED_AND_BLUE, moves, "pass", "Q").reason


def test_a_pass_is_not_blamed_for_points_that_the_better_bomb_gives_away_too():
    reason = explained(WEAK, "E 7b 7g / N 8g J / E 9r Q", "pass", "Q K").reason
    assert reason.startswith("Passing gives the lead to East.")
    reason = explained(WEAK, "E 3b 3g / N 4b J / E 7g Q", "pass", "9b K").reason
    assert reason.startswith("Passing gives the lead and the trick's 8 points to East.")


@needs(CASES.exists(), "../shared")
def test_a_lost_race_is_explained_by_the_cards_that_are_left():
    # Ben holds 3 3 3 J Q K, and Ada only the wilds.
    board = hr.Board.from_game(CASES / "reported" / "open-endgame.json", move=20)
    assert hr.grade(board, hr.Move("Ben", "J Q")).reason.startswith(
        "With best play Ada goes out first either way, but “Q K” leaves you with 4 fewer cards"
    )


def test_a_larger_bet_is_compared_with_the_one_that_was_made():
    board = hr.Board.from_hands({"North": RED_AND_BLUE, "East": None}, leader="North")
    reason = hr.grade(board, hr.Move("North", bet=15)).reason
    assert reason.endswith("so it pays more than 15 when that chance is above 50%.")


def test_near_the_target_an_error_that_gains_points_says_so():
    late = game(round_(scores=(249, 190)), round_("", hands=[RED_AND_BLUE]), target=250)
    board = hr.Board.from_game(late, leader="North")
    search = Search.of_board(board, "North")
    bets = {bet.words: bet for bet in search.bets()}
    reason = explain_error(search, bets["bet 30"], bets["bet 0"]).reason
    assert "Your choice averages about 30 points more" in reason


def test_points_in_bets_are_called_future_ones_until_someone_has_bet():
    # After such a waste, East is likely to bet.
    board = hr.Board.from_hands({"North": WEAK, "East": None}, rules="rulebook", leader="North")
    waste = hr.Move("North", "J Q K")
    assert "in bets yet to be made" in hr.grade(board, waste).reason
    board = hr.Board.from_hands({"North": BOMB_IN_BLUE, "East": None}, leader="North")
    board.push(hr.Move("North", bet=30))
    assert re.search(r"in bets(?! yet)", hr.grade(board, waste).reason)


def test_a_line_that_ends_the_game_names_its_winner():
    moves = f"N {RED_AND_BLUE} / E pass / N J / E pass"
    line = explained(RED_AND_BLUE, moves, "Q", "Q K").lines.best
    scores = line.run().scores
    assert "wins the game" not in line_words(line)
    late = line._replace(standing=line.standing._replace(totals=(200, 100)))
    ending = f"North wins the game, {200 + scores[0]} to {100 + scores[1]}."
    assert line_words(late).endswith(ending)


def test_an_error_prints_as_one_line():
    board = hr.Board.from_hands({"North": WEAK, "East": None}, leader="North")
    text = repr(hr.grade(board, hr.Move("North", "J Q K")))
    assert text.startswith("<Annotation: round 1, move 1, North's “J Q K”, blunder, loses about ")
    assert len(text) < 120
