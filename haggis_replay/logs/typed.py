"""The careful reader: a game in any of the forms that people type, or why it is none."""

from collections.abc import Callable
from typing import Any, TypeVar

from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs import limits, notation
from haggis_replay.logs.dates import read_date
from haggis_replay.logs.fields import Fields, is_absent
from haggis_replay.logs.origin import Malformed, Remark
from haggis_replay.logs.records import FORMAT, Game, Itemised, Move, Record, Round, Target
from haggis_replay.logs.scanning import JsonPath
from haggis_replay.rules.rulesets import rule_set

T = TypeVar("T")
_PASS_WORDS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_typed(document: Any) -> tuple[Game, list[Remark]]:
    reader = _Reader()
    return reader.game(document), reader.remarks


class _Reader:
    def __init__(self) -> None:
        self.remarks: list[Remark] = []
        self._players: dict[str, str] = {}

    def game(self, typed: Any) -> Game:
        fields = self._fields(typed, Game, ())
        fields.get("format", _check_format)
        players = fields.require("players", read_players)
        self._players = {notation.name_key(player): player for player in players}
        rounds = fields.require("rounds", _list)
        if len(rounds) > limits.MAX_ROUNDS:
            raise Malformed(limits.TOO_MANY_ROUNDS, ("rounds",))
        date = fields.get("date", read_date)
        if date is None and "date" in fields.known:
            fields.extra["date"] = written = fields.known["date"]
            advice = "is not one whole, unambiguous date, so it stays unknown: write YYYY-MM-DD"
            self.remarks.append(Remark("bad_date", f"{brief(written)} {advice}", ("date",)))
        return Game(
            id=fields.get("id", _label),
            date=date,
            players=players,
            rules=fields.get("rules", read_rules),
            target=fields.get("target", read_target),
            tags=fields.get("tags", _object) or {},
            bga_table=fields.get("bga_table", _label),
            comment=fields.get("comment", _text),
            rounds=[self._round(round_, ("rounds", i)) for i, round_ in enumerate(rounds)],
            conceded=fields.get("conceded", self._player),
            totals=self._by_player(fields, "totals", read_figure),
            extra=fields.extra or None,
        )

    def _round(self, typed: Any, path: JsonPath) -> Round:
        fields = self._fields(typed, Round, path)
        moves = fields.get("moves", _list)
        if moves is not None:
            if len(moves) > limits.MAX_MOVES:
                raise Malformed(limits.TOO_MANY_MOVES, path)
            moves = [self._move(move, (*path, "moves", i)) for i, move in enumerate(moves)]
        scores = self._by_player(fields, "scores", lambda s: self._score(s, (*path, "scores")))
        if moves is None and not scores:
            raise fields.lacking('"moves" or "scores"')
        return Round(
            hands=self._by_player(fields, "hands", _hand),
            haggis=fields.get("haggis", _cards),
            moves=moves,
            scores=scores,
            totals=self._by_player(fields, "totals", read_figure),
            comment=fields.get("comment", _text),
            extra=fields.extra or None,
        )

    def _move(self, typed: Any, path: JsonPath) -> Move:
        fields = self._fields(typed, Move, path)
        if str(fields.known.get("play")).strip().lower() == "pass":
            del fields.known["play"]
            fields.known["pass"] = True
        move = Move(
            player=fields.require("player", self._player),
            play=fields.get("play", _cards),
            declared=fields.get("as", lambda typed: notation.declaration(_text(typed))),
            passed=fields.get("pass", _passed) or False,
            bet=fields.get("bet", notation.bet),
            give=fields.get("give", self._player),
            comment=fields.get("comment", _text),
            extra=fields.extra or None,
        )
        if move.passed + sum(part is not None for part in (move.play, move.bet, move.give)) != 1:
            raise fields.lacking('exactly one of "play", "pass", "bet" and "give"')
        if move.declared and not move.play:
            raise Malformed('"as" belongs only on a play', path)
        return move

    def _score(self, typed: Any, path: JsonPath) -> int | Itemised | None:
        if not isinstance(typed, dict):
            return read_figure(typed)
        fields = self._fields(typed, Itemised, path)
        going_out, cards, bets = (
            fields.get(p, read_figure) for p in ("going_out", "cards", "bets")
        )
        if fields.extra and not fields.known:
            raise fields.lacking('"going_out", "cards" or "bets"')
        return Itemised(going_out, cards, bets, fields.extra or None) if fields.known else None

    def _fields(self, typed: Any, record: type[Record], path: JsonPath) -> Fields:
        fields = Fields(typed, record, path)
        self.remarks += fields.misspellings()
        return fields

    def _player(self, typed: Any) -> str:
        if player := self._players.get(notation.name_key(_text(typed))):
            return player
        raise HaggisError(unknown("player", typed, self._players.values()))

    def _by_player(
        self, fields: Fields, name: str, read: Callable[[Any], T | None]
    ) -> dict[str, T]:
        def read_each(typed: Any) -> dict[str, T]:
            found: dict[str, T] = {}
            for key, given in _object(typed).items():
                value = None if is_absent(given) else read(given)
                if value is not None and found.setdefault(self._player(key), value) != value:
                    raise HaggisError(f"{brief(key)} is given twice")
            return found

        return fields.get(name, read_each) or {}


