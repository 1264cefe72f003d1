"""What a game's rows say of it as a whole: its id, date, rules, tags and the like."""

from typing import Any

from haggis_replay.errors import brief
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block, is_total
from haggis_replay.logs.formats.sheets.header import GAME_FIELDS
from haggis_replay.logs.formats.sheets.places import Cell, SheetOrigin, cells_in, fault
from haggis_replay.logs.notation import name_key


def facts_of(block: Block, origin: SheetOrigin) -> dict[str, Any]:
    """The fields as a log would have them. Their cells are added to the origin."""
    facts: dict[str, Any] = {"tags": {}}
    round_at = block.header.column_of("round")
    rows = [row for row in block.rows if round_at < 0 or not is_total(row, round_at)]
    for at, (name, field, _) in block.header.columns.items():
        if field not in (None, *GAME_FIELDS):
            continue
        written = [cell for cell in cells_in(rows, at) if cell.text != cells.UNSAVED]
        if not (texts := dict.fromkeys(cell.text for cell in written)):
            continue
        if field is None:
            facts["tags"][name.lower()] = ", ".join(dict.fromkeys(map(_tag, texts)))
        elif field == "comment":
            facts[field] = "\n".join(texts)
        else:
            key = "id" if field == "game" else field
            origin.add((key,), written[0])
            facts[key] = _one_value(field, written, block.sheet)
    return facts


def _tag(text: str) -> str:
    return text if cells.number(text) is None else cells.label(text)


def _one_value(field: str, written: list[Cell], sheet: str | None) -> str:
    """A game has one set of terms. Its date and time are those of its start."""
    first = written[0]
    if field in ("date", "time"):
        return first.text
    if cells.has_failed(first.text):
        raise fault(f'the formula for "{field}" has failed: {first.text}', sheet, [first])
    value = cells.label(first.text)
    for cell in written:
        if name_key(cells.label(cell.text)) != name_key(value):
            change = f"from {brief(first.text)} to {brief(cell.text)}"
            raise fault(f'"{field}" changes within a game, {change}', sheet, [cell])
    return value
