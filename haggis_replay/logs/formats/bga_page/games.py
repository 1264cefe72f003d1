"""One game from the lines of its page."""

from collections.abc import Sequence
from itertools import pairwise, permutations, takewhile
from typing import Any, NamedTuple

from haggis_replay.errors import brief
from haggis_replay.logs import limits
from haggis_replay.logs.formats.bga_page import gaps, phrases, stamps
from haggis_replay.logs.formats.bga_page.colours import suits_by_colour
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.formats.bga_page.rounds import PageRound
from haggis_replay.logs.formats.bga_page.sentences import Sentence, players_in, quoted, sentences
from haggis_replay.logs.origin import Malformed, Origin, Remark
from haggis_replay.logs.records import Game
from haggis_replay.logs.typed import read_typed


class _Top(NamedTuple):
    """What stands above the log."""

    table: str | None
    totals: dict[str, str | None]
    totals_line: int | None
    is_whole: bool


def game_of(lines: list[Line]) -> Game:
    start = _start_of_log(lines)
    top = _top(lines[:start])
    log = list(takewhile(lambda line: line.text != phrases.FOOTER, lines[start:]))
    _check_is_readable(lines, log, top)
    ranked = list(top.totals) if top.is_whole else []
    if cut := gaps.cut_line(log, ranked):
        log.pop()
    players = players_in(log, ranked)
    if len(players) > 3:
        raise Malformed(phrases.FOUR_PLAYERS)
    said = list(sentences(log, players))
    if not said or said[0].kind != "start":
        raise Malformed(phrases.NO_START, line=log[0].number)
    if len(players) < 2:
        raise Malformed("this log stops before it shows who all the players are: copy all of it")
    _give_suits(said)
    seats, rounds = _seated(said, players)

    origin = _origin(rounds, lines[0].number)
    origin.lines["date",] = log[0].number
    origin.lines["totals",] = top.totals_line or lines[0].number
    gap = gaps.gap_in(log, has_totals=bool(top.totals))
    doubts = [gap, len(seats) == 3 and phrases.THREE_PLAYERS]
    origin.caution = "; ".join(doubt for doubt in doubts if doubt) or None
    conceded = next((sentence.who for sentence in said if sentence.kind == "concession"), None)
    date, time = stamps.beginning(_stamps(log))
    document: dict[str, Any] = {
        "id": top.table,
        "bga_table": top.table,
        "date": date,
        "time": time,
        "players": seats,
        "rules": "bga",
        "rounds": [round_.document() for round_ in rounds],
        "conceded": conceded,
        "totals": None if conceded else _totals(top.totals, seats),
    }
    try:
        game, origin.remarks = read_typed(document)
    except Malformed as error:
        error.line, error.spot = origin.line_of(error.path), origin.spot_of(error.path)
        raise
    if cut:
        origin.lines["cut",] = cut.number
        message = f"{quoted(cut)} is cut short, so it was left out: copy the log to its end"
        origin.remarks.append(Remark("unfinished", message, ("cut",)))
    if not document["totals"] and (skip := gaps.after_a_lost_round(log)):  # totals would show it
        origin.lines["skip",] = skip.number
        message = "the site's move numbers skip here, so a round may be missing: copy all the log"
        origin.remarks.append(Remark("unfinished", message, ("skip",)))
    game.origin = origin
    return game


def _start_of_log(lines: Sequence[Line]) -> int:
    """At Move 1, whatever stands above it; or, if that was not copied, at the first sign of it."""
    start = len(lines)
    for index, line in enumerate(lines):
        if heading := phrases.heading(line.text):
            return index if int(heading[1]) == 1 else min(start, index)
        if phrases.ROUND_START.fullmatch(line.text):
            start = min(start, index)
    return start


