"""The records of a game (`Game`, `Round`, `Move`, `Itemised`), to and from the data of a log.

The "clean form" is the one spelling that `write` stores. `validate` brings any other form to it.
"""

import datetime
import json
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct, field

from haggis_replay.errors import HaggisError, LogError, brief
from haggis_replay.logs import jsontext, notation
from haggis_replay.logs.limits import MAX_MOVES, MAX_ROUNDS, MAX_SCORE, TOO_DEEP
from haggis_replay.logs.origin import Malformed, Origin, place, round_and_move
from haggis_replay.logs.validate import (
    FORMAT,
    NOT_IN_FILES,
    Extra,
    RecordTypes,
    Validator,
    has_figure,
    read_players,
    read_rules,
)

Text: TypeAlias = Annotated[str, Meta(min_length=1)]
Clock: TypeAlias = Annotated[str, Meta(pattern="^([01][0-9]|2[0-3])(:[0-5][0-9]){1,2}$")]
Figure: TypeAlias = Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)]
Target: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_SCORE)] | Literal["none"]


class Record(Struct, omit_defaults=True, repr_omit_defaults=True, forbid_unknown_fields=True):
    """The base of the record classes."""


class Move(Record, gc=False):
    """One move: a player and exactly one action, which is a play, a pass, a bet or a gift.

    Args:
        player: The player's name.
        play: The cards played, such as "7r 8r J".
        declared: What the cards count as: "set", "bomb", or a sequence's ends such as "7-9".
        passed: True for a pass.
        bet: The points bet, or 0 to decline to bet.
        give: The opponent who is given the trick that this player won with a bomb.
        comment: Free text.
        extra: Fields that the log format does not know.

    Example:
        >>> hr.Move("Ann", "7r 8r J", declared="7-9")
        Move(player='Ann', play='7r 8r J', declared='7-9')
    """

    player: str
    play: Text | None = None
    declared: Text | None = field(default=None, name="as")
    passed: bool = field(default=False, name="pass")
    bet: int | None = None
    give: Text | None = None
    comment: Text | None = None
    extra: Extra | None = None

    def __hash__(self) -> int:
        """A hash of the player and the action, so that moves can be keys."""
        return hash((self.player, self.play, self.declared, self.passed, self.bet, self.give))


class Itemised(Record, gc=False):
    """A player's written score for a round, when more than one number was written down.

    Args:
        going_out: The points for the cards left in opponents' hands.
        cards: The points for captured cards.
        bets: The points from bets.
        extra: Fields that the log format does not know.
        score: The round's whole score.
        bet: The bet that the player made.
        out: Whether the player went out first.

    Example:
        >>> hr.Round(scores={"Ann": hr.Itemised(going_out=20, cards=12), "Bo": 9}).scores["Ann"]
        Itemised(going_out=20, cards=12)
    """

    going_out: Figure | None = None
    cards: Figure | None = None
    bets: Figure | None = None
    extra: Extra | None = None
    score: Figure | None = None
    bet: Figure | None = None
    out: bool | None = None


class Round(Record):
    """One round: its moves, the scores written down for it, or both.

    Args:
        hands: Each player's dealt cards, where known, without the J, Q and K.
        haggis: The cards that were not dealt, if known.
        moves: The moves in order, or None if only scores were recorded.
        scores: Each player's written score, as a number or an `Itemised`.
        totals: Each player's written running total after this round.
        comment: Free text.
        extra: Fields that the log format does not know.

    Example:
        >>> round_ = hr.Round(moves=[hr.Move("Ann", "7r 7g"), hr.Move("Bo", passed=True)])
        >>> round_.moves[0].play
        '7r 7g'
    """

    hands: dict[str, str] = field(default_factory=dict)
    haggis: Text | None = None
    moves: Annotated[list[Move], Meta(max_length=MAX_MOVES)] | None = None
    scores: dict[str, Figure | Itemised] = field(default_factory=dict)
    totals: dict[str, Figure] = field(default_factory=dict)
    comment: Text | None = None
    extra: Extra | None = None


