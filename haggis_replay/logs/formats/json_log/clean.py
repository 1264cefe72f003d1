"""The quick way to read a game that a program wrote in the clean form."""

import msgspec

from haggis_replay.errors import HaggisError
from haggis_replay.logs import limits, notation
from haggis_replay.logs.jsontext import scanner
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.records import Game, Itemised, Round
from haggis_replay.logs.typed import has_figure, read_players, read_rules

_decode = msgspec.json.Decoder(Game).decode
_encode = msgspec.json.Encoder(enc_hook=lambda origin: None).encode
_LARGE, _HUGE = 1 << 18, 1 << 22


def read_clean(data: bytes) -> Game | None:
    """The game; None if anything in it needs the careful reader."""
    if len(data) > _LARGE:
        _check_lengths(data)
    try:
        game = _decode(data)
        return game if _keeps_every_key(game, data) and _is_clean(game) else None
    except (msgspec.MsgspecError, HaggisError, UnicodeError, RecursionError):
        return None


def _keeps_every_key(game: Game, data: bytes) -> bool:
    """A repeated key is dropped in decoding, and so is its colon when the game is encoded."""
    written = _encode(game)  # has an "origin", and no "format"
    colons = written.count(b":") - 1 + (b'"haggis-log/1"' in data)
    return colons == data.count(b":") and not (b"\\" in data and b"\\u003a" in data.lower())


def _is_clean(game: Game) -> bool:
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
        if move.play:
            move.play = cards(move.play)
            if move.passed or move.give or move.bet is not None:
                return False
            if move.declared:
                move.declared = declaration(move.declared)
        elif (
            move.declared
            or move.passed + (move.bet is not None) + bool(move.give) != 1
            or (move.give and move.give not in players)
        ):
            return False
    for score in round_.scores.values():
        if isinstance(score, Itemised) and not has_figure(score):
            return False
    return round_.moves is not None or bool(round_.scores)


class _Skipped(msgspec.Struct, gc=False):
    pass


class _RoundOutline(msgspec.Struct, gc=False):
    moves: list[_Skipped] | None = None


class _GameOutline(msgspec.Struct):
    rounds: list[_RoundOutline]


def _outline(data: bytes) -> list[_RoundOutline] | None:
    try:
        return msgspec.json.decode(data, type=_GameOutline).rounds
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return None


def _check_lengths(data: bytes) -> None:
    """Refuse an overlong game before its moves take up any memory."""
    rounds = _outline(data)
    if rounds is None and len(data) > _HUGE:
        rounds = _outline(scanner.without_slack(data).lower())
    if rounds is None:
        return
    if len(rounds) > limits.MAX_ROUNDS:
        raise Malformed(limits.TOO_MANY_ROUNDS, ("rounds",))
    for index, outline in enumerate(rounds):
        if len(outline.moves or ()) > limits.MAX_MOVES:
            raise Malformed(limits.TOO_MANY_MOVES, ("rounds", index))
