"""The compiled moves and round are a second copy of the rules, and are held to the first."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import haggis_replay as hr
from haggis_replay.engine.encoding import PASS, encode_play, encode_reading
from haggis_replay.engine.expert.rules import MAX_MOVES, generate_moves, settled_points
from haggis_replay.engine.expert.view import encode_view
from haggis_replay.play.board import run_of
from haggis_replay.rules import cards as c
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.rulesets import NAMED

pytestmark = pytest.mark.slow


def generated(hand, on_table, prune=False):
    found = np.zeros(MAX_MOVES, np.int64)
    return sorted(found[: generate_moves(hand, encode_reading(on_table), prune, found)].tolist())


@st.composite
def hands(draw):
    """Some are dense, from few suits or few ranks, since those have the long and wide plays."""
    suits, low = draw(st.integers(1, 5)), draw(st.integers(2, 8))
    ranks = range(low, draw(st.integers(low + 2, 10)) + 1)
    deck = [c.card(rank, suit) for rank in ranks for suit in range(suits)]
    random = Random(draw(st.integers()))
    return sum(random.sample(deck, random.randint(1, min(14, len(deck))))) | draw(WILDS)


WILDS = st.integers(0, 7).map(lambda wilds: wilds * c.JACK)


@given(hands(), hands(), st.randoms())
def test_the_generator_gives_just_the_legal_plays(hand, other, random):
    for on_table in (None, *(random.choice(legal_plays(other))[1] for _ in range(6))):
        plays = legal_plays(hand, frozenset([on_table] if on_table else []))
        expected = sorted([encode_play(*play) for play in plays] + ([PASS] if on_table else []))
        assert generated(hand, on_table) == expected
        assert set() < set(generated(hand, on_table, prune=True)) <= set(expected)


def test_the_richest_hands_fit_the_list_of_moves():
    blocks = [(width, 14 // width + 1) for width in range(1, 6)]
    for suits, ranks in blocks:
        cards = [
            c.card(rank, suit) for rank in range(3, min(11, 3 + ranks)) for suit in range(suits)
        ]
        assert len(legal_plays(sum(cards[:14]) | c.WILDS)) < MAX_MOVES / 2


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(
    "rules", [*NAMED, "basic,first_out_bonus=5,lost_bet=winner_and_non_bettors"]
)
def test_the_compiled_round_follows_the_board(rules, players):
    for seed in range(8):
        random, board = Random(seed), hr.Board.deal([*"ABC"[:players]], rules=rules, seed=seed)
        while not board.is_over:
            bettor = random.choice(board.players)
            if (amounts := board.legal_bets(bettor)) and random.random() < 0.5:
                board.push(hr.Move(bettor, bet=random.choice(amounts)))
            moves = board.legal_moves()
            board.push(moves[0] if random.random() < 0.4 else random.choice(moves))
            now = encode_view(run_of(board), 0, 0).now
            if run_of(board).state.turn is not None:
                assert board.players[now["turn"]] == board.turn
        first = np.eye(3, dtype=np.float32)[now["first"]]
        assert now["over"]
        assert [settled_points(now, seat, first) for seat in range(players)] == [
            *board.scores.values()
        ]
