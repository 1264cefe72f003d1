import re
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest

import haggis_replay as hr
from haggis_replay.errors import Note
from haggis_replay.logs import limits
from tests.helpers import SAMPLES

ROWS = [["Round", "Ana", "007"], [1, 71, 15], [2, 20, 21]]


def workbook(path, cells=(), **sheets):
    book = openpyxl.Workbook()
    book.active.append(["Club notes"])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for name, value in dict(cells).items():
        sheet[name] = value
    book.save(path)
    return path


def open_document(path, *rows):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
        return value if value.startswith("<") else f"{text}</table:table-cell>"

    table = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
    rest = '<table:table-row table:number-rows-repeated="1048570">{}</table:table-row>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="March">{table}'
            f"{rest.format(empty(16384))}</table:table></office:spreadsheet>",
        )
    return path


def empty(cells):
    return f'<table:table-cell table:number-columns-repeated="{cells}"/>'


def outcome(path):
    """Each game's totals or, if it has an error, that finding's spot and words."""
    found = []
    for audit in hr.audit_all(path):
        errors = [f"{f.spot}: {f.message}" for f in audit.findings if f.severity == "error"]
        found.append(errors[0] if errors else audit.totals)
    return found


def test_each_worksheet_ends_a_game_and_findings_name_it(tmp_path):
    april = [[], [None, None, "April"], [None, None, *ROWS[0]], [None, None, 3, 710, 8]]
    first, second = outcome(workbook(tmp_path / "a.xlsx", March=ROWS, April=april))
    assert first == {"Ana": 91, "007": 36}
    assert second.startswith("sheet 'April', cell D4: Ana: written 710")


def test_real_dates_and_times(tmp_path):
    rows = [
        ["Date", "Time", "Player 1", "Score 1", "Player 2", "Score 2"],
        [date(2026, 4, 3), time(19, 0), "A", 260, "B", 100.00000000000001],
        [datetime(2026, 4, 3, 21, 30), None, "A", 260, "B", "99"],
    ]
    games = hr.read_all(workbook(tmp_path / "a.xlsx", March=rows))
    assert [(g.date, g.time, g.totals["B"]) for g in games] == [
        (date(2026, 4, 3), "19:00", 100),
        (date(2026, 4, 3), "21:30", 99),
    ]


@pytest.mark.parametrize(("value", "words"), [("#REF!", "'#REF!' is not"), ("=20+1", "no saved")])
def test_a_formula_with_no_value_is_not_an_empty_cell(tmp_path, value, words):
    (found,) = outcome(workbook(tmp_path / "a.xlsx", {"C3": value}, March=ROWS))
    assert found.startswith("sheet 'March', cell C3")
    assert words in found


def test_totals_that_were_never_worked_out_are_absent(tmp_path):
    rows = [*ROWS, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]]
    assert hr.read(workbook(tmp_path / "a.xlsx", March=rows)).totals == {}


def test_a_stray_cell_in_the_far_corner_costs_only_its_worksheet(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {"XFD1048576": "x"}, March=ROWS, April=ROWS)
    first, second = outcome(path)
    assert first == {"Ana": 91, "007": 36}
    assert "sheet 'April': it spans A1:XFD1048576" in second


def test_a_workbook_is_measured_before_it_is_unpacked(tmp_path, monkeypatch):
    path = workbook(tmp_path / "a.xlsx", March=ROWS * 500)
    monkeypatch.setattr(limits, "MAX_BYTES", path.stat().st_size * 2)
    assert "MB unpacked" in outcome(path)[0]


def test_open_document(tmp_path):
    rows = [[empty(2), *row] for row in ROWS]
    assert outcome(open_document(tmp_path / "a.ods", *rows)) == [{"Ana": 91, "007": 36}]
    blank = '<table:table-cell table:formula="of:=T(1)"/>'
    assert outcome(open_document(tmp_path / "a.ods", *rows, [empty(2), 3, blank]))[0]["Ana"] == 91
    failed = '<table:table-cell table:formula="of:=1/0" calcext:value-type="error"/>'
    (found,) = outcome(open_document(tmp_path / "a.ods", *rows, [empty(2), 3, 50, failed]))
    assert found.startswith("sheet 'March', cell E4")
    far = [empty(9_000_000), "x"]
    assert "over the limit" in outcome(open_document(tmp_path / "a.ods", *rows, far))[0]


def test_a_workbook_in_a_zip_or_under_another_name(tmp_path):
    path = workbook(tmp_path / "download", March=ROWS)
    with zipfile.ZipFile(tmp_path / "club.zip", "w") as archive:
        archive.write(path, "season.xlsx")
    assert outcome(path) == outcome(tmp_path / "club.zip") == [{"Ana": 91, "007": 36}]


