"""Statistics from score sheets: marked as written, and never 0 for what is unknown."""

import pytest

import haggis_replay as hr
from haggis_replay.analysis.caveats import for_display
from haggis_replay.analysis.compare import describe_comparison
from tests.analysis.conftest import rows
from tests.helpers import EXAMPLE, WALKOVER, by_name, game, round_

SHEET = """game,round,player,going out,cards,bets,bet,out
1,1,North,20,12,45,15,x
1,1,East,0,9,0,30,
1,2,North,0,10,0,15,
1,2,East,85,6,15,0,x
"""


@pytest.fixture
def sheet(saved):
    return hr.load(saved(SHEET, "season.csv"), target="none")


def test_standings_keep_written_figures_apart(sheet):
    columns = "player rounds points written_rounds written_rounds_won written_points"
    assert rows(hr.standings(sheet), columns) == [
        ("East", 0, 0, 2, 1, 115),
        ("North", 0, 0, 2, 1, 87),
    ]
    assert hr.standings(sheet)["written_per_round"].to_list() == [57.5, 43.5]
    assert not {"rounds", "points"} & set(for_display(hr.standings(sheet)).columns)


def test_rounds_won_are_unknown_unless_every_round_names_its_winner(saved):
    tables = hr.load(saved(SHEET + "1,3,North,0,10,0,,\n1,3,East,,6,0,,\n", "season.csv"))
    assert rows(hr.standings(tables), "written_rounds written_rounds_won") == [(3, None)] * 2


def test_people_see_a_dash_for_the_unknown_and_no_empty_column():
    result = hr.Game(players=["North", "West"], rounds=[], totals={"North": 260, "West": 90})
    shown = for_display(hr.standings(hr.load([game(EXAMPLE), result])))
    assert sorted(rows(shown, "player points written_points")) == [
        ("East", 9, None),
        ("North", 77, 260),
        ("West", None, 90),
    ]
    assert not {"written_rounds", "written_per_round"} & set(shown.columns)
    assert "written" not in str(for_display(hr.standings(hr.load(game(EXAMPLE)))).columns)


def test_a_bare_result_does_not_swell_the_points_a_round():
    tables = hr.load([game(round_(scores=[50, 5])), game(totals=by_name([260, 90]))])
    assert rows(hr.standings(tables), "written_points written_per_round")[0] == (310, 50)


def test_a_round_after_the_end_is_listed_and_not_counted():
    tables = hr.load(game(WALKOVER, round_(scores=[50, 5]), target=50))
    assert rows(tables.written, "round carried score") == [(2, False, 50), (2, False, 5)]
    assert hr.standings(tables)["written_points"].null_count() == 2


def test_written_bets(sheet):
    assert rows(hr.bet_success(sheet), "player bet made rate written_made written_rate") == [
        ("East", 30, 0, None, 1, 0),
        ("North", 15, 0, None, 2, 0.5),
    ]


def test_written_sources(sheet):
    assert rows(hr.point_sources(sheet).filter(player="North"), "source points share") == [
        ("written_going_out", 20, pytest.approx(20 / 87)),
        ("written_cards", 22, pytest.approx(22 / 87)),
        ("written_bets", 45, pytest.approx(45 / 87)),
    ]
    assert hr.point_sources(hr.load(game(round_(scores=[50, 5])))).is_empty()


def test_a_blank_part_is_0_where_the_others_make_up_the_score(sheet, saved):
    blanks = hr.load(saved(SHEET.replace("East,0,9,0", "East,,9,"), "blanks.csv"), target="none")
    assert hr.point_sources(blanks).equals(hr.point_sources(sheet))
    partial = "round,player,cards,score\n1,North,12,77\n1,East,9,9\n"
    assert hr.load(saved(partial, "partial.csv")).written["going_out"].to_list() == [None, 0]


def test_find_takes_written_scores_and_bets(sheet):
    found = hr.find(sheet, score_above=70)
    assert rows(found, "round move what") == [
        (1, None, "won a bet of 15, scored 77, as written"),
        (2, None, "scored 106, as written"),
    ]
    assert found["command"][1].endswith("--game 1 --round 2 --target none")
    assert rows(hr.find(sheet, lost_bet=15), "round player") == [(2, "North")]


def test_compare_takes_written_scores():
    games = [game(round_(scores=[130, n]), target=100) for n in range(8)]
    frame = hr.compare(hr.load(games), "East", "North")
    assert rows(frame, "rounds margin written_rounds written_margin")[0] == (0, None, 8, -126.5)
    assert describe_comparison(frame, "East", "North").endswith(
        "North scores clearly more a round as written."
    )
    assert describe_comparison(hr.compare(hr.load(games[0]), "North", "East"), "North", "East") == (
        "North finished ahead of East in 1 game, and behind in 0: that is within what chance "
        "gives. There is too little to compare points a round as written."
    )


@pytest.mark.parametrize(
    ("rounds", "notes"),
    [
        ("1,71,15\n2,100,10\n3,100,5", []),
        ("1,710,-8", ["include 1 round that cannot be right: the audit says why"]),
        ("1,71,15\n2,142,30\n3,263,45", ["cannot be right: probably the sheet keeps running"]),
        ("1,71,15", ["No winner is known for 1 game that stopped short"]),
    ],
)
def test_statistics_say_why_written_figures_may_mislead(haggis, saved, rounds, notes):
    _, *said = haggis("stats", "players", saved(f"round,A,B\n{rounds}", "s.csv")).err.splitlines()
    assert len(said) == len(notes)
    assert all(note in line for note, line in zip(notes, said, strict=True))


def test_an_empty_answer_from_a_sheet_says_why(haggis, saved):
    assert "as no round was scored from" in haggis("stats", "bombs", saved(SHEET, "s.csv")).err
