from random import Random

import pytest

import haggis_replay as hr
from haggis_replay.audits.audit import audit_game
from haggis_replay.play.game import Overrides, standing_before
from haggis_replay.rules.rulesets import RuleSet
from tests.helpers import EAST_WALKOVER, WALKOVER, game, round_


@pytest.mark.parametrize(
    ("written", "total"),
    [
        (hr.Itemised(going_out=20, cards=12, bets=0, score=47), 47),
        (hr.Itemised(going_out=20, cards=12), 32),
    ],
)
def test_a_board_totals_an_itemised_score_as_the_audit_does(written, total):
    record = game(round_(scores=[written, 9]), "E 2g")
    assert hr.Board.from_game(record).totals == {"North": total, "East": 9}
    assert hr.audit(record).totals == {"North": total, "East": 9}


def test_a_board_does_not_total_the_rounds_after_the_end():
    record = game(WALKOVER, EAST_WALKOVER, "N 2r", target=50)
    assert hr.Board.from_game(record).totals == {"North": 91, "East": 10}


def test_playing_on_by_miswritten_totals_does_not_lengthen_the_game():
    record = game(*[round_(WALKOVER, scores=[80, 10])] * 3, "E 2g")
    assert hr.Board.from_game(record).target == hr.audit(record).target == 250


@pytest.mark.slow
def test_the_standing_before_each_round_is_the_audits():
    random = Random(1)

    def any_round():
        text = random.choice([WALKOVER, EAST_WALKOVER, "N 2r", "N pass", None])
        scores, totals = (
            [random.randrange(most) for _ in range(random.choice([0, 1, 2, 2]))]
            for most in (120, 400)
        )
        return round_(text, scores, totals)

    for _ in range(200):
        record = game(*(any_round() for _ in range(7)), target=random.choice([None, 100, "none"]))
        audited = audit_game(record, Overrides())
        for number in range(1, 8):
            assert standing_before(record, number, RuleSet()) == audited.standing(number)


def test_a_board_reads_a_file_with_the_reading_options(tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_bytes("Round,Łukasz,Żaneta\n1,77,9\n2,86,86\n3,163,95\n".encode("cp1250"))
    board = hr.Board.from_game(sheet, encoding="cp1250", running_totals=True)
    assert board.totals == {"Łukasz": 86, "Żaneta": 86}
