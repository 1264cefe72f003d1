"""Records that a program builds."""

import datetime
import re
from decimal import Decimal
from uuid import UUID

import pytest

import haggis_replay as hr
from tests.helpers import EXAMPLE, SAMPLES, game

USES = {
    "audit": hr.audit,
    "replay": hr.replay,
    "load": lambda record: hr.load([record]).moves,
    "review": hr.review,
    "board": hr.Board.from_game,
}
MALFORMED = [
    (hr.Move("North"), 'move 1: a move needs exactly one of "play"'),
    (hr.Move("North", "3g", bet=15), "exactly one"),
    (hr.Move("North", "3x"), "unknown card '3x'"),
    (hr.Move("North", "3g", "single 3"), "unknown reading 'single 3'"),
    (hr.Move("Nort", "3g"), "did you mean North"),
    ({"player": "North"}, "expected a Move"),
]


@pytest.mark.parametrize("use", USES)
def test_a_malformed_move_is_explained_wherever_it_is_used(use):
    for move, words in MALFORMED:
        with pytest.raises(hr.HaggisError, match=re.escape(words)):
            USES[use](game(hr.Round(moves=[move])))


@pytest.mark.parametrize(
    ("round_", "words"),
    [
        (hr.Round(moves=5), 'in "moves", expected a list'),
        (hr.Round(hands=["2r"], moves=[]), 'round 1: in "hands", expected an object'),
        (hr.Round(scores={"North": 1.5}), "not a whole number"),
        (hr.Round(moves=[], extra=5), '"extra" is a dict'),
    ],
)
def test_a_malformed_round_is_explained(round_, words):
    with pytest.raises(hr.HaggisError, match=words):
        hr.audit(game(round_))


@pytest.mark.parametrize(
    "move",
    [
        hr.Move("North", "7R"),
        hr.Move("north ", "r7"),
        hr.Move("North", ("7r",)),
        hr.Move("North", "7r", bet=0),
    ],
)
def test_the_audit_to_dict_and_the_board_read_a_move_alike(move):
    record = game(hr.Round(moves=[move]))
    assert [finding.code for finding in hr.audit(record).findings] == ["unfinished"]
    assert record.to_dict()["rounds"][0]["moves"] == [{"player": "North", "play": "7r"}]
    board = hr.Board.from_hands({"North": None, "East": None}, leader="North")
    board.push(move)
    for played in (board, hr.Board.from_game(record)):
        assert played.to_game().rounds[0].moves == [hr.Move("North", "7r")]


def test_a_score_for_someone_who_is_not_a_player_is_never_dropped_in_writing():
    with pytest.raises(hr.LogError, match="unknown player 'Zed'"):
        game(hr.Round(scores={"North": 30, "Zed": 1})).to_dict()


def test_a_game_that_was_read_and_then_changed_is_checked_too():
    record = hr.read(SAMPLES / "two_players.json")
    record.rounds[1].moves[2] = hr.Move("North")
    with pytest.raises(hr.HaggisError, match="round 2, move 3"):
        hr.audit(record)


def test_what_is_only_untidy_is_audited_and_left_as_it_was():
    record = game(hr.Round(moves=(hr.Move("North", "9r 7r 8r"),)), tags={"odds": float("nan")})
    assert hr.audit(record).status == "ok"
    assert record.rounds[0].moves[0].play == "9r 7r 8r"


@pytest.mark.parametrize("round_", [hr.Round(), hr.Round(comment="to come")])
def test_a_round_with_no_moves_yet_is_unfinished(round_, tmp_path):
    record = game(EXAMPLE, round_)
    hr.write(record, tmp_path / "a.json")
    for audit in (hr.audit(record), hr.audit(tmp_path / "a.json"), hr.replay(record).audit):
        assert [finding.code for finding in audit.findings] == ["unfinished"]
    assert hr.load([record]).rounds.height == len(record.players)


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        ("game", "id", UUID(int=5)),
        ("game", "target", 0),
        ("game", "target", float("inf")),
        ("game", "date", datetime.datetime(2026, 3, 14, 19, 30)),
        ("game", "extra", {"owner": object(), "Players": 3}),
        ("round", "comment", float("nan")),
        ("round", "scores", {"North": Decimal(77)}),
        ("play", "extra", {"took": datetime.timedelta(seconds=3)}),
        ("play", "bet", 0),
        ("pass", "bet", 0),
        ("pass", "declared", "set"),
        ("pass", "declared", "nothing"),
        ("game", "format", "ours"),
    ],
)
def test_what_no_file_could_hold_is_harmless_in_memory(part, field, value):
    record = game(EXAMPLE)
    (round_,), totals = record.rounds, hr.audit(record).totals
    parts = {"play" if m.play else "pass": m for m in round_.moves if m.play or m.passed}
    setattr({"game": record, "round": round_, **parts}[part], field, value)
    audit = hr.audit(record)
    assert (audit.findings, audit.totals) == ([], totals)
    assert len(hr.replay(record).steps) == len(hr.replay(game(EXAMPLE)).steps)
    assert hr.load([record]).rounds["score"].sum() == sum(totals.values())


def test_names_stay_as_a_program_gave_them_and_a_stranger_is_a_warning():
    scores = {"ann": 30, " Ann": 5}
    audit = hr.audit(hr.Game(players=[*scores], rounds=[hr.Round(scores={**scores, "Zed": 1})]))
    assert audit.totals == scores
    assert "'Zed' is not a player" in audit.findings[0].message


def test_odd_moves_are_refused_or_written_clean(tmp_path):
    path = tmp_path / "a.json"
    for move, words in MALFORMED:
        with pytest.raises(hr.HaggisError, match=re.escape(words)):
            hr.write(game(hr.Round(moves=[move])), path)
    assert not path.exists()
    hr.write(game(hr.Round(moves=[hr.Move("north", "J 8R 7r", "7 - 9")])), path)
    assert '{"player": "North", "play": "7r 8r J", "as": "7-9"}' in path.read_text()


def test_from_dict_takes_typed_forms_and_to_dict_gives_the_clean_one():
    record = hr.Game.from_dict(
        {
            "Players": ("A", "B"),
            "date": datetime.datetime(2026, 3, 14, 19, 30),
            "rounds": [{"moves": [{"player": "a", "play": ["J", 7, "7H"], "mood": "grim"}]}],
        }
    )
    assert record.to_dict() == {
        "format": "haggis-log/1",
        "date": "2026-03-14",
        "time": "19:30:00",
        "players": ["A", "B"],
        "rounds": [{"moves": [{"player": "A", "play": "7r 7 J", "mood": "grim"}]}],
    }
    assert hr.Game.from_dict(game(EXAMPLE).to_dict()) == game(EXAMPLE)
    for bad in [{"players": ["A"]}, [1], {"players": ["A", "B"], "rounds": [object()]}]:
        with pytest.raises(hr.HaggisError):
            hr.Game.from_dict(bad)
