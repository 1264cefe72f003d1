"""The one check of a game record, whether it came from a file or a program built it.

It takes every form that people type, such as "7R" for a card or "15" for a bet, and gives the
clean form. It checks that the record is well formed, never that the moves are legal.

A game that a program built needs only what the rules need. It may have any number of rounds or
moves, rounds with no moves yet, and any object in `tags` and `extra`. Its names stay as they are.
"""

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, partial
from numbers import Real
from typing import Any, Final, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs import limits, notation
from haggis_replay.logs.dates import read_date, read_time, time_in_date, why_no_date
from haggis_replay.logs.origin import FieldPath, Malformed, Remark
from haggis_replay.rules.rulesets import rule_set

T = TypeVar("T")

FORMAT: Final = "haggis-log/1"
NOT_IN_FILES = ("extra", "origin")
_HIGHEST_TARGET = 2**31 - 1
"""The most that a table's column holds. No game reaches it, so it stands for any higher target."""
_UNSET_IF_EMPTY = {"date", "time", "rules", "target", "tags", "conceded", "as", "give"}
_UNSET_IF_EMPTY |= {"hands", "scores", "totals", "extra"}
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NO_TIME = "is not a time of day, so it stays unknown: write HH:MM"
_NO_SCORE = 'is not a whole number, so this "score" was not read'
_NO_BET = 'is not a bet, so this "bet" was not read'
_NO_OUT = 'is neither true nor false, so this "out" was not read'


class Extra(dict[str, Any]):
    """Fields that the format does not know, kept to be written back."""


class RecordTypes(NamedTuple):
    """The classes to build. `records` passes them in, since `Game.from_dict` calls this module."""

    game: Any
    round: Any
    move: Any
    itemised: Any


