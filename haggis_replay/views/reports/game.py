"""The report on one game: how it went, its totals and its rounds."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from haggis_replay.analysis.caveats import NO_MOVES
from haggis_replay.analysis.tables.tables import Tables, metadata_of
from haggis_replay.errors import HaggisError
from haggis_replay.logs.paths import STDIN
from haggis_replay.replays.links import game_command
from haggis_replay.rules.standing import complete, lead
from haggis_replay.views.cells import UNKNOWN, Cells, label, score_cell
from haggis_replay.views.reports.audit import audit_headline, audit_section, corrections
from haggis_replay.views.reports.blocks import (
    Block,
    Command,
    Paragraph,
    Plot,
    Report,
    Rounds,
    Section,
    Table,
)
from haggis_replay.views.reports.scope import SIX_SOURCES, THREE_SOURCES, scope_section
from haggis_replay.views.reports.scorecard import PlayerRound, Scorecard, points_from
from haggis_replay.words import count, listing, who_won

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COUNTS: dict[str, Callable[[PlayerRound], int | None]] = {
    "rounds led": attrgetter("led"),
    "went out first": attrgetter("went_out_first"),
    "cards caught with": attrgetter("cards_held"),
    "bombs played": attrgetter("bombs"),
    "tens dealt": attrgetter("tens"),
}


def game_report(tables: Tables, coaching: list[Block], for_page: bool) -> Report:
    card = Scorecard.of(tables)
    summary = map(Paragraph, _summary(card))
    audit = [*audit_headline(tables), *corrections(card.game), *_doubt(card)]
    blocks: list[Block] = [*summary, *audit] if card.game["status"] == "ok" else [*audit, *summary]
    if card.rounds:
        totals: list[Block] = [*_score_plot(card), *_totals(card)]
        if card.source_names():
            totals.append(SIX_SOURCES if card.game["rounds_scored"] else THREE_SOURCES)
        rounds = Section("Round by round", [*_rounds(tables, card, for_page)])
        blocks += [Section("Score and totals", totals), *coaching, rounds]
    scope = scope_section(tables, left_out=_left_out(card))
    return Report(_title(card), [*blocks, scope, audit_section(tables)])


def _doubt(card: Scorecard) -> Iterator[Paragraph]:
    """A warning if the totals rest on a written score that the audit finds wrong."""
    if not card.is_doubtful:
        return
    if rounds := card.doubtful_rounds:
        which = f"round{'s' if rounds[1:] else ''} {listing(map(str, rounds))}"
        why = f"they count {which} as written, which cannot be right"
    else:
        why = "the written scores do not add up to the written totals"
    yield Paragraph(f"The figures here are doubtful: {why}.", "error")


def _left_out(card: Scorecard) -> dict[str, list[str]]:
    """What the report cannot show, by the reason."""
    if not card.rounds:
        return {"the record has no rounds": ["the score through the game", "each round"]}
    if not card.game["rounds_scored"]:
        return {NO_MOVES: ["leads", "bombs", "tens", "the six sources"]}
    return {} if _is_known(card, attrgetter("tens")) else {"no hand is known": ["tens"]}


def _is_known(card: Scorecard, figure: Callable[[PlayerRound], int | None]) -> bool:
    return any(card.known(player, figure) for player in card.totals)


def _score_plot(card: Scorecard) -> Iterator[Plot]:
    totals = {}
    for player, first in card.rounds[0].items():
        start = None if first.total is None or first.points is None else first.total - first.points
        totals[player] = [start, *(lines[player].total for lines in card.rounds)]
    if _is_known(card, attrgetter("total")):
        numbers = [str(number + 1) for number in range(len(card.rounds))]
        rows = [[player, *map(label, scores[1:])] for player, scores in totals.items()]
        fallback = Cells(["after round", *numbers], [False] + [True] * len(numbers), rows)
        draw = partial(_draw, totals, card.game["target"])
        yield Plot("The score through the rounds", draw, fallback)


def _draw(totals: dict[str, list[int | None]], target: int | None, ax: "Axes") -> "Figure":
    from haggis_replay.views.charts.game import running_totals

    return running_totals(totals, target, ax)


def _totals(card: Scorecard) -> Iterator[Table]:
    """Tables of each player's points by source, and of their counts of play."""
    players, scored = list(card.totals), card.game["rounds_scored"]

    def summed(player: str, figure: Callable[[PlayerRound], int | None]) -> str:
        known = card.known(player, figure)
        if len(known) == (scored or len(card.rounds)):
            return str(sum(known))
        return f"{sum(known)} (in {count(len(known), 'round')})" if known else UNKNOWN

    def bets(player: str) -> str:
        if won := card.bets_won(player):
            return f"{sum(won)} of {len(won)}"
        noted = card.known(player, attrgetter("bet"))
        return "no bets" if noted and not any(noted) else UNKNOWN

    def rows(figures: dict[str, Callable[[PlayerRound], int | None]]) -> list[list[str]]:
        return [[name, *(summed(p, figure) for p in players)] for name, figure in figures.items()]

    sources = rows({name: points_from(name) for name in card.source_names()})
    which = "" if scored else ", as written"
    if 0 < scored < len(card.rounds):
        which = f", in {count(scored, 'scored round')}"
    for title, lines in {
        f"points{which}": [*sources, ["game total", *map(label, card.totals.values())]],
        f"play{which}": [*rows(_COUNTS), ["bets won", *map(bets, players)]],
    }.items():
        if known := [line for line in lines if set(line[1:]) != {UNKNOWN}]:
            yield Table(Cells([title, *players], [False] + [True] * len(players), known))


