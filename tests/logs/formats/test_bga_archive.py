import json

import pytest

import haggis_replay as hr
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, WALKOVER

NORTH, EAST = 11, 22


def cards(text):
    wilds = {"J": 11, "Q": 12, "K": 13}
    return {
        str(n): {"type": "wild", "type_arg": wilds[name]}
        if name in wilds
        else {"type": str("bygro".index(name[-1])), "type_arg": name[:-1]}
        for n, name in enumerate(text.split(), 1)
    }


def event(kind, player=None, **args):
    named = (
        {"player_id": player, "player_name": {NORTH: "North", EAST: "East"}[player]}
        if player
        else {}
    )
    return {"type": kind, "args": named | args or []}


def packet(*events, channel="/table/t7"):
    return {"channel": channel, "table_id": "7", "time": "1773500000", "data": list(events)}


def deal(player, hand):
    return packet(event("newDeal", cards=cards(f"{hand} J Q K")), channel=f"/player/p{player}")


def recap(player, out, captured):
    parts = {"remaining": out, "captured": captured, "bet": 0}
    return {f"player_points_{k}": str(v) for k, v in parts.items()} | {
        "player_id": player,
        "player_score": out + captured,
    }


def packets():
    """A walkover, and the next deal."""
    return [
        deal(NORTH, RED_AND_BLUE),
        deal(EAST, GREEN_AND_YELLOW),
        packet(event("newRound"), event("somethingNew", x=1)),
        packet(
            event("playCombo", NORTH, cards=cards(RED_AND_BLUE), combination="sequences", ofakind=7)
        ),
        packet(event("pass", EAST), event("captureCards", NORTH)),
        deal(NORTH, GREEN_AND_YELLOW),
        packet(
            event("playCombo", NORTH, cards=list(cards("J Q K").values()), combination="bomb"),
            event("winTrick", NORTH),
            event("captureCards", EAST),
            {"type": "scoreRecap", "args": {"11": recap(NORTH, 85, 26), "22": recap(EAST, 0, 10)}},
            event("newRound"),
        ),
    ]


def archive(*more, players=((EAST, "East"), (NORTH, "North"))):
    listed = [{"id": id_, "name": name} for id_, name in players]
    return {"status": 1, "data": {"logs": [*packets(), *more], "players": listed}}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(archive()),
        json.dumps({"status": 1, "data": {"data": {"valid": 1, "data": packets()}}}),
        json.dumps({"data": {"data": packets()}}),
        json.dumps(packets(), indent=1),
        f"<html>\n<script>g_gamelogs = {json.dumps({'data': {'data': packets()}})};\nmore();",
    ],
    ids=["archive", "older", "history", "console", "page"],
)
def test_every_envelope(saved, text):
    game = hr.read(saved(text))
    assert (game.id, game.players, game.rules, str(game.date)) == (
        "7",
        ["North", "East"],
        "bga",
        "2026-03-14",
    )
    assert [round_.hands["North"] for round_ in game.rounds] == [RED_AND_BLUE, GREEN_AND_YELLOW]
    assert [move.declared or move.give for move in game.rounds[0].moves] == [
        "2-8",
        None,
        "bomb",
        "East",
    ]
    audit = hr.audit(game)
    assert (audit.totals, [f.code for f in audit.findings]) == (
        {"North": 111, "East": 10},
        ["unfinished"],
    )


@pytest.mark.parametrize("kind", ["playerConcedeGame", "skipTurnOfPlayer"])
def test_giving_up_or_leaving_concedes(saved, kind):
    audit = hr.audit(hr.read(saved(json.dumps(archive(packet(event(kind, NORTH)))))))
    assert (audit.winner, audit.findings) == ("East", [])


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"status": "0", "error": "Replay limit reached"}, "Replay limit reached"),
        ([packet(event("diceRolled"))], "Events found: diceRolled"),
        (archive(packet(event("discard", NORTH, cards=cards("2r")))), "'discard'"),
        (archive(players=[(n, str(n)) for n in (11, 22, 33, 44)]), "4 players"),
        (packets()[3:], "start is missing"),
        (archive(packet(event("playCombo", NORTH))), "'playCombo' event"),
    ],
)
def test_what_is_not_understood_is_refused(saved, document, words):
    with pytest.raises(hr.LogError, match=words):
        hr.read(saved(json.dumps(document)))


def test_two_records_of_a_table_count_once_by_the_fuller(saved, tmp_path):
    saved(json.dumps(packets()[:5]), "logs/a.json")
    saved(json.dumps(archive()), "logs/b.json")
    hr.convert(tmp_path / "logs", tmp_path / "both.jsonl", anonymise=True)
    for path in ("logs", "both.jsonl"):
        tables = hr.load(tmp_path / path)
        assert tables.games["game"].to_list() == [2]
        assert tables.moves.height == len(WALKOVER.split(" / ")) + 1


def test_ids_with_a_point_and_packets_sent_twice(saved):
    numbered = [each | {"packet_id": n} for n, each in enumerate(packets())]
    document = archive(players=[(float(EAST), "East"), (float(NORTH), "North")])
    document["data"]["logs"] = numbered[:5] + numbered[3:]
    assert hr.read(saved(json.dumps(document))) == hr.read(saved(json.dumps(archive())))


def test_a_history_that_stops_before_every_player_has_moved_is_not_guessed_at(saved):
    with pytest.raises(hr.LogError, match="who all the players are"):
        hr.read(saved(json.dumps(packets()[1:5])))


def test_the_sites_accounts_are_known(saved):
    game = hr.read(saved(json.dumps(archive())))
    listed = {player["name"]: str(player["id"]) for player in archive()["data"]["players"]}
    assert game.origin.accounts == listed
