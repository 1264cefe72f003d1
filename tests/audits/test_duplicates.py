import random
import re
from datetime import date

import pytest
from msgspec.structs import replace

import haggis_replay as hr
from haggis_replay.audits import duplicates
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.logs.names import renamed
from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    WALKOVER,
    by_name,
    game,
    round_,
)

MARCH, APRIL = date(2026, 3, 1), date(2026, 4, 1)
BARE_WALKOVER = re.sub(r"(?<=\d)[rb]", "", WALKOVER)


def sheet(*lines, **fields):
    return game(*(round_(scores=line) for line in lines), **fields)


def counted(*games):
    """The numbers of the records that statistics count."""
    seen = Duplicates()
    return [n for n in [seen.add(hr.audit(g)) for g in games] if n not in seen.superseded]


FULLER = {
    "hands": (game(WALKOVER, id="a"), game(round_(WALKOVER, hands=[RED_AND_BLUE]))),
    "suits": (game(BARE_WALKOVER), game(WALKOVER)),
    "rounds": (game(WALKOVER), game(WALKOVER, EAST_WALKOVER)),
    "the rest of a round": (game(WALKOVER, "E bet 0"), game(WALKOVER, EAST_WALKOVER)),
    "a declared 0": (game(round_(WALKOVER, scores=[91, 10])), game(f"E bet 0 / {WALKOVER}")),
    "lines": (sheet([5, 0], id="a"), sheet([5, 0], [0, 9], id="a")),
    "moves after a line": (
        game(round_(scores=[5, 0]), WALKOVER),
        game(round_(scores=[5, 0]), WALKOVER, EXAMPLE),
    ),
    "one table": (game(WALKOVER, bga_table="7"), game(EXAMPLE, bga_table="7")),
    "a table's number": (game(BARE_WALKOVER), game(WALKOVER, bga_table="7")),
}


@pytest.mark.parametrize(("thinner", "fuller"), FULLER.values(), ids=FULLER)
def test_the_fuller_record_counts_in_either_order(thinner, fuller):
    assert (counted(thinner, fuller), counted(fuller, thinner)) == ([2], [1])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (game(WALKOVER, id="a"), game(WALKOVER, id="b")),
        (game(WALKOVER, id="a"), game(EXAMPLE, id="a")),
        (game(WALKOVER, bga_table="7"), game(WALKOVER, bga_table="8")),
        (game(WALKOVER), game(WALKOVER.replace(RED_AND_BLUE, GREEN_AND_YELLOW))),
        (game(WALKOVER, EXAMPLE), game(WALKOVER, EAST_WALKOVER)),
        (game("N bet 15"), game("N bet 30")),
        (game("N 2r"), game("E 2r")),
        (game(conceded="North"), game(conceded="East")),
        (game(WALKOVER, conceded="North"), game(WALKOVER, EAST_WALKOVER)),
        (game(totals=by_name([260, 9])), game(totals=by_name([9, 260]))),
        (sheet([5, 0], date=MARCH), sheet([5, 0], date=APRIL)),
        (sheet([5, 0], extra={"date": "03/04/2026"}), sheet([5, 0], extra={"date": "10/04/2026"})),
        (game(totals=by_name([260, 0])), game(totals=by_name([260, 1]))),
        (sheet([5, -1]), sheet([5, -2])),
        (sheet([5, 0]), sheet([0, 5])),
        (sheet([5, 0]), sheet([5, 0], [0, 9])),
        (sheet([5, 0], id="a"), sheet([5, 0], [0, 9])),
    ],
)
def test_two_games(first, second):
    assert counted(first, second) == counted(second, first) == [1, 2]


@pytest.mark.parametrize(
    "original", [game(WALKOVER), sheet([40, 9, 9], players=3), game(totals=by_name([260, 9]))]
)
def test_seat_order_spelling_and_aliases_make_no_new_game(saved, original):
    reseated = replace(original, players=[*original.players[1:], "North"])
    respelt = renamed(original, lambda name: f"\u200b{name.upper()}")
    aliased = renamed(original, lambda name: name.replace("North", "Ann"))
    path = saved([original, reseated, respelt, aliased])

    def copies(**options):
        return [a.index for a in hr.audit_all(path, **options) if "duplicate" in repr(a)]

    assert copies() == [2, 3]
    assert copies(aliases={"ann": "North"}) == [2, 3, 4]


def test_a_record_with_no_id_joins_one_game_only():
    assert counted(game(WALKOVER), game(WALKOVER, id="a"), game(WALKOVER, id="b")) == [1, 3]


def test_games_that_begin_alike_are_not_all_compared(monkeypatch):
    rng, comparisons, agrees = random.Random(1), [], duplicates._SeenGame.agrees_with
    monkeypatch.setattr(
        duplicates._SeenGame, "agrees_with", lambda a, b: comparisons.append(1) or agrees(a, b)
    )
    games = [game(WALKOVER, round_(scores=[40 + n, 0])) for n in range(100)]
    games += [game(EXAMPLE, id=str(n)) for n in range(100)]
    games += [sheet([5, 0], date=date.fromordinal(740_000 + n)) for n in range(100)]
    again = rng.sample(games, 50)
    assert counted(*games, *again, game(WALKOVER), game(EXAMPLE)) == list(range(1, 301))
    assert len(comparisons) < 100
