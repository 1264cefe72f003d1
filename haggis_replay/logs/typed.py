"""The careful reader: a game in any of the forms that people type, or why it is none."""

from collections.abc import Callable
from typing import Any, TypeVar

from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs import limits, notation
from haggis_replay.logs.dates import read_date, read_time, time_in_date
from haggis_replay.logs.fields import Fields, is_absent
from haggis_replay.logs.origin import FieldPath, Malformed, Remark
from haggis_replay.logs.records import FORMAT, Game, Itemised, Move, Record, Round, Target
from haggis_replay.rules.rulesets import rule_set

T = TypeVar("T")
ONE_ACTION = 'exactly one of "play", "pass", "bet" and "give"'
_PASS_WORDS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NO_DATE = "is not one whole, unambiguous date, so it stays unknown: write YYYY-MM-DD"
_NO_TIME = "is not a time of day, so it stays unknown: write HH:MM"
_NO_SCORE = 'is not a whole number, so this "score" was not read'
_NO_BET = 'is not a bet, so this "bet" was not read'
_NO_OUT = 'is neither true nor false, so this "out" was not read'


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
        totals = self._by_player(fields, "totals", read_figure)
        rounds = (fields.get("rounds", _list) or []) if totals else fields.require("rounds", _list)
        if len(rounds) > limits.MAX_ROUNDS:
            raise Malformed(limits.TOO_MANY_ROUNDS, ("rounds",))
        date = self._lenient(fields, "date", read_date, "bad_date", _NO_DATE)
        time = self._lenient(fields, "time", read_time, "bad_date", _NO_TIME)
        if date and "time" not in fields.known:
            time = time_in_date(fields.known["date"])
        return Game(
            id=fields.get("id", _label),
            date=date,
            time=time,
            players=players,
            rules=fields.get("rules", read_rules),
            target=fields.get("target", read_target),
            tags=fields.get("tags", _object) or {},
            bga_table=fields.get("bga_table", _label),
            comment=fields.get("comment", _text),
            rounds=[self._round(round_, ("rounds", i)) for i, round_ in enumerate(rounds)],
            conceded=fields.get("conceded", self._player),
            totals=totals,
            extra=fields.extra or None,
        )

    def _round(self, typed: Any, path: FieldPath) -> Round:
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

    def _move(self, typed: Any, path: FieldPath) -> Move:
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
            raise fields.lacking(ONE_ACTION)
        if move.declared and not move.play:
            raise Malformed('"as" belongs only on a play', path)
        return move

    def _score(self, typed: Any, path: FieldPath) -> int | Itemised | None:
        if not isinstance(typed, dict):
            return read_figure(typed)
        fields = self._fields(typed, Itemised, path)
        if not fields.known and not fields.extra:
            return None
        going_out, cards, bets = (
            fields.get(p, read_figure) for p in ("going_out", "cards", "bets")
        )
        score = Itemised(going_out, cards, bets)
        # Beside a part, logs may have used these three names for something of their own.
        if has_figure(score):
            score.score = self._lenient(fields, "score", read_figure, "unknown_field", _NO_SCORE)
        else:
            score.score = fields.get("score", read_figure)
        score.bet = self._lenient(fields, "bet", _written_bet, "unknown_field", _NO_BET)
        score.out = self._lenient(fields, "out", _passed, "unknown_field", _NO_OUT)
        if not has_figure(score):
            raise fields.lacking('"score", "going_out", "cards" or "bets"')
        score.extra = fields.extra or None
        return score

    def _lenient(
        self, fields: Fields, name: str, read: Callable[[Any], T | None], code: str, fault: str
    ) -> T | None:
        value = fields.get_or_keep(name, read)
        if name in fields.extra:
            message = f"{brief(fields.extra[name])} {fault}"
            self.remarks.append(Remark(code, message, (*fields.path, name)))
        return value

    def _fields(self, typed: Any, record: type[Record], path: FieldPath) -> Fields:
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
            for key, given in _once_each(typed, notation.name_key).items():
                if not is_absent(given) and (value := read(given)) is not None:
                    found[self._player(key)] = value
            return found

        return fields.get(name, read_each) or {}


def has_figure(score: Itemised) -> bool:
    return (score.going_out, score.cards, score.bets, score.score) != (None, None, None, None)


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
    switches = _once_each(typed, _folded)
    given = {_folded(k): v for k, v in switches.items() if not is_absent(v)}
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


def _written_bet(typed: Any) -> int:
    return read_figure(notation.bet(typed))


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


def _folded(key: str) -> str:
    return key.strip().lower()


def _once_each(typed: Any, key_of: Callable[[str], str]) -> dict[str, Any]:
    """An object in which no two keys are spellings of one."""
    spellings: dict[str, str] = {}
    for key in _object(typed):
        if spellings.setdefault(key_of(key), key) != key:
            raise HaggisError(f"{brief(key)} is given twice")
    return _object(typed)


def _object(typed: Any) -> dict[str, Any]:
    if not isinstance(typed, dict):
        raise HaggisError(f"expected an object in {{ }}, not {brief(typed)}")
    return typed
