"""Board Game Arena's archive logs: the JSON packets of events that drive a replay on the site.

This module recognises them inside a saved replay page. `json_log` recognises them in JSON files,
and passes them to `game_of`.
"""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import jsontext, notation
from haggis_replay.logs.files import LogFile
from haggis_replay.logs.formats import Part
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.paths import Suffixes
from haggis_replay.logs.records import Game, from_document
from haggis_replay.rules.cards import RANK_NAMES

DESCRIPTION = "a Board Game Arena log"
SUFFIXES = Suffixes(always=(".html",), if_game=(".htm",))

_SCRIPT_VARIABLE = re.compile(r"g_gamelogs\s*=\s*(?=[\[{])")
_SUITS = {"0": "b", "1": "y", "2": "g", "3": "r", "4": "o", "wild": ""}
_SCORE_PARTS = {
    "going_out": "player_points_remaining",
    "cards": "player_points_captured",
    "bets": "player_points_bet",
}
_MOVES = {"bet", "playCombo", "pass", "winTrick", "captureCards"}
_OTHER_HAGGIS_EVENTS = {"newDeal", "multipleCombos", "playerGoOut", "betresult", "finalCapture"}
_CONCESSIONS = {"playerConcedeGame", "skipTurnOfPlayer"}
_GAME_END = "99"
_DAMAGE_ERRORS = (KeyError, TypeError, AttributeError, ValueError, OverflowError, OSError)
"""What a packet of the wrong shape can raise."""


class _Event(NamedTuple):
    type: str
    args: dict[str, Any]
    packet: dict[str, Any]


def recognise(file: LogFile) -> Iterable[Part] | None:
    if not file.start.lstrip().startswith("<"):
        return None
    page = file.text()
    found = _SCRIPT_VARIABLE.search(page)
    is_log_page = "gamelogreview" in page or "reviewtitle" in page
    if not found or ("newRound" not in page and (file.optional or is_log_page)):
        return None
    line = page.count("\n", 0, found.end()) + 1
    try:
        _, end = json.JSONDecoder().raw_decode(page, found.end())
    except (ValueError, RecursionError):
        raise Malformed("the page's g_gamelogs is damaged or cut short", line=line) from None
    return [Part(page[found.end() : end].encode())]


def read(part: Part, options: ReadOptions) -> Game:
    try:
        return game_of(jsontext.parse(part.data))
    except Malformed as error:
        raise Malformed(error.reason, error.path) from None  # its line counts from the JSON's start


def is_bga(document: Any) -> bool:
    """Whether parsed JSON is an archive log or the site's error reply, and not one of our logs."""
    if isinstance(document, list):
        return bool(document) and is_packet(document[0])
    if not isinstance(document, dict) or {"rounds", "totals"} & set(map(str.lower, document)):
        return False
    keys = document.keys()
    return keys >= {"status", "error"} or "logs" in keys or isinstance(document.get("data"), dict)


def is_packet(item: Any) -> bool:
    return isinstance(item, dict) and item.keys() >= {"channel", "data"} and "rounds" not in item


def game_of(document: Any) -> Game:
    """The game in an archive log's parsed JSON."""
    try:
        events = list(_read_events(document))
        builder = _GameBuilder(_listed_players(document))
    except _DAMAGE_ERRORS:
        raise Malformed("the packets of this Board Game Arena log are damaged") from None
    _check_is_haggis(events)
    for event in events:
        try:
            builder.read(event)
        except _DAMAGE_ERRORS as error:
            where = f"the {brief(event.type)} event of packet {event.packet.get('packet_id')}"
            cause = error if isinstance(error, HaggisError) else f"at {brief(str(error))}"
            raise Malformed(f"{where} cannot be read: {cause}") from None
        if builder.ended:
            break
    if len(builder.ids) > 3:
        reason = f"has {len(builder.ids)} players, and only two or three are known"
        raise _error_listing_events(reason, events)
    if not builder.knows_every_player:
        raise Malformed("this Board Game Arena log stops before it shows who all the players are")
    game = from_document(builder.log())
    game.origin.accounts = dict(zip(game.players, builder.seats, strict=True))
    return game


