import dataclasses

import pytest

import haggis_replay as hr
from tests.helpers import EXAMPLE, GREEN_AND_YELLOW, RED_AND_BLUE, THREE, WALKOVER, game, round_

HANDS = [RED_AND_BLUE, GREEN_AND_YELLOW]


def test_a_collected_history_is_right_at_every_step():
    steps = list(hr.replay(game(EXAMPLE)))
    assert [step.move for step in steps] == list(range(1, 15))
    assert [step.position.seat("East").cards_left for step in steps[1:7]] == [17, 8, 8, 5, 5, 4]
    assert [tuple(s.trick) for s in steps if s.trick][2] == ("North", "East", 4, True)
    assert [(line.score, line.total) for line in steps[-1].scores] == [(77, 77), (9, 9)]
    with pytest.raises(dataclasses.FrozenInstanceError):
        steps[0].position.turn = "North"


def test_a_reading_is_the_one_that_later_plays_settle():
    assert hr.replay(game("N 7r J Q / E 7g 8g 9g"))[0].reading == "sequence 6-8"


def test_an_unknown_hand_shows_what_later_plays_reveal():
    east = hr.replay(game(EXAMPLE)).at(1, 0).position.seat("East")
    assert (len(east.cards), east.hidden, east.wilds) == (13, 1, ("J", "Q", "K"))


def test_a_point_of_view_hides_the_others_and_lists_what_is_unseen():
    replay = hr.replay(game(round_(WALKOVER, hands=HANDS)), pov="east")
    dealt, last = replay.at(1, 0).position, replay[-1].position
    assert (dealt.seat("North").cards, dealt.seat("North").hidden) == ((), 14)
    assert (len(dealt.unseen), len(last.unseen), last.haggis) == (22, 8, ())
    assert dealt.legal_plays() is None


def test_the_haggis_is_shown_at_the_end_if_the_hands_imply_it():
    replay = hr.replay(game(round_(WALKOVER, hands=HANDS)))
    assert (replay[0].position.haggis, len(replay[-1].position.haggis)) == ((), 8)


def test_legal_plays_at_a_position():
    plays = hr.replay(game(round_("N 8b 8r", hands=HANDS)))[0].position.legal_plays()
    assert list(map(str, plays)) == [
        "pass",
        "J Q (JQ bomb)",
        "J K (JK bomb)",
        "Q K (QK bomb)",
        "J Q K (JQK bomb)",
    ]


def test_a_chosen_gift_is_settled_at_the_give():
    bomb, give = hr.replay(game(THREE, players=3))[-2:]
    assert (bomb.trick, bomb.position.turn, give.trick.receiver) == (None, "North", "West")


def test_an_illegal_round_plays_up_to_where_it_stops_and_says_why():
    replay = hr.replay(game("N 9r / E 2r / N 10r", WALKOVER))
    assert [step.kind for step in replay.timeline[:4]] == ["deal", "play", "illegal", "deal"]
    assert [finding.code for finding in replay.at(1, 2).findings] == ["does_not_beat"]


@pytest.mark.parametrize("options", [{"round": 2}, {"round": 0}, {"move": 4}, {"pov": "Nort"}])
def test_a_place_that_does_not_exist_is_an_error(options):
    with pytest.raises(hr.HaggisError):
        hr.replay(game(WALKOVER), **options)
