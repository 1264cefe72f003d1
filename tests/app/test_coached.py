"""The screens that need the expert. They share one session, with two short games."""

import subprocess
import sys

import pytest

import haggis_replay as hr
from haggis_replay.app import practice
from haggis_replay.app.session import Session
from haggis_replay.app.turns import Refused
from haggis_replay.logs.records import Move
from haggis_replay.views.pages.annotation import annotation_data
from haggis_replay.views.pages.replay import replay_data
from scripts.app_process import wait_for_coach
from tests.app.moves import simplest_move
from tests.helpers import EXAMPLE, SAMPLES, game, text_of

pytestmark = pytest.mark.slow


def first_rounds(path, rounds):
    whole = hr.read(SAMPLES / path)
    return hr.Game(players=whole.players, rules=whole.rules, rounds=whole.rounds[:rounds])


SUITED, BARE = first_rounds("two_players.json", 2), first_rounds("bga/pasted.txt", 1)


def add(session, record):
    return session.games.paste(text_of(record))["games"][0]["id"]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return tmp_path_factory.mktemp("library")


@pytest.fixture(scope="module")
def coached(library):
    with Session(library) as session:
        add(session, SUITED)
        add(session, BARE)
        session.set_name("East")
        wait_for_coach(session.state)
        yield session


@pytest.fixture(scope="module")
def verdicts():
    return hr.coach(SUITED, player="East", progress=False)


def play_to_the_end(session, id, where):
    turns = [session.variations.try_move(id, where)]
    while not (last := turns[-1])["over"]:
        chosen = simplest_move(last)
        turns.append(session.variations.try_move(id, where | {"line": last["line"]}, chosen))
    return turns


def chosen(move):
    if move.play:
        return {"cards": move.play.split(), "reading": move.declared}
    return {"pass": True} if move.passed else {"bet": move.bet}


def puzzles(session, **filters):
    """The puzzles that are due, in their order, found by skipping each."""
    found = {}
    while True:
        puzzle = session.practice.next_puzzle(**filters, skipped=" ".join(found))["puzzle"]
        if puzzle["id"] in found:
            return list(found.values())
        found[puzzle["id"]] = puzzle


def board_of(puzzle):
    position = puzzle["frames"][-1]["position"]
    return hr.Board.from_game(SUITED, round=position["round"], move=position["move"])


def test_a_restart_shows_the_coachs_own_replay_from_the_cache(coached, library):
    later = Session(library)
    opened = later.games.open(add(later, SUITED))
    assert opened["coaching"] == {"done": 2, "total": 2, "finished": True, "problem": None}
    assert opened["game"] == replay_data(hr.replay(SUITED, coach=True))


WITHOUT_THE_EXPERT = """
import sys, pathlib
from haggis_replay.app.session import Session
session = Session(pathlib.Path(sys.argv[1]))
id = session.games.paste(sys.stdin.read())["games"][0]["id"]
session.games.open(id), session.variations.try_move(id, {"round": 1, "move": 2})
session.play.start(strength="beginner"), session.practice.overview(), session.progress.overview()
assert "numba" not in sys.modules
"""


def test_no_screen_waits_for_the_expert_to_compile(tmp_path):
    command = [sys.executable, "-c", WITHOUT_THE_EXPERT, tmp_path]
    subprocess.run(command, input=text_of(BARE), text=True, check=True)


def test_a_game_opens_before_it_is_coached(session):
    opened = session.games.open(add(session, SUITED))
    assert opened["coaching"] == {"done": 0, "total": 2, "finished": False, "problem": None}
    assert (opened["row"]["loss"], opened["audit"]["status"]) == (None, "ok")


def test_a_game_that_is_opened_is_coached_first(session):
    ids = [add(session, record) for record in (SUITED, BARE)]
    for id in ids:
        session.games.open(id)
        assert session._coaching.waiting()[0] == id


def test_a_cleared_cache_is_filled_again(coached, library):
    id = add(coached, BARE)
    next(library.glob(f".haggis-app/cache/coaching-*/{id}.rounds")).write_bytes(b"damaged")
    coached.games.open(id)
    wait_for_coach(coached.state)
    assert coached.games.open(id)["coaching"]["done"] == 1


def test_progress_has_the_figures_of_losses_and_leaks(coached, verdicts):
    progress, losses = coached.progress.overview(), hr.losses(verdicts).row(0, named=True)
    assert (progress["decisions"], progress["loss"]) == (losses["unforced"], losses["loss_each"])
    assert [point["loss"] for point in progress["over_time"]] == [pytest.approx(progress["loss"])]
    leaks = {
        theme: (n, pytest.approx(lost, abs=0.01))
        for _, theme, n, lost, *_ in hr.leaks(verdicts).rows()
    }
    assert {each["theme"]: (each["errors"], each["loss"]) for each in progress["leaks"]} == leaks
    assert leaks


def test_the_reports_are_on_the_player_that_is_asked_for(coached):
    (opponent,) = coached.progress.overview()["opponents"]
    assert opponent["report"] == "/report?player=North"
    page = coached.progress.report(player="North")
    assert ("North" in page, "hoarder" in page) == (True, False)


