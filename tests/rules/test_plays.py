from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Play, read_play, readings
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.round import Deal, Illegal, RoundState
from haggis_replay.rules.rulesets import RuleSet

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
            state.play(1, read_play(c.text(cards), reading.declaration))
        except Illegal:
            return False
        return True

    subsets = [sum(s) for n in range(1, len(names) + 1) for s in combinations(c.singles(hand), n)]
    accepted = {(cards, r) for cards in subsets for r in readings(cards) if accepts(cards, r)}
    generated = legal_plays(hand, readings(led))
    assert set(generated) == accepted
    assert len(generated) == len(accepted)
