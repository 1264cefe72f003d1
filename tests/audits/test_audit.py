import pytest

import haggis_replay as hr
from haggis_replay.logs.records import Itemised
from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    THREE,
    WALKOVER,
    by_name,
    codes,
    errors,
    game,
    round_,
)

HANDS = [RED_AND_BLUE, GREEN_AND_YELLOW]


def sheet(*lines, **fields):
    return game(*(round_(scores=line) for line in lines), **fields)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (
            "N 9r 9y / E 7b 7g",
            "does_not_beat",
            "East's 7b 7g does not beat North's 9r 9y: a pair must be higher than 9",
        ),
        ("N 9r 9y / E 10b", "does_not_beat", "only a pair or a bomb can follow"),
        ("N Q K / E J K", "does_not_beat", "only a higher bomb beats the QK bomb"),
        ("N 2r 4g", "not_a_combination", "is no combination"),
        ("N 7r J Q as 8-10", "not_a_combination", "sequence 7-9 or three 7s"),
        ("N 2r / E 2r", "card_not_held", "2r was played by North at move 1"),
        ("N J / E pass / N J", "card_not_held", "J was played by North at move 1"),
        ("N 2r 2r", "card_not_held", "2r cannot be played twice"),
        ("N 2r 2g 2b 2y 2o", "card_not_held", "five suits"),
        (f"N {RED_AND_BLUE} / E pass / N 9r", "card_not_held", "a hand has 14"),
        ("N pass", "pass_on_lead", "the leader must play"),
        ("N 2r / N 4r 9g", "out_of_turn", "it is East's turn"),
        ("N bet 20", "bad_bet", "0, 15 or 30"),
        ("N bet 0 / N bet 15", "bad_bet", "one bet a round"),
        ("N 2r / E pass / N give E", "bad_gift", "only straight after a bomb"),
        ("N J Q / E pass / N give N", "bad_gift", "goes to an opponent"),
        ("N J Q / E pass / E give N", "bad_gift", "North's bomb"),
        (f"{WALKOVER} / E pass", "move_after_end", "North went out"),
    ],
)
def test_an_illegal_move_is_explained(text, code, words):
    (finding,) = errors(game(text))
    assert (finding.code, finding.round, finding.move) == (code, 1, text.count("/") + 1)
    assert words in finding.message


def test_a_missing_gift_names_the_bomber():
    (finding,) = errors(game("N J Q / E pass / W pass / E 2r", players=3))
    assert (finding.code, finding.move, finding.player) == ("bad_gift", 4, "North")


def test_a_finding_gives_the_line_the_trick_and_the_hand(saved):
    path = saved(game(round_("N 2r / E 3r", hands=HANDS)))
    (finding,) = errors(hr.read(path))
    assert '"3r"' in path.read_text().splitlines()[finding.line - 1]
    assert "3r was dealt to North" in finding.message
    assert finding.details == ("trick so far: North 2r (single 2)", f"East holds: {HANDS[1]} J Q K")


@pytest.mark.parametrize(
    ("hands", "haggis", "words"),
    [
        ([RED_AND_BLUE[3:]], None, "13 natural cards"),
        ([RED_AND_BLUE, RED_AND_BLUE], None, "2b is dealt more than once"),
        ([RED_AND_BLUE, GREEN_AND_YELLOW.replace("8y", "8o")], None, "five suits"),
        (HANDS, "9r 9g", "it has 8"),
        (HANDS, "J", "wilds are not dealt"),
    ],
)
def test_a_bad_deal_is_explained(hands, haggis, words):
    (finding,) = errors(game(round_(WALKOVER, hands=hands, haggis=haggis)))
    assert finding.code == "bad_deal"
    assert words in finding.message


def test_a_mismatch_shows_both_figures_and_the_sources():
    (finding,) = errors(game(round_(EXAMPLE, scores=[70, 9])))
    assert (
        finding.message
        == "North: written 70, computed 77 (going out 20 + tricks 12 + bet won 15 + lost bets 30)"
    )


def test_one_slip_is_one_finding():
    rounds = [
        round_(WALKOVER, scores=[81, 10], totals=[81, 10]),
        round_(EAST_WALKOVER, totals=[91, 101]),
    ]
    assert codes(game(*rounds, totals=by_name([91, 101]))) == ["score_mismatch"]
    assert codes(game(*rounds, totals=by_name([101, 101]))) == ["score_mismatch"]
    assert codes(game(*rounds, totals=by_name([92, 101]))) == ["score_mismatch", "total_mismatch"]


def test_an_illegal_round_carries_its_written_scores_and_the_audit_goes_on():
    audit = hr.audit(game(round_("N pass", scores=[5, 40]), WALKOVER))
    assert (audit.totals, audit.verified, audit.rounds[0].scores) == (
        by_name([96, 50]),
        False,
        None,
    )
    assert hr.audit(game("N pass", WALKOVER)).totals is None