class Validator:
    """Checks one game and builds a clean copy. It raises `Malformed`, and collects `remarks`.

    With `skip_strangers`, a hand or score for someone who is not a player gets a remark and is
    left out. Otherwise it is an error. `date_orders` are as for `read_date`.
    """

    def __init__(
        self, types: RecordTypes, *, skip_strangers: bool = False, date_orders: Sequence[str] = ()
    ) -> None:
        self._read_date = partial(read_date, orders=date_orders)
        self.remarks: list[Remark] = []
        self._types, self._skip_strangers = types, skip_strangers
        self._is_built = False
        self._players: list[str] = []

    def game(self, given: Any) -> Any:
        """A clean `Game` from a log's plain data, or from a `Game` that a program built."""
        built = self._is_built = isinstance(given, self._types.game)
        fields = self._fields(given, self._types.game, ())
        if not built:
            fields.get("format", _check_format)
        self._players = fields.require("players", _exact_players if built else read_players)
        totals = self._by_player(fields, "totals", read_figure)
        rounds = (fields.get if totals or built else fields.require)("rounds", _list) or []
        if len(rounds) > limits.MAX_ROUNDS and not built:
            raise Malformed(limits.TOO_MANY_ROUNDS, ("rounds",))
        no_date = why_no_date(fields.known.get("date"))
        date = self._or_remark(fields, "date", self._read_date, "bad_date", no_date)
        time = self._or_remark(fields, "time", read_time, "bad_date", _NO_TIME)
        if date and "time" not in fields.known:
            time = time_in_date(fields.known["date"])
        return self._types.game(
            id=fields.get("id", self._label),
            date=date,
            time=time,
            players=self._players,
            rules=fields.get("rules", read_rules),
            target=fields.get("target", _any_target if built else read_target),
            tags=fields.get("tags", _object) or {},
            bga_table=fields.get("bga_table", self._label),
            comment=fields.get("comment", self._text),
            rounds=[self._round(round_, ("rounds", i)) for i, round_ in enumerate(rounds)],
            conceded=fields.get("conceded", self._player),
            totals=totals,
            extra=fields.extra or None,
        )

    def _round(self, given: Any, path: FieldPath) -> Any:
        fields = self._fields(given, self._types.round, path)
        moves = fields.get("moves", _list)
        if moves is not None:
            if len(moves) > limits.MAX_MOVES and not self._is_built:
                raise Malformed(limits.TOO_MANY_MOVES, path)
            moves = [self._move(move, (*path, "moves", i)) for i, move in enumerate(moves)]
        scores = self._by_player(fields, "scores", lambda s: self._score(s, (*path, "scores")))
        if moves is None and not scores:
            if not self._is_built:
                raise fields.lacking('"moves" or "scores"')
            moves = []
        return self._types.round(
            hands=self._by_player(fields, "hands", _hand),
            haggis=fields.get("haggis", _cards),
            moves=moves,
            scores=scores,
            totals=self._by_player(fields, "totals", read_figure),
            comment=fields.get("comment", self._text),
            extra=fields.extra or None,
        )

    def _move(self, given: Any, path: FieldPath) -> Any:
        fields = self._fields(given, self._types.move, path)
        if str(fields.known.get("play")).strip().lower() == "pass":
            del fields.known["play"]
            fields.known["pass"] = True
        if self._is_built and "play" not in fields.known:
            fields.known.pop("as", None)
        move = self._types.move(
            player=fields.require("player", self._player),
            play=fields.get("play", _cards),
            declared=fields.get("as", lambda typed: notation.declaration(_text(typed))),
            passed=fields.get("pass", bool if self._is_built else _boolean) or False,
            bet=fields.get("bet", _bet),
            give=fields.get("give", self._player),
            comment=fields.get("comment", self._text),
            extra=fields.extra or None,
        )
        if self._is_built and move.bet == 0 and (move.play or move.passed or move.give):
            move.bet = None  # a program may fill in every field, whatever the action
        if move.passed + sum(part is not None for part in (move.play, move.bet, move.give)) != 1:
            raise fields.lacking('exactly one of "play", "pass", "bet" and "give"')
        if move.declared and not move.play:
            raise Malformed('"as" belongs only on a play', path)
        return move

    def _score(self, given: Any, path: FieldPath) -> Any:
        if not isinstance(given, self._types.itemised if self._is_built else dict):
            return read_figure(given)
        fields = self._fields(given, self._types.itemised, path)
        if not (fields.known or fields.extra or self._is_built):
            return None
        parts = [fields.get(part, read_figure) for part in ("going_out", "cards", "bets")]
        score = self._types.itemised(*parts)
        # Older logs may use "score", "bet" and "out" for something of their own, beside the parts.
        if has_figure(score):
            score.score = self._or_remark(fields, "score", read_figure, "unknown_field", _NO_SCORE)
        else:
            score.score = fields.get("score", read_figure)
        score.bet = self._or_remark(fields, "bet", _written_bet, "unknown_field", _NO_BET)
        score.out = self._or_remark(fields, "out", _boolean, "unknown_field", _NO_OUT)
        if not (has_figure(score) or self._is_built):
            raise fields.lacking('"score", "going_out", "cards" or "bets"')
        score.extra = fields.extra or None
        return score

    def _fields(self, given: Any, record: type[Struct], path: FieldPath) -> "_Fields":
        fields = _Fields(record, path)
        if self._is_built:
            fields.read_record(given)
        else:
            fields.read_object(given)
            self.remarks += fields.misspellings()
        return fields

    def _or_remark(
        self, fields: "_Fields", name: str, read: Callable[[Any], T | None], code: str, fault: str
    ) -> T | None:
        """A field's value. One that cannot be read gets a remark, and is kept in `extra`."""
        if name not in fields.known:
            return None
        with suppress(HaggisError):
            if (value := read(fields.known[name])) is not None:
                return value
        kept = fields.extra[name] = fields.known[name]
        self.remarks.append(Remark(code, f"{brief(kept)} {fault}", (*fields.path, name)))
        return None

    def _by_player(
        self, fields: "_Fields", name: str, read: Callable[[Any], T | None]
    ) -> dict[str, T]:
        """A field that maps players to values, such as "hands"."""

        def read_each(given: Any) -> dict[str, T]:
            entries = _object(given) if self._is_built else _unique(given, notation.name_key)
            found: dict[str, T] = {}
            for key, entry in entries.items():
                if self._skip_strangers and self._find_player(key) is None:
                    message = f'{brief(key)} is not a player, so their "{name}" were not read'
                    self.remarks.append(Remark("unknown_field", message, (*fields.path, name)))
                elif not _is_absent(entry) and (value := read(entry)) is not None:
                    found[self._player(key)] = value
            return found

        return fields.get(name, read_each) or {}

    def _find_player(self, given: Any) -> str | None:
        if (name := self._text(given)) in self._players:
            return name
        key = notation.name_key(name)
        return next((player for player in self._players if notation.name_key(player) == key), None)

    def _player(self, given: Any) -> str:
        if (player := self._find_player(given)) is None:
            raise HaggisError(unknown("player", given, self._players))
        return player

    def _text(self, given: Any) -> str:
        return str(given) if self._is_built and type(given) is not float else _text(given)

    def _label(self, given: Any) -> str:
        return self._text(given) if self._is_built else _text(given).strip()


