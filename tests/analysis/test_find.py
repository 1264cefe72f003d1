import haggis_replay as hr
from tests.analysis.conftest import rows


def test_find(small):
    assert rows(hr.find(small, bomb="suited"), "game round move player") == [(1, 1, 8, "North")]
    assert rows(hr.find(small, lost_bet="big"), "game move what") == [
        (1, 2, "lost a bet of 30, scored 9")
    ]
    assert rows(hr.find(small, score_above=91), "game move") == [(2, 4)]
    assert rows(hr.find(small, combination="wide_sequence", player="East"), "game") == [(3,)]
    assert small.replay(hr.find(small, combination="6B")).start == 7


def test_bare_ranks_in_a_search_match_any_suits(small):
    assert rows(hr.find(small, combination="8 8 8 J"), "game move") == [(1, 12)]