def _rounds(tables: Tables, card: Scorecard, for_page: bool) -> Iterator[Block]:
    """The table of rounds, with the replay or the commands that open the game."""
    has_moves = bool(card.game["rounds_scored"] or card.game["first_leader"])
    replay = None
    if for_page and has_moves:
        try:
            replay = tables.replay(card.game)
        except HaggisError as error:
            yield Paragraph(f"The rounds cannot be replayed here: {error}", "soft")
    cells, sources = _round_cells(card), len(card.source_names())
    yield Rounds(cells, len(cells.headings) - sources if sources else None, replay)
    if has_moves and card.game["source"] not in ("", STDIN):
        metadata = metadata_of(tables)
        path = metadata.path(card.game["source"])
        options = {"game": card.game["index"], **metadata.options}
        if not for_page:
            yield Command("To watch a round", game_command("replay", path, options | {"round": 1}))
        yield Command("To judge every decision", game_command("coach", path, options))


def _round_cells(card: Scorecard) -> Cells:
    def score(line: PlayerRound) -> str:
        is_sheet = not card.game["rounds_scored"]
        return label(line.written) if is_sheet else score_cell(line.score, line.written)

    def text(figure: Callable[[PlayerRound], int | None]) -> Callable[[PlayerRound], str]:
        return lambda line: label(figure(line))

    def round_name(number: int) -> str:
        return f"{number} (doubtful)" if number in card.doubtful_rounds else str(number)

    columns = {"score": score, "total": text(attrgetter("total"))}
    if any(_events(line) for lines in card.rounds for line in lines.values()):
        columns["play"] = _events
    figures = {name: attrgetter(name) for name in ("bombs", "tens")}
    columns |= {name: text(figure) for name, figure in figures.items() if _is_known(card, figure)}
    columns |= {name: text(points_from(name)) for name in card.source_names()}
    rows = [
        ["" if seat else round_name(number), player, *(cell(line) for cell in columns.values())]
        for number, lines in enumerate(card.rounds, 1)
        for seat, (player, line) in enumerate(lines.items())
    ]
    is_number = [False, False, *(name != "play" for name in columns)]
    return Cells(["round", "player", *columns], is_number, rows, keys=2)


def _events(line: PlayerRound) -> str:
    """What a player did in a round, in a few words."""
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


def _title(card: Scorecard) -> str:
    result = _result(card)
    if card.game["status"] == "illegal":
        return f"{result}, in a record that breaks the rules"
    return f"{result}, on doubtful scores" if card.is_doubtful else result