def test_a_round_that_stops_early():
    assert codes(game(WALKOVER, "E 2r")) == ["unfinished"]
    assert hr.audit(game(WALKOVER, "E 2r")).verified
    assert (
        codes(game("N 2r", WALKOVER))
        == codes(game(round_("N 2r", scores=[1, 1])))
        == ["round_incomplete"]
    )
    assert codes(game(THREE.removesuffix(" / N give W"), players=3)) == ["unfinished"]


def test_conceding():
    audit = hr.audit(game(WALKOVER, "E 2r", conceded="North"))
    assert (audit.finished, audit.winner, audit.findings) == (True, "East", [])
    audit = hr.audit(game(THREE, players=3, conceded="West"))
    assert (audit.finished, audit.winner) == (True, None)


def test_the_wrong_leader_needs_both_sets_of_figures():
    assert codes(game(WALKOVER, WALKOVER)) == ["wrong_leader"]
    assert codes(game(round_(WALKOVER, scores=[10, 91]), WALKOVER)) == ["score_mismatch"]


def test_the_target():
    lead = [[130, 0], [130, 0]]
    assert hr.audit(sheet(*lead)).winner == "North"
    longer = hr.audit(sheet(*lead, [10, 0]))
    assert (longer.target, longer.finished) == (350, False)
    assert hr.audit(sheet([5, 0], target="none")).winner == "North"
    over = hr.audit(sheet(*lead, [0, 150], [0, 150], target=250))
    assert [(f.code, f.round) for f in over.findings] == [("no_moves", 1), ("round_after_end", 3)]
    assert over.totals == by_name([260, 0])
    assert codes(sheet(*lead, [0, 150], target=250), target=350) == ["no_moves"]


def test_notes_say_when_the_winner_changes_or_the_game_should_have_ended():
    (note,) = hr.audit(game(round_(WALKOVER, scores=[10, 91]), target=90)).notes
    assert "as written, East has won" in note
    assert "corrected, North has won" in note
    audit = hr.audit(game(round_(WALKOVER, scores=[81, 10]), EAST_WALKOVER, target=90))
    assert "should have ended after round 1, won by North" in audit.notes[0]


@pytest.mark.parametrize(
    ("totals", "finished", "winner"),
    [([100, 120], True, "East"), ([260, 260], True, None), ([260], False, None)],
)
def test_totals_with_no_rounds_are_a_result(totals, finished, winner):
    audit = hr.audit(game(totals=by_name(totals)))
    assert (audit.findings, audit.verified) == ([], False)
    assert (audit.finished, audit.winner) == (finished, winner)
    assert audit.totals == (by_name(totals) if finished else None)


@pytest.mark.parametrize(
    ("north", "words"),
    [
        (Itemised(score=77, bet=15, out=True), None),
        (Itemised(cards=12, score=70), "North: written 70, computed 77"),
        (Itemised(score=77, bet=30), "bet written 30, but 15 was made"),
        (Itemised(score=77, out=False), "marked as not first out, but North went out first"),
    ],
)
def test_what_is_noted_beside_a_score_is_compared_with_the_moves(north, words):
    found = errors(game(round_(EXAMPLE, scores=[north, 9])))
    assert [words in finding.message for finding in found] == ([True] if words else [])


def test_a_bet_of_5_needs_rules_that_allow_it():
    played = game(round_(f"N bet 5 / {WALKOVER}"))
    assert hr.audit(played, rules="basic,smallest_bet=5").totals == by_name([96, 10])
    assert codes(played) == ["bad_bet"]


def test_an_audit_gives_the_time():
    assert hr.audit(game(WALKOVER, time="19:30")).to_dict()["time"] == "19:30"


@pytest.mark.parametrize(
    "move", [hr.Move("North", "7X"), hr.Move("North", play=3.5), hr.Move("North")]
)
def test_a_malformed_move_is_refused_with_its_place(move):
    with pytest.raises(hr.HaggisError, match="round 1, move 1"):
        hr.audit(game(hr.Round(moves=[move])))


@pytest.mark.parametrize("cards", ["7R", ("7r",)])
def test_a_move_is_taken_in_the_forms_that_a_file_may_use(cards):
    assert codes(game(hr.Round(moves=[hr.Move("North", cards)]))) == ["unfinished"]


def test_a_missing_path_is_not_a_game(haggis, saved, tmp_path):
    done = haggis("audit", saved(game(WALKOVER)), tmp_path / "absent.json")
    assert done.code == 2
    assert "1 game: 1 ok; 0 errors, 0 warnings. 1 path led to no log." in done.out


def test_a_doubt_about_the_reading_goes_with_the_first_error_only():
    record = game("N pass", "N pass")
    record.origin.caution = "it is untried"
    assert [f.message.endswith("; it is untried") for f in errors(record)] == [True, False]


def test_the_rounds_of_a_game_share_one_bound_on_the_search_for_suits(monkeypatch):
    monkeypatch.setattr("haggis_replay.audits.check.GAME_STEPS", 4)
    runs = "N 3 4 5 / E pass / N 4 5 6"  # three tries
    findings = hr.audit(game(runs, runs, runs)).findings
    assert [f.round for f in findings if f.code == "suits_unchecked"] == [2, 3]