def _id_text(given: object) -> str:
    """An id as text. The site sends ids as text or as numbers."""
    return str(given).removesuffix(".0")


def _read_events(document: Any) -> Iterator[_Event]:
    sent: dict[str, Any] = {}
    for packet in _packets(document):
        # The site sends a packet again after a lost connection.
        key = f"{packet.get('channel')} {packet.get('packet_id')}"
        if "packet_id" in packet and sent.get(key) == packet["data"]:
            continue
        sent[key] = packet["data"]
        for event in _values(packet["data"]):
            args = event.get("args")
            if isinstance(args, list):
                args = {str(index): value for index, value in enumerate(args)}
            yield _Event(str(event.get("type")), args if isinstance(args, dict) else {}, packet)


def _listed_players(document: Any) -> dict[str, str]:
    """The players' names by id, if the log lists them beside its packets."""
    data = document.get("data", document) if isinstance(document, dict) else {}
    players = _values(data.get("players")) if isinstance(data, dict) else []
    return {_id_text(p["id"]): str(p.get("name") or _id_text(p["id"])) for p in players}


def _values(collection: Any) -> list[Any]:
    """The values of a map or a list. The site sends a map as a list when its keys allow."""
    return list(collection.values() if isinstance(collection, dict) else collection or ())


def _packets(document: Any) -> list[Any]:
    """The packets, from inside however many `data` and `logs` objects wrap them."""
    if isinstance(document, dict) and _id_text(document.get("status")) == "0":
        refusal = str(document.get("error"))[:500]
        raise Malformed(f'this is no log, but a refusal from Board Game Arena: "{refusal}"')
    inner = document
    while isinstance(inner, dict) and not all(map(str.isdecimal, inner)):
        inner = inner.get("logs", inner.get("data"))
    if not inner:
        raise Malformed(f"neither a game nor a Board Game Arena log: {brief(document)}")
    return _values(inner)


def _check_is_haggis(events: list[_Event]) -> None:
    if not any(event.type == "newRound" for event in events):
        raise _error_listing_events("has no newRound event, so it may be of another game", events)
    for event in events:
        if "cards" in event.args and event.type not in _MOVES | _OTHER_HAGGIS_EVENTS:
            reason = f"moves cards in an unknown event, {brief(event.type)}"
            raise _error_listing_events(reason, events)


def _error_listing_events(reason: str, events: list[_Event]) -> Malformed:
    found = ", ".join(sorted({event.type[:40] for event in events})[:60]) or "none"
    return Malformed(f"this Board Game Arena log {reason}. Events found: {found}")


