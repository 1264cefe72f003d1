import warnings

import pytest

import haggis_replay as hr
from tests.logs.formats.sheets.helpers import GAME, scores


@pytest.mark.parametrize("heading", ["Table No.", "Match week", "Wk", "Cards left", "Tisch #"])
def test_a_label_above_numbers_is_a_tag(sheet, heading):
    with warnings.catch_warnings(action="error"):
        game = hr.read(sheet(f"round,Ana,Bo,{heading} / 1,71,15,4 / 2,20,21,4.0"))
    assert (game.players, game.tags) == (["Ana", "Bo"], {heading.lower(): "4"})


def test_a_heading_may_say_whose_score_it_is(sheet):
    assert scores(sheet("Round,Ana score,Bo score / 1,71,15 / 2,20,21")) == [GAME]
