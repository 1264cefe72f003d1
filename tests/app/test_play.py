import json
import re

import pytest

import haggis_replay as hr
from haggis_replay.app.coaching import NotReady
from haggis_replay.app.library import NotFound
from haggis_replay.app.play import Stale
from haggis_replay.app.session import Session
from haggis_replay.app.turns import Refused, legal_move, turn_data
from haggis_replay.rules.rulesets import NAMED
from tests.app.moves import simplest_move
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, THREE, game


def saved_game(folder, turn):
    return hr.read(folder / ".haggis-app" / "playing" / f"{turn['id']}.json")


def go_on(session, turn):
    if turn["over"]:
        return session.play.move(turn["id"], turn["step"], next_round=True)
    return session.play.move(turn["id"], turn["step"], simplest_move(turn))


def cards_in(data):
    return set(re.findall(r"\b(?:[2-9]|10)[bygro]\b", json.dumps(data)))


def without_unseen(turn):
    """The data without the list of unseen cards, which says nothing of where they are."""
    frames = [frame | {"position": frame["position"] | {"unseen": []}} for frame in turn["frames"]]
    return turn | {"frames": frames}


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rules"), list(zip([2, 3, 3, 2], NAMED, strict=True)))
def test_a_game_shows_no_hidden_card_and_ends_in_the_library(session, tmp_path, players, rules):
    turn = session.play.start(players, rules, "beginner", target=150, name="Ann")
    while not turn["finished"]:
        round_ = saved_game(tmp_path, turn).rounds[-1]
        seen = cards_in([round_.hands["Ann"], [move.play for move in round_.moves]])
        assert cards_in(round_.hands["Ann"]) >= cards_in(turn["frames"][-1]["position"]["seats"])
        assert cards_in(without_unseen(turn)) <= seen
        assert session.games.listing()["games"] == []
        turn = go_on(session, turn)

    audit = hr.audit(next(hr.read_all(tmp_path)))
    assert (audit.findings, audit.finished, audit.rules) == ([], True, rules)
    assert turn["prompt"].startswith(f"{audit.winner} won")
    assert [row["id"] for row in session.games.listing()["games"]] == [turn["game"]]
    assert session.play.resume(turn["id"])["game"] == turn["game"]
    assert session.play.unfinished() == {"games": []}


def test_a_game_survives_a_restart_at_every_move(session, tmp_path):
    turn = session.play.start(3, "bga", "beginner", name="Ann")
    for _ in range(4):
        again = Session(tmp_path).play.resume(turn["id"])
        assert (again["frames"], again["can"]) == (turn["frames"][-1:], turn["can"])
        turn = go_on(session, turn)
    assert session.state()["me"] == "Ann"
    assert [row["id"] for row in session.play.unfinished()["games"]] == [turn["id"]]


def test_the_user_may_always_bet_before_the_first_card(session):
    for _ in range(6):
        turn = session.play.start(3, "basic", "beginner")
        assert turn["can"]["bets"][-2:] == [15, 30]
        assert turn["frames"][-1]["position"]["trick"] == []


def test_a_second_tab_cannot_move_twice(session):
    turn = session.play.start(strength="beginner")
    later = go_on(session, turn)
    with pytest.raises(Stale):
        go_on(session, turn)
    assert session.play.resume(turn["id"])["step"] == later["step"]


def test_resigning_keeps_the_game_unless_no_card_was_played(session, tmp_path):
    turn = session.play.start(strength="beginner", name="Beginner")
    assert session.play.resign(turn["id"], turn["step"])["game"] is None
    with pytest.raises(NotFound):
        session.play.resume(turn["id"])

    turn = go_on(session, session.play.start(strength="beginner"))
    session.play.resign(turn["id"], turn["step"])
    audit = hr.audit(next(hr.read_all(tmp_path)))
    assert (audit.status, audit.winner) == ("ok", "Beginner (bot)")
    assert session.games.listing()["games"][0]["result"] == "lost"


def test_the_expert_says_when_it_is_not_ready(session):
    with pytest.raises(NotReady, match="getting ready"):
        session.play.start(strength="expert")
    assert session.play.unfinished() == {"games": []}


@pytest.fixture
def board():
    return hr.Board.from_hands({"North": RED_AND_BLUE, "East": GREEN_AND_YELLOW}, leader="North")


def test_an_ambiguous_reading_is_asked_for(board):
    chosen = {"cards": ["J", "6r", "5r"]}
    with pytest.raises(Refused) as refusal:
        legal_move(board, "North", chosen)
    assert refusal.value.readings == {"4-6": "sequence 4-6", "5-7": "sequence 5-7"}
    move = legal_move(board, "North", chosen | {"reading": "5-7"})
    assert move == hr.Move("North", "5r 6r J", "5-7")


def test_a_reading_is_not_asked_for_if_only_one_beats_the_table(board):
    board.push(hr.Move("North", "4r 5r 6r"))
    assert legal_move(board, "East", {"cards": ["5g", "6g", "J"]}).play == "5g 6g J"


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({"cards": ["2r", "5b"]}, "combination"),
        ({"pass": True}, "lead"),
        ({"bet": 7}, "7"),
        ({"cards": ["7"]}, "suit"),
        ({"cards": []}, "Pick"),
    ],
)
def test_an_illegal_choice_is_explained(board, chosen, words):
    with pytest.raises(Refused, match=words):
        legal_move(board, "North", chosen)
    assert board.history == ()


def test_a_refusal_does_not_tell_where_a_card_is(board):
    def refusal(card):
        with pytest.raises(Refused) as refused:
            legal_move(board, "North", {"cards": [card]})
        return str(refused.value).replace(card, "it")

    assert refusal("2g") == refusal("9g")


def test_a_trick_won_by_a_bomb_must_be_given():
    board = hr.Board.from_game(game(THREE, players=3), move=7)
    can = turn_data(board, "North")["can"]
    assert can == {"play": False, "pass": False, "bets": [], "give": ["East", "West"]}


def test_a_declined_bet_is_not_called_a_bet_of_0(board):
    board.push(legal_move(board, "East", {"bet": 0}))
    assert turn_data(board, "East")["frames"][-1]["text"] == "East declines to bet"
