import json

import pytest

import haggis_replay as hr
from haggis_replay.logs.dates import date_in_title


def log(date):
    return json.dumps({"date": date, "players": ["A", "B"], "totals": {"A": 260, "B": 9}})


def sheet(*dates):
    return "Date;Player 1;Player 2;Score\n" + "".join(f"{date};A;B;260-9\n" for date in dates)


@pytest.mark.parametrize("form", [log, sheet])
@pytest.mark.parametrize(
    "text",
    [
        "14-Mar-26",
        "14-mar-2026",
        "sab 14 mar 2026",
        "Samstag, 14. März 2026",
        "14. Mrz 26",
        "samedi 14 mars 2026",
        "sábado, 14 de marzo de 2026",
        "Sa. 14.03.2026",
        "14/03/2026 20.30.05",
        "Saturday, March 14th, 2026",
    ],
)
def test_dates_as_clubs_write_them(form, text):
    assert str(hr.loads(form(text)).date) == "2026-03-14"


@pytest.mark.parametrize("form", [log, sheet])
def test_an_ambiguous_date_needs_its_order(form):
    (warning,) = hr.audit(hr.loads(form("03/04/26"))).findings
    assert (warning.code, "--dates dmy" in warning.message) == ("bad_date", True)
    assert str(hr.loads(form("03/04/26"), dates="dmy").date) == "2026-04-03"
    assert str(hr.loads(form("03/04/26"), dates="mdy").date) == "2026-03-04"
    assert str(hr.loads(form("14/03/2026"), dates="mdy").date) == "2026-03-14"


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["03/04/2026", "14/04/2026"], "2026-04-03"),
        (["3/4/26 7:30 PM", "3/14/26"], "2026-03-04"),
        (["03/04/2026", "14/04/2026", "04/15/2026"], "None"),
        (["26/01/08", "26/01/15"], "None"),
    ],
)
def test_one_date_settles_its_column(dates, first):
    assert str(hr.loads(sheet(*dates), game=1).date) == first


def test_an_unknown_order_is_refused():
    with pytest.raises(hr.HaggisError, match='"dmy" or "mdy", not'):
        hr.loads(log("2026-03-14"), dates="ymd")


def test_a_number_in_a_title_is_not_taken_for_the_year():
    assert date_in_title("Week 2 15 January 2026") == "15 January 2026"
    assert date_in_title("Week 2 15 January") is None


def test_the_date_of_a_game_yet_to_be_played_settles_its_column():
    text = "Date,Player 1,Player 2,Score\n08/01/2026,A,B,374-228\n15/01/2026,A,C,"
    assert str(hr.loads(text).date) == "2026-01-08"
