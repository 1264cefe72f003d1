"""Cards with no suit: the audit, what it shows, and the search against brute force."""

import re
from random import Random

import pytest

import haggis_replay as hr
from haggis_replay.play import suit_search
from haggis_replay.play.run import run_round
from haggis_replay.rules.hands import known_features
from haggis_replay.rules.rulesets import NAMED
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, codes, errors, game, round_
from tests.play.rounds import PLAYERS, played_out, stripped

SUITED_CARD = re.compile(r"\b\d+[bgory]\b")
PAIRS = "2 2 3 3 4 4 5 5 6 6 7 7 8 8"
FOUR_SUITS_TAKEN = "N 2 2 3 3 4 4 / E pass / N 4 5 6 / E pass / N 4 5 6 / E pass"


def bombs(text, **fields):
    return [step.bomb for step in hr.replay(game(round_(text, **fields))) if step.bomb]


@pytest.mark.parametrize("players", [2, 3])
def test_simulated_games_score_the_same_with_all_or_some_suits_taken_out(players):
    random = Random(players)
    for whole in hr.simulate(3, players=players, seed=5, rules="bga", jobs=1, progress=False):
        expected = hr.audit(whole).to_dict()["rounds"]
        for deal, plays, hands in [(1, 1, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1), (0.5, 0.5, 0.7)]:
            audit = hr.audit(stripped(whole, random, deal=deal, plays=plays, hands=hands))
            assert (audit.findings, audit.to_dict()["rounds"]) == ([], expected)


@pytest.mark.parametrize(
    ("text", "hands", "code", "move", "words"),
    [
        ("N 7 7 7 / E pass / N 7 7", (), "card_not_held", 3, "can hold only 1 card of rank 7"),
        ("N 7 7 7 7 7", (), "card_not_held", 1, "the deck has only 4 cards of rank 7"),
        ("N 7 7 7", [PAIRS], "card_not_held", 1, "holds only 2 cards of rank 7"),
        ("N 7g", [RED_AND_BLUE, PAIRS], "card_not_held", 1, "7g was not dealt to North"),
        ("N 7g", [PAIRS, GREEN_AND_YELLOW], "card_not_held", 1, "7g was dealt to East"),
        ("N 7 J J", (), "card_not_held", 1, "J cannot be played twice"),
        ("N 2b 2g 2r 2y / E pass / N 3o 3", (), "card_not_held", 3, "five suits"),
        ("N 2 4 7", (), "not_a_combination", 1, "is no combination"),
        ("N 7 8 9 as set", (), "not_a_combination", 1, "only as sequence 7-9"),
        ("N 7r 7b 7g / E pass / N 7 8r 9", (), "not_a_combination", 3, "no suits that North"),
        ("N 6r 7 8 / E pass / N 7r", (), "card_not_held", 3, "the earlier plays"),
        ("N 9 9 / E 8 8", (), "does_not_beat", 2, "East's 8 8 does not beat North's 9 9"),
        ("N 3r / E pass / N J Q / E 3 5r 7 9", (), "does_not_beat", 4, "no choice of suits"),
    ],
)
def test_the_first_move_that_no_choice_allows_is_refused(text, hands, code, move, words):
    (finding,) = errors(game(round_(text, hands=hands)))
    assert (finding.code, finding.move) == (code, move)
    assert words in finding.message
    shown = SUITED_CARD.findall(" ".join([finding.message, *finding.details]))
    assert set(shown) <= set(" ".join([text, *hands]).split())


def test_too_many_cards_of_a_rank_are_a_bad_deal():
    (finding,) = errors(game(round_("N 2", hands=[PAIRS, PAIRS], haggis="2 9 9 9 9 10 10 10")))
    assert finding.code == "bad_deal"
    assert finding.message.startswith("5 cards of rank 2 are dealt, 2 in North's hand")


def test_a_3579_is_named_only_where_the_round_leaves_no_choice():
    assert bombs("N 3 5 7 9") == ["3579"]
    assert bombs("N 3 5 7 9 / E J Q") == ["rainbow", "JQ"]
    assert bombs("N J Q / E 3 5 7 9") == ["JQ", "suited"]
    assert bombs("N 3 5 7 9", hands=["2b 2r 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r 9b 9r"]) == ["suited"]
    # Three suits are used up from 3 to 5, which leaves the bomb's 3 and 5 in the fourth.
    assert bombs("N 3 5 7 9 / E pass / N 3 3 3 4 4 4 5 5 5") == ["suited"]


def test_a_replay_shows_no_suit_and_both_hands_where_they_follow():
    whole = stripped(played_out("bga", 2, Random(3)))
    record = whole.rounds[0]
    hands = dict(record.hands)
    del record.hands["East"]
    replay = hr.replay(whole)
    dealt = replay.at(1, 0).position
    assert {seat.player: " ".join(seat.cards) for seat in dealt.seats} == hands
    assert len(dealt.seen_by("North").unseen) == 22
    for step in replay.timeline[:12]:
        view = step.position.seen_by("East")
        shown = (step.text, step.notes, step.position.seats, view.unseen, view.legal_plays())
        assert not SUITED_CARD.search(repr(shown))


def test_a_bare_play_leaves_the_rest_of_its_rank_bare():
    seat = hr.replay(game(round_("N 7", hands=[RED_AND_BLUE])))[0].position.seat("North")
    assert seat.cards[-5:] == ("6b", "6r", "7", "8b", "8r")


def test_only_the_features_of_ranks_are_known_of_a_bare_hand():
    known = known_features("2 2 3 3 4 4 5 5 6 9r 9 10 10 10")
    assert {name: value for name, value in known.items() if value is not None} == {"high_cards": 5}


def test_at_its_bound_the_search_lets_plays_through_and_says_so(monkeypatch):
    monkeypatch.setattr(suit_search, "MAX_STEPS", 2)
    run = run_round(round_(FOUR_SUITS_TAKEN), PLAYERS[:2], NAMED["basic"])
    assert (run.illegal, run.suits_undecided) == (None, True)
    assert codes(game(FOUR_SUITS_TAKEN)) == ["suits_unchecked", "unfinished"]
    assert errors(game(f"{FOUR_SUITS_TAKEN} / N 4"))[0].code == "card_not_held"


def test_a_round_keeps_to_the_steps_that_its_game_has_left_when_it_is_replayed_too():
    record = round_("N 3r 4 5 / E pass / N 4 5 6r")
    refused = run_round(record, PLAYERS[:2], NAMED["basic"])
    assert refused.search_steps > suit_search.MAX_STEPS - refused.state.steps_left > 0
    run = run_round(record, PLAYERS[:2], NAMED["basic"], steps=-5)
    assert (run.illegal, run.suits_undecided, run.search_steps) == (None, True, 1)
    assert len(list(run.states())) == len(record.moves) + 1
