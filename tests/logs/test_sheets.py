"""Score sheets as text. A `/` stands for the end of a line."""

import gzip
import warnings
import zipfile

import pytest

import haggis_replay as hr
from haggis_replay.logs.records import Itemised
from tests.helpers import SAMPLES

GAME = [{"Ana": 71, "Bo": 15}, {"Ana": 20, "Bo": 21}]
OTHER = [{"Ana": 9, "007": 42}]
TOTALS = {"Ana": 91, "Bo": 36}


@pytest.fixture
def sheet(tmp_path):
    def save(text, name="scores.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.replace(" / ", "\r\n").encode(encoding))
        return tmp_path / name

    return save


def scores(path, **options):
    return [[round_.scores for round_ in game.rounds] for game in hr.read_all(path, **options)]


def first_error(path, **options):
    findings = (f for audit in hr.audit_all(path, **options) for f in audit.findings)
    return next(finding for finding in findings if finding.severity == "error")


@pytest.mark.parametrize(
    "text",
    [
        "round,Ana,Bo / 1,71,15 / 2,20,21",
        "sep=; / ROUND ; Ana ; Bo / 1;71,0;15,00 / 2;20;21",
        'Round\tAna\tBo / R1\t"71"\t15.0 / R2\t+20\t2.1E+01',
        "Round #|Ana|Bo / 1.|71|15 / 2.|20|21",
        "Club night, round two;;; / ;;; / ;Round;Ana;;Bo; / ;1;71;;15 / ;;; / ;2;20;;21 / Tea: Bo",
        "Round,Ana,Bo / ,(points),(points) / 1,71,15 / Round,Ana,Bo / 2,20,21 / 3,, / 4,,",
        "Round,Ana,Bo,Cy / 1,71,15,- / 2,20,21,- / Total,91,36,0 / Average,45.5,18,",
        "Table,Round,Ana,Bo,Total,Venue / 2,1,71,15,86,Room 5 / 2,2,20,21,41,",
        "Round,Ana,Bo,Comment / 1,71,15, / 2,20,21,round",
        ",Round,Ana,Bo / 0,1,71,15 / 1,2,20,21",
        "Player,1,2,3 / Ana,71,20, / ,,, / Bo,15,21, / Total,86,41,0",
        "player,Round 2,Round 1 / Ana,20,71 / Bo,21,15",
        "round,player,score / 1,Ana,71 / 1,Bo,15 / 2,BO,21 / 2,ana,20",
        "round,player,score / 1,Ana,71 / ,Bo,15 / 2,Ana,20 / ,Bo,21",
        "game,round,Ana,Bo / 1,1,71,15 / 1.0,2,20,21",
        "game,round,player,score / a,1,Ana,71 / ,1,Bo,15 / ,2,Ana,20 / ,2,Bo,21 / Total,6,,127",
        "date,player,1,2 / ,Ana,71,20 / ,Bo,15,21 / Total,,86,41",
        "player,round,score / Ana,1,71 / Ana,2,20 / Bo,1,15 / Bo,2,21",
    ],
)
def test_one_game_however_it_is_kept(sheet, text):
    assert scores(sheet(text)) == [GAME]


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


@pytest.mark.parametrize("heading", ["Table No.", "Match week", "Wk", "Cards left", "Tisch #"])
def test_a_label_above_numbers_is_a_tag(sheet, heading):
    with warnings.catch_warnings(action="error"):
        game = hr.read(sheet(f"round,Ana,Bo,{heading} / 1,71,15,4 / 2,20,21,4.0"))
    assert (game.players, game.tags) == (["Ana", "Bo"], {heading.lower(): "4"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("round,A,B,X / 1,71,15,4 / 2,20,21,4 / 1,9,42,7 / 2,50,5,7", "look like a label"),
        ("round,A,B,X / 1,71,15,4 / 2,20,21, / total,91,36,4", "look like a label"),
        ("round,A,B,X / 1,71,15,7 / 2,20,21,8", "look like a label"),
        ("X,round,A,B / 4,1,71,15", "look like a label"),
        ("round,A,B,X" + " / 1,71,15,4 / 2,20,21,9" * 6, "in none of 12 rounds"),
        ("round,A,B,Day / 1,71,15,4 / 2,2,11,33", "'Day' is read as a tag"),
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


def test_empty_rows_part_games_of_other_players(sheet):
    path = sheet("player,1 / A,71 / B,15 /  / C,40 / D,9 / E,9 /  / F,71 / G,15")
    assert ["".join(game.players) for game in hr.read_all(path)] == ["AB", "CDE", "FG"]


@pytest.mark.parametrize(
    "text",
    [
        "round,Ana,Bo / 1,71,15 / 2,20,21 / Summe:,91,36",
        "round,Ana,Bo / 1,71,15 / 2,20,21 / ,91,36",
        "date,round,Ana,Bo / 2026-03-14,1,71,15 / ,2,20,21 / Total,,91,36",
        "round,Ana,total,Bo,total / 1,71,71,15,15 / 2,20,91,21,36",
        "round,Ana,Bo,Ana total,Total Bo / 1,71,15,71,15 / 2,20,21,91,36",
        "player,1,2,total / Ana,71,20,91 / Bo,15,21,36",
        "round,player,score,total / 1,Ana,71,71 / 1,Bo,15,15 / 2,Ana,20,91 / 2,Bo,21,36",
        "round,player,score,total / 1,Ana,71,91 / 1,Bo,15,36 / 2,Ana,20,91 / 2,Bo,21,36",
        "round,player,score / 1,Ana,71 / 1,Bo,15 / 2,Ana,20 / 2,Bo,21 / total,Ana,91 / ,Bo,36",
        "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3 / Ana,91,Bo,36,, / Cy,,Dee,",
        "score B,player B,score A,player A / 36,Bo,91,Ana",
    ],
)
def test_written_totals(sheet, text):
    game = hr.read(sheet(text))
    assert (game.players, game.totals, hr.audit(game).status) == (["Ana", "Bo"], TOTALS, "ok")


@pytest.mark.filterwarnings("ignore:.*does not carry over")
def test_what_a_sheet_says_of_the_game(sheet):
    path = sheet(
        "Game,Date,Time,Rules,Target,Comment,Venue,Round,Ana,Bo / "
        "final,14.03.2026,7:30 PM,Rulebook,350,close,Café,1,71,15 / ,,,,,,,2,20,21 / "
        ",03/04/2026,,,,,,1,71,15"
    )
    first, second = hr.read_all(path)
    assert first.to_dict() == {
        "format": "haggis-log/1",
        "id": "final",
        "date": "2026-03-14",
        "time": "19:30",
        "players": ["Ana", "Bo"],
        "rules": "rulebook",
        "target": 350,
        "tags": {"venue": "Café"},
        "comment": "close",
        "rounds": [{"scores": line} for line in GAME],
    }
    assert (second.id, second.rules, second.date) == (None, None, None)
    assert ("bad_date", "cell B4") in [(f.code, f.spot) for f in hr.audit(second).findings]


def test_each_game_keeps_its_own_totals(sheet):
    path = sheet("round,A,B,C,D / 1,71,15,, / total,71,15,, / 1,,,9,42 / total,,,9,42")
    assert [game.totals for game in hr.read_all(path)] == [{"A": 71, "B": 15}, {"C": 9, "D": 42}]


@pytest.mark.parametrize(
    ("yes", "no"), [("x", "-"), ("WAHR", "FALSCH"), ("1", "0"), ("Ana", "Ana")]
)
def test_parts_bets_and_who_went_out(sheet, yes, no):
    path = sheet(
        "round;player;going out;cards;bets;score;bet;out / "
        f"1;Ana;20;12;45;77;little;{yes} / 1;Bo;;9;;9;30;{no}"
    )
    ana, bo = (
        Itemised(20, 12, 45, score=77, bet=15, out=True),
        Itemised(cards=9, score=9, bet=30, out=False),
    )
    assert scores(path) == [[{"Ana": ana, "Bo": bo}]]


def test_a_total_that_adds_up_a_rows_parts_is_its_score(sheet):
    path = sheet(
        "round,player,going out,cards,total / 1,A,20,12,32 / 1,B,0,9,9 / 2,A,0,5,5 / 2,B,5,20,25"
    )
    assert (hr.audit(path).status, hr.audit(path).totals) == ("ok", {"A": 37, "B": 34})


@pytest.mark.parametrize(
    ("text", "spot", "words"),
    [
        ("round,Ana,Bo / 1,61,ten", "cell C2", "in Bo's score, 'ten' is not a whole number"),
        ("round,A,B,C / 1,61,9,9 / 2,5,5,#REF!", "cell D3", "'#REF!' is not a whole number"),
        ("round,Ana,Bo / 1,61.5,9", "cell B2", "not a whole number"),
        ("round,Ana,Bo / 1,61,9 / 2,-,40", "cell B3", "write 0"),
        ("round,Ana,Bo / 1,61,9 / 3,9,40", "cell B3", "round 3 follows round 1"),
        ("round,Ana,Bo / 1,61,9 / 2,9,40 / 2,9,40", "cell B4", "in round 2 is given twice"),
        ("round,Ana,Bo / 1,61,9 / two,9,40", "cell A3", "'two' is no round"),
        ("round,Ana,Bo / 1,61,9 / ,9,40 / 3,5,5", "cell A3", "these scores have no round"),
        ("round,Ana,ana,Bo / 1,61,9,9", "cells B2, C2", "the column 'ana' is given twice"),
        ("round,A,B,C,D / 1,61,9,9,9", "cells B2:E2", "this game has 4"),
        ("rules,round,A,B / rulbook,1,61,9", "cell A2", "did you mean rulebook"),
        ("rules,round,A,B / bga,1,61,10 / basic,2,61,9", "cell A3", "changes within a game"),
        ("round,player,score,out / 1,A,61,maybe / 1,B,9,", "cell D2", "'maybe' is no mark"),
        ("round,player,score / 1,A,61 / 1,,9", "cell C3", "no player"),
        ("player 1,score 1,player 2,score 2 / A,260,B,", "cell C2", "'B' has no score"),
        ('round,A,B,comment / 1,61,9,"oops / 2,9,40,', None, "a quote is never closed"),
        ("player 1,score 1,player 2,score 2 / A,n/a,B,9", "cell A2", "'A' has no score"),
        ("round,A,B,C / 1,61,9, / 2,9,,40 / 3,9,40,", "cell D3", "is C misspelt, or in the wrong"),
        ("round,A,B,round,C,D / ,,,1,61,9", "cell D2", "'round' is given twice"),
        ("game,round,A,B / #REF!,1,61,9", "cell A2", "has failed"),
        ("Item,Cost / Tea,3", None, "'Item, Cost' fits no layout"),
        ("round,Ana,Bo", None, "no scores below it"),
    ],
)
def test_what_cannot_be_read_is_named(sheet, text, spot, words):
    finding = first_error(sheet(text))
    assert (finding.code, finding.spot) == ("unreadable", spot)
    assert words in finding.message


def test_one_bad_game_does_not_stop_the_others(sheet):
    path = sheet("round,Ana,Bo / 1,61,ten / 1,61,9")
    assert [audit.status for audit in hr.audit_all(path)] == ["unreadable", "ok"]


@pytest.mark.parametrize(
    ("text", "line", "spot"),
    [
        ('"Two\nlines" / round,Ana,Bo / 1,71,15 / 2,20,-8', 5, "cell C4"),
        ("round,Ana,Cy,Bo / 1,71,,15 / 2,40,,41", 3, "cells B3, D3"),
        ("player,1,2 / Ana,71,710 / Bo,15,8", 2, "cell C2"),
        ("player,1,2,total / Ana,71,20,91 / Bo,15,21,63", 3, "cell D3"),
        ("round,player,cards,going out / 1,Ana,9,22 / 1,Bo,9,0", 2, "cell D2"),
        ("rules,round,Ana,Bo / bga,1,71,15 / ,2,20,12 / ,total,91,36", 3, "cell D3"),
    ],
)
def test_a_finding_names_the_cell(sheet, text, line, spot):
    finding = first_error(sheet(text))
    assert (finding.line, finding.spot, finding.to_dict()["spot"]) == (line, spot, spot)


@pytest.mark.parametrize(
    "text",
    [
        "round,Ana,Bo / 1,71,15 / 2,91,36",
        "player,1,2 / Ana,71,91 / Bo,15,36",
        "round,player,score / 1,Ana,71 / 1,Bo,15 / 2,Ana,91 / 2,Bo,36",
    ],
)
def test_running_totals(sheet, text):
    assert "running totals" in first_error(sheet(text)).message
    assert scores(sheet(text), running_totals=True) == [GAME]


def test_the_command_gives_one_finding_for_running_totals(sheet, haggis):
    path = sheet("round,Ana,Bo / 1,71,15 / 2,91,36 / 3,100,78 / 4,190,84 / 5,260,100")
    shown = haggis("audit", path).out
    assert (shown.count(": error "), "--running-totals" in shown) == (1, True)
    assert "cells B3, C3" in shown
    assert "Won by Ana" in haggis("audit", path, "--running-totals").out


def test_the_command_says_why_a_game_has_no_totals(sheet, haggis):
    shown = haggis("audit", sheet("round,Ana,Bo / 1,71,15 / 1,20,21 / 2,90,")).out
    assert "game 2, round 2 has no score for Bo" in shown


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_encodings(sheet, encoding):
    path = sheet("round\tŁucja\tBo / 1\t71\t15", "scores.txt", encoding)
    assert hr.read(path, encoding="cp1250").players == ["Łucja", "Bo"]


def test_a_folder_or_a_zip_gives_only_its_score_sheets(sheet, tmp_path):
    path = sheet("round,Ana,Bo / 1,71,15 / 2,20,21")
    sheet("Item,Cost / Tea,3", "budget.csv")
    sheet("Round,robin,format / is,what,we play", "notes.csv")
    sheet("", "empty.csv")
    sheet("lock", "~$season.xlsx")
    hr.export(SAMPLES / "two_players.json", tmp_path / "tables", format="csv")
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        archive.write(path, "a.csv")
        archive.writestr("b.tsv", "Item\tCost")
    (tmp_path / "packed.csv.gz").write_bytes(gzip.compress(path.read_bytes()))
    (tmp_path / "tables" / "manifest.json").unlink()
    with warnings.catch_warnings(action="error"):
        assert scores(tmp_path) == [GAME] * 3
    assert "fits no layout" in first_error(tmp_path / "tables" / "rounds.csv").message


def test_a_sheet_converts_to_a_clean_log(sheet, tmp_path):
    path = sheet("round,player,score,bet,out,total / 1,Ana,71,15,x,71 / 1,Bo,15,,,15")
    hr.convert(path, tmp_path / "clean.json")
    (audit,) = hr.audit_all(tmp_path / "clean.json", strict=True)
    assert [finding.code for finding in audit.findings] == ["no_moves"]
    assert hr.read(tmp_path / "clean.json") == hr.read(path)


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


def test_a_heading_may_say_whose_score_it_is(sheet):
    assert scores(sheet("Round,Ana score,Bo score / 1,71,15 / 2,20,21")) == [GAME]


def test_rules_that_stop_are_noted(sheet):
    path = sheet("Rules,Round,Ana,Bo / ,1,71,15 / rulebook,1,71,15 / ,2,20,21 / ,1,9,42")
    with pytest.warns(UserWarning, match='"rules" is empty for one game, at cell A5'):
        scores(path)


def test_a_player_on_both_sides_is_named(sheet):
    error = first_error(sheet("Player 1,Score 1,Player 2,Score 2 / Ana,260,ana,100"))
    assert "'Ana' is named twice" in error.message
