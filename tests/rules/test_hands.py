from hypothesis import given
from hypothesis import strategies as st

from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import readings
from haggis_replay.rules.hands import features, plan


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
