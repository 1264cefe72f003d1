"""Builds a `Game` from the lines of one page: its players, date, rounds and final totals."""

import re
from collections.abc import Sequence
from itertools import pairwise, permutations, takewhile
from typing import Any, NamedTuple

from haggis_replay.errors import brief
from haggis_replay.logs import limits
from haggis_replay.logs.formats.bga_page import gaps, phrases
from haggis_replay.logs.formats.bga_page.ending import read_ending
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.formats.bga_page.rounds import PageRound
from haggis_replay.logs.formats.bga_page.sentences import (
    Sentence,
    find_players,
    quoted,
    read_sentences,
    unwrapped,
)
from haggis_replay.logs.formats.bga_page.split import Signs
from haggis_replay.logs.formats.bga_page.timestamps import Start
from haggis_replay.logs.origin import Malformed, Origin, Remark
from haggis_replay.logs.records import Game, from_document

_PREFIX = re.compile(r"[^\w\s(]{1,4} |[0-9]+[.):]? ")
_PREFIXED_HEADING_OR_HAGGIS = re.compile("[^ ]+ (?:Move 2 ?:|Haggis ?: [0-9])")
_SUITS = (*phrases.SUIT_COLOURS.values(), "o")


class _PageHeader(NamedTuple):
    """The title's table number and the ranking, which stand above the log."""

    table: str | None
    totals: dict[str, str | None]
    totals_line: int | None
    ranking_is_whole: bool


def read_game(lines: list[Line], began: Start) -> Game:
    _check_is_unchanged(lines)
    start = _start_of_log(lines)
    header = _read_header(lines[:start])
    log = list(takewhile(lambda line: line.text != phrases.FOOTER, lines[start:]))
    _check_is_readable(lines, log, header)
    ranked = list(header.totals) if header.ranking_is_whole else []
    log = unwrapped(log, ranked)
    if cut := gaps.truncated_line(log, ranked):
        log.pop()
    players = find_players(log, ranked)
    if len(players) > 3:
        raise Malformed(
            f"this log names more than three players, {brief(players)}. Four-player games are "
            "played in teams by other rules; if it is two games, copy each from its Move 1"
        )
    sentences = list(read_sentences(log, players))
    if not sentences or sentences[0].kind != "start":
        raise Malformed(phrases.NO_START, line=log[0].number)
    if len(players) < 2:
        raise Malformed("this log stops before it shows who all the players are: copy all of it")
    _assign_suits(sentences)
    seats, rounds = _choose_seats(sentences, players)

    origin = _origin(rounds, lines[0].number)
    origin.lines["date",] = log[0].number
    origin.lines["totals",] = header.totals_line or log[-1].number
    gap = gaps.describe_gap(log, has_totals=bool(header.totals))
    cautions = [gap, len(seats) == 3 and phrases.THREE_PLAYERS]
    origin.caution = "; ".join(caution for caution in cautions if caution) or None
    ending = read_ending(sentences, rounds, seats, _totals(header.totals, seats))
    origin.winner = ending.winner
    document: dict[str, Any] = {
        "id": header.table,
        "bga_table": header.table,
        "date": None if began.is_other_calendar else began.date,
        "time": began.time,
        "players": seats,
        "rules": "bga",
        "target": ending.target,
        "rounds": [round_.document() for round_ in rounds],
        "conceded": ending.conceded,
        "totals": ending.totals,
    }
    game = from_document(document, origin)
    if began.is_other_calendar:
        message = f"{brief(began.date)} has a year of another calendar, so the date stays unknown"
        origin.remarks.append(Remark("bad_date", message, ("date",)))
    if cut:
        message = f"{quoted(cut)} is cut short, so it was left out: copy the log to its end"
        _warn(origin, cut, message)
    # With final totals, a lost round shows as a mismatch instead.
    if not game.totals and not ending.conceded and (skip := gaps.heading_after_lost_round(log)):
        message = "the site's move numbers skip here, so a round may be missing: copy all the log"
        _warn(origin, skip, message)
    elif ending.warning and not cut:
        _warn(origin, log[-1], ending.warning)
    return game


def _warn(origin: Origin, line: Line, message: str) -> None:
    """Add an `unfinished` warning about a line."""
    origin.lines["line", line.number] = line.number
    origin.remarks.append(Remark("unfinished", message, ("line", line.number)))


def _check_is_unchanged(lines: Sequence[Line]) -> None:
    """Refuse a copy whose lines were made into a list, or put in reverse order."""
    prefixed = [line for line in lines if _PREFIX.match(line.text)]
    plays = [line for line in lines if phrases.is_play(line.text)]
    # A name may begin like that, but a heading and the haggis never do.
    is_no_name = any(_PREFIXED_HEADING_OR_HAGGIS.match(line.text) for line in prefixed)
    if is_no_name and all(_PREFIX.match(play.text) for play in plays):
        raise Malformed(
            f"each line starts with something like {brief(prefixed[0].text.split()[0])}, which "
            "the site does not write: remove it, or paste the page as plain text",
            line=prefixed[0].number,
        )
    numbers = [number for number, _ in gaps.move_numbers(lines)]
    if len(numbers) > 1 and all(a > b for a, b in pairwise(numbers)):
        raise Malformed(phrases.NEWEST_FIRST)


