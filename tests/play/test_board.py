import copy
import gc
import pickle
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

import haggis_replay as hr
from haggis_replay.play.known_cards import with_whole_hands
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import readings
from tests.helpers import (
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    SAMPLES,
    THREE,
    WALKOVER,
    errors,
    game,
    moves,
    round_,
)
from tests.play.rounds import TERMS, boards, played_out, random_move, stripped

HANDS = {"North": RED_AND_BLUE, "East": GREEN_AND_YELLOW}
SEVENS = "2b 2r 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r 9b 9r"
RUN = "2g 2y 3g 3y 4g 4y 5y 6g 6y 7g 7y 8g 10g 10y"
NO_SUITS = str.maketrans("", "", c.SUITS)
every_table = pytest.mark.parametrize(("rules", "seats"), TERMS)


def refusal(board, move):
    """What the audit says of the board's log with one more move."""
    log = board.to_game()
    log.rounds[0].moves.append(move)
    log.rounds[0].scores.clear()
    return next((finding.message for finding in errors(log)), None)


def all_that_shows(board):
    bets = [board.legal_bets(player) for player in board.players]
    hands = [board.hand(player) for player in board.players]
    return board.turn, board.scores, board.history, board.position, bets, hands, board.to_game()


def other_moves(board, random):
    player = board.turn
    held = board.hand(player) or [*c.CARDS]
    yield hr.Move(player, passed=True)
    if not any(event.gift for event in board.history[-1:]):  # a `give` may confirm such a gift
        yield hr.Move(player, give=random.choice(board.players))
    for size in (1, 2, 3, 4):
        start = random.randrange(len(held))
        cards = random.sample(near := held[start : start + size + 1], min(size, len(near)))
        cards = sorted(cards, key=held.index)
        suited = [name if name in c.CARDS else name + "r" for name in cards]
        for declared in {r.declaration for r in readings(c.mask(suited))} | {"set"}:
            yield hr.Move(player, " ".join(cards), declared)


def check_against_the_audit(board, random):
    legal = board.legal_moves()
    assert len(set(map(repr, legal))) == len(legal)
    for move in [*random.sample(legal, min(len(legal), 6)), *other_moves(board, random)]:
        why = refusal(board, move)
        assert (why is None) == (move in legal), (move, why)
        if why:
            with pytest.raises(hr.HaggisError) as raised:
                board.push(move)
            assert str(raised.value) == why
    bettor = random.choice(board.players)
    accepted = [n for n in (0, 5, 15, 20, 30) if not refusal(board, hr.Move(bettor, bet=n))]
    assert board.legal_bets(bettor) == accepted


