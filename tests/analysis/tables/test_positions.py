import re
from random import Random

import polars as pl
import pytest

import haggis_replay as hr
from tests.helpers import EXAMPLE, RED_AND_BLUE, REPO, WALKOVER, game, round_

POINTS = {"3": 1, "5": 1, "7": 1, "9": 1, "J": 2, "Q": 3, "K": 5}


def without_suits(record, share):
    """The game with about this share of its suits left out, in hands and plays alike."""
    random = Random(1)

    def blurred(cards):
        return re.sub("[bygro]", lambda suit: "" if random.random() < share else suit[0], cards)

    for each in record.rounds:
        each.hands = {player: blurred(hand) for player, hand in each.hands.items()}
        for move in each.moves:
            move.play = move.play and blurred(move.play)
    return record


def faced(board, player):
    position, first = board.position, board.players.index(player)
    own, *others = position.seats[first:] + position.seats[:first]
    opponent = min((seat for seat in others if seat.cards_left), key=lambda seat: seat.cards_left)
    plays = [action.cards for action in position.trick if action.cards]
    points = sum(POINTS.get(card.rstrip("bygro"), 0) for cards in plays for card in cards)
    to_beat = sorted(plays[-1]) if plays else None
    return sorted(own.cards + own.wilds), to_beat, points, opponent.cards_left, len(opponent.wilds)


@pytest.mark.parametrize(
    ("players", "rules", "suits_left_out"),
    [(2, "basic", 0), (3, "basic", 0), (3, "rulebook", 0), (2, "bga", 1), (3, "bga", 0.3)],
)
def test_every_position_is_the_boards(players, rules, suits_left_out):
    record = next(hr.simulate(players=players, rules=rules, seed=22, target=150))
    record = without_suits(record, suits_left_out)
    expected = []
    for number, each in enumerate(record.rounds, 1):
        board = hr.Board.from_game(record, round=number, move=0)
        for index, move in enumerate(each.moves, 1):
            if move.play or move.passed:
                expected.append((1, number, index, move.player, *faced(board, move.player)))
            board.push(move)
    positions = hr.load(record).positions.with_columns(pl.col("hand", "to_beat").list.sort())
    assert len(expected) > 40
    assert positions.rows() == expected


def test_an_unknown_hand_is_null_and_a_known_one_is_in_order():
    tables = hr.load(game(round_(WALKOVER, hands=[RED_AND_BLUE])), preload=["positions"])
    assert tables.positions.drop("game", "round").rows() == [
        (1, "North", [*RED_AND_BLUE.split(), *"JQK"], None, 0, 17, 3),
        (2, "East", None, RED_AND_BLUE.split(), 6, 3, 3),
        (3, "North", [*"JQK"], None, 0, 17, 3),
    ]
    assert hr.load([]).positions.schema == tables.positions.schema


@pytest.mark.parametrize("table", ["positions", "rounds"])
def test_an_old_export_has_the_positions_and_margins_of_its_logs(table):
    stored = REPO / "tests/data/bb04bf4"
    old, new = (getattr(hr.load(stored / name), table) for name in ("export", "log.jsonl"))
    assert old.height
    assert old.equals(new)


def test_a_margin_is_the_score_less_the_mean_opponents():
    assert hr.load(game(EXAMPLE)).rounds["margin"].to_list() == [68, -68]


def test_a_position_is_a_key_unless_a_tag_has_its_name():
    tables = hr.load(game(EXAMPLE, tags={"hand": "left", "trick_points": "few"}))
    answer = hr.bomb_usage(tables, by="hand,trick_points,opponent_cards")
    assert answer.rows()[0][:4] == ("left", "few", 4, 1)


def test_a_list_of_cards_is_a_key_as_text_and_an_expression_reads_the_list():
    answer = hr.bomb_usage(hr.load(game(EXAMPLE)), by=["to_beat", pl.col("to_beat").list.len()])
    assert answer.select("to_beat", "to_beat_group", "played").rows() == [("6b", 1, 1)]
