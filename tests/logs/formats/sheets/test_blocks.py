import pytest

import haggis_replay as hr
from tests.logs.formats.sheets.helpers import GAME, OTHER, scores


@pytest.mark.parametrize(
    "text",
    [
        "round,Ana,Bo,007 / 1,71,15, / 2,20,21, / 1,9,,42",
        "game,round,Ana,Bo,007 / a,1,71,15, / ,2,20,21, / b,3,9,,42",
        "round,Ana,Bo,007 / 1,71,15, / 2,20,21, / 1,9,,42 / total,100,36,42",
        'round,Ana,Bo / 1,71,15 / 2,20,21 /  / Game 2 / round,Ana,="007" / 1,9,42',
        "player,1,2 / Ana,71,20 / Bo,15,21 / Ana,9 / 007,42",
        "game,player,1,2 / 1,Ana,71,20 / ,Bo,15,21 / 2,Ana,9 / ,007,42",
        "round,player,score / 1,Ana,71 / 1,Bo,15 / 2,Ana,20 / 2,Bo,21 / 1,007,42 / 1,Ana,9",
    ],
)
def test_where_a_game_ends(sheet, text):
    assert scores(sheet(text)) == [GAME, OTHER]
    assert [audit.status for audit in hr.audit_all(sheet(text))] == ["ok", "ok"]


def test_a_player_may_be_called_max(sheet):
    for text in ("round,player,score / 1,Bo,71 / ,Max,15", "player,1 / Bo,71 / Max,15 / Mean,43"):
        assert scores(sheet(text)) == [[{"Bo": 71, "Max": 15}]]


def test_empty_rows_part_games_of_other_players(sheet):
    path = sheet("player,1 / A,71 / B,15 /  / C,40 / D,9 / E,9 /  / F,71 / G,15")
    assert ["".join(game.players) for game in hr.read_all(path)] == ["AB", "CDE", "FG"]


def test_each_game_keeps_its_own_totals(sheet):
    path = sheet("round,A,B,C,D / 1,71,15,, / total,71,15,, / 1,,,9,42 / total,,,9,42")
    assert [game.totals for game in hr.read_all(path)] == [{"A": 71, "B": 15}, {"C": 9, "D": 42}]


@pytest.mark.parametrize(
    ("names", "second"),
    [
        (",Cy,Dee", {"Cy": 9, "Dee": 42}),
        ("Game 2,Bo,Ana", {"Bo": 9, "Ana": 42}),
        (",(points),(points)", {"Ana": 9, "Bo": 42}),
        (",after tea,", {"Ana": 9, "Bo": 42}),
    ],
)
def test_a_row_of_names_above_a_round_1_gives_new_players(sheet, names, second):
    path = sheet(f"Round,Ana,Bo / ,home,away / 1,71,15 / 2,20,21 / {names} / 1,9,42")
    assert scores(path) == [GAME, [second]]


@pytest.mark.parametrize(
    ("title", "day"),
    [
        ("Partita 2 - 3 aprile 2026", "2026-04-03"),
        ("Datum:;03.04.26", "2026-04-03"),  # the first title settles the order
        ("Spring 8 January 2026 - 3 April 2026", "None"),
    ],
)
def test_a_title_dates_the_game_below_it(sheet, title, day):
    path = sheet(f"Game 1;14/03/2026 / round;A;B / 1;71;15 / {title} / round;A;B / 1;9;42")
    assert [str(game.date) for game in hr.read_all(path)] == ["2026-03-14", day]


def test_the_day_of_an_update_dates_no_game(sheet):
    assert hr.read(sheet("Last updated 14/03/2026 / round,A,B / 1,71,15")).date is None
