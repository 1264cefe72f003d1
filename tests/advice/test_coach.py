from copy import deepcopy
from random import Random

import polars as pl
import pytest

import haggis_replay as hr
from haggis_replay.engine.expert.chances import between_rounds
from tests.advice.deals import with_unseen_cards_swapped
from tests.helpers import (
    CASES,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    WALKOVER,
    game,
    needs,
    round_,
)

pytestmark = pytest.mark.slow


SPEC_COLUMNS = (
    "source index round move player kind played_move best_move played_value best_value loss "
    "out_first grade theme"
)
STRONG = "6b 6r 7b 7r 8b 8r 9b 9g 9r 9y 10b 10g 10r 10y"
WEAK = "2b 2g 2r 3y 4b 4g 5r 5y 6b 6g 7r 8g 8y 9b"
BOMB_IN_BLUE = "3b 3r 4g 4y 5b 6r 6y 7b 8g 8r 9b 10g 10r 10y"


def coach(log, **options):
    return hr.coach(log, progress=False, **options)


@pytest.fixture(scope="module", params=[(2, "bga"), (3, "rulebook"), (3, "basic")], ids=str)
def played(request):
    players, rules = request.param
    log = next(hr.simulate(players=players, rules=rules, target=1, seed=4))
    log.target = 250
    return log, coach(log)


def test_every_decision_has_a_row_and_every_player_one_bet(played):
    log, rows = played
    assert " ".join(rows.columns).startswith(SPEC_COLUMNS)
    moves = list(enumerate(log.rounds[0].moves, 1))
    assert rows.filter(pl.col("kind") != "bet").select("move", "player").rows() == [
        (number, move.player) for number, move in moves if move.bet is None
    ]
    assert sorted(rows.filter(kind="bet")["player"]) == sorted(log.players)
    for number, player in (
        rows.filter(kind="bet", played_move="bet 0").select("move", "player").rows()
    ):
        assert number == next(n for n, move in moves if move.player == player and move.play)
    assert (rows["best_value"] - rows["played_value"] - rows["loss"]).abs().max() < 0.011
    assert rows["loss"].min() == 0
    is_error = rows["grade"].is_in(["inaccuracy", "mistake", "blunder"])
    assert is_error.any()
    assert rows["theme"].is_not_null().equals(is_error)


def test_rows_depend_on_no_later_move_and_no_unseen_card(played):
    log, rows = played
    for length in (1, 7, 12):
        cut = deepcopy(log)
        cut.rounds[0].moves[length:], cut.rounds[0].scores, cut.totals = [], {}, {}
        player = cut.rounds[0].moves[-1].player
        expected = rows.filter(pl.col("move") <= length, player=player)
        assert expected.height
        assert coach(cut, player=player).equals(expected)
        swapped = with_unseen_cards_swapped(cut, player, Random(length))
        assert coach(swapped, player=player).drop("source").equals(expected.drop("source"))


def test_one_known_hand_is_enough_and_so_is_one_that_the_plays_reveal(played):
    log, rows = played
    bare = deepcopy(log)
    bare.rounds[0].hands, bare.rounds[0].haggis = {}, None
    found = coach(bare)
    assert found.height
    assert found.equals(rows.filter(pl.col("player").is_in(found["player"].implode())))


def test_the_errors_in_a_margin_are_those_of_the_coachs_rows(played):
    log, rows = played
    luck, scores = hr.luck(log, progress=False), log.rounds[0].scores
    lost = dict(rows.group_by("player").agg(pl.col("loss").sum()).rows())
    for player, margin, play in luck.select("player", "margin", "play").rows():
        others = [other for other in log.players if other != player]
        assert margin == scores[player] - sum(map(scores.get, others)) / len(others)
        assert play == pytest.approx(
            sum(map(lost.get, others)) / len(others) - lost[player], abs=0.06
        )


@pytest.mark.parametrize(
    ("hand", "moves", "kind", "theme"),
    [
        (STRONG, "N 6b 6r 7b 7r 8b 8r", "bet", "bet_missed"),
        (WEAK, "N bet 30", "bet", "bad_bet"),
        (WEAK, "E 2y / N J Q K", "play", "bombed_too_soon"),
        (WEAK, "N 2b 2g J Q as set", "play", "wasted_a_wild"),
        (RED_AND_BLUE, "N 5b", "play", "broke_a_combination"),
    ],
)
def test_plain_errors_get_their_themes(hand, moves, kind, theme):
    row = coach(game(round_(moves, hands=[hand]))).filter(kind=kind).row(-1, named=True)
    assert (row["theme"], row["grade"] in ("mistake", "blunder")) == (theme, True)


