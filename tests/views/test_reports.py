"""What the reports say, as a terminal of 80 columns shows it."""

import datetime
import io
import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from rich.console import Console

import haggis_replay as hr
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.logs.names import renamed
from haggis_replay.views.reports import report_of
from haggis_replay.views.reports.blocks import Section
from haggis_replay.views.terminal.report import print_report
from tests.helpers import (
    CASES,
    EAST_WALKOVER,
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    REPO,
    SAMPLES,
    THREE,
    WALKOVER,
    game,
    needs,
    round_,
    text_of,
)

LONG = "Maximiliana Featherstonehaugh-Cholmondeley II"
COMEBACK = game(EXAMPLE, EAST_WALKOVER, target=100)
"""North 77 and East 9, then North 10 and East 91."""


def printed(report, width):
    out = Console(file=io.StringIO(), width=width)
    print_report(out, report)
    return out.file.getvalue()


def said(logs, **options):
    """With one space between cells."""
    report = report_of(hr.load(logs, **options), for_page=False)
    return re.sub(" +", " ", printed(report, 1000)).replace(" \n", "\n")


def won_by(winner, number, *, bet="", **fields):
    moves = {"N": WALKOVER, "E": EAST_WALKOVER}[winner]
    return game(" / ".join(filter(None, [bet, moves])), target=50, id=f"{winner}{number}", **fields)


def test_one_game_says_who_won_and_how_with_no_interval():
    text = said(COMEBACK)
    assert text.startswith("East won, beating North by 13 points\n")
    for line in [
        "The score after 2 rounds: East 100, North 87.",
        "North was 68 ahead of East after round 1. East went ahead to stay in round 2.",
        "The biggest swing was in round 2, where East scored 91 to 10.",
        "East outscored North most on going out (by 65). "
        "North outscored East most on lost bets (by 30) and bet won (by 15).",
        "going out 20 85",
        "bets won 1 of 1 0 of 1",
        "cards caught with 17 4",
        "1 North 77 77 won a bet of 15, out first 1 20 12 0 0 15 30",
        " East 9 9 led, lost a bet of 30, 4 cards left 0 0 5 4 0 0 0",
        "Not shown, as no hand is known: tens.",
    ]:
        assert line in text.split("\n")
    assert "%" not in text


def test_tens_are_counted_only_in_the_hands_that_are_known():
    hands = [RED_AND_BLUE, GREEN_AND_YELLOW.replace("8g 8y", "10g 10y")]
    text = said(game(round_(WALKOVER, hands=hands), EAST_WALKOVER))
    assert "tens dealt 0 (in 1 round) 2 (in 1 round)" in text
    assert "17 cards left 0 - " in text


@pytest.mark.parametrize(
    ("record", "headline"),
    [
        (game(EXAMPLE), "The game was not finished: North leads East by 68 points"),
        (game(WALKOVER, EAST_WALKOVER), "The game was not finished: North and East are level"),
        (game(EXAMPLE, conceded="North"), "North conceded, so East won"),
        (game(THREE, players=3, target=50), "North won, beating West by 68 points and East by 86"),
        (game(totals={"North": 251, "East": 250}), "North won, beating East by 1 point"),
        (game("N 2r 3b"), "North and East: no result is known, in a record that breaks the rules"),
    ],
)
def test_the_headline_of_one_game(record, headline):
    assert said(record).split("\n")[0] == headline


def test_a_round_that_was_cut_short_has_no_figures():
    text = said(game(EXAMPLE, "E 2r"))
    assert "The score when the record stops, in round 2: North 77, East 9." in text
    assert "2 North - 77 not scored - - - - - - -\n" in text


def test_a_score_sheet_shows_what_was_written_and_no_zero_for_the_rest():
    text = said(game(round_(scores=[77, 9]), round_(scores=[10, 91]), target=100))
    assert "round player score total\n" in text
    assert "2 North 10 87\n" in text
    assert " 0" not in text.split("What this covers")[0]
    assert text.count("no round was scored from its moves") == 1


def test_a_page_is_made_from_tables_and_says_so():
    with pytest.raises(hr.HaggisError, match="returns, not a Game"):
        hr.report_html(COMEBACK)


