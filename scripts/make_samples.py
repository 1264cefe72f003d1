"""Writes all the simulated games under `sample_logs/`. Run it from the repository's root."""

import datetime
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from haggis_replay.logs.records import Game, Itemised, Round
from scripts.make_pages import write_pages
from scripts.make_season import write_season
from scripts.players import month_of_games

SAMPLES = Path("sample_logs")
SEATS = ("North", "East", "West")
GAMES_A_MONTH = 17


def main() -> None:
    two = seated(2, seed=1)
    two.comment = "A simulated game between two bots."
    hr.write(two, SAMPLES / "two_players.json")
    hr.write(seated(3, seed=2), SAMPLES / "three_players.json")
    hr.write(seated(3, seed=3, rules="rulebook"), SAMPLES / "rulebook.json")
    for month in range(1, 13):
        hr.write(league_month(month), SAMPLES / "league" / f"2026-{month:02}.jsonl")
    for plant in (illegal_play, bomb_trick_kept, scores_swapped, rulebook_not_named, score_sheet):
        hr.write(plant(), SAMPLES / "with_mistakes" / f"{plant.__name__}.json")
    write_pages(SAMPLES / "bga")
    write_season(SAMPLES / "season.xlsx")


def seated(players: int, seed: int, rules: str = "basic") -> Game:
    game = next(hr.simulate(players=players, seed=seed, rules=rules))
    return renamed(game, dict(zip(game.players, SEATS, strict=False)).__getitem__)


def league_month(month: int) -> Iterator[Game]:
    for number, game in enumerate(month_of_games(GAMES_A_MONTH, "basic", seed=202600 + month)):
        game.id = f"league-{month:02}-{number + 1:02}"
        game.date = datetime.date(2026, month, 1 + number * 22 // GAMES_A_MONTH)
        game.tags["season"] = "first half" if month <= 6 else "second half"
        for round_ in game.rounds:
            round_.haggis = None  # the hands imply it, and the league stays small
        yield game


def illegal_play() -> Game:
    """A pair is answered with a lower one."""
    for seed in count(10):
        game = seated(2, seed)
        for step in hr.replay(game):
            plays, seat = step.position.trick, step.position.turn
            if step.kind != "play" or not seat or "pair" not in (step.reading or ""):
                continue
            ranks = [card[:-1] for card in step.position.seat(seat).cards]
            if len(plays) == 2 and ranks[0] == ranks[1] and "2" <= ranks[0] < plays[-1].cards[0][0]:
                lowest = " ".join(step.position.seat(seat).cards[:2])
                moves = game.rounds[step.round - 1].moves or []
                moves[step.move] = hr.Move(seat, lowest)
                return game
    raise AssertionError


def bomb_trick_kept() -> Game:
    game = seated(3, seed=11)
    step = next(s for s in hr.replay(game) if s.trick and s.trick.bombed and s.round == 2)
    assert step.trick
    scores = dict(hr.audit(game).rounds[1].scores or {})
    scores[step.trick.winner] += step.trick.points
    scores[step.trick.receiver] -= step.trick.points
    game.rounds[1].scores, game.totals = dict(scores), {}
    return game


def scores_swapped() -> Game:
    """The first game in which swapping the last round's scores changes the winner."""
    for seed in count(20):
        game = seated(2, seed)
        north, east = game.rounds[-1].scores.values()
        game.rounds[-1].scores, game.totals = {"North": east, "East": north}, {}
        if "East has won" in "".join(notes := hr.audit(game).notes) and "North has" in notes[0]:
            return game
    raise AssertionError


def rulebook_not_named() -> Game:
    game = seated(2, seed=13, rules="rulebook")
    game.rules = None
    return game


def score_sheet() -> Game:
    """Only itemised scores, with the final total added up wrongly."""
    game = seated(2, seed=14, rules="rulebook")
    sheet = []
    for round_ in hr.audit(game).rounds:
        line = Round()
        for player, points in (round_.sources or {}).items():
            bets = points["bet_won"] + points["lost_bets"]
            cards = sum(points.values()) - points["going_out"] - bets
            line.scores[player] = Itemised(points["going_out"], cards, bets)
        sheet.append(line)
    game.rounds = sheet
    game.totals["East"] += 10
    return game


if __name__ == "__main__":
    main()
