"""What holds for the sample league, whichever weights the expert has."""

from dataclasses import replace

import pytest

import haggis_replay as hr
from scripts import players
from tests.helpers import SAMPLES


def test_the_league_has_its_games_players_and_tags(league):
    games = league.games
    assert dict(games["player_count"].value_counts().rows()) == {2: 144, 3: 60}
    assert dict(games["season"].value_counts().rows()) == {"first half": 102, "second half": 102}
    assert set(league.results["player"]) == {player.name for player in players.LEAGUE}


@pytest.fixture(scope="module")
def boards():
    """Before each play and pass of a few rounds."""
    game = hr.read(SAMPLES / "two_players.json")
    return [
        hr.Board.from_game(game, round=number, move=made)
        for number, round_ in enumerate(game.rounds[:4], 1)
        for made, move in enumerate(round_.moves)
        if move.bet is None
    ]


def stakes(bot, _):
    deals = (hr.Board.deal(["North", "East"], seed=seed) for seed in range(20))
    return sum(bot.bet(board.seen_by("North"), "North") for board in deals)


def moves(bot, boards):
    return [bot.move(board.seen_by(board.turn)) for board in boards]


def bombs(bot, boards):
    return sum(move.declared == "bomb" for move in moves(bot, boards))


def passes(bot, boards):
    return sum(move.play is None for move in moves(bot, boards))


def wilds(bot, boards):
    plays = [move.play or "" for move in moves(bot, boards) if move.declared != "bomb"]
    return sum(card in "JQK" for play in plays for card in play.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player", "measure", "direction"),
    [
        (players.doubter, stakes, -1),
        (players.gambler, stakes, +1),
        (players.hoarder, bombs, -1),
        (players.ducker, passes, +1),
        (players.bomber, bombs, +1),
        (players.squanderer, wilds, +1),
    ],
)
def test_each_player_differs_from_the_expert_by_its_habit(boards, player, measure, direction):
    difference = measure(replace(player, noise=0), boards) - measure(hr.bot("expert"), boards)
    assert difference * direction > 0
