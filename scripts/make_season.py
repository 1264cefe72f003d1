"""Writes a simulated season, with one slip, as a workbook."""

import datetime
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from openpyxl import Workbook
from openpyxl.styles import Font

import haggis_replay as hr
from scripts.players import month_of_games

MONTHS = {1: "January", 2: "February", 3: "March"}
GAMES_A_MONTH = 6
MONTH_OF_THE_SLIP = 3


def write_season(path: Path) -> None:
    book = Workbook()
    book.worksheets[0].title = "Notes"
    book.worksheets[0].append(["A simulated season: bots played these games."])
    for month, name in MONTHS.items():
        games = list(map(score_sheet, games_of(month)))
        if month == MONTH_OF_THE_SLIP:
            swap_two_digits(games)
        players = sorted({player for game in games for player in game.players})
        sheet = book.create_sheet(name)
        sheet.append([f"Haggis league, {name} 2026"])
        sheet.append(["Date", "Rules", "Target", "Round", *players])
        for game in games:
            for row in rows_of(game, players):
                sheet.append(row)
        for row in sheet.iter_rows():
            for cell in row:
                cell.font = Font(bold=row[3].value in ("Round", "Total"))
        for column in "ABCDEFGHIJ":
            sheet.column_dimensions[column].width = 14
        sheet.freeze_panes = "A3"
    book.save(path)


def games_of(month: int) -> Iterator[hr.Game]:
    for number, game in enumerate(month_of_games(GAMES_A_MONTH, "rulebook", seed=month)):
        game.date = datetime.date(2026, month, 3 + 7 * (number // 2))
        yield game


def score_sheet(game: hr.Game) -> hr.Game:
    rounds = [hr.Round(scores=dict(round_.scores or {})) for round_ in hr.audit(game).rounds]
    return replace(game, rounds=rounds)


def rows_of(game: hr.Game, players: list[str]) -> Iterator[list[Any]]:
    for number, round_ in enumerate(game.rounds, 1):
        terms = [game.date, game.rules, game.target] if number == 1 else [None] * 3
        yield [*terms, number, *map(round_.scores.get, players)]
    yield [None, None, None, "Total", *map(game.totals.get, players)]
    yield []


def swap_two_digits(games: list[hr.Game]) -> None:
    """In the first score that this makes lower and impossible, so that the audit can tell."""
    for game in games:
        for line in (round_.scores for round_ in game.rounds):
            for player, score in line.items():
                swapped = int(str(score)[::-1])
                if isinstance(score, int) and 10 <= swapped < score < 100:
                    line[player] = swapped
                    if f"{swapped} was meant to be {score}" in likely_cause(game):
                        return
                    line[player] = score
    raise AssertionError


def likely_cause(game: hr.Game) -> str:
    faults = (f for f in hr.audit(game).findings if f.code == "score_mismatch" and f.diagnosis)
    return next((fault.diagnosis[0].message for fault in faults), "")
