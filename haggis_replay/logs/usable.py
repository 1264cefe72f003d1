"""What the rules need of a game that a program built. That is less than a file must have."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from decimal import Decimal
from numbers import Real
from typing import Any, TypeVar

from msgspec.structs import replace

from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs import notation
from haggis_replay.logs.dates import read_date, read_time, time_in_date
from haggis_replay.logs.origin import FieldPath, Malformed, Origin, Remark
from haggis_replay.logs.records import Game, Itemised, Move, Round, Target
from haggis_replay.logs.typed import ONE_ACTION, read_figure, read_rules, read_target

T = TypeVar("T")
_HIGHEST_TARGET = 2**31 - 1
"""What a table's column holds. No game gets there, so it stands for any that is higher."""


def usable(game: Game) -> Game:
    """A copy with every field of its declared type. Names, tags and `extra` stay as they are."""
    return _Copier(game).game()


class _Copier:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._origin = copy(game.origin) if isinstance(game.origin, Origin) else Origin()
        self._origin.remarks = list(self._origin.remarks)
        with _at(("players",)):
            self._players = [str(player) for player in _items(game.players, "players")]
            if len(self._players) not in (2, 3):
                raise HaggisError(f"Haggis has two or three players, not {len(self._players)}")
            if len(set(self._players)) < len(self._players):
                raise HaggisError(f"each player needs a name of their own: {brief(self._players)}")

    def game(self) -> Game:
        game = self._game
        with _at(()):
            return replace(
                game,
                id=_text(game.id),
                date=self._moment("date", game.date, read_date),
                time=self._moment("time", game.time, read_time) or time_in_date(game.date),
                players=self._players,
                rules=read_rules(game.rules) if game.rules else None,
                target=_target(game.target),
                tags=_mapping(game.tags, "tags"),
                bga_table=_text(game.bga_table),
                comment=_text(game.comment),
                rounds=[
                    self._round(round_, ("rounds", index))
                    for index, round_ in enumerate(_items(game.rounds, "rounds"))
                ],
                conceded=self._player(game.conceded) if game.conceded else None,
                totals=self._by_player(game.totals, ("totals",), _figure),
                extra=_extra(game),
                origin=self._origin,
            )

    def _round(self, round_: Round, path: FieldPath) -> Round:
        with _at(path):
            _expect(Round, round_)
            moves = [
                self._move(move, (*path, "moves", index))
                for index, move in enumerate(_items(round_.moves, "moves"))
            ]
            return Round(
                hands=self._by_player(round_.hands, (*path, "hands"), _hand),
                haggis=_cards(round_.haggis),
                moves=None if round_.moves is None else moves,
                scores=self._by_player(round_.scores, (*path, "scores"), _score),
                totals=self._by_player(round_.totals, (*path, "totals"), _figure),
                comment=_text(round_.comment),
                extra=_extra(round_),
            )

    def _move(self, move: Move, path: FieldPath) -> Move:
        with _at(path):
            _expect(Move, move)
            play, passed = _cards(move.play), bool(move.passed)
            give = self._player(move.give) if move.give else None
            bet = None if move.bet is None else notation.bet(_number(move.bet))
            actions = [action for action in (play, passed, give, bet) if action]
            if len(actions) > 1 or (not actions and bet is None):
                raise HaggisError(f"a move needs {ONE_ACTION}")
            return Move(
                player=self._player(move.player),
                play=play,
                declared=notation.declaration(str(move.declared))
                if play and move.declared
                else None,
                passed=passed,
                bet=None if play or passed or give else bet,
                give=give,
                comment=_text(move.comment),
                extra=_extra(move),
            )

    def _moment(self, name: str, given: Any, read: Callable[[str], T | None]) -> T | None:
        if not given:
            return None
        is_typed = isinstance(given, datetime.date | datetime.time)
        if (moment := read(given.isoformat() if is_typed else str(given))) is None:
            message = f"{brief(given)} is not one unambiguous {name}, so it stays unknown"
            self._origin.remarks.append(Remark("bad_date", message, (name,)))
        return moment

    def _seated(self, name: object) -> str | None:
        if str(name) in self._players:
            return str(name)
        key = notation.name_key(str(name))
        return next((player for player in self._players if notation.name_key(player) == key), None)

    def _player(self, name: object) -> str:
        if (player := self._seated(name)) is None:
            raise HaggisError(unknown("player", str(name), self._players))
        return player

    def _by_player(
        self, given: object, path: FieldPath, read: Callable[[Any], T | None]
    ) -> dict[str, T]:
        found = {}
        for name, value in _mapping(given, str(path[-1])).items():
            if (player := self._seated(name)) is None:
                message = f'{brief(name)} is not a player, so their "{path[-1]}" were not read'
                self._origin.remarks.append(Remark("unknown_field", message, path))
            elif value is not None and (result := read(value)) is not None:
                found[player] = result
        return found


@contextmanager
def _at(path: FieldPath) -> Iterator[None]:
    try:
        yield
    except HaggisError as error:
        raise Malformed(str(error), path) from None


def _expect(kind: type, given: object) -> None:
    if not isinstance(given, kind):
        raise HaggisError(f"expected a {kind.__name__}, not {brief(given)}")


def _items(given: object, name: str) -> Sequence[Any]:
    if given is None:
        return []
    if not isinstance(given, Iterable) or isinstance(given, str | Mapping | Iterator):
        raise HaggisError(f'"{name}" is a list, not {brief(given)}')
    return list(given)


def _mapping(given: object, name: str) -> dict[Any, Any]:
    if given and not isinstance(given, Mapping):
        raise HaggisError(f'"{name}" is a dict, not {brief(given)}')
    return dict(given) if isinstance(given, Mapping) else {}


def _extra(record: Game | Round | Move) -> Any:
    return record.extra if _mapping(record.extra, "extra") else None


def _text(given: object) -> str | None:
    return None if given is None else str(given)


def _number(given: Any) -> Any:
    """NumPy's numbers and the like, as Python's own."""
    is_foreign = isinstance(given, Real | Decimal) and not isinstance(given, int)
    return float(given) if is_foreign else given


def _figure(given: object) -> int:
    return read_figure(_number(given))


def _target(given: Any) -> Target | None:
    if isinstance(number := _number(given), int | float) and number > 0:
        return notation.whole_number(min(number, _HIGHEST_TARGET))
    return read_target(given) if given else None


def _score(given: object) -> int | Itemised:
    if not isinstance(given, Itemised):
        return _figure(given)
    parts = {name: getattr(given, name) for name in ("going_out", "cards", "bets", "score", "bet")}
    return replace(given, **{name: _figure(n) for name, n in parts.items() if n is not None})


def _cards(given: object) -> str | None:
    if given is None or (isinstance(given, str | list | tuple) and not given):
        return None
    names = notation.card_names(given) if isinstance(given, str) else None
    if names is None or sorted(names) != sorted(str(given).split()):
        raise HaggisError(
            f'{brief(given)} is not in the clean form, which is text like "7r 10b J"; '
            "Game.from_dict reads other forms"
        )
    return " ".join(names)


def _hand(given: object) -> str | None:
    cards = _cards(given)
    return cards and notation.hand(cards)
