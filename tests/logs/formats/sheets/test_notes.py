import warnings

import pytest

import haggis_replay as hr
from tests.logs.formats.sheets.helpers import scores


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("round,A,B,X / 1,71,15,4 / 2,20,21,4 / 1,9,42,7 / 2,50,5,7", "look like a label"),
        ("round,A,B,X / 1,71,15,4 / 2,20,21, / total,91,36,4", "look like a label"),
        ("round,A,B,X / 1,71,15,7 / 2,20,21,8", "look like a label"),
        ("X,round,A,B / 4,1,71,15", "look like a label"),
        ("round,A,B,X" + " / 1,71,15,4 / 2,20,21,9" * 6, "in none of 12 rounds"),
        ("round,A,B,Day / 1,71,15,4 / 2,2,11,33", "'Day' is read as a tag"),
        ("round,A,B, / 1,71,15,4 / 2,2,11,33", r"column D \(cell D2\) have no heading"),
        ("round,player,score,Elo / 1,A,71,1500 / 1,B,15,1400", "'Elo' is read as a tag"),
        ("round,A,B,Bet / 1,71,15,15 / 2,2,11,0", "'Bet' is read as a tag"),
        ("round,A,B,Bets / 1,71,15,A 15", "'Bets' is read as a tag, since it is no one player's"),
        ("mano,A,B,Cartas restantes / 1,71,15,4 / 2,2,11,3", "'Cartas restantes' is read as a tag"),
        ("14 March 2026 / round,A,B / 1,71,15 / 1,2,11", "given to all the games below it"),
        ("Giorno,round,A,B / 14.03.2026,1,71,15", "Giorno=date"),
        ("date,A,B,Pot / 2026-03-14,260,90,3 / 2026-03-15,90,260,4", "'Pot' is read as a player"),
    ],
)
def test_a_column_that_may_be_misread_gets_one_note(sheet, text, words):
    with pytest.warns(hr.Note, match=words) as notes:
        scores(sheet(text))
    assert len(notes) == 1


@pytest.mark.parametrize(
    "text",
    [
        "round,A,B / 1,40,5 / 2,40,5",
        "round,A,B,C / 1,71,15,4",
        "round,A,B,C / 1,71,15,4 / 2,9,2,30",
        "round,A,B,Doris Day / 1,71,15,4 / 2,9,2,30",
    ],
)
def test_plain_players_get_no_note(sheet, text):
    with warnings.catch_warnings(action="error"):
        assert len(hr.read(sheet(text)).players) == text.split(" / ")[0].count(",")


def test_rules_that_stop_are_noted(sheet):
    path = sheet("Rules,Round,Ana,Bo / ,1,71,15 / rulebook,1,71,15 / ,2,20,21 / ,1,9,42")
    with pytest.warns(UserWarning, match='"rules" is empty for one game, at cell A5'):
        scores(path)