class _Fields:
    """The fields of one game, round, move or score: the `known` ones, and the `extra` ones."""

    def __init__(self, record: type[Struct], path: FieldPath) -> None:
        self.path, self._record, self._names = path, record, _known_names(record)
        self._what = "a score" if record.__name__ == "Itemised" else f"a {record.__name__.lower()}"
        self.known: dict[str, Any] = {}
        self.extra = Extra()

    def read_object(self, given: Any) -> None:
        """Take the fields of a JSON object, whose keys may be in any case."""
        if not isinstance(given, dict):
            raise Malformed(f"{self._what} is an object in {{ }}, not {brief(given)}", self.path)
        seen = set()
        for key, value in given.items():
            name = _folded(key)
            if name not in self._names:
                self.extra[key] = value
            elif name in seen:
                raise Malformed(f'"{name}" is given twice', (*self.path, name))
            elif not _is_absent(value):
                self.known[name] = value
            seen.add(name)

    def read_record(self, given: Any) -> None:
        """Take the fields of a record that a program built."""
        if not isinstance(given, self._record):
            raise Malformed(f"expected a {self._record.__name__}, not {brief(given)}", self.path)
        for name, value in zip(given.__struct_encode_fields__, astuple(given), strict=True):
            if name == "extra" and not _is_unset(name, value):
                if not isinstance(value, Mapping):
                    raise Malformed(f'"extra" is a dict, not {brief(value)}', self.path)
                self.extra.update(value)
            elif name in self._names and not _is_unset(name, value):
                is_moment = isinstance(value, datetime.date | datetime.time)
                self.known[name] = value.isoformat() if is_moment else value

    def get(self, name: str, read: Callable[[Any], T]) -> T | None:
        if name not in self.known:
            return None
        try:
            return read(self.known[name])
        except HaggisError as error:
            raise Malformed(f'in "{name}", {error}', (*self.path, name)) from None

    def require(self, name: str, read: Callable[[Any], T]) -> T:
        if (value := self.get(name, read)) is None:
            raise self.lacking(f'"{name}"')
        return value

    def lacking(self, wanted: str) -> Malformed:
        others = f"; unknown fields: {brief(list(self.extra))}" if self.extra else ""
        return Malformed(f"{self._what} needs {wanted}{others}", self.path)

    def misspellings(self) -> Iterator[Remark]:
        """A remark for each unknown field that is one edit away from a known one."""
        for key in self.extra:
            from rapidfuzz.distance import OSA

            if near := [name for name in self._names if OSA.distance(_folded(key), name) == 1]:
                problem = f"the field {brief(key)} is unknown, and was not read"
                message = f'{problem}: did you mean "{near[0]}"?'
                yield Remark("unknown_field", message, (*self.path, _folded(key)))


@cache
def _known_names(record: type[Struct]) -> tuple[str, ...]:
    return tuple(name for name in record.__struct_encode_fields__ if name not in NOT_IN_FILES)


