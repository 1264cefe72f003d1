import pytest

import haggis_replay as hr
from tests.logs.formats.sheets.helpers import TOTALS


@pytest.mark.parametrize(
    "text",
    [
        "round,Ana,Bo / 1,71,15 / 2,20,21 / Summe:,91,36",
        "round,Ana,Bo / 1,71,15 / 2,20,21 / ,91,36",
        "date,round,Ana,Bo / 2026-03-14,1,71,15 / ,2,20,21 / Total,,91,36",
        "round,Ana,total,Bo,total / 1,71,71,15,15 / 2,20,91,21,36",
        "round,Ana,Bo,Ana total,Total Bo / 1,71,15,71,15 / 2,20,21,91,36",
        "player,1,2,total / Ana,71,20,91 / Bo,15,21,36",
        "round,player,score,total / 1,Ana,71,71 / 1,Bo,15,15 / 2,Ana,20,91 / 2,Bo,21,36",
        "round,player,score,total / 1,Ana,71,91 / 1,Bo,15,36 / 2,Ana,20,91 / 2,Bo,21,36",
        "round,player,score / 1,Ana,71 / 1,Bo,15 / 2,Ana,20 / 2,Bo,21 / total,Ana,91 / ,Bo,36",
        "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3 / Ana,91,Bo,36,, / Cy,,Dee,",
        "score B,player B,score A,player A / 36,Bo,91,Ana",
    ],
)
def test_written_totals(sheet, text):
    game = hr.read(sheet(text))
    assert (game.players, game.totals, hr.audit(game).status) == (["Ana", "Bo"], TOTALS, "ok")


def test_a_total_that_adds_up_a_rows_parts_is_its_score(sheet):
    path = sheet(
        "round,player,going out,cards,total / 1,A,20,12,32 / 1,B,0,9,9 / 2,A,0,5,5 / 2,B,5,20,25"
    )
    assert (hr.audit(path).status, hr.audit(path).totals) == ("ok", {"A": 37, "B": 34})
