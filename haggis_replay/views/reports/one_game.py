"""The report on one game. It holds counts, and no estimates."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.errors import HaggisError
from haggis_replay.logs.sources.paths import STDIN
from haggis_replay.replays.links import replay_command
from haggis_replay.views.cells import Cells, score_cell
from haggis_replay.views.headings import UNKNOWN, label
from haggis_replay.views.reports.blocks import (
    Block,
    Command,
    Plot,
    Report,
    Rounds,
    Section,
    Table,
    Words,
)
from haggis_replay.views.reports.exhibits import NO_MOVES
from haggis_replay.views.reports.faults import audit_section, audit_verdict, corrections
from haggis_replay.views.reports.phrases import SIX_SOURCES, WRITTEN_SOURCES
from haggis_replay.views.reports.scope import scope_section
from haggis_replay.views.reports.scorecard import Line, Scorecard, source
from haggis_replay.views.reports.story import headline, story
from haggis_replay.words import count

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COUNTS: dict[str, Callable[[Line], int | None]] = {
    "rounds led": attrgetter("led"),
    "went out first": attrgetter("went_out_first"),
    "cards caught with": attrgetter("cards_held"),
    "bombs played": attrgetter("bombs"),
    "tens dealt": attrgetter("tens"),
}


def game_report(tables: Tables, in_full: bool) -> Report:
    card = Scorecard.of(tables)
    told, verdict = map(Words, story(card)), [*audit_verdict(tables), *corrections(card.game)]
    blocks: list[Block] = [*told, *verdict] if card.game["status"] == "ok" else [*verdict, *told]
    if card.rounds:
        totals: list[Block] = [*_score_plot(card), *_totals(card)]
        if card.source_names():
            totals.append(SIX_SOURCES if card.game["rounds_scored"] else WRITTEN_SOURCES)
        rounds = Section("Round by round", [*_rounds(tables, card, in_full)])
        blocks += [Section("Score and totals", totals), rounds]
    scope = scope_section(tables, left_out=_left_out(card))
    return Report(headline(card), [*blocks, scope, audit_section(tables)])


def _left_out(card: Scorecard) -> dict[str, list[str]]:
    if not card.rounds:
        return {"the record has no rounds": ["the score through the game", "each round"]}
    if not card.game["rounds_scored"]:
        return {NO_MOVES: ["leads", "bombs", "tens", "the six sources"]}
    return {} if _is_known(card, attrgetter("tens")) else {"no hand is known": ["tens"]}


def _is_known(card: Scorecard, figure: Callable[[Line], int | None]) -> bool:
    return any(card.known(player, figure) for player in card.totals)


def _score_plot(card: Scorecard) -> Iterator[Plot]:
    courses = {}
    for player, first in card.rounds[0].items():
        start = None if first.total is None or first.points is None else first.total - first.points
        courses[player] = [start, *(lines[player].total for lines in card.rounds)]
    if _is_known(card, attrgetter("total")):
        numbers = [str(number + 1) for number in range(len(card.rounds))]
        rows = [[player, *map(label, course[1:])] for player, course in courses.items()]
        instead = Cells(["after round", *numbers], [False] + [True] * len(numbers), rows)
        draw = partial(_draw, courses, card.game["target"])
        yield Plot("The score through the rounds", draw, instead)


def _draw(courses: dict[str, list[int | None]], target: int | None, ax: "Axes") -> "Figure":
    from haggis_replay.views.charts.totals import running_totals

    return running_totals(courses, target, ax)


def _totals(card: Scorecard) -> Iterator[Table]:
    players, scored = list(card.totals), card.game["rounds_scored"]

    def added(player: str, figure: Callable[[Line], int | None]) -> str:
        known = card.known(player, figure)
        if len(known) == (scored or len(card.rounds)):
            return str(sum(known))
        return f"{sum(known)} (in {count(len(known), 'round')})" if known else UNKNOWN

    def bets(player: str) -> str:
        if won := card.bets_won(player):
            return f"{sum(won)} of {len(won)}"
        noted = card.known(player, attrgetter("bet"))
        return "no bets" if noted and not any(noted) else UNKNOWN

    def rows(figures: dict[str, Callable[[Line], int | None]]) -> list[list[str]]:
        return [[name, *(added(p, figure) for p in players)] for name, figure in figures.items()]

    sources = rows({name: source(name) for name in card.source_names()})
    which = "" if scored else ", as written"
    if 0 < scored < len(card.rounds):
        which = f", in {count(scored, 'scored round')}"
    for title, lines in {
        f"points{which}": [*sources, ["game total", *map(label, card.totals.values())]],
        f"play{which}": [*rows(_COUNTS), ["bets won", *map(bets, players)]],
    }.items():
        if known := [line for line in lines if set(line[1:]) != {UNKNOWN}]:
            yield Table(Cells([title, *players], [False] + [True] * len(players), known))


def _rounds(tables: Tables, card: Scorecard, in_full: bool) -> Iterator[Block]:
    has_moves = bool(card.game["rounds_scored"] or card.game["first_leader"])
    replay = None
    if in_full and has_moves:
        try:
            replay = tables.replay(card.game)
        except HaggisError as error:
            yield Words(f"The rounds cannot be replayed here: {error}", "soft")
    cells, sources = _round_cells(card), len(card.source_names())
    yield Rounds(cells, len(cells.headings) - sources if sources else None, replay)
    if has_moves and card.game["source"] not in ("", STDIN):
        path, overrides = tables._provenance.path(card.game["source"]), tables._provenance.overrides
        watch = replay_command(path, card.game["index"], 0, None, overrides)
        if not in_full:
            yield Command("To watch a round", f"{watch} --round 1")
        yield Command("To judge every decision", watch.replace("replay", "coach", 1))


def _round_cells(card: Scorecard) -> Cells:
    def score(line: Line) -> str:
        is_sheet = not card.game["rounds_scored"]
        return label(line.written) if is_sheet else score_cell(line.score, line.written)

    def text(figure: Callable[[Line], int | None]) -> Callable[[Line], str]:
        return lambda line: label(figure(line))

    columns = {"score": score, "total": text(attrgetter("total"))}
    if any(_events(line) for lines in card.rounds for line in lines.values()):
        columns["play"] = _events
    figures = {name: attrgetter(name) for name in ("bombs", "tens")}
    columns |= {name: text(figure) for name, figure in figures.items() if _is_known(card, figure)}
    columns |= {name: text(source(name)) for name in card.source_names()}
    rows = [
        ["" if seat else str(number), player, *(cell(line) for cell in columns.values())]
        for number, lines in enumerate(card.rounds, 1)
        for seat, (player, line) in enumerate(lines.items())
    ]
    is_number = [False, False, *(name != "play" for name in columns)]
    return Cells(["round", "player", *columns], is_number, rows, keys=2)


def _events(line: Line) -> str:
    if line.points is None:
        return "not scored"
    events = ["led"] if line.led else []
    if line.bet:
        outcome = {True: "won a bet of", False: "lost a bet of", None: "bet"}[line.went_out_first]
        events.append(f"{outcome} {line.bet}")
    if line.went_out_first:
        events.append("out first")
    elif line.cards_held is not None:
        events.append(f"{count(line.cards_held, 'card')} left" if line.cards_held else "out second")
    return ", ".join(events)