def _result(card: Scorecard) -> str:
    """Who won or leads, and by how much."""
    winner, conceded = card.game["winner"], card.game["conceded"]
    result = who_won(winner, finished=card.game["finished"], conceded=conceded)
    totals = {player: total for player, total in card.totals.items() if total is not None}
    if conceded or len(totals) < len(card.totals):
        return result if winner or conceded else f"{listing(card.totals)}: no result is known"
    first, *others = card.ranked()
    gaps = [totals[first] - totals[other] for other in others]
    by = f"{others[0]} by {count(gaps[0], 'point')}"
    if others[1:]:
        by += f" and {others[1]} by {gaps[1]:,}"
    if winner:
        return f"{result}, beating {by}"
    if gaps[0]:
        return f"{result}: {first} leads {by}"
    return f"{result}: {listing(p for p in totals if totals[p] == totals[first])} are level"


def _summary(card: Scorecard) -> Iterator[str]:
    """How the game went, in a few sentences."""
    for describe in (
        _score_sentence,
        _lead_sentence,
        _swing_sentence,
        _sources_sentence,
        _bets_sentence,
        _unverified_sentence,
    ):
        if words := describe(card):
            yield words


def _score_sentence(card: Scorecard) -> str | None:
    if None in card.totals.values():
        return None
    after = f" after {count(len(card.rounds), 'round')}" if card.rounds else ""
    if card.rounds and all(line.points is None for line in card.rounds[-1].values()):
        after = f" when the record stops, in round {len(card.rounds)}"
    score = ", ".join(f"{player} {card.totals[player]}" for player in card.ranked())
    return f"The score{after}: {score}."


def _lead_sentence(card: Scorecard) -> str | None:
    """When the player on top last took the lead, and from how far behind."""
    first, *others = card.ranked()
    margins: list[tuple[int, int, str]] = []
    for lines in card.rounds:
        if (totals := complete([lines[player].total for player in (first, *others)])) is None:
            return None
        rival = others[totals.index(max(totals[1:]), 1) - 1]
        margins.append((lead(totals, 0), len(margins) + 1, rival))
    if len(margins) < 2 or margins[-1][0] <= 0:
        return None
    last_not_ahead = max((number for margin, number, _ in margins if margin <= 0), default=0)
    if not last_not_ahead:
        most, number, _ = max(margins)
        return f"{first} was ahead after every round, by as much as {most} after round {number}."
    least, number, rival = min(margins)
    taken = f"{first} went ahead to stay in round {last_not_ahead + 1}."
    return (
        f"{rival} was {-least} ahead of {first} after round {number}. {taken}" if least else taken
    )


def _swing_sentence(card: Scorecard) -> str | None:
    swings = []
    for number, lines in enumerate(card.rounds, 1):
        points = {player: line.points for player, line in lines.items() if line.points is not None}
        if len(points) == len(lines):
            best, *rest = sorted(points, key=points.__getitem__, reverse=True)
            scores = f"{best} scored {points[best]} to {listing(str(points[p]) for p in rest)}"
            swings.append((points[best] - points[rest[0]], -number, scores))
    if len(swings) < 2:
        return None
    _, number, scores = max(swings)
    return f"The biggest swing was in round {-number}, where {scores}."


def _sources_sentence(card: Scorecard) -> str | None:
    """The sources of points on which each of the top two players outscored the other."""
    first, second, *_ = card.ranked()
    gains = {
        name: sum(card.known(first, points_from(name))) - sum(card.known(second, points_from(name)))
        for name in card.source_names()
    }

    def best(sign: int) -> list[str]:
        names = sorted(gains, key=lambda name: -sign * gains[name])[:2]
        return [f"{name} (by {sign * gains[name]})" for name in names if sign * gains[name] > 0]

    clauses = [
        f"{player} outscored {other} most on {listing(parts)}."
        for player, other, parts in ((first, second, best(1)), (second, first, best(-1)))
        if parts
    ]
    return " ".join(clauses)


def _bets_sentence(card: Scorecard) -> str | None:
    clauses = [
        f"{player} won {sum(bets)} of {count(len(bets), 'bet')}"
        for player in card.ranked()
        if (bets := card.bets_won(player))
    ]
    return f"{listing(clauses)}." if clauses else None


def _unverified_sentence(card: Scorecard) -> str | None:
    scored, rounds = card.game["rounds_scored"], len(card.rounds)
    if not 0 < scored < rounds:
        return None
    return f"Those counts may fall short: only {scored} of {rounds} rounds could be verified."