class Game(Record, kw_only=True):
    """The record of one game of Haggis.

    Args:
        format: The log format, which is always "haggis-log/1".
        id: A name for the game.
        date: The day on which it was played.
        time: The time of day, as "HH:MM" or "HH:MM:SS".
        players: Two or three names, in seat order.
        rules: The name of a rule set, or a dict of switches with an optional "base".
        target: The total that ends the game, or "none". By default, that of the rules.
        tags: Labels to filter and group games by.
        bga_table: The table's number on Board Game Arena.
        comment: Free text.
        rounds: The rounds in order.
        conceded: The player who gave up, if one did.
        totals: Each player's written final total.
        extra: Fields that the log format does not know.
        origin: The file that it was read from. The readers set this.

    Example:
        >>> game = hr.Game(players=["Ann", "Bo"], rounds=[hr.Round(scores={"Ann": 71, "Bo": 15})])
        >>> hr.audit(game).totals
        {'Ann': 71, 'Bo': 15}
    """

    format: Literal["haggis-log/1"] = FORMAT
    id: Text | None = None
    date: datetime.date | None = None
    time: Clock | None = None
    players: Annotated[list[str], Meta(min_length=2, max_length=3)]
    rules: str | dict[str, str | int] | None = None
    target: Target | None = None
    tags: dict[str, Any] = field(default_factory=dict)
    bga_table: Text | None = None
    comment: Text | None = None
    rounds: Annotated[list[Round], Meta(max_length=MAX_ROUNDS)] = field(default_factory=list)
    conceded: Text | None = None
    totals: dict[str, Figure] = field(default_factory=dict)
    extra: Extra | None = None
    origin: Origin = field(default_factory=Origin)

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "Game":
        """Build a game from the data of a JSON log, in any of the forms that a file may use.

        Args:
            document: The game's fields, as `json.load` would give them.

        Example:
            >>> move = {"player": "ann", "play": "J 7R"}
            >>> game = hr.Game.from_dict({"players": ["Ann", "Bo"], "rounds": [{"moves": [move]}]})
            >>> game.rounds[0].moves
            [Move(player='Ann', play='7r J')]
        """
        try:
            text = json.dumps(document, default=_as_json)
        except (TypeError, ValueError, RecursionError) as error:
            raise LogError(f"a log cannot hold this game: {error}") from None
        try:
            return from_document(jsontext.parse(text.encode()))
        except Malformed as error:
            raise _log_error(error) from None

    def to_dict(self) -> dict[str, Any]:
        """The game as plain data, in the clean form that `write` stores.

        Example:
            >>> hr.Game(players=["Ann", "Bo"], totals={"Ann": 260, "Bo": 90}).to_dict()["totals"]
            {'Ann': 260, 'Bo': 90}
        """
        if _is_clean(self):
            return to_document(self)
        try:  # a built game may hold more than a file can, so check it as a file too
            return to_document(Game.from_dict(to_document(_validated(self, skip_strangers=False))))
        except RecursionError:
            raise LogError(TOO_DEEP) from None


_TYPES = RecordTypes(Game, Round, Move, Itemised)
_decode = msgspec.json.Decoder(Game).decode
_encode = msgspec.json.Encoder(enc_hook=lambda unknown: None).encode


def move_words(move: Move) -> str:
    """A move as a phrase, such as "North plays 7r 7b"."""
    if move.play:
        return f"{move.player} plays {move.play if len(move.play) < 80 else move.play[:77] + '...'}"
    if move.give:
        return f"{move.player} gives the trick to {move.give}"
    if move.bet == 0:
        return f"{move.player} declines to bet"
    return f"{move.player} passes" if move.passed else f"{move.player} bets {move.bet}"


def checked(game: Game) -> Game:
    """A caller's game if it is clean, or else a clean copy. Raises `LogError` if it is malformed.

    A game that comes straight from a reader needs no check.
    """
    return game if _is_clean(game) else _validated(game, skip_strangers=True)


def from_document(
    document: Any, origin: Origin | None = None, date_orders: Sequence[str] = ()
) -> Game:
    """The game in some parsed JSON, with `origin` as its origin, which gains any remarks.

    Raises `Malformed`, with the line and the cell that `origin` has for the fault.
    """
    validator, origin = Validator(_TYPES, date_orders=date_orders), origin or Origin()
    try:
        game: Game = validator.game(document)
    except Malformed as error:
        error.line, error.spot = origin.line_of(error.path), origin.spot_of(error.path)
        raise
    origin.remarks += validator.remarks
    game.origin = origin
    return game