def _top(lines: Sequence[Line]) -> _Top:
    title = next(filter(None, (phrases.TITLE.fullmatch(line.text) for line in lines)), None)
    if title and title["game"] != "Haggis":
        raise Malformed(f"this is the page of {brief(title['game'])}: give one of Haggis")
    text = "\n".join(line.text for line in lines)
    entries = list(phrases.RANKING.finditer(text, text.find(title[0]) if title else 0))
    return _Top(
        table=title["table"] if title else None,
        totals={entry[2]: entry[3] for entry in entries},
        totals_line=lines[text.count("\n", 0, entries[0].start())].number if entries else None,
        is_whole=len(entries) > 1 and entries[0][1] == "1",
    )


def _check_is_readable(lines: Sequence[Line], log: Sequence[Line], top: _Top) -> None:
    starts = [line for line in log if phrases.ROUND_START.fullmatch(line.text)]
    if len(top.totals) > 3 or (starts and not phrases.match(starts[0].text, phrases.OF_ANYONE)):
        raise Malformed(phrases.FOUR_PLAYERS)
    if not starts:
        if any(phrases.is_play(line.text) for line in log):
            raise Malformed(phrases.NO_START, line=log[0].number)
        timed = sum(bool(phrases.ANY_HEADING.fullmatch(line.text)) for line in lines)
        raise Malformed(phrases.OTHER_LANGUAGE if timed > 1 else phrases.NO_LOG)
    if len(starts) > limits.MAX_ROUNDS:
        raise Malformed(limits.TOO_MANY_ROUNDS)
    first = next((number for number, _ in gaps.move_numbers(log)), 1)
    if first > gaps.LATEST_FIRST_MOVE and not top.table:
        raise Malformed(phrases.NO_START, line=log[0].number)


def _give_suits(said: Sequence[Sentence]) -> None:
    suits = suits_by_colour(colour for sentence in said for colour in sentence.colours)
    for sentence in said:
        coloured = zip(sentence.ranks, sentence.colours, strict=True)
        sentence.cards = [rank + suits.get(colour, "") for rank, colour in coloured]


def _seated(said: Sequence[Sentence], players: Sequence[str]) -> tuple[list[str], list[PageRound]]:
    """The order of seats that makes the leads legal; of two such, the one that fits the passes."""
    starts = [index for index, sentence in enumerate(said) if sentence.kind == "start"]
    by_round = [said[a:b] for a, b in pairwise([*starts, len(said)])]
    others = [player for player in players if player != said[0].who]
    tables = [
        (seats, [PageRound(told, seats, is_last=told is by_round[-1]) for told in by_round])
        for seats in ([said[0].who, *order] for order in permutations(others))
    ]
    return min(tables, key=lambda table: _misfit(table[1]))


def _misfit(rounds: Sequence[PageRound]) -> tuple[int, int]:
    return sum(r.wrong_leads for r in rounds), sum(r.unmarked_passes for r in rounds)


def _origin(rounds: Sequence[PageRound], line: int) -> Origin:
    origin = Origin(line=line)
    for index, round_ in enumerate(rounds):
        for path, sentence in round_.places.items():
            origin.lines["rounds", index, *path] = sentence.line.number
            if sentence.spot:
                origin.spots["rounds", index, *path] = sentence.spot
    return origin


def _stamps(log: Sequence[Line]) -> list[str]:
    """Each heading's date and time, which some browsers copy onto the next line."""
    texts = [line.text for line in log]
    return [
        heading[2] or (below if stamps.STAMP.fullmatch(below) else "")
        for text, below in pairwise([*texts, ""])
        if (heading := phrases.heading(text))
    ]


def _totals(ranking: dict[str, str | None], seats: Sequence[str]) -> dict[str, str | None]:
    """The top of the page has today's names, and the log has those of its day."""
    totals = {player: ranking[player] for player in seats if player in ranking}
    if len(ranking) == len(seats) == len(totals) + 1:
        (old,), (new,) = set(seats) - totals.keys(), ranking.keys() - totals.keys()
        totals[old] = ranking[new]
    return totals
