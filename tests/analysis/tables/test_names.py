import shlex
import warnings

import pytest

import haggis_replay as hr
from haggis_replay.analysis.tables.names import one_edit_apart


def results(*pairs):
    return [
        hr.Game(id=str(n), players=[a, b], target=100, rounds=[hr.Round(scores={a: 130, b: n})])
        for n, (a, b) in enumerate(pairs)
    ]


def notes(games, **options):
    with warnings.catch_warnings(record=True, action="always") as caught:
        hr.load(games, **options)
    return [str(note.message) for note in caught]


def games_of(tables):
    return dict(hr.standings(tables).select("player", "games").rows())


def test_one_player_stands_under_the_commonest_spelling():
    games = results(*((name, "Bo") for name in ("anna", "Anna", "An\u200bna", "Anna")))
    tables = hr.load(games)
    assert games_of(tables) == {"Anna": 4, "Bo": 4}
    assert tables.games["winner"].unique().to_list() == ["Anna"]
    assert tables.replay({"game": 1}).audit.players == ["Anna", "Bo"]
    assert hr.compare(tables, "ANNA", "bo")["ahead"][0] == 4
    assert games_of(hr.load(games, player="anna")) == {"Anna": 4}
    assert games_of(hr.load(games, aliases={"anna": "ANNA"})) == {"ANNA": 4, "Bo": 4}


def test_an_alias_joins_the_spelling_that_the_games_have():
    games = results(("A.", "Bo"), ("A.", "Bo"), ("Anna", "Bo"))
    assert games_of(hr.load(games, aliases={"A.": "anna"})) == {"Anna": 3, "Bo": 3}


def test_an_alias_shows_two_records_to_be_one_game():
    games = [
        hr.Game(players=[a, "Bo"], rounds=[], totals={a: 260, "Bo": 9}) for a in ("A.", "Anna")
    ]
    for in_order in (games, games[::-1]):
        assert games_of(hr.load(in_order, aliases={"A.": "Anna"})) == {"Anna": 1, "Bo": 1}


def test_names_one_edit_apart_get_the_alias_that_merges_them(saved, haggis):
    games = results(("Ana Li", "Bo"), ("Anna Li", "Bo"), ("Anna Li", "Bo"))
    (note,) = notes(games)
    flag = shlex.split(note.partition("them: ")[2].partition(" (")[0])
    assert flag == ["--alias", "Ana Li=Anna Li"]
    merged = haggis("stats", "players", saved(games), "--format", "csv", *flag)
    assert "Anna Li,3,3," in merged.out
    assert "never met" not in merged.err
    assert notes([*games, *results(("Ana Li", "Anna Li"))]) == []


@pytest.mark.parametrize(
    ("a", "b", "near"),
    [
        ("Tove", "Tova", True),
        ("Tove", "Toves", True),
        ("Tove", "oTve", True),
        ("Tove", "Tove2", True),
        ("Tove", "oveT", False),
        ("Tove", "Tavi", False),
        ("Player 1", "Player 2", False),
        ("AB", "AC", False),
    ],
)
def test_one_edit(a, b, near):
    assert bool(list(one_edit_apart([a, b]))) == bool(list(one_edit_apart([b, a]))) == near


def test_the_sites_accounts_say_who_is_one_player():
    games = results(("Mira", "Tove"), ("MiraTheBold", "Tova"))
    games[0].origin.accounts = {"Mira": "1", "Tove": "2"}
    games[1].origin.accounts = {"MiraTheBold": "1", "Tova": "3"}
    (note,) = notes(games)
    assert "one account" in note
    assert "--alias Mira=MiraTheBold" in note
    assert notes(games, aliases={"Mira": "MiraTheBold"}) == []
