"""Finds the packets and their events, in each of the ways that the site's logs are saved."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from haggis_replay.errors import brief
from haggis_replay.logs.origin import Malformed


class Event(NamedTuple):
    type: str
    args: dict[str, Any]
    packet: dict[str, Any]


def is_packet(item: Any) -> bool:
    return isinstance(item, dict) and item.keys() >= {"channel", "data"} and "rounds" not in item


def id_text(given: object) -> str:
    """Ids come as text or as numbers."""
    return str(given).removesuffix(".0")


def is_bga(document: Any) -> bool:
    if isinstance(document, list):
        return bool(document) and is_packet(document[0])
    if not isinstance(document, dict) or {"rounds", "totals"} & set(map(str.lower, document)):
        return False
    keys = document.keys()
    return keys >= {"status", "error"} or "logs" in keys or isinstance(document.get("data"), dict)


def events(document: Any) -> Iterator[Event]:
    sent: dict[str, Any] = {}
    for packet in _packets(document):
        # The site sends a packet again after a lost connection.
        key = f"{packet.get('channel')} {packet.get('packet_id')}"
        if "packet_id" in packet and sent.get(key) == packet["data"]:
            continue
        sent[key] = packet["data"]
        for event in members(packet["data"]):
            args = event.get("args")
            if isinstance(args, list):
                args = {str(index): value for index, value in enumerate(args)}
            yield Event(str(event.get("type")), args if isinstance(args, dict) else {}, packet)


def listed_players(document: Any) -> dict[str, str]:
    """Names by id, where the envelope lists them."""
    data = document.get("data", document) if isinstance(document, dict) else {}
    players = members(data.get("players")) if isinstance(data, dict) else []
    return {id_text(p["id"]): str(p.get("name") or id_text(p["id"])) for p in players}


def members(collection: Any) -> list[Any]:
    """The site sends a map as a list when its keys allow."""
    return list(collection.values() if isinstance(collection, dict) else collection or ())


def _packets(document: Any) -> list[Any]:
    if isinstance(document, dict) and id_text(document.get("status")) == "0":
        refusal = str(document.get("error"))[:500]
        raise Malformed(f'this is no log, but a refusal from Board Game Arena: "{refusal}"')
    inner = document
    while isinstance(inner, dict) and not all(map(str.isdecimal, inner)):
        inner = inner.get("logs", inner.get("data"))
    if not inner:
        raise Malformed(f"neither a game nor a Board Game Arena log: {brief(document)}")
    return members(inner)