def test_an_old_export_gets_a_report():
    tables = hr.load(REPO / "tests/data/export-1")
    assert "North leads East by 68 points" in hr.report_html(tables)
    assert "cannot be replayed" in hr.report_html(tables)


@needs(CASES.exists(), "the shared cases")
def test_the_game_that_two_people_played(haggis):
    done = haggis("report", CASES / "pages/people/logs")
    assert done.code == 0
    assert done.out.startswith("East won, beating North by 25 points\n")
    assert "East 362, North 337" in done.out


def test_one_game_gives_the_commands_that_open_it(saved):
    path = saved([COMEBACK], "replay.json")
    text = said(path, rules="rulebook")
    assert f"haggis replay {path} --game 1 --rules rulebook --round 1\n" in text
    assert f"haggis coach {path} --game 1 --rules rulebook\n" in text


def test_a_game_from_standard_input_can_be_replayed(haggis):
    done = haggis("report", "-", "-o", "-", stdin=(SAMPLES / "two_players.json").read_text())
    assert 'aria-label="Replay round 1"' in done.out
    assert "standard input" in done.out


@pytest.mark.parametrize(
    ("wins", "claim"),
    [
        (3, "North is top with 3 wins in 4 games, but is not clearly the best."),
        (12, "North is top with 12 wins in 13 games: clearly the best win rate."),
        (1, "East and North share the top, each with 1 win in 2 games."),
    ],
)
def test_a_league_claims_a_best_player_only_beyond_the_intervals(wins, claim):
    assert claim in said([won_by("E", 0), *(won_by("N", n) for n in range(wins))])


def test_a_league_claims_that_betting_paid_only_beyond_the_interval():
    def league(won, lost):
        winners = "N" * won + "E" * lost
        return said([won_by(winner, n, bet="N bet 15") for n, winner in enumerate(winners)])

    assert "of 3 bets succeeded, and it is not clear that betting paid" in league(2, 1)
    assert "of 40 bets succeeded, and betting paid" in league(36, 4)
    assert "of 40 bets succeeded, and betting lost points" in league(4, 36)


def test_a_source_that_nobody_scored_does_not_hide_the_largest():
    second = [EXAMPLE, WALKOVER, EAST_WALKOVER]
    games = [game(WALKOVER, second[n % 3], id=str(n)) for n in range(30)]
    assert "going out gave the most points" in said(games)
    assert "no source of points clearly led" in said(games[:2])


def test_a_win_rate_shows_what_it_is_out_of():
    text = said([won_by("N", 1), won_by("N", 2), won_by("E", 3), game(EXAMPLE)])
    assert "player games games won games with a winner win rate" in text
    assert "North 4 2 3 67% (21-94)" in text


def test_one_player_stands_beside_the_field_and_each_opponent():
    def day(month):
        return datetime.date(2026, month, 1)

    games = [won_by("N", n, date=day(1 + n % 2)) for n in range(12)] + [won_by("E", 0)]
    others = renamed(won_by("N", 99), {"North": "West", "East": "East"}.get)
    text = said([*games, others], player="north")
    assert text.startswith("North: 12 wins in 13 games\nOf the 2 other players, none won more")
    assert "North is clearly above the field in win rate" in text
    assert "win rate 92% (67-99) 13% (4-38)" in text
    assert "Form, two players" in text
    assert "2026-02 6 6 100% (61-100)" in text
    assert "East 13 12 1 92% (67-99)" in text
    assert "1 game of 13 had no date." in text


def test_a_report_says_what_it_covers_and_names_no_flag():
    day = datetime.date(2026, 3, 4)
    games = [won_by("N", 1, date=day), won_by("E", 2), game(THREE, players=3, date=day)]
    text = said(games, since="2026-03-01", rules="basic")
    assert "games 1 of two players and 1 of three players\n" in text
    assert "dates 2026-03-04\n" in text
    assert re.search("filters .*2026-03-01.*basic", text)
    assert re.search("1 game.* no date", text)
    assert "Standings, two and three players" in text
    assert "Bomb usage, three players" in text
    assert "--" not in text


def test_a_report_notes_names_that_may_be_one_player():
    misspelt = renamed(won_by("E", 2), {"North": "Nroth", "East": "East"}.get)
    with pytest.warns(UserWarning, match="never met"):
        assert "may be one player" in said([won_by("N", 1), misspelt])