class _GameBuilder:
    """Builds a game, one event at a time. Players are ids until `log` names them."""

    def __init__(self, listed: dict[str, str]) -> None:
        self.names = listed
        self.ids = dict.fromkeys(listed)
        self.ended = False
        self._all_seen = bool(listed)
        self._header: dict[str, Any] = {}
        self._rounds: list[dict[str, Any]] = []
        self._next_hands: dict[str, list[str]] = {}
        self._turns: dict[str, None] = {}
        self._bomber: str | None = None
        self._conceded: str | None = None

    def read(self, event: _Event) -> None:
        args = event.args
        if event.type == "newRound":
            self._header = self._header or _header(event.packet)
            self._rounds.append({"hands": self._next_hands, "moves": []})
            self._next_hands, self._bomber = {}, None
        elif event.type == "newDeal":
            player = event.packet["channel"].removeprefix("/player/p")
            self.ids[player] = None
            self._next_hands[player] = _cards(args)
        elif event.type in _MOVES:
            self._read_move(event.type, self._player(args), args)
        elif event.type == "scoreRecap":
            self._read_scores(args)
        elif event.type in _CONCESSIONS:
            self._conceded, self.ended = self._player(args), True
        elif event.type == "gameStateChange":
            self.ended = _id_text(args.get("id")) == _GAME_END

    @property
    def seats(self) -> list[str]:
        """The players' ids, in the order of their first turns."""
        return list(self._turns | self.ids)

    def log(self) -> dict[str, Any]:
        """The game as a `haggis-log/1` document."""
        seats = self.seats
        name = {player: self.names.get(player, player) for player in seats}
        for round_ in self._rounds:
            for field in round_.keys() - {"moves"}:
                round_[field] = {name[p]: round_[field][p] for p in seats if p in round_[field]}
            for move in round_["moves"]:
                move.update({key: name[move[key]] for key in ("player", "give") if key in move})
        conceded = self._conceded and name[self._conceded]
        return self._header | {
            "players": [*name.values()],
            "rounds": self._rounds,
            "conceded": conceded,
        }

    @property
    def knows_every_player(self) -> bool:
        dealt = any(len(round_["hands"]) > 1 for round_ in self._rounds)
        return self._all_seen or dealt or len(self.ids) == 3

    @property
    def _round(self) -> dict[str, Any]:
        if not self._rounds:
            raise HaggisError("it comes before any newRound, so the log's start is missing")
        return self._rounds[-1]

    def _player(self, args: dict[str, Any]) -> str:
        if "player_id" in args:
            player = _id_text(args["player_id"])
        else:
            player = {name: id_ for id_, name in self.names.items()}[args["player_name"]]
        self.ids[player] = None
        if args.get("player_name"):
            self.names.setdefault(player, str(args["player_name"]))
        return player

    def _read_move(self, kind: str, player: str, args: dict[str, Any]) -> None:
        moves = self._round["moves"]
        if kind == "bet":
            moves.append({"player": player, "bet": args["bet"]})
        elif kind == "winTrick":
            self._bomber = player
        elif kind == "captureCards":
            if self._bomber:
                moves.append({"player": self._bomber, "give": player})
            self._bomber = None
        else:
            self._all_seen |= player in self._turns
            self._turns[player] = None
            moves.append({"player": player} | ({"pass": True} if kind == "pass" else _play(args)))

    def _read_scores(self, args: dict[str, Any]) -> None:
        recap = {_id_text(line.get("player_id", key)): line for key, line in args.items()}
        self.ids |= dict.fromkeys(recap)
        self._round["totals"] = {player: line["player_score"] for player, line in recap.items()}
        self._round["scores"] = {
            player: {part: line[key] for part, key in _SCORE_PARTS.items()}
            for player, line in recap.items()
        }


def _header(packet: dict[str, Any]) -> dict[str, Any]:
    """The game's id, date and rules, from its first round's packet."""
    table, time = packet.get("table_id"), packet.get("time")
    date = time and datetime.fromtimestamp(float(time), UTC).date().isoformat()
    return {"id": table, "bga_table": table, "date": date, "rules": "bga"}


def _cards(args: dict[str, Any]) -> list[str]:
    return [
        RANK_NAMES[notation.whole_number(card["type_arg"])] + _SUITS[_id_text(card["type"])]
        for card in _values(args["cards"])
    ]


def _play(args: dict[str, Any]) -> dict[str, Any]:
    """The `play` and `as` of a move."""
    cards, kind = _cards(args), args["combination"]
    if kind not in ("sequence", "sequences"):
        return {"play": cards, "as": kind}
    lowest = min(notation.whole_number(card["type_arg"]) for card in _values(args["cards"]))
    length = len(cards) if kind == "sequence" else notation.whole_number(args["ofakind"])
    return {"play": cards, "as": f"{RANK_NAMES[lowest]}-{RANK_NAMES[lowest + length - 1]}"}