@pytest.mark.slow
@every_table
def test_the_audit_accepts_each_legal_move_and_refuses_others(rules, seats):
    random = Random(f"{rules} {seats}")
    for board in boards(rules, seats, random):
        if not board.is_over and random.random() < 0.4:
            check_against_the_audit(board, random)
    assert (board.legal_moves(), hr.audit(board.to_game()).findings) == ([], [])


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(("share", "hands"), [(1, 1), (0.5, 1), (0, 0.01)])
def test_legal_moves_with_unknown_suits_or_hands(seats, share, hands):
    random = Random(seats)
    whole = played_out("rulebook", seats, random)
    log = stripped(whole, random, deal=share, plays=share, hands=hands)
    played = log.rounds[0].moves
    for made in range(len(played) // 2, len(played), 3):
        check_against_the_audit(hr.Board.from_game(log, move=made), random)


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_a_replay_lists_the_boards_plays_and_works_out_a_missing_hand(seats, share):
    random = Random(seats)
    log = stripped(played_out("rulebook", seats, random), random, deal=share, plays=share)
    for step in hr.replay(log)[10::5]:
        legal = hr.Board.from_game(log, move=step.move).legal_moves()
        plays = [" ".join(action.cards) or None for action in step.position.legal_plays()]
        assert plays == [move.play for move in legal if not move.give]

    record = log.rounds[0]
    missing = record.hands.pop("East")
    whole = with_whole_hands(record, log.players)
    assert whole.hands["East"].translate(NO_SUITS) == missing.translate(NO_SUITS)
    assert share or whole.hands["East"] == missing
    assert not errors(replace(log, rounds=[whole]))


def test_a_bare_hand_has_every_play_of_the_hand_with_suits():
    whole = hr.Board.deal(["North", "East"], seed=4)
    bare = hr.Board.from_game(stripped(whole.to_game()))
    expected = {(m.play.translate(NO_SUITS), m.declared) for m in whole.legal_moves()}
    assert expected < {(move.play, move.declared) for move in bare.legal_moves()}


def test_a_bare_3579_is_one_move_however_many_ways_there_are_to_make_it():
    board = hr.Board.from_hands({"North": "2 2 2 2 3 5 5 7 7 7 9 9 9 9", "East": None})
    assert board.legal_moves().count(hr.Move("North", "3 5 7 9", "bomb")) == 1
    assert "3 5 7 9 (3579 bomb)" in map(str, board.position.legal_plays())


@pytest.mark.slow
@every_table
def test_pop_undoes_push_and_a_copy_goes_its_own_way(rules, seats):
    random = Random(f"{rules} {seats}")
    for board in boards(rules, seats, random):
        if not board.is_over:
            before, legal = all_that_shows(board), board.legal_moves()
            move = random_move(board, random)
            for other in (copy.copy(board), board.seen_by(board.turn)):
                other.push(move)
            assert all_that_shows(board) == before
            board.push(move)
            assert board.pop() == move
            assert (all_that_shows(board), board.legal_moves()) == (before, legal)


def with_hidden_cards_shuffled(board, viewer, random):
    log = board.to_game()
    record = log.rounds[0]
    played = {name for move in record.moves for name in (move.play or "").split()}
    parts = {p: hand.split() for p, hand in record.hands.items() if p != viewer}
    parts[None] = record.haggis.split()
    hidden = [name for part in parts.values() for name in part if name not in played]
    random.shuffle(hidden)
    dealt = {
        p: " ".join(n if n in played else hidden.pop() for n in part) for p, part in parts.items()
    }
    record.haggis = dealt.pop(None)
    record.hands |= dealt
    return hr.Board.from_game(hr.Game.from_dict(log.to_dict()), leader=board.players[0])


def numbers_and_text_within(value):
    found, seen, waiting = set(), set(), [value]
    while waiting:
        if isinstance(item := waiting.pop(), int | str):
            found.add(item)
        elif id(item) not in seen and not isinstance(item, type):
            seen.add(id(item))
            waiting += gc.get_referents(item)
    return {item for item in found if isinstance(item, int) or item[:1].isdigit()}


@pytest.mark.slow
@every_table
def test_a_view_is_the_same_whatever_the_hidden_cards_are(rules, seats):
    random = Random(f"{rules} {seats}")
    for board in boards(rules, seats, random):
        viewer = board.turn or "East"
        one, other = (
            with_hidden_cards_shuffled(board, viewer, random).seen_by(viewer) for _ in range(2)
        )
        assert all_that_shows(one) == all_that_shows(other)
        assert numbers_and_text_within(one) == numbers_and_text_within(other)
        assert one.legal_moves() == board.legal_moves()
        from_its_log = hr.Board.from_game(one.to_game(), leader="North")
        for seat, left in enumerate(one._state.cards_left):  # a log also reveals an emptied hand
            assert not left or one._state.holdable[seat] == from_its_log._state.holdable[seat]


def test_a_view_drops_comments_and_cannot_be_turned_into_another():
    board = hr.Board.from_hands(HANDS)
    board.push(hr.Move("North", "2b", comment="keeping 8b 8r"))
    view = board.seen_by("east")
    assert (view.hand("North"), view.history[0].move.comment) == (None, None)
    assert b"8r" not in pickle.dumps(view)
    with pytest.raises(hr.HaggisError, match="only what East could see"):
        view.seen_by("North")


def test_readings_left_open_can_each_be_answered_on_the_board_and_in_a_replay():
    log = game(round_("N 7r J Q", hands=[SEVENS, RUN]))
    board = hr.Board.from_game(log)
    assert hr.Move("East", "6g 7g 8g", "6-8") in board.legal_moves()
    for position in (board.position, hr.replay(log)[0].position.seen_by("East")):
        plays = [" ".join(action.cards) or None for action in position.legal_plays()]
        assert plays == [move.play for move in board.legal_moves()]


def test_the_history_tells_what_each_move_brought_about():
    *_, answer, bomb, give = hr.Board.from_game(game(THREE, players=3)).history
    assert (str(answer.reading), answer.trick, answer.exit) == ("single K", None, None)
    assert (bomb.reading.bomb, bomb.exit, bomb.trick) == ("QK", (1, 16), ("North", 18, True))
    assert (bomb.gift, give.gift, give.trick) == (None, ("North", "West", 18), None)
    assert hr.Board.from_game(game(WALKOVER)).history[-1].gift == ("North", "East", 10)


def test_a_board_from_a_log_knows_how_the_game_stands():
    log = game(EXAMPLE, round_(scores=(30, 200)), WALKOVER, target=400)
    board = hr.Board.from_game(log, move=0)
    assert (board.totals, board.target) == ({"North": 107, "East": 209}, 400)
    assert (board.turn, board.scores, board.position.round) == ("North", None, 3)
    assert hr.Board.from_game(log, round=1).scores == {"North": 77, "East": 9}
    assert hr.Board.from_game(log).position.seat("East").total == 219
    assert hr.Board.from_game(game(round_(scores=(300, 9)), WALKOVER), round=1).target == 350
    assert hr.Board.from_game(game("N 2r", WALKOVER)).totals is None
    assert hr.Board.from_game(SAMPLES / "two_players.json").is_over


def test_who_leads():
    assert hr.Board.from_game(game(EXAMPLE), move=2).turn == "East"
    assert hr.Board.from_game(game(EXAMPLE), move=2, leader="North").turn == "North"
    assert hr.Board.from_game(game(EXAMPLE, "")).turn == "East"
    with pytest.raises(hr.HaggisError, match="it is East's turn to lead"):
        hr.Board.from_hands(HANDS, leader="East").push(hr.Move("North", "2b"))
    anyone = hr.Board.from_hands(HANDS)
    anyone.push(hr.Move("East", "2g"))
    assert anyone.turn == "North"


def test_moves_are_taken_as_people_type_them_and_kept_apart_from_the_callers():
    board = hr.Board.from_hands({"North": RED_AND_BLUE.upper().split(), "East": None})
    typed, passing = hr.Move("north", "R2,b2"), hr.Move("East", passed=True)
    for move in (typed, passing, hr.Move("North", "3 4 5")):
        board.push(move)
    passing.player = board.history[0].move.player = "Nobody"
    assert board.to_game().rounds[0].moves == moves("N 2b 2r / E pass / N 3 4 5")
    assert board.hand("North")[:4] == ("3", "4", "5", "6b")
    assert (board.pop().play, board.hand("North")[:2]) == ("3 4 5", ("3b", "3r"))


def test_a_seed_gives_one_deal():
    one, same, other = (hr.Board.deal(["A", "B"], seed=seed).to_game() for seed in (1, 1, 2))
    assert one == replace(same, origin=one.origin)
    assert one.rounds != other.rounds


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hr.Board.deal(["A"]), "two or three players"),
        (lambda: hr.Board.deal("AB"), "expected a list"),
        (lambda: hr.Board.deal(["A", "B"], rules="rulbook"), "did you mean rulebook"),
        (lambda: hr.Board.from_hands({"A": "2b 3b", "B": None}), "each player is dealt 14"),
        (lambda: hr.Board.from_hands({"A": "2x", "B": None}), "unknown card '2x'"),
        (lambda: hr.Board.from_hands(HANDS, leader="West"), "unknown player 'West'"),
        (lambda: hr.Board.from_hands(HANDS, totals={"East": 3}), "every player"),
        (lambda: hr.Board.from_hands(HANDS).pop(), "no move to take back"),
        (lambda: hr.Board.from_hands(HANDS).push(hr.Move("North")), "exactly one of"),
        (lambda: hr.Board.from_hands(HANDS).push("2b"), "expected a Move"),
        (lambda: hr.Board.from_game(game(WALKOVER), round=2), "no round 2"),
        (lambda: hr.Board.from_game(game(WALKOVER), move=4), "no move 4"),
        (lambda: hr.Board.from_game(game("N 9r / E 2r")), "round 1, move 2: East's 2r does not"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(hr.HaggisError, match=words):
        call()


def test_numpys_numbers_serve_as_seeds_and_places_and_other_things_are_refused():
    board = hr.Board.deal(["North", "East"], seed=np.int64(3))
    game = board.to_game()
    assert game == hr.Board.deal(["North", "East"], seed=3).to_game()
    assert hr.Board.from_game(game, round=np.int32(1), move=np.int32(0)).to_game() == game
    with pytest.raises(hr.HaggisError, match="a seed is a number or text"):
        hr.Board.deal(["North", "East"], seed=[3])
    for place in ({"round": "1"}, {"move": 0.0}):
        with pytest.raises(hr.HaggisError, match="whole numbers"):
            hr.Board.from_game(game, **place)


def test_a_hand_that_follows_from_a_deal_with_a_bare_rank_plays_the_suits_that_it_shows():
    hands = {"North": None, "East": "2 2r 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r 8b 8r"}
    board = hr.Board.from_hands(hands, haggis="9b 9g 9r 9y 10b 10g 10r 10y")
    plays = [move.play for move in board.legal_moves()]
    assert {"2", "8g", "8g 8y"} <= set(plays)
    assert plays == [" ".join(action.cards) for action in board.position.legal_plays()]


def test_moves_can_key_a_dictionary():
    board = hr.Board.deal(["North", "East"], seed=1)
    places = {move: place for place, move in enumerate(board.legal_moves())}
    assert [places[move] for move in board.copy().legal_moves()] == list(range(len(places)))