def test_what_cannot_be_opened_is_an_error_by_name_and_a_note_in_a_folder(tmp_path):
    workbook(tmp_path / "good.xlsx", March=ROWS)
    workbook(tmp_path / "notes.xlsx", Budget=[["Item", "Cost"], ["Tea", 3]])
    (tmp_path / "locked.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    assert "locked with a password" in outcome(tmp_path / "locked.xlsx")[0]
    assert "'Item, Cost' fits no layout" in outcome(tmp_path / "notes.xlsx")[0]
    with pytest.warns(Note, match="locked.xlsx was skipped"):
        assert len(outcome(tmp_path)) == 1


@pytest.mark.parametrize("part", ["xl/workbook.xml", "xl/worksheets/sheet2.xml"])
def test_a_damaged_workbook(tmp_path, part):
    whole = zipfile.ZipFile(workbook(tmp_path / "a.xlsx", March=ROWS))
    with whole, zipfile.ZipFile(tmp_path / "cut.xlsx", "w") as cut:
        for name in whole.namelist():
            cut.writestr(name, whole.read(name)[: -30 if name == part else None])
    assert "the workbook is damaged" in outcome(tmp_path / "cut.xlsx")[0]


def test_the_sample_season_has_one_slip():
    audits = list(hr.audit_all(SAMPLES / "season.xlsx"))
    (wrong,) = (audit for audit in audits if audit.status != "ok")
    slip = next(finding for finding in wrong.findings if finding.code == "score_mismatch")
    sheet, cell = slip.spot.removeprefix("sheet '").split("', cell ")
    written = openpyxl.load_workbook(SAMPLES / "season.xlsx")[sheet][cell].value
    assert f"{written} was meant to be {str(written)[::-1]}" in slip.diagnosis[0].message


def test_a_merged_date_counts_for_each_game_that_it_covers(tmp_path):
    rows = [["Date", *ROWS[0]], [date(2026, 3, 1), 1, 71, 15], *[[None, 1, 9, 42]] * 2]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "club.xlsx", March=rows))
    book["March"].merge_cells("A2:A3")
    book.save(path)
    with pytest.warns(Note, match="one game, at sheet 'March', cell A4"):
        assert [game.date for game in hr.read_all(path)] == [*[date(2026, 3, 1)] * 2, None]


def test_a_skipped_worksheet_of_figures_is_named(tmp_path):
    path = workbook(tmp_path / "club.xlsx", March=ROWS, April=[["Go", "Ana", "Bo"], *ROWS[1:]])
    with pytest.warns(Note) as notes:
        assert len(list(hr.read_all(path))) == 1
    (note,) = notes
    assert "sheet 'April' was skipped, as the header 'Go, Ana, Bo' fits no" in str(note.message)


def test_a_worksheet_named_for_a_day_dates_its_games(tmp_path):
    names = ["08.01.2026", "Night 2 (15.01.2026)", "22 gen 2026", "March 2026"]
    path = workbook(tmp_path / "club.xlsx", **dict.fromkeys(names, ROWS))
    assert [game.date and game.date.day for game in hr.read_all(path)] == [8, 15, 22, None]


def test_a_hidden_worksheet_is_skipped_with_a_note(tmp_path):
    book = openpyxl.load_workbook(path := workbook(tmp_path / "a.xlsx", March=ROWS, Blank=ROWS))
    book["Blank"].sheet_state = "hidden"
    book.save(path)
    with pytest.warns(Note, match="sheet 'Blank' is hidden"):
        assert len(outcome(path)) == 1


@pytest.mark.parametrize(("value", "style"), [(1e10, "[h]:mm"), (-1e300, "yyyy-mm-dd")])
def test_a_huge_date_costs_only_its_worksheet(tmp_path, value, style):
    book = openpyxl.load_workbook(path := workbook(tmp_path / "a.xlsx", March=ROWS, April=ROWS))
    book["March"]["D2"], book["March"]["D2"].number_format = value, style
    book.save(path)
    first, second = outcome(tmp_path)
    assert re.search("sheet 'March': (row |cell D)2 has a date, a duration or a number", first)
    assert second == {"Ana": 91, "007": 36}


@pytest.mark.parametrize(("saved", "found"), [(b"0", "no saved value"), (b"71", "'Ana': 91")])
def test_formulas_that_were_all_saved_as_0_have_no_value(tmp_path, saved, found):
    whole = zipfile.ZipFile(workbook(tmp_path / "a.xlsx", {"B2": "=70+1"}, March=ROWS))
    with whole, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, re.sub(b"<v ?/>|<v></v>", b"<v>%s</v>" % saved, whole.read(name)))
    assert found in str(outcome(tmp_path / "b.xlsx"))
