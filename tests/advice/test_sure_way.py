"""A sure way out, checked against every possible hand by the rules themselves."""

from itertools import combinations
from random import Random

import pytest

import haggis_replay as hr
from haggis_replay.advice.reasons.knowledge import Knowledge, Opponent
from haggis_replay.advice.reasons.sure_way import sure_way
from haggis_replay.play.board import run_of
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import read_play, readings
from haggis_replay.rules.plays import legal_plays


def cards(text):
    return c.mask(text.split())


def endings(players, seed):
    """The late positions of a round of random play, each with the seat on turn."""
    random, board = Random(seed), hr.Board.deal(list("ABC"[:players]), seed=seed)
    while not board.is_over:
        state = run_of(board).state
        hidden = sum((held & c.NATURALS).bit_count() for held in state.holdable)
        if state.turn is not None and hidden - len(board.hand(board.turn)) <= 4:
            yield state.copy(), state.turn
        moves = board.legal_moves()
        plain = [move for move in moves if not set(move.play or "") & set("JQK")]
        board.push(random.choice(plain if plain and random.random() < 0.9 else moves))


def deals(unseen, sizes):
    """Every way to deal hands of these sizes."""
    if not sizes:
        yield []
        return
    for hand in map(sum, combinations(c.singles(unseen), sizes[0])):
        yield from ([hand, *rest] for rest in deals(unseen ^ hand, sizes[1:]))


def follow(state, seat, way):
    """Play the way against every legal move of the opponents, and count the ways that it ends."""
    state = state.copy()
    state.play(seat, read_play(c.text(way.play[0]), way.play[1].declaration))
    return 1 if not state.cards_left[seat] else answer(state, seat, way, ())


def answer(state, seat, way, made):
    if state.giver is not None:
        state.give(seat, (seat + 1) % state.seats)
    if state.turn == seat:
        return follow(state, seat, dict(way.replies)[made] if any(made) else way.unanswered)
    ends, mover = 0, state.turn
    for play in [None, *legal_plays(state.holdable[mover], state.on_table)]:
        after = state.copy()
        if play:
            after.play(mover, read_play(c.text(play[0]), play[1].declaration))
        else:
            after.pass_turn(mover)
        assert after.cards_left[mover], "an opponent went out first"
        ends += answer(after, seat, way, (*made, play))
    return ends


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rounds"), [(2, 10), (3, 40)])
def test_a_sure_way_out_holds_against_every_possible_hand(players, rounds):
    proved = answered = 0
    for state, seat in (each for seed in range(rounds) for each in endings(players, seed)):
        known = Knowledge.of(state, "ABC", seat, has_suits=True)
        others = ["ABC".index(opponent.name) for opponent in known.opponents]
        sizes = [opponent.hidden for opponent in known.opponents]
        ways = (sure_way(known, play) for play in known.plays(state.on_table)[:6])
        if sum(sizes) > 3 or not (way := next((w for w in ways if w and w.unanswered), None)):
            continue
        proved, answered = proved + 1, answered + (not way.is_unbeatable)
        # Not from `known`: the cards in the other hands and in the haggis.
        unseen = state.deal.haggis | sum(state.holdable[other] & c.NATURALS for other in others)
        for hands in deals(unseen, sizes):
            for other, hand in zip(others, hands, strict=True):
                state.holdable[other] = hand | state.holdable[other] & c.WILDS
            assert follow(state, seat, way)
    assert proved >= 8
    assert answered >= 3


def way_for(hand, lead, unseen, hidden, wilds="", has_suits=True, barred=False):
    opponents = (Opponent("E", hidden, cards(wilds)),)
    known = Knowledge(cards(hand), cards(unseen), opponents, has_suits, barred)
    return sure_way(known, (cards(lead), max(readings(cards(lead)))))


def test_there_is_no_sure_way_if_one_possible_hand_stops_it():
    assert way_for("4b 9b", "9b", "2b 3b 8r", 2).is_unbeatable
    assert not way_for("4b 9b", "9b", "2b 3b 10r", 2)
    assert not way_for("4b K", "K", "2b 3b 8r", 2, wilds="J Q")
    assert way_for("4b K", "K", "3b 5b 7b 9b", 3)
    assert not way_for("4b K", "K", "3b 5b 7b 9b", 4)


def test_barring_natural_bombs_bars_nothing_else():
    assert way_for("4b K", "K", "3b 5b 7b 9b", 4, barred=True).is_unbeatable
    assert not way_for("4b K", "K", "3b 5b 7b 9b", 4, wilds="J Q", barred=True)
    assert not way_for("4b 8b", "8b", "3b 5b 7b 9b", 4, barred=True)


def test_an_answer_that_goes_out_cannot_be_beaten_in_time():
    assert not way_for("4b 7b K", "7b", "8r 2b", 1)
    assert not way_for("4b 4r 7b K", "7b", "8r 2b", 2).is_unbeatable


def test_unknown_suits_count_against_the_player():
    assert way_for("4b 5b 6b K", "K", "2b 3b", 2)
    assert not way_for("4b 5b 6b K", "K", "7b 8b", 2, has_suits=False)
    board = hr.Board.deal(["A", "B"], seed=1)
    board.push(hr.Move("A", "J"))
    state = run_of(board).state
    known = Knowledge.of(state, "AB", 1, has_suits=False)
    real = state.deal.haggis | state.deal.hands[0]
    assert sorted(c.ranks_in(known.unseen)) == sorted(c.ranks_in(real))
    assert c.ranks_of(known.unseen & c.OF_SUIT[0]) == c.ranks_of(real)