@pytest.mark.parametrize("record", [SUITED, BARE], ids=["suits", "no suits"])
def test_a_tried_move_has_the_values_that_the_coach_gave_it(coached, record):
    id = add(coached, record)
    plays = [each for each in coached._coaching.verdicts(id) if each.kind == "play"]
    for verdict in plays[:2]:
        said = coached._coaching.annotation(id, verdict)
        play = chosen(record.rounds[said.round - 1].moves[said.before])
        tried = coached.variations.grade(id, {"round": said.round, "move": said.before}, play)
        position = hr.Board.from_game(record, round=said.round, move=said.before).position
        assert tried == annotation_data(said, position)
    assert plays


@pytest.mark.parametrize(
    ("record", "move", "player", "note"),
    [(BARE, 6, "gambler", "suit"), (game(EXAMPLE), 3, "North", "East's cards")],
)
def test_play_goes_on_where_the_log_leaves_cards_out(coached, session, record, move, player, note):
    session._coaching.is_ready = True  # the other session has loaded the expert
    id, where = add(session, record), {"round": 1, "move": move, "player": player}
    first, second, *_, last = play_to_the_end(session, id, where)
    assert (first["notes"], [note in each for each in last["notes"]]) == ([], [True])
    assert last["frames"][-1]["scores"]
    taken_back = session.variations.try_move(id, where | {"line": second["line"]})
    assert taken_back["frames"] == second["frames"][-1:]


def test_a_hand_that_is_not_in_the_log_cannot_be_played(session):
    with pytest.raises(hr.HaggisError, match="does not show all of East's hand"):
        session.variations.try_move(add(session, game(EXAMPLE)), {"round": 1, "move": 2})


def test_an_illegal_line_is_refused(session):
    place = {"round": 1, "move": 0, "line": [Move("North", passed=True)]}
    with pytest.raises(hr.HaggisError, match="lead"):
        session.variations.try_move(add(session, SUITED), place)


def test_puzzles_are_the_users_errors_and_hold_no_hidden_card_or_answer(coached, verdicts):
    found, errors = puzzles(coached), verdicts.drop_nulls("theme")
    assert len(found) == coached.practice.overview()["total"] == errors.height
    for puzzle in found:
        ((north, east),) = (frame["position"]["seats"] for frame in puzzle["frames"])
        assert (*east["cards"], *east["wilds"]) == board_of(puzzle).hand("East")
        assert (north["cards"], puzzle["frames"][0]["position"]["haggis"]) == ([], [])
        assert set(puzzle) == {
            *("id", "round", "rules", "target", "failed_before", "player", "frames", "earlier"),
            *("can", "prompt", "over"),
        }
        assert len(puzzle["earlier"]) == max(len(board_of(puzzle).history) - 1, 0)
    theme = errors["theme"][0]
    assert len(puzzles(coached, theme=theme)) == errors.filter(theme=theme).height


def test_a_failed_puzzle_returns_until_it_is_solved(coached, library, monkeypatch):
    puzzle = next(each for each in puzzles(coached) if each["can"]["play"])
    id, board, due = puzzle["id"], board_of(puzzle), coached.practice.overview()["due"]
    with pytest.raises(Refused):
        coached.practice.attempt(id, {"cards": ["J", "J"]})

    round_ = SUITED.rounds[board.position.round - 1]
    answer = coached.practice.attempt(id, chosen(round_.moves[len(board.history)]))
    assert (answer["solved"], answer["lesson"]["grade"]) == (False, answer["original"]["grade"])
    assert puzzles(coached)[-1] == puzzle | {"failed_before": True}
    monkeypatch.setattr(practice, "_SECONDS_BEFORE_RETURN", 0)
    assert puzzles(coached)[0]["id"] == id

    assert coached.practice.attempt(id, chosen(hr.bot("expert-deep").move(board)))["solved"]
    later = Session(library)
    later.state()
    assert later.practice.overview()["due"] == due - 1
    with coached._store.editing() as profile:
        profile.attempts.clear()


def test_a_skipped_puzzle_waits_behind_all_the_others(coached):
    first, second, third, *_ = (puzzle["id"] for puzzle in puzzles(coached))
    coached.practice.attempt(second, give_up=True)
    assert coached.practice.next_puzzle(skipped=first)["puzzle"]["id"] == third
    with coached._store.editing() as profile:
        profile.attempts.clear()


def test_a_game_against_the_expert_ends_coached(coached):
    turn = coached.play.start(3, "rulebook", "intermediate", target=1)
    while not turn["over"]:
        turn = coached.play.move(turn["id"], turn["step"], simplest_move(turn))
    if not turn["finished"]:  # a tie
        turn = coached.play.resign(turn["id"], turn["step"])
    wait_for_coach(coached.state)
    row = coached.games.open(turn["game"])["row"]
    coached.games.remove(turn["game"])
    assert (row["uncoached"], row["players"][0], row["loss"] is None) == (False, "East", False)
