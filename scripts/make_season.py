"""Writes a simulated season, with one slip, as a workbook. Run it from the repository's root."""

import datetime
from collections.abc import Iterator
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font

import haggis_replay as hr

MONTHS = {1: "January", 2: "February", 3: "March"}
GAMES_A_MONTH = 6
SLIP = ("March", 2)
"""The worksheet and the game in which two digits are swapped."""


def main() -> None:
    book = Workbook()
    book.worksheets[0].title = "Notes"
    book.worksheets[0].append(["A simulated season: bots played these games."])
    for month, name in MONTHS.items():
        audits = list(map(hr.audit, games_of(month)))
        players = sorted({player for audit in audits for player in audit.players})
        sheet = book.create_sheet(name)
        sheet.append([f"Haggis league, {name} 2026"])
        sheet.append(["Date", "Rules", "Target", "Round", *players])
        for number, audit in enumerate(audits, 1):
            for row in rows_of(audit, players, slip=(name, number) == SLIP):
                sheet.append(row)
        for row in sheet.iter_rows():
            for cell in row:
                cell.font = Font(bold=row[3].value in ("Round", "Total"))
        for column in "ABCDEFGHIJ":
            sheet.column_dimensions[column].width = 14
        sheet.freeze_panes = "A3"
    book.save("sample_logs/season.xlsx")


def games_of(month: int) -> Iterator[hr.Game]:
    two, three = (
        hr.simulate(GAMES_A_MONTH, players=n, rules="rulebook", seed=202600 + month) for n in (2, 3)
    )
    for number in range(GAMES_A_MONTH):
        game = next(three if number % 3 == 2 else two)
        game.date = datetime.date(2026, month, 3 + 7 * (number // 2))
        yield game


def rows_of(audit: hr.Audit, players: list[str], slip: bool) -> Iterator[list[Any]]:
    lines = [dict(round_.scores or {}) for round_ in audit.rounds]
    if slip:
        swap_two_digits(lines)
    for number, line in enumerate(lines, 1):
        terms = [audit.date, audit.rules, audit.target] if number == 1 else [None] * 3
        yield [*terms, number, *map(line.get, players)]
    yield [None, None, None, "Total", *map((audit.totals or {}).get, players)]
    yield []


def swap_two_digits(lines: list[dict[str, int]]) -> None:
    """In the first score that this makes lower and impossible."""
    for line in lines:
        for player, score in line.items():
            swapped = int(str(score)[::-1])
            if 10 <= swapped < score < 100 and (score - swapped) % 5:
                line[player] = swapped
                return
    raise AssertionError


if __name__ == "__main__":
    main()
