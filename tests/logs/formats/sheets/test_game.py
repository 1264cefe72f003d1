import gzip
import warnings
import zipfile

import pytest

import haggis_replay as hr
from haggis_replay.logs.records import Itemised
from tests.helpers import SAMPLES
from tests.logs.formats.sheets.helpers import GAME, first_error, scores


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
@pytest.mark.filterwarnings("ignore:.*(holds numbers|have no heading)")
def test_one_game_however_it_is_kept(sheet, text):
    assert scores(sheet(text)) == [GAME]


@pytest.mark.filterwarnings("ignore:.*does not carry over")
def test_what_a_sheet_says_of_the_game(sheet):
    path = sheet(
        "Game,Date,Time,Rules,Target,Comment,Venue,Round,Ana,Bo / "
        "final,14.03.2026,7:30 PM,Rulebook,350,close,Café,1,71,15 / ,,,,,,,2,20,21 / "
        ",April 2026,,,,,,1,71,15"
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
    assert "Ana won; " in haggis("audit", path, "--running-totals").out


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


def test_a_player_on_both_sides_is_named(sheet):
    error = first_error(sheet("Player 1,Score 1,Player 2,Score 2 / Ana,260,ana,100"))
    assert "'Ana' is named twice" in error.message