@pytest.mark.filterwarnings("ignore::haggis_replay.Note")
def test_a_report_has_the_notes_of_reading_even_if_they_were_silenced(saved):
    path = saved(text_of(game(WALKOVER, id="CAFE")).replace("CAFE", "café").encode("cp1252"))
    for text in (said(path), hr.report_html(hr.load(path))):
        assert text.count("its encoding was guessed") == 1
    assert "guessed" not in said(path, encoding="cp1252")


def test_the_standings_of_score_sheets_are_as_brief_as_any():
    games = [game(round_(scores=[77, 9]), target=50, id=str(n)) for n in range(2)]
    assert "\nplayer games games won win rate written points a round\n" in said(games)


def test_what_score_sheets_cannot_tell_is_said_once():
    page = hr.report_html(hr.load(SAMPLES / "season.xlsx"))
    assert page.count("warning no_moves") == 1
    assert "The same elsewhere (17)" in page
    assert "Every question on bombs" in page
    assert "Bomb usage" not in page


def test_the_audit_is_shown_for_page_in_both_forms(monkeypatch):
    monkeypatch.setattr("haggis_replay.views.reports.topics.TOPICS", {})  # plots take time
    swapped = [game(round_(WALKOVER, scores=[10, 91]), target=50, id=str(n)) for n in range(25)]
    for text in (said(swapped), hr.report_html(hr.load(swapped))):
        assert text.count("likely cause: the scorer swapped") == 25
        assert text.count("The correction changes who won") == 25


def test_errors_that_other_rules_would_allow_are_still_shown():
    path = SAMPLES / "with_mistakes/rulebook_not_named.json"
    errors = [f for f in hr.audit(hr.read(path)).findings if f.severity == "error"]
    text = said(path)
    assert "there is no error under rulebook" in text
    assert len(errors) > 1
    assert all(error.message in text for error in errors)


def test_a_new_question_gets_its_section_and_an_empty_one_is_named_once(monkeypatch):
    monkeypatch.setitem(TOPICS, "new", replace(TOPICS["bombs"], title="A new question"))
    report = report_of(hr.load([won_by("N", 1), won_by("E", 2)]), for_page=True)
    sections = [block for block in report.blocks if isinstance(block, Section)]
    folds = [b.title for s in sections for b in s.blocks if isinstance(b, Section) and b.is_folded]
    assert "A new question" in folds
    assert TOPICS["strength"].title not in folds
    (scope,) = (repr(section) for section in sections if section.title == "What this covers")
    assert scope.count("no hand is known") == scope.count(TOPICS["strength"].title) == 1


@pytest.mark.parametrize("name", [LONG, "一二三四五六七八九十" * 2 + "甲乙丙丁"])
@pytest.mark.parametrize("kind", ["game", "player", "league"])
def test_a_long_name_breaks_no_figure_at_80_columns(name, kind):
    games = [COMEBACK] if kind == "game" else [COMEBACK, *(won_by("N", n) for n in range(5))]
    games = [renamed(record, {"North": name, "East": "East"}.get) for record in games]
    options = {"player": name} if kind == "player" else {}
    report = report_of(hr.load(games, **options), for_page=False)
    narrow, wide = printed(report, 80), printed(report, 1000)
    assert max(map(cell_len, narrow.split("\n"))) <= 80
    figures = re.findall(r"  (-?\d[\d.%]*(?: \([^)]+\))?)", wide)
    assert len(figures) > 10
    assert all(figure in narrow for figure in figures)


def test_a_long_table_is_folded_under_its_plot(monkeypatch):
    monkeypatch.setattr("haggis_replay.views.reports.topics.TOPICS", {"form": TOPICS["form"]})
    games = [won_by("N", n, date=datetime.date(2026, n, 1)) for n in range(1, 8)]
    (form,) = report_of(hr.load(games), for_page=True).blocks[-1].blocks
    plot, figures = form.blocks[1].blocks
    assert (plot.about, figures.title) == ("Form over time", "The figures, in 14 rows")
    assert figures.is_folded


def test_a_games_story_says_when_its_counts_miss_rounds():
    assert "only 1 of 2 rounds" in said(game(EXAMPLE, round_(scores=[41, 30])))
    assert "fall short" not in said(COMEBACK)
