"""Bets, tricks, scoring and the game, through the audit of small games."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import haggis_replay as hr
from haggis_replay.rules.rulesets import NAMED, rule_set
from tests.helpers import (
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    THREE,
    WALKOVER,
    codes,
    errors,
    game,
)

SECOND_OUT = (
    f"N {RED_AND_BLUE} / E pass / W pass / N J Q K / E pass / W pass / N give W / "
    f"E {GREEN_AND_YELLOW} / W pass / E J / W pass / E Q / W pass / E K"
)


def sources(text, **fields):
    by_player = hr.audit(game(text, **fields)).rounds[0].sources
    return {p[0]: {source: n for source, n in own.items() if n} for p, own in by_player.items()}


def test_the_worked_example_scores_77_and_9():
    assert sources(EXAMPLE) == {
        "N": {"going_out": 20, "tricks": 12, "bet_won": 15, "lost_bets": 30},
        "E": {"tricks": 5, "bomb_gifts": 4},
    }


def test_a_bomb_that_ends_the_round_gives_its_trick_away():
    assert sources(WALKOVER) == {"N": {"going_out": 85, "tricks": 6}, "E": {"bomb_gifts": 10}}


def test_the_first_out_takes_the_leftovers_under_the_rulebook():
    assert sources(WALKOVER, rules="rulebook")["N"]["leftovers"] == 36 - 6 - 10


def test_with_three_the_bomber_chooses_and_basic_ends_at_the_first_out():
    assert sources(THREE, players=3) == {
        "N": {"going_out": 80, "tricks": 6},
        "E": {},
        "W": {"bomb_gifts": 18},
    }


def test_the_rulebook_plays_on_and_the_second_out_scores_too():
    assert sources(SECOND_OUT, players=3, rules="rulebook") == {
        "N": {"going_out": 85, "tricks": 6, "leftovers": 18},
        "E": {"going_out": 85, "tricks": 16},
        "W": {"bomb_gifts": 10},
    }


def test_the_bonus_is_for_three_players_only():
    rules = {"first_out_bonus": 5}
    assert sources(THREE, players=3, rules=rules)["N"]["going_out"] == 85
    assert sources(WALKOVER, rules=rules)["N"]["going_out"] == 85


@pytest.mark.parametrize(("lost_bet", "west"), [("winner", None), ("winner_and_non_bettors", 30)])
def test_who_is_paid_a_lost_bet(lost_bet, west):
    found = sources(f"E bet 30 / {THREE}", players=3, rules={"lost_bet": lost_bet})
    assert (found["N"]["lost_bets"], found["W"].get("lost_bets")) == (30, west)


def test_a_bet_after_someone_is_out_is_void():
    late = SECOND_OUT.replace("N give W", "N give W / E bet 30")
    assert codes(game(late, players=3, rules="rulebook")) == ["void_bet"]
    assert "lost_bets" not in sources(late, players=3, rules="rulebook")["N"]


@pytest.mark.parametrize(
    ("text", "receiver"),
    [
        ("N 2r / E 3r / W pass / N J Q / E pass / W pass", "East"),
        ("N J Q / E pass / W pass", "West"),
    ],
)
def test_a_tournament_gives_the_trick_to_the_runner_up_or_the_seat_before(text, receiver):
    assert hr.replay(game(text, players=3, rules="tournament"))[-1].trick.receiver == receiver


@pytest.mark.parametrize(
    ("text", "rules", "code"),
    [
        ("N 2r / E pass / W 3r / N pass / E 4r", "basic", "unfinished"),
        ("N 2r / E bet 15", "basic", "bad_bet"),
        ("N 2r / E pass / E bet 15", "rulebook", "unfinished"),
        ("N 2r / N bet 15", "rulebook", "bad_bet"),
        ("N 2r / E 3r / W pass / N pass / E 2b", "basic", "unfinished"),
        ("N J Q / E pass / W pass / N give E / N 2b", "basic", "unfinished"),
        ("N 7r J Q / E 6g 7g 8g", "basic", "unfinished"),
        ("N 7r J Q as 7-9 / E 6g 7g 8g", "basic", "does_not_beat"),
        ("N 7r J Q / E 6g 7g 8g / W 9b 9g 9y", "basic", "does_not_beat"),
    ],
)
def test_turns_bets_and_open_readings(text, rules, code):
    assert codes(game(text, players=3, rules=rules)) == [code]


simulated = st.builds(
    lambda seed, players, rules: next(
        hr.simulate(players=players, seed=seed, rules=rules, target=60)
    ),
    st.integers(0, 10_000),
    st.sampled_from([2, 3]),
    st.sampled_from(sorted({other.name for r in NAMED.values() for other in r.alternatives()})),
)


@given(simulated)
def test_no_card_point_is_lost_or_counted_twice(record):
    worth = dict.fromkeys("3579", 1) | {"J": 2, "Q": 3, "K": 5}
    result = hr.audit(record)
    assert result.findings == []
    for recorded, scored in zip(record.rounds, result.rounds, strict=True):
        played = sum(
            worth.get(card[0], 0) for m in recorded.moves for card in (m.play or "").split()
        )
        taken = sum(own["tricks"] + own["bomb_gifts"] for own in scored.sources.values())
        left = sum(own["leftovers"] for own in scored.sources.values())
        assert taken == played
        counted = rule_set(record.rules).leftovers == "first_out"
        assert left == counted * ({2: 36, 3: 50}[len(record.players)] - played)


@given(simulated)
def test_hiding_the_hands_or_the_readings_changes_no_score(record):
    expected = hr.audit(record).rounds
    for recorded in record.rounds:
        recorded.hands, recorded.haggis = {}, None
    assert hr.audit(record).rounds == expected
    for move in (move for recorded in record.rounds for move in recorded.moves):
        move.declared = None
    assert hr.audit(record).rounds == expected


@given(simulated, st.integers(0, 119))
def test_renaming_suits_changes_nothing(record, seed):
    expected = hr.audit(record).to_dict()
    renaming = str.maketrans("bygro", "".join(Random(seed).sample("bygro", 5)))
    for recorded in record.rounds:
        recorded.hands = {
            player: hand.translate(renaming) for player, hand in recorded.hands.items()
        }
        recorded.haggis = recorded.haggis.translate(renaming)
        for move in recorded.moves:
            move.play = move.play and move.play.translate(renaming)
    assert hr.audit(record).to_dict() == expected


@pytest.mark.parametrize("rules", ["bga", "basic,smallest_bet=5", "rulebook, smallest_bet=5.0"])
def test_a_bet_of_5_is_won_and_lost_like_any_other(rules):
    audit = hr.audit(game(f"N bet 5 / E bet 5 / {WALKOVER}"), rules=rules)
    north = audit.to_dict()["rounds"][0]["sources"]["North"]
    assert (audit.status, north["bet_won"], north["lost_bets"]) == ("ok", 5, 5)


def test_a_refused_bet_is_told_the_sizes_of_its_own_rules():
    (five,) = errors(game(f"N bet 5 / {WALKOVER}", rules="rulebook"))
    (ten,) = errors(game(f"N bet 10 / {WALKOVER}", rules="bga"))
    assert (five.code, five.diagnosis[0].rules) == ("bad_bet", "bga")
    assert "a bet is 0, 15 or 30 under these rules" in five.message
    assert ten.message == "North bets 10: a bet is 0, 5, 15 or 30"
