import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import haggis_replay as hr
from haggis_replay.advice import annotate as survey
from haggis_replay.advice import verdicts
from haggis_replay.advice.review import Review
from haggis_replay.advice.verdicts import Decision, sampled_gains
from haggis_replay.engine.solver.solver import Situation, Solver
from haggis_replay.errors import Note
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import preferred, readings
from tests.helpers import (
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    SAMPLES,
    THREE,
    WALKOVER,
    by_name,
    game,
    moves,
    round_,
)

pytestmark = pytest.mark.slow


UNSEEN = c.mask(["10b", "3b", "4b", "5b", "6b", "4g", "5g", "6g", "8g"])
HANDS = [RED_AND_BLUE, GREEN_AND_YELLOW]


@pytest.fixture(scope="module")
def solver():
    return Solver()


def leading(mine, theirs, played, leftovers=False):
    mine, theirs, played = (c.mask(text.split()) for text in (mine, theirs, played))
    situation = Situation(mine, theirs, None, 0, 0, 0, c.points(UNSEEN ^ theirs), leftovers)
    return Decision(1, 1, "North", "East", situation, (played, preferred(readings(played))), UNSEEN)


def figures(annotation):
    fields = Review().fields(annotation)
    names = ("best", "played", "cost", "best_move", "verdict", "alternative")
    return tuple(fields[name] for name in names)


def test_splitting_the_last_pair_is_a_mistake(solver):
    # The pair goes out for 5. A lone 2 lets any card go out, for 5 the other way.
    verdict = verdicts.solve_decision(solver, leading("2r 2y", "10b", "2r"), 30)
    assert figures(verdict) == (5, -5, 10, "2r 2y", "mistake", "2r 2y")
    better = verdict.solution.improvement
    assert (better.line, 10 <= better.gain <= 11) == ("North 2r 2y", True)


def test_running_into_the_one_higher_card_is_hindsight(solver):
    # The 9 wins against eight of the nine unseen cards. Against the 10 it gives away its point.
    verdict = verdicts.solve_decision(solver, leading("2r 9r", "10b", "9r"), 30)
    assert figures(verdict) == (-5, -6, 1, "2r", "hindsight", None)


def test_verdicts_without_sampling(solver):
    assert verdicts.solve_decision(solver, leading("2r 2y", "10b", "2r"), 0).grade == "unchecked"
    assert verdicts.solve_decision(solver, leading("2r 2y", "10b", "2r 2y"), 30).grade == "best"
    assert verdicts.solve_decision(solver, leading("2r", "10b", "2r"), 30).grade == "forced"


def test_two_deals_that_agree_do_not_make_a_mistake(solver):
    assert verdicts.solve_decision(solver, leading("2r 2y", "10b", "2r"), 2).grade == "hindsight"


@pytest.mark.parametrize("leftovers", [False, True])
def test_sampling_is_blind_to_where_the_unseen_cards_lay(solver, leftovers):
    first, second = (
        sampled_gains(solver, leading("2r 2y 7r 9r", theirs, "7r", leftovers), 30)
        for theirs in ("10b 3b 5b", "4g 6g 8g")
    )
    assert first == second
    assert any(len(set(gains)) > 1 for gains in first.values())


def test_what_runs_out_of_budget_is_unsolved_and_has_no_figures(monkeypatch):
    monkeypatch.setattr(verdicts, "NODE_BUDGET", 10)
    monkeypatch.setattr(verdicts, "ALWAYS_SOLVED_CARDS", 12)
    frame = hr.review(SAMPLES / "two_players.json", round=1, cards=34, deals=0)
    assert frame.select("cards_left", "verdict", "best", "cost").row(0) == (
        34,
        "unsolved",
        None,
        None,
    )
    assert frame["cost"][-1] is not None


def test_what_is_not_reviewed_is_counted_with_its_reason(saved, haggis):
    rounds = [round_(WALKOVER, hands=HANDS), round_("E pass", hands=HANDS), WALKOVER]
    done = haggis("review", saved([game(*rounds), game(THREE, players=3)]), "--json")
    assert done.err.splitlines() == [
        f"Not reviewed: 1 round of 1 game, with {why}."
        for why in ("an illegal move or deal", "an unknown hand", "three players")
    ]
    lines = [json.loads(line) for line in done.out.splitlines()]
    assert [(line["move"], line["player"], line["cards_left"]) for line in lines] == [
        (2, "East", 20),
        (3, "North", 20),
    ]


def test_a_round_with_no_suits_is_counted_with_what_to_do():
    bare = "N 2 2 3 3 4 4 5 5 6 6 7 7 8 8 / E pass / N J Q K"
    with pytest.warns(Note, match="1 round of 1 game, with no suits.*save the page rather than"):
        assert hr.review(game(bare)).is_empty()


@pytest.mark.parametrize(
    "known",
    [
        {"hands": {"East": GREEN_AND_YELLOW}},
        {"haggis": "9b 9g 9r 9y 10b 10g 10r 10y"},
        {"hands": by_name(HANDS), "haggis": "9 9 9 9 10 10 10 10"},
    ],
)
def test_hands_that_follow_from_the_plays_are_reviewed(known):
    partly_known = game(hr.Round(moves=moves(WALKOVER), **known))
    whole = hr.review(game(round_(WALKOVER, hands=HANDS)), deals=0)
    assert (whole.height, hr.review(partly_known, deals=0).equals(whole)) == (2, True)


def test_every_round_of_a_saved_page_is_reviewed():
    page = SAMPLES / "bga" / "saved.html"
    reviewed = hr.review(page, cards=20, deals=0)
    assert reviewed["round"].n_unique() == len(hr.read(page).rounds)


def test_a_bet_of_5_goes_to_the_winner():
    unbet, bet = (
        hr.review(game(round_(text, hands=HANDS), rules="bga"), deals=0)["played"][-1]
        for text in (WALKOVER, f"E bet 5 / {WALKOVER}")
    )
    assert (unbet, bet) == (101, 106)


def test_of_two_copies_the_fuller_is_reviewed_under_its_alias(monkeypatch):
    monkeypatch.setattr(survey, "_BYTES_IN_MEMORY", 1)
    copies = [game(WALKOVER), game(round_(WALKOVER, hands=HANDS))]
    with pytest.warns(Note) as notes:
        frame = hr.review(copies, deals=0, aliases={"East": "Eve"}, player="Eve")
    assert [str(note.message) for note in notes] == ["Not reviewed: 1 duplicate record."]
    assert frame.select("game", "move", "player").rows() == [(2, 2, "Eve")]


def test_the_viewers_mark_the_verdicts(saved, haggis, tmp_path):
    path = saved(game(round_(WALKOVER, hands=HANDS)))
    assert "Mistake: " in haggis("replay", path, "--review").out
    haggis("replay", path, "--review", "--html", tmp_path / "a.html")
    assert "With the cards face up, " in (tmp_path / "a.html").read_text("utf-8")


def test_threads_give_the_same_review():
    options = {"cards": 20, "deals": 0}
    with ThreadPoolExecutor(2) as threads:
        shared = hr.review(SAMPLES / "two_players.json", executor=threads, **options)
    assert shared.equals(hr.review(SAMPLES / "two_players.json", jobs=1, **options))
