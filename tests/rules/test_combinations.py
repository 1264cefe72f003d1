from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Play, beating, readings, resolve_readings
from haggis_replay.rules.hands import features, plan
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.round import Deal, Illegal, RoundState
from haggis_replay.rules.rulesets import RuleSet

BOMBS_RISING = ["3r 5b 7g 9y", "J Q", "J K", "Q K", "J Q K", "3r 5r 7r 9r"]


def read(text):
    return readings(c.mask(text.split()))


def beats(new, old):
    return bool(beating(read(old), read(new)))


def test_a_sequence_is_beaten_by_a_higher_one_in_any_suit():
    assert beats("4b 5b 6b", "3r 4r 5r")
    assert beats("6g 7g 8g", "4b 5b 6b")
    assert not beats("3b 4b 5b", "3r 4r 5r")
    assert not beats("4b 5b 6b 7b", "3r 4r 5r")


def test_a_double_sequence_is_one_play():
    assert [tuple(r) for r in read("6r 7r 8r 6b 7b 8b")] == [("sequence", 2, 3, 8)]


def test_three_sixes_are_beaten_by_two_tens_and_a_wild():
    assert beats("10r 10g J", "6r 6g 6b")


def test_three_threes_must_pass():
    hand = c.mask(["3r", "3g", "3b"])
    assert legal_plays(hand, read("6r 6g 6b")) == legal_plays(hand, read("10r 10g J")) == []


@pytest.mark.parametrize("bomb", BOMBS_RISING)
def test_a_bomb_beats_every_combination_and_every_lower_bomb_and_nothing_else(bomb):
    assert all(
        beats(bomb, play) and not beats(play, bomb) for play in ["K", "10r 10g", "8r 9r 10r"]
    )
    assert [other for other in BOMBS_RISING if beats(bomb, other)] == BOMBS_RISING[
        : BOMBS_RISING.index(bomb)
    ]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("J", {"single J"}),
        ("7r J Q", {"three 7s", "sequence 5-7", "sequence 6-8", "sequence 7-9"}),
        ("10r Q K", {"three 10s", "sequence 8-10", "sequence 9-J", "sequence 10-Q"}),
        ("10r 10g J Q", {"four 10s", "sequence 9-10 in 2 suits", "sequence 10-J in 2 suits"}),
        ("2r 3r J Q", {"sequence 2-5", "sequence 2-3 in 2 suits"}),
        ("2r 2g 2b 2y 2o J Q K", {"eight 2s"}),
        ("4r 5r", set()),
        ("4r 5r 6g", set()),
        ("4r 5r 4g 5b", set()),
        ("3r 5r 7g 9g", set()),
        ("3r 5g 7b J", set()),
    ],
)
def test_readings(cards, expected):
    assert set(map(str, read(cards))) == expected


def test_a_later_play_settles_an_open_reading():
    lead = read("7r J Q")
    assert str(resolve_readings([lead])[0]) == "three 7s"
    assert str(resolve_readings([lead, beating(lead, read("7g 8g 9g"))])[0]) == "sequence 6-8"


def test_card_points():
    assert c.points(c.NATURALS) + 3 * c.points(c.WILDS) == 50
    assert [c.points(c.CARDS[name]) for name in ("2r", "3r", "9b", "10b", "J", "Q", "K")] == [
        0,
        1,
        1,
        0,
        2,
        3,
        5,
    ]


small_hands = st.sets(
    st.sampled_from([n for n in c.CARDS if n[0] in "345679JQK" and n[-1] != "o"]),
    min_size=1,
    max_size=9,
)


@given(small_hands, st.sampled_from(["", "4o", "2o J", "2o 3o 4o", "2o J Q", "J K"]))
def test_each_generated_play_is_accepted_and_nothing_else_is(names, lead):
    hand, led = c.mask(names), c.mask(lead.split())

    def accepts(cards, reading):
        state = RoundState(RuleSet(), Deal([0, hand & c.NATURALS, 0]))
        try:
            if led:
                state.play(0, Play(led, led.bit_count(), 0, readings(led)))
            state.play(1, Play.of(cards, reading))
        except Illegal:
            return False
        return True

    subsets = [sum(s) for n in range(1, len(names) + 1) for s in combinations(c.singles(hand), n)]
    accepted = {(cards, r) for cards in subsets for r in readings(cards) if accepts(cards, r)}
    generated = legal_plays(hand, readings(led))
    assert set(generated) == accepted
    assert len(generated) == len(accepted)


def test_hand_features():
    # A blue bomb and a rainbow one. The plan is 4-6 in blue, then 2, 3s, 5, 7s, 9s and 10s.
    hand = c.mask(
        ["2r", "3b", "4b", "5b", "6b", "7b", "3g", "5y", "7r", "9o", "9b", "10r", "10g", "10y"]
    )
    assert features(hand)._asdict() == {
        "natural_bombs": 2,
        "longest_sequence": 5,
        "high_cards": 5,
        "lone_low_cards": 2,
        "plays_needed": 7,
        "strength": 6,
    }


@given(st.sets(st.sampled_from(c.singles(c.NATURALS)), min_size=14, max_size=14))
def test_a_plan_uses_each_card_once_in_real_combinations(cards):
    groups = plan(sum(cards))
    assert sum(groups) == sum(cards)
    assert all(map(readings, groups))
