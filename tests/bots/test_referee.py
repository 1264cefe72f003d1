import pytest

import haggis_replay as hr
from tests.bots.players import Timid, timid_but


class Spy(Timid):
    name = "spy"

    def __init__(self):
        self.views, self.asked = [], []

    def bet(self, board, player):
        self.views.append(board)
        self.asked.append(board)
        return 0

    def move(self, board):
        self.views.append(board)
        return super().move(board)


def foul(bot, **options):
    with pytest.raises(hr.HaggisError) as raised:
        hr.match([bot, "bold-early"], deals=1, **options)
    return raised.value


@pytest.mark.parametrize("others", [1, 2])
def test_a_bot_is_shown_its_own_hand_and_no_other(others):
    spy = Spy()
    hr.match([spy, *["bold-early"] * others], deals=1, rules="rulebook")
    dealt = [view.to_game().rounds[0] for view in spy.views]
    assert {(*round_.hands, round_.haggis) for round_ in dealt} == {("spy", None)}


def test_what_a_bot_does_to_its_board_changes_nothing():
    def wreck(board):
        move = board.legal_moves()[0]
        board.push(move)
        while board.history:
            board.pop().player = "nobody"
        return move

    wrecked = hr.match([timid_but(move=wreck), "bold-early"], deals=1)
    assert wrecked.equals(hr.match([Timid(), "bold-early"], deals=1))


def cards_played(board):
    return [event.move.player for event in board.history if event.move.play]


def test_under_basic_a_bot_is_asked_for_a_bet_only_before_the_first_card():
    spy = Spy()
    hr.match([spy, Timid()], deals=2)
    assert list(map(cards_played, spy.asked)) == [[]] * 4


def test_under_the_rulebook_a_bot_is_asked_at_each_turn_until_it_has_played():
    spy = Spy()
    hr.match([spy, Timid()], deals=1, rules="rulebook")
    # As the leader it is asked once. Then it passes 15 leads or more, and is asked before each.
    turns = [len(cards_played(board)) for board in spy.asked]
    assert turns[:4] == [0, 0, 1, 2]
    assert all(board.legal_bets("spy") for board in spy.asked)


def test_a_late_bet_is_made_once(tmp_path):
    late = timid_but(bet=lambda board, player: 5 if cards_played(board) else 0)
    hr.match([late, "cautious-late"], deals=1, rules="bga", output=tmp_path / "match.jsonl")
    _, second = hr.read_all(tmp_path / "match.jsonl")
    own = [move for move in second.rounds[0].moves if move.player == "timid"]
    assert [move.bet for move in own] == [5] + [None] * (len(own) - 1)
    assert hr.audit(second).findings == []


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"move": lambda board: 1 / 0}, "raised ZeroDivisionError: division by zero (test_referee"),
        ({"bet": lambda board, player: [][0]}, "raised IndexError"),
        ({"bet": lambda board, player: 5}, "made an illegal bet: it is 0, 15 or 30, not 5"),
        ({"bet": lambda board, player: None}, "made an illegal bet: it is 0, 15 or 30, not None"),
        ({"move": lambda board: "pass"}, "gave 'pass', which is no play, pass or gift"),
        ({"move": lambda board: hr.Move("timid", bet=0)}, "which is no play, pass or gift"),
        ({"move": lambda board: hr.Move("bold-early", "J")}, "made a move for 'bold-early'"),
        ({"move": lambda board: hr.Move("timid", passed=True)}, "made an illegal move: timid"),
        ({"move": lambda board: hr.Move("timid", "banana")}, "made an illegal move"),
        ({"move": lambda board: hr.Move("timid", board.hand("timid")[0][:-1])}, "without suits"),
        ({"move": lambda board: hr.Move("timid")}, "made an illegal move"),
    ],
)
def test_a_bot_at_fault_is_named_with_the_position(changes, words):
    fault, hand, trick, left = foul(timid_but(**changes)).lines
    assert fault.startswith("deal 1, seating 1, move ")
    assert "the bot timid " in fault
    assert words in fault
    assert (len(hand.split()), trick) == (2 + 17, "the trick: not yet led")
    assert left == "cards left: timid 17, bold-early 17"


def test_the_bots_own_error_is_the_cause():
    assert isinstance(foul(timid_but(move=lambda board: 1 / 0)).__cause__, ZeroDivisionError)