def to_document(record: Game | Round) -> dict[str, Any]:
    """A game or round as plain data. It is not checked."""
    document: dict[str, Any] = _plain(record)
    return {"format": FORMAT} | document if isinstance(record, Game) else document


def _validated(game: Game, *, skip_strangers: bool) -> Game:
    validator = Validator(_TYPES, skip_strangers=skip_strangers)
    try:
        clean: Game = validator.game(game)
    except Malformed as error:
        raise _log_error(error) from None
    if isinstance(game.origin, Origin):
        clean.origin = copy(game.origin)
    clean.origin.remarks = clean.origin.remarks + validator.remarks
    return clean


def _log_error(error: Malformed) -> LogError:
    where = place("", None, *round_and_move(error.path))
    return LogError(f"{where}: {error.reason}" if where else error.reason)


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
        return known | (getattr(value, "extra", None) or {})
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value


def _as_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    raise TypeError(f"{brief(value)} is not text, a number, a list or a dict")


# The fast path. It only accepts: whatever it is unsure of goes to the validator.


def from_clean_json(data: bytes) -> Game | None:
    """The game in some JSON that is in the clean form, or nearly. None for any other JSON."""
    try:
        game = _decode(data)
        return game if _keeps_every_key(game, data) and _tidy_game(game) else None
    except (msgspec.MsgspecError, HaggisError, UnicodeError, RecursionError):
        return None


def _is_clean(game: Game) -> bool:
    if not isinstance(game, Game):
        raise HaggisError(f"expected a Game, not {brief(game)}")
    try:
        text = _encode(game).replace(b',"origin":null}', b"}")
        return isinstance(game.origin, Origin) and from_clean_json(text) == game
    except (TypeError, ValueError, OverflowError, RecursionError):
        return False


def _keeps_every_key(game: Game, data: bytes) -> bool:
    """Whether no key is repeated. msgspec drops a repeat silently, so its colon goes missing."""
    game.format = FORMAT  # msgspec omits a default only if it is the identical object
    written = _encode(game)  # has an "origin", and no "format"
    colons = written.count(b":") - 1 + (b'"haggis-log/1"' in data)
    return colons == data.count(b":") and not (b"\\" in data and b"\\u003a" in data.lower())


def _tidy_game(game: Game) -> bool:
    """Sort the game's cards, and say whether the rest of it is clean."""
    players = set(game.players)
    return (
        read_players(game.players) == game.players
        and (game.rules is None or read_rules(game.rules) == game.rules)
        and (game.id is None or game.id == game.id.strip())
        and (game.conceded is None or game.conceded in players)
        and game.totals.keys() <= players
        and bool(game.rounds or game.totals)
        and (game.time is None or game.time == game.time.strip())
        and not any(isinstance(value, list | dict) for value in game.tags.values())
        and all(_tidy_round(round_, players) for round_ in game.rounds)
    )


def _tidy_round(round_: Round, players: set[str]) -> bool:
    """Sort the round's cards, and say whether the rest of it is clean."""
    if not players.issuperset([*round_.hands, *round_.scores, *round_.totals]):
        return False
    round_.hands = {player: notation.hand(hand) for player, hand in round_.hands.items()}
    if round_.haggis:
        round_.haggis = " ".join(notation.card_names(round_.haggis))
    cards, declaration = notation.cards, notation.declaration
    for move in round_.moves or ():
        if move.player not in players:
            return False
        if play := move.play:
            if move.passed or move.give or move.bet is not None:
                return False
            if cards(play) != play:  # comparing is quicker than storing
                move.play = cards(play)
            if move.declared:
                move.declared = declaration(move.declared)
        elif move.passed:
            if move.declared or move.give or move.bet is not None:
                return False
        elif move.declared or not (move.give in players if move.bet is None else not move.give):
            return False
    for score in round_.scores.values():
        if isinstance(score, Itemised) and not has_figure(score):
            return False
    return round_.moves is not None or bool(round_.scores)
