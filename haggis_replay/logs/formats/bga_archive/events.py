"""Turns the site's Haggis events into a `haggis-log/1` document."""

from datetime import UTC, datetime
from typing import Any

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import notation
from haggis_replay.logs.formats.bga_archive import envelope
from haggis_replay.logs.formats.bga_archive.envelope import Event, id_text, members
from haggis_replay.logs.origin import Malformed
from haggis_replay.rules.cards import RANK_NAMES

_SUITS = {"0": "b", "1": "y", "2": "g", "3": "r", "4": "o", "wild": ""}
_PARTS = {
    "going_out": "player_points_remaining",
    "cards": "player_points_captured",
    "bets": "player_points_bet",
}
_MOVES = {"bet", "playCombo", "pass", "winTrick", "captureCards"}
_OTHER_HAGGIS_EVENTS = {"newDeal", "multipleCombos", "playerGoOut", "betresult", "finalCapture"}
_CONCESSIONS = {"playerConcedeGame", "skipTurnOfPlayer"}
_GAME_END = "99"
_DAMAGE = (KeyError, TypeError, AttributeError, ValueError, OverflowError, OSError)


def to_log(document: Any) -> tuple[dict[str, Any], list[str]]:
    """The game, and the accounts of its players."""
    try:
        events = list(envelope.events(document))
        table = _Table(envelope.listed_players(document))
    except _DAMAGE:
        raise Malformed("the packets of this Board Game Arena log are damaged") from None
    _check_is_haggis(events)
    for event in events:
        try:
            table.read(event)
        except _DAMAGE as error:
            where = f"the {brief(event.type)} event of packet {event.packet.get('packet_id')}"
            cause = error if isinstance(error, HaggisError) else f"at {brief(str(error))}"
            raise Malformed(f"{where} cannot be read: {cause}") from None
        if table.ended:
            break
    if len(table.ids) > 3:
        raise _refusal(f"has {len(table.ids)} players, and only two or three are known", events)
    if not table.knows_every_player:
        raise Malformed("this Board Game Arena log stops before it shows who all the players are")
    return table.log(), table.seats


def _check_is_haggis(events: list[Event]) -> None:
    if not any(event.type == "newRound" for event in events):
        raise _refusal("has no newRound event, so it may be of another game", events)
    for event in events:
        if "cards" in event.args and event.type not in _MOVES | _OTHER_HAGGIS_EVENTS:
            raise _refusal(f"moves cards in an unknown event, {brief(event.type)}", events)


def _refusal(reason: str, events: list[Event]) -> Malformed:
    found = ", ".join(sorted({event.type[:40] for event in events})[:60]) or "none"
    return Malformed(f"this Board Game Arena log {reason}. Events found: {found}")


class _Table:
    """The game so far. Players are ids until `log` names them."""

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

    def read(self, event: Event) -> None:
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
            self.ended = id_text(args.get("id")) == _GAME_END

    @property
    def seats(self) -> list[str]:
        return list(self._turns | self.ids)

    def log(self) -> dict[str, Any]:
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
            player = id_text(args["player_id"])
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
        recap = {id_text(line.get("player_id", key)): line for key, line in args.items()}
        self.ids |= dict.fromkeys(recap)
        self._round["totals"] = {player: line["player_score"] for player, line in recap.items()}
        self._round["scores"] = {
            player: {part: line[key] for part, key in _PARTS.items()}
            for player, line in recap.items()
        }


def _header(packet: dict[str, Any]) -> dict[str, Any]:
    table, time = packet.get("table_id"), packet.get("time")
    date = time and datetime.fromtimestamp(float(time), UTC).date().isoformat()
    return {"id": table, "bga_table": table, "date": date, "rules": "bga"}


def _cards(args: dict[str, Any]) -> list[str]:
    return [
        RANK_NAMES[notation.whole_number(card["type_arg"])] + _SUITS[id_text(card["type"])]
        for card in members(args["cards"])
    ]


def _play(args: dict[str, Any]) -> dict[str, Any]:
    cards, kind = _cards(args), args["combination"]
    if kind not in ("sequence", "sequences"):
        return {"play": cards, "as": kind}
    lowest = min(notation.whole_number(card["type_arg"]) for card in members(args["cards"]))
    length = len(cards) if kind == "sequence" else notation.whole_number(args["ofakind"])
    return {"play": cards, "as": f"{RANK_NAMES[lowest]}-{RANK_NAMES[lowest + length - 1]}"}
