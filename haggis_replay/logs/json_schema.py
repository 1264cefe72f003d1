"""The JSON Schema of `haggis-log/1`."""

from typing import Any

import msgspec

from haggis_replay.logs.records import Game
from haggis_replay.logs.validate import FORMAT, NOT_IN_FILES
from haggis_replay.rules.rulesets import ALL_BETS, MAX_BONUS, NAMED, SWITCHES

_CARD = "(([2-9]|10)[bygro]?|[JQK])"
_CARDS = {"type": "string", "pattern": f"^{_CARD}( {_CARD})*$"}
_RANK = "([2-9]|10|[JQK])"


def schema() -> dict[str, Any]:
    """The JSON Schema of a log file in the clean form: one game, or a list of games.

    Example:
        >>> hr.schema()["title"]
        'haggis-log/1'
    """
    generated = msgspec.json.schema(Game | list[Game], schema_hook=lambda _: {"type": "object"})
    records = generated["$defs"]
    for name, record in records.items():
        record["description"] = record["description"].partition("\n")[0]
        record["additionalProperties"] = True
        record["properties"] = {
            field: _without_null(shape) | _NOTATION.get((name, field), {})
            for field, shape in record["properties"].items()
            if field not in NOT_IN_FILES
        }
    records["Move"]["oneOf"] = [{"required": [key]} for key in ("play", "pass", "bet", "give")]
    records["Move"]["dependentRequired"] = {"as": ["play"]}
    records["Round"]["anyOf"] = [{"required": [key]} for key in ("moves", "scores")]
    records["Game"]["anyOf"] = [{"required": [key]} for key in ("rounds", "totals")]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": FORMAT} | generated


def _without_null(shape: dict[str, Any]) -> dict[str, Any]:
    shape = {key: value for key, value in shape.items() if key != "default"}
    options = [option for option in shape.get("anyOf", [shape]) if option != {"type": "null"}]
    return options[0] if len(options) == 1 else {"anyOf": options}


_SWITCH_VALUES = {switch: {"enum": list(values)} for switch, values in SWITCHES.items()} | {
    "base": {"enum": list(NAMED)},
    "first_out_bonus": {"type": "integer", "minimum": 0, "maximum": MAX_BONUS},
}
_NOTATION: dict[tuple[str, str], dict[str, Any]] = {
    ("Game", "players"): {"uniqueItems": True},
    ("Game", "rules"): {
        "anyOf": [
            {"enum": list(NAMED)},
            {"type": "object", "properties": _SWITCH_VALUES, "additionalProperties": False},
        ]
    },
    ("Round", "hands"): {"additionalProperties": _CARDS},
    ("Round", "haggis"): _CARDS,
    ("Move", "play"): _CARDS,
    ("Move", "as"): {"pattern": f"^(set|bomb|{_RANK}-{_RANK})$"},
    ("Move", "pass"): {"const": True},
    ("Move", "bet"): {"enum": list(ALL_BETS)},
}
