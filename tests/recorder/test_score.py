import json
import sys

import pytest

import haggis_replay as hr
from haggis_replay.play.run import run_round
from haggis_replay.recorder.score import score
from haggis_replay.rules.rulesets import NAMED, rule_set

TWO = {"players": "North,East", "out": "North", "left": {"East": 4}}
TWO |= {"cards": {"North": 12, "East": 9}}
THREE = {"players": "North,East,West", "out": ["North", "East"], "left": {"East": 9, "West": 17}}
THREE |= {"last": 4, "cards": {"East": 10, "West": 8}, "rules": "rulebook"}
EXAMPLE = "--players North,East --out North --left East=4 --cards North=12,East=9"
SWITCHED = [
    "rulebook,first_out_bonus=5",
    "basic,round_ends=last_holder",
    "basic,leftovers=first_out",
]


@pytest.fixture
def at_a_keyboard(haggis, monkeypatch):
    def type_(options, *answers):
        lines = iter(answers)

        def typed(*_):
            return next(lines)

        class Keyboard(type(sys.__stdin__)):
            def isatty(self):
                return True

        monkeypatch.setattr("builtins.input", typed)
        monkeypatch.setattr("io.TextIOWrapper", Keyboard)
        done = haggis("score", "--json", *options.split())
        assert next(lines, None) is None
        return json.loads(done.out)["scores"], done.err

    return type_


def on_the_table(round_, players, rules):
    """What a scorekeeper sees, and nothing that was computed from it."""
    state = run_round(round_, players, rule_set(rules)).state
    first, *second = state.exits
    piles = dict.fromkeys(players, 0)
    for trick in state.tricks:
        piles[players[trick.receiver]] += trick.points
    return {
        "out": [players[out.seat] for out in state.exits],
        "left": {p: n for p, n in zip(players, first.cards_left, strict=True) if n},
        "last": max(second[0].cards_left) if second else None,
        "cards": piles,
        "bets": {players[seat]: bet for seat, bet in state.declared.items()},
        "void": [players[s] for s, bet in state.declared.items() if bet != state.stakes[s]],
    }


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("rules", [*NAMED, *SWITCHED])
def test_it_agrees_with_the_audit_on_simulated_rounds(rules, seats):
    for game in hr.simulate(3, players=seats, rules=rules, seed=14, jobs=1, progress=False):
        for round_, audited in zip(game.rounds, hr.audit(game).to_dict()["rounds"], strict=True):
            seen = on_the_table(round_, game.players, rules)
            settled = score(game.players, rules=rules, **seen)
            assert settled.scores == audited["scores"]
            for player, sources in audited["sources"].items():
                assert settled.parts[player]["going_out"] == sources["going_out"]
                assert settled.parts[player]["bets"] == sources["bet_won"] + sources["lost_bets"]
            if rule_set(rules).leftovers == "first_out":
                del seen["cards"][seen["out"][0]]
                assert score(game.players, rules=rules, **seen).parts == settled.parts


def test_the_worked_example(haggis):
    arguments = ["score", *EXAMPLE.split(), "--bets", "North=15,East=30"]
    printed = json.loads(haggis(*arguments, "--json").out)
    assert printed["scores"] == {"North": 77, "East": 9}
    assert printed["parts"]["North"] == {"going_out": 20, "cards": 12, "bets": 45}
    assert ["North", "77", "20", "12", "45"] in map(str.split, haggis(*arguments).out.splitlines())


def test_the_winner_takes_the_leftovers_and_is_told():
    settled = score(**TWO, rules="rulebook")
    assert settled.scores == {"North": 47, "East": 9}
    assert "15 points from the haggis" in settled.notes[0]


def test_a_void_bet_is_not_paid_and_its_player_collects_like_one_who_made_none():
    bets = {"East": 30, "West": 15}
    assert score(**THREE, bets=bets).scores == {"North": 162, "East": 30, "West": 8}
    assert score(**THREE, bets=bets, void="west").scores == {"North": 147, "East": 30, "West": 38}


def test_a_bet_of_5_counts_under_bga():
    assert score(**TWO, bets={"East": 5}, rules="bga").parts["North"]["bets"] == 5


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        (TWO | {"players": ["North"]}, "two or three players"),
        (TWO | {"out": "Nroth"}, "did you mean North"),
        (TWO | {"out": ["North", "East"]}, "the round ends when North does"),
        (TWO | {"left": {"East": 0}}, "1 to 17 cards, not 0"),
        (TWO | {"left": {"East": 18}}, "1 to 17 cards, not 18"),
        (TWO | {"left": {"East": 4.5}}, "not a whole number"),
        (TWO | {"left": {"North": 2, "East": 4}}, "North went out first"),
        (TWO | {"left": {"East": 4, "east": 5}}, "given twice"),
        (TWO | {"left": 4}, "left= is a dict"),
        (TWO | {"last": 2}, "nobody goes out second"),
        (TWO | {"cards": {"North": 30, "East": 7}}, "add up to 37"),
        (TWO | {"cards": {"North": -1, "East": 7}}, "never negative"),
        (TWO | {"cards": {"East": 7}}, "card points did North take"),
        (TWO | {"bets": {"East": 5}}, "a bet is 0, 15 or 30"),
        (TWO | {"bets": {"East": 15}, "void": "East"}, "nobody can bet after"),
        (THREE | {"out": "North"}, "Who went out second"),
        (THREE | {"out": ["North", "North"]}, "twice"),
        (THREE | {"left": {"East": 9}}, "did West hold"),
        (THREE | {"last": None}, "when East went out"),
        (THREE | {"left": {"East": 9, "West": 3}}, "cannot have ended with 4"),
        (THREE | {"rules": "basic"}, "the round ends when North does"),
        (THREE | {"void": "West"}, "West made none"),
        (THREE | {"bets": {"East": 15}, "void": "East"}, "East had played"),
    ],
)
def test_what_no_round_could_leave_is_refused_with_the_reason(facts, reason):
    with pytest.raises(hr.HaggisError, match=reason):
        score(**facts)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--out North", "--players"),
        ("--players North,East --out North --cards North=1,East=2", "--left"),
        (f"{EXAMPLE} --bets 15", "--bets takes NAME=N"),
    ],
)
def test_in_a_pipe_it_names_the_option_at_fault(haggis, options, reason):
    done = haggis("score", *options.split())
    assert (done.code, done.out, reason in done.err) == (2, "", True)


def test_in_a_terminal_it_asks_until_each_answer_is_possible(at_a_keyboard):
    answers = ["North,East,West", "rulebook", "north", "east", "9", "18", "17", "4", "10", "8"]
    scores, said = at_a_keyboard("", *answers, "", "big", "15", "yes")
    assert scores == {"North": 147, "East": 30, "West": 38}
    assert "1 to 17 cards, not 18" in said


def test_in_a_terminal_it_asks_only_for_what_is_missing(at_a_keyboard):
    assert at_a_keyboard(EXAMPLE) == ({"North": 32, "East": 9}, "")
    options = "--players North,East --out North --cards North=12,East=9 --bets North=15"
    assert at_a_keyboard(options, "4")[0] == {"North": 47, "East": 9}