@pytest.mark.filterwarnings("ignore:Not coached")
def test_a_bet_that_is_the_only_way_to_win_the_game_is_no_mistake():
    last = round_("N bet 30", hands=["2b 2g 3y 4b 4g 5r 5y 6b 6g 7r 8g 8y 9b 10b"])
    level, behind = (
        coach(game(round_(scores=[41, 30]), round_(scores=scores), last, target=target)).row(
            0, named=True
        )
        for scores, target in (([41, 30], 1000), ([0, 100], 135))
    )
    assert level["theme"] == "bad_bet"
    assert (behind["grade"], behind["theme"], behind["loss"] > 5) == ("good", None, True)


def test_with_no_suits_a_move_is_blamed_only_for_what_holds_in_any():
    ranks = "2 3 4 5 6 7 8 8 9 9 10 10 10 10"
    row = coach(game(round_("N 2 J Q K as set", hands=[ranks]))).row(-1, named=True)
    assert row["grade"] in ("mistake", "blunder")
    assert not set(row["best_move"].partition(" as ")[0]) & set("bygro")
    assert len(set(row["best_move"].split())) == 1  # no sequence, since the suits may not allow it


def test_what_cannot_be_coached_is_counted():
    log = game(round_(scores=[77, 9]), "N 2b", round_("E 2g", hands=["", GREEN_AND_YELLOW]))
    with pytest.warns(hr.Note) as notes:
        assert coach(log)["round"].unique().to_list() == [3]
    assert [str(note.message) for note in notes] == [
        "Not coached: 1 round of 1 game, with no moves.",
        "Not coached: 1 round of 1 game, with no hand known.",
    ]


def test_the_chance_of_winning_the_game():
    level, ahead, late, won = between_rounds([[0, 0], [60, 0], [240, 180], [250, 249]], 250)[:, 0]
    assert (level, won) == (0.5, 1)
    assert 0.55 < ahead < late < 0.9


def test_the_command_opens_with_the_story_and_the_costliest(played, haggis, saved):
    log, rows = played
    lines = haggis("coach", saved(log)).out.splitlines()
    assert lines[0].startswith("The game was not finished: ")
    assert "'s errors cost about " in lines[1]
    assert "costliest choice was in round 1" in lines[3] or lines[3].startswith("None of ")
    worst = rows.drop_nulls("theme").sort("loss").row(-1, named=True)
    assert lines[7].startswith(
        f"1. {worst['player']}, round 1, move {worst['move']}: {worst['grade']}"
    )


def test_leaks_rank_each_players_themes_by_points_lost():
    errors = [("a", 10.0, 1), ("b", 12.0, 2), ("a", 7.0, 3), (None, 2.0, 4)]
    rows = pl.DataFrame(errors, ["theme", "loss", "move"], orient="row").with_columns(
        **dict.fromkeys(["player", "source", "played_move", "best_move", "grade"], pl.lit("x")),
        **dict.fromkeys(["index", "round", "game"], pl.lit(1)),
    )
    assert hr.leaks(rows).select("theme", "errors", "points_lost", "command").rows() == [
        ("a", 2, 17, "haggis replay x --game 1 --round 1 --move 1 --coach"),
        ("b", 1, 12, "haggis replay x --game 1 --round 1 --move 2 --coach"),
    ]
    assert hr.losses(rows).select("unforced", "loss_each").row(0) == (4, 7.75)


def test_an_illegal_move_is_said_to_end_the_coaching_of_its_round():
    log = game(round_("N 2b / E 3g / N 2r", hands=[RED_AND_BLUE]))
    with pytest.warns(hr.Note, match="an illegal move and the rest of its round.*round 1, move 3"):
        assert coach(log)["move"].max() == 1


def test_a_game_that_is_not_there_is_refused_with_the_files_name(haggis, saved):
    path = saved(game(WALKOVER))
    assert f"haggis: {path}: there is no game 2" in haggis("coach", path, "--game", 2).err


@needs(CASES.exists(), "../shared")
def test_a_second_look_leaves_a_value_that_the_round_can_give():
    log = next(hr.read_all(CASES / "pages/people/logs"))
    log.rounds, log.totals = log.rounds[:6], {}
    (row,) = coach(log, player="East").filter(round=6, move=15).to_dicts()
    assert row["grade"] == "blunder"
    assert row["played_value"] >= -72  # the worst of all the ways to play on
