"""A record as the plain data that its JSON holds."""

import datetime
from typing import Any

import msgspec

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.records import FORMAT, NOT_IN_FILES, Game, Record, Round


def to_document(game: Game) -> dict[str, Any]:
    document: dict[str, Any] = _plain(game)
    return {"format": FORMAT} | document


def round_document(round_: Round) -> dict[str, Any]:
    document: dict[str, Any] = _plain(round_)
    return document


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        known = {
            name: part if type(part) in (str, int) else _plain(part)
            for name, part in fields
            if part is not None
            and (part is not False or name == "out")
            and name not in NOT_IN_FILES
            and part != {}
        }
        extra = getattr(value, "extra", None) or {}
        if not isinstance(extra, dict):
            raise HaggisError(f'"extra" is a dict of unknown fields, not {brief(extra)}')
        return known | extra
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value