def _start_of_log(lines: Sequence[Line]) -> int:
    """The index of Move 1 or, if that was not copied, of the first heading or round's start."""
    start = len(lines)
    for index, line in enumerate(lines):
        if heading := phrases.heading(line.text):
            return index if int(heading[1]) == 1 else min(start, index)
        if phrases.ROUND_START.fullmatch(line.text):
            start = min(start, index)
    return start


def _read_header(lines: Sequence[Line]) -> _PageHeader:
    title = next(filter(None, (phrases.TITLE.fullmatch(line.text) for line in lines)), None)
    if title and title["game"] != "Haggis":
        raise Malformed(f"this is the page of {brief(title['game'])}: give one of Haggis")
    text = "\n".join(line.text for line in lines)
    entries = list(phrases.RANKING.finditer(text, text.find(title[0]) if title else 0))
    return _PageHeader(
        table=title["table"] if title else None,
        totals={entry[2]: entry[3] for entry in entries},
        totals_line=lines[text.count("\n", 0, entries[0].start())].number if entries else None,
        ranking_is_whole=len(entries) > 1 and entries[0][1] == "1",
    )


def _check_is_readable(lines: Sequence[Line], log: Sequence[Line], header: _PageHeader) -> None:
    starts = [line for line in log if phrases.ROUND_START.fullmatch(line.text)]
    has_teams = starts and not phrases.match_any(starts[0].text)
    if len(header.totals) > 3 or has_teams:
        raise Malformed(phrases.FOUR_PLAYERS)
    if not starts:
        if any(phrases.is_play(line.text) for line in log):
            raise Malformed(phrases.NO_START, line=log[0].number)
        signs = Signs.of(lines)
        is_foreign = signs.is_log() or (len(signs.moves) > 1 and any(signs.timestamps))
        raise Malformed(phrases.OTHER_LANGUAGE if is_foreign else phrases.NO_LOG)
    if len(starts) > limits.MAX_ROUNDS:
        raise Malformed(limits.TOO_MANY_ROUNDS)
    first = next((number for number, _ in gaps.move_numbers(log)), 1)
    if first > gaps.LATEST_FIRST_MOVE and not header.table:
        raise Malformed(phrases.NO_START, line=log[0].number)


def _assign_suits(sentences: Sequence[Sentence]) -> None:
    """Set each sentence's `cards`. Unknown colours take the free suits, in order of appearance."""
    seen = [*dict.fromkeys(c for sentence in sentences for c in sentence.colours if c)]
    if len(seen) > len(_SUITS):
        raise Malformed(
            f"the cards have {len(seen)} colours, and Haggis has five suits: "
            "save the page again in the site's own colours, or copy its text"
        )
    suits = {colour: colour for colour in seen if colour in _SUITS}
    if len(seen) > 1:  # a single unknown colour is just that of all the text
        unknown = [colour for colour in seen if colour not in _SUITS]
        suits |= zip(unknown, (suit for suit in _SUITS if suit not in seen), strict=False)
    for sentence in sentences:
        coloured = zip(sentence.ranks, sentence.colours, strict=True)
        sentence.cards = [rank + suits.get(colour or "", "") for rank, colour in coloured]


def _choose_seats(
    sentences: Sequence[Sentence], players: Sequence[str]
) -> tuple[list[str], list[PageRound]]:
    """The seat order that best fits the leads, and then the passes, with the rounds read in it."""
    starts = [index for index, sentence in enumerate(sentences) if sentence.kind == "start"]
    by_round = [sentences[a:b] for a, b in pairwise([*starts, len(sentences)])]
    others = [player for player in players if player != sentences[0].who]
    seatings = [
        (seats, [PageRound(each, seats, is_last=each is by_round[-1]) for each in by_round])
        for seats in ([sentences[0].who, *order] for order in permutations(others))
    ]
    return min(seatings, key=lambda seating: _inconsistencies(seating[1]))


def _inconsistencies(rounds: Sequence[PageRound]) -> tuple[int, int]:
    return sum(r.wrong_leads for r in rounds), sum(r.unmarked_passes for r in rounds)


def _origin(rounds: Sequence[PageRound], line: int) -> Origin:
    origin = Origin(line=line)
    for index, round_ in enumerate(rounds):
        for path, sentence in round_.sources.items():
            origin.lines["rounds", index, *path] = sentence.line.number
            if sentence.spot:
                origin.spots["rounds", index, *path] = sentence.spot
        for sentence, shown in round_.contradictions[:1]:
            path = ("rounds", index, "contradiction")
            origin.lines[path] = sentence.line.number
            origin.remarks.append(
                Remark("score_mismatch", f"{quoted(sentence.line)} is wrong: {shown}", path)
            )
    return origin


def _totals(ranking: dict[str, str | None], seats: Sequence[str]) -> dict[str, str | None]:
    """The final totals. The ranking has today's names, so one may differ from the log's."""
    totals = {player: ranking[player] for player in seats if player in ranking}
    if len(ranking) == len(seats) == len(totals) + 1:
        (old,), (new,) = set(seats) - totals.keys(), ranking.keys() - totals.keys()
        totals[old] = ranking[new]
    return totals