def _is_absent(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _is_unset(name: str, value: object) -> bool:
    """Whether a program left a record's field empty."""
    if name in ("player", "out"):
        return value is None
    may_be_empty = name in _UNSET_IF_EMPTY and isinstance(value, Real | list | tuple | Mapping)
    return not value if may_be_empty else value is False or _is_absent(value)


# Single values. Each function gives the clean form, or raises a `HaggisError`.


def read_players(typed: Any) -> list[str]:
    """Two or three names that differ by more than case or spacing."""
    players = [notation.name(_text(player)) for player in _two_or_three(typed)]
    if not all(players) or len(set(map(notation.name_key, players))) < len(players):
        raise HaggisError(f"each player needs a name of their own: {brief(players)}")
    return players


def _exact_players(given: Any) -> list[str]:
    players = [str(player) for player in _two_or_three(given)]
    if len(set(players)) < len(players):
        raise HaggisError(f"each player needs a name of their own: {brief(players)}")
    return players


def _two_or_three(given: Any) -> list[Any]:
    if len(players := _list(given)) not in (2, 3):
        raise HaggisError(f"Haggis has two or three players, not {len(players)}")
    return players


def read_rules(typed: Any) -> str | dict[str, str | int]:
    """The name of a rule set, or its switches."""
    if isinstance(typed, str):
        return rule_set(typed).as_logged
    switches = _unique(typed, _folded)
    given = {_folded(k): v for k, v in switches.items() if not _is_absent(v)}
    rules = rule_set(given)
    return {k: v.strip().lower() if k == "base" else getattr(rules, k) for k, v in given.items()}


def read_target(typed: Any) -> int | Literal["none"]:
    """A total above 0, or "none"."""
    if str(typed).strip().lower() == "none":
        return "none"
    if (target := read_figure(typed)) < 1:
        raise HaggisError(f'a target is a number above 0, or "none", not {brief(typed)}')
    return target


def _any_target(given: Any) -> int | Literal["none"]:
    """A target that a program set, which may be as high as infinity."""
    if isinstance(number := _number(given), int | float) and number > 0:
        return notation.whole_number(min(number, _HIGHEST_TARGET))
    return read_target(given)


def read_figure(typed: Any) -> int:
    """A score or total: a whole number within the limit."""
    if abs(number := notation.whole_number(_number(typed))) > limits.MAX_SCORE:
        raise HaggisError(f"{brief(typed)} is past the limit of {limits.MAX_SCORE:,}")
    return number


def has_figure(score: Any) -> bool:
    """Whether an `Itemised` score gives any points, and not only the bet or who went out."""
    return (score.going_out, score.cards, score.bets, score.score) != (None, None, None, None)


def _check_format(typed: Any) -> None:
    if _folded(typed) != FORMAT:
        raise HaggisError(f'unknown format {brief(typed)}: this version reads "{FORMAT}"')


def _number(given: Any) -> Any:
    """A NumPy number or a `Decimal` as a float. Anything else is returned as it is."""
    is_foreign = not isinstance(given, int | str) and isinstance(given, Real | Decimal)
    return float(given) if is_foreign else given


def _bet(typed: Any) -> int:
    return notation.bet(_number(typed))


def _written_bet(typed: Any) -> int:
    return read_figure(_bet(typed))


def _boolean(typed: Any) -> bool:
    if (word := _folded(typed)) not in _BOOLEANS:
        raise HaggisError(f"expected true, not {brief(typed)}")
    return _BOOLEANS[word]


def _cards(typed: Any) -> str | None:
    return None if (text := _joined(typed)) is None else " ".join(notation.card_names(text))


def _hand(typed: Any) -> str | None:
    return None if (text := _joined(typed)) is None else notation.hand(text)


def _joined(cards: Any) -> str | None:
    """Cards that may be given as a list, as one text. None for an empty list."""
    if isinstance(cards, list | tuple):
        return " ".join(map(_text, cards)) if cards else None
    return _text(cards)


def _text(typed: Any) -> str:
    if not isinstance(typed, str) and type(typed) not in (int, float):
        raise HaggisError(f"expected text, not {brief(typed)}")
    return str(int(typed) if type(typed) is float and typed.is_integer() else typed)


def _folded(key: object) -> str:
    return str(key).strip().lower()


def _list(typed: Any) -> list[Any]:
    if isinstance(typed, list):
        return typed
    if not isinstance(typed, Iterable) or isinstance(typed, str | Mapping | Iterator):
        raise HaggisError(f"expected a list in [ ], not {brief(typed)}")
    return list(typed)


def _object(typed: Any) -> dict[str, Any]:
    if not isinstance(typed, Mapping):
        raise HaggisError(f"expected an object in {{ }}, not {brief(typed)}")
    return dict(typed)


def _unique(typed: Any, key_of: Callable[[str], str]) -> dict[str, Any]:
    """An object, after checking that no two of its keys are spellings of the same one."""
    entries, spellings = _object(typed), dict[str, str]()
    for key in entries:
        if spellings.setdefault(key_of(str(key)), key) != key:
            raise HaggisError(f"{brief(key)} is given twice")
    return entries
