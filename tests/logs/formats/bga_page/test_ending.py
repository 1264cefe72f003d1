"""How a page's game ended, and copies that do not show it."""

import random
from functools import cache

import pytest

import haggis_replay as hr
from scripts.make_pages import as_text
from tests.logs.formats.bga_page.helpers import PAGE, START

FIRST_TRICK = PAGE[: PAGE.index("Move 5")]
OUT_OF_TIME = "North is out of time, so East skips his/her turn\n"
ABANDONED = "All players (with a positive clock) chose to abandon this game.\n"
EAST_WINS = "The end of the game: East wins!\n"


@cache
def whole_page(players, target, seed):
    game = next(hr.simulate(players=players, seed=seed, rules="bga", target=target))
    return as_text(game, 1, START)


def codes(audit):
    return [finding.code for finding in audit.findings]


def check_cuts(path, lines, ends):
    """No cut gives another winner, or passes without a word while it lacks the last scores."""
    path.write_text("\n".join(lines))
    winner = hr.audit(path).winner
    last_scores = max(i for i, line in enumerate(lines) if "remaining cards" in line)
    assert winner
    for end in ends:
        path.write_text("\n".join(lines[:end]))
        (audit,) = hr.audit_all(path)
        assert audit.winner in (None, winner), lines[end - 1]
        assert audit.findings or end > last_scores, lines[end - 1]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "target", "start"), [(2, 350, "Move 1 "), (3, 250, "Replay")])
def test_a_page_cut_at_every_line(tmp_path, players, target, start):
    page = whole_page(players, target, seed=3)
    lines = page[page.index(start) :].splitlines()
    check_cuts(tmp_path / "a.txt", lines, range(1, len(lines)))


@pytest.mark.parametrize("seed", range(4, 8))
def test_a_page_cut_after_any_round(tmp_path, seed):
    page = whole_page(2, 350, seed)
    lines = page[page.index("Move 1 ") :].splitlines()
    ends = [i + 1 for i, line in enumerate(lines) if line.startswith("Haggis: ")]
    check_cuts(tmp_path / "a.txt", lines, [*ends, random.Random(seed).randrange(1, len(lines))])


def test_scores_of_350_end_a_game_that_lacks_its_end_line(saved):
    page = whole_page(2, 350, 4)
    audit = hr.audit(saved(page[page.index("Move 1 ") : page.index("The end of")]))
    assert (audit.finished, audit.findings) == (True, [])


@pytest.mark.parametrize("stop", [OUT_OF_TIME, ABANDONED, OUT_OF_TIME + ABANDONED])
def test_whoever_the_end_line_does_not_name_has_conceded(saved, stop):
    game = hr.read(saved(FIRST_TRICK + stop + EAST_WINS))
    assert (game.conceded, game.totals, codes(hr.audit(game))) == ("North", {}, [])
    audit = hr.audit(saved(FIRST_TRICK + stop))
    assert (audit.winner, codes(audit)) == (None, ["unfinished"])


def test_an_end_line_that_names_the_loser_is_a_mismatch(saved):
    page = whole_page(2, 350, 4)
    audit = hr.audit(saved(page))
    (loser,) = set(audit.players) - {audit.winner}
    edited = hr.audit(saved(page.replace(f"{audit.winner} wins!", f"{loser} wins!")))
    assert (codes(edited), edited.winner) == (["total_mismatch"], audit.winner)
