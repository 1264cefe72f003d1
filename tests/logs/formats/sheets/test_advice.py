import re
import warnings

import pytest

import haggis_replay as hr
from haggis_replay.analysis.tables.tables import metadata_of
from tests.helpers import SAMPLES
from tests.logs.formats.sheets.helpers import TOTALS, first_error

RESULT = {"Ana": 274, "Bo": 228}


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Torneo di primavera / Giro;Ana;Bo / 1;71;15 / 2;20;21", TOTALS),
        ("Data;Giro;Ana;Bo;Chi / 2026-03-14;Giro 1;71;15;Ana / ;Giro 2;20;21;Bo", TOTALS),
        ("#,Ana,Bo / 1,71,15 / 2,20,21", TOTALS),
        ("Spring,2026 / ,Ana,Bo / 1,71,15 / 2,20,21 / Total,91,36", TOTALS),
        ("Game,Ana,Bo / 1,71,15 / 2,20,21", TOTALS),
        ("Wie,1,2 / Ana,71,20 / Bo,15,21", TOTALS),
        ("Ronde,Wie,Inzet,Punten / 1,Ana,15,71 / 1,Bo,0,15 / 2,Ana,0,20 / 2,Bo,0,21", TOTALS),
        ("Quando;Casa;Ospite;Fatti;Subiti / 14/03/2026;Ana;Bo;274;228", RESULT),
        ("Home,Away,Score / Ana,Bo,274-228", RESULT),
        ("Winner,Loser,W,L / Ana,Bo,274,228", RESULT),
        ("Date,Winner,Loser,W,L / 2026-03-14,Ana,Bo,274,228", RESULT),
        ("Date,Player,Opponent,Score,Opponent score / 2026-03-14,Ana,Bo,274,228", RESULT),
        ("Giorno;Ana;Bo;Cy / 14/03/2026;274;228;", RESULT),
    ],
)
@pytest.mark.filterwarnings("ignore:.*holds numbers")
def test_a_refusal_gives_options_that_work(sheet, text, totals):
    path = sheet(text)
    advice = first_error(path).message.partition("It can be read with")[2]
    columns = dict(re.findall(r'--column "(.+?)=(.+?)"', advice))
    assert hr.audit(path, columns=columns).totals == totals
    sheet("Round,Ana,Bo / 1,71,15", "good.csv")
    with pytest.warns(hr.Note, match="scores.csv was skipped, as the header"):
        assert len(list(hr.read_all(path.parent))) == 1


def test_a_refusal_shows_how_each_heading_was_understood(sheet, haggis):
    path = sheet("Data;Giro;Ana;Bo / 2026-03-14;1;71;15 / ;2;20;21")
    assert "'Data' = date, 'Giro' = a name or unknown, 'Ana'" in first_error(path).message
    assert '"totals":{"Ana":91' in haggis("audit", path, "--column", "giro=round", "--json").out


def test_names_that_stand_in_cells_are_not_taken_from_the_header(sheet):
    path = sheet("Date,Home,Away,H,A / 2026-03-14,Ana,Bo,274,228 / 2026-03-21,Bo,Ana,300,90")
    assert '--column "Home=player 1"' in first_error(path).message


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ana,Bo,Winner,Loser / 2026-03-14,274,228,Ana,Bo",
        "Date,Ana,Bo,Paid,Rated / 2026-03-14,274,228,yes,no / 2026-03-21,90,300,no,yes",
    ],
)
def test_other_columns_of_text_leave_the_members_alone(sheet, text):
    assert hr.read(sheet(text), game=1).totals == RESULT


def test_scores_below_names_alone_get_a_note_in_a_folder(sheet):
    sheet("Ana,Bo / 71,15 / 20,21", "bare.csv")
    with pytest.warns(hr.Note, match='bare.csv was skipped.*Add a column "round"'):
        list(hr.read_all(sheet("Round,Ana,Bo / 1,71,15").parent))


def test_tables_side_by_side_are_named_as_the_cause(sheet):
    assert "side by side" in first_error(sheet("Nr,A,B,,Nr,C,D / 1,71,15,,1,9,42")).message


def test_rounds_that_lack_a_second_player_get_a_note_in_a_folder(sheet):
    sheet("Round,Ana / 1,71 / 2,20", "half.csv")
    with pytest.warns(hr.Note, match="half.csv was skipped"):
        list(hr.read_all(sheet("Round,Ana,Bo / 1,71,15").parent))


def test_an_unknown_meaning_is_refused(sheet):
    with pytest.raises(hr.HaggisError, match="'rund': did you mean round"):
        hr.read(sheet("Giro,Ana,Bo / 1,71,15"), columns={"Giro": "rund"})


def test_other_tables_in_a_folder_get_no_note(sheet, tmp_path):
    sheet("Round,Ana,Bo / 1,71,15")
    sheet("Rank,Player,Wins,Points / 1,Ana,9,2400 / 2,Bo,4,1900", "standings.csv")
    sheet("Date,Tea,Cake / 2026-03-14,3,12 / 2026-03-21,4,12", "kitty.csv")
    hr.export(SAMPLES / "two_players.json", tmp_path / "tables", format="csv")
    (tmp_path / "tables" / "manifest.json").unlink()
    with warnings.catch_warnings(action="error"):
        assert len(list(hr.read_all(tmp_path))) == 1


def test_an_export_keeps_the_options(sheet, tmp_path):
    path = sheet("Date,Giro,Ana,Bo / 03/04/2026,1,71,15")
    hr.export(path, tmp_path / "out", columns={"Giro": "round"}, dates="dmy")
    assert metadata_of(hr.load(tmp_path / "out")).game(1, str(path), 1).date.month == 4