def read_players(typed: Any) -> list[str]:
    players = [notation.name(_text(player)) for player in _list(typed)[:4]]
    if len(players) not in (2, 3):
        raise HaggisError(f"Haggis has two or three players, not {len(typed)}")
    if not all(players) or len(set(map(notation.name_key, players))) < len(players):
        raise HaggisError(f"each player needs a name of their own: {brief(players)}")
    return players


def read_rules(typed: Any) -> str | dict[str, str | int]:
    if isinstance(typed, str):
        return rule_set(typed).as_logged
    given = {k.strip().lower(): v for k, v in _object(typed).items() if not is_absent(v)}
    rules = rule_set(given)
    return {k: v.strip().lower() if k == "base" else getattr(rules, k) for k, v in given.items()}


def read_target(typed: Any) -> Target:
    if str(typed).strip().lower() == "none":
        return "none"
    if (target := read_figure(typed)) < 1:
        raise HaggisError(f'a target is a number above 0, or "none", not {brief(typed)}')
    return target


def _check_format(typed: Any) -> None:
    if str(typed).strip().lower() != FORMAT:
        raise HaggisError(f'unknown format {brief(typed)}: this version reads "{FORMAT}"')


def read_figure(typed: Any) -> int:
    if abs(number := notation.whole_number(typed)) > limits.MAX_SCORE:
        raise HaggisError(f"{brief(typed)} is past the limit of {limits.MAX_SCORE:,}")
    return number


def _passed(typed: Any) -> bool:
    if (word := str(typed).strip().lower()) not in _PASS_WORDS:
        raise HaggisError(f"expected true, not {brief(typed)}")
    return _PASS_WORDS[word]


def _cards(typed: Any) -> str | None:
    return None if typed == [] else " ".join(notation.card_names(_joined(typed)))


def _hand(typed: Any) -> str | None:
    return None if typed == [] else notation.hand(_joined(typed))


def _joined(typed: Any) -> str:
    return " ".join(map(_text, typed)) if isinstance(typed, list) else _text(typed)


def _label(typed: Any) -> str:
    return _text(typed).strip()


def _text(typed: Any) -> str:
    if type(typed) not in (str, int, float):
        raise HaggisError(f"expected text, not {brief(typed)}")
    return str(int(typed) if type(typed) is float and typed.is_integer() else typed)


def _list(typed: Any) -> list[Any]:
    if not isinstance(typed, list):
        raise HaggisError(f"expected a list in [ ], not {brief(typed)}")
    return typed


def _object(typed: Any) -> dict[str, Any]:
    if not isinstance(typed, dict):
        raise HaggisError(f"expected an object in {{ }}, not {brief(typed)}")
    return typed
