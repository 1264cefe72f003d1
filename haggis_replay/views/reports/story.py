"""How one game went, in a few sentences."""

from collections.abc import Iterator

from haggis_replay.views.reports.scorecard import Scorecard, source
from haggis_replay.words import count, listing


def headline(card: Scorecard) -> str:
    result = _result(card)
    return (
        f"{result}, in a record that breaks the rules"
        if card.game["status"] == "illegal"
        else result
    )


def _result(card: Scorecard) -> str:
    first, *others = card.ranked()
    totals = {player: total for player, total in card.totals.items() if total is not None}
    if card.game["conceded"]:
        result = f"{first} won" if card.game["winner"] else "No winner"
        return f"{result}: {card.game['conceded']} conceded"
    if len(totals) < len(card.totals):
        if card.game["winner"]:
            return f"{first} beat {listing(others)}"
        return f"{listing(card.totals)}: no result is known"
    gaps = [totals[first] - totals[other] for other in others]
    by = f"{others[0]} by {count(gaps[0], 'point')}"
    if others[1:]:
        by += f" and {others[1]} by {gaps[1]:,}"
    if card.game["winner"]:
        return f"{first} beat {by}"
    state = "No winner" if card.game["finished"] else "Not finished"
    if gaps[0]:
        return f"{state}: {first} leads {by}"
    return f"{state}: {listing(p for p in totals if totals[p] == totals[first])} are level"


def story(card: Scorecard) -> Iterator[str]:
    for tell in (_score, _lead, _biggest_round, _sources, _bets, _shortfall):
        if words := tell(card):
            yield words


def _score(card: Scorecard) -> str | None:
    if None in card.totals.values():
        return None
    after = f" after {count(len(card.rounds), 'round')}" if card.rounds else ""
    if card.rounds and all(line.points is None for line in card.rounds[-1].values()):
        after = f" when the record stops, in round {len(card.rounds)}"
    score = ", ".join(f"{player} {card.totals[player]}" for player in card.ranked())
    return f"The score{after}: {score}."


def _lead(card: Scorecard) -> str | None:
    """When the player on top last took the lead, and from how far behind."""
    first, *others = card.ranked()
    margins: list[tuple[int, int, str]] = []
    for lines in card.rounds:
        totals = {player: line.total for player, line in lines.items() if line.total is not None}
        if len(totals) < len(lines):
            return None
        rival = max(others, key=totals.__getitem__)
        margins.append((totals[first] - totals[rival], len(margins) + 1, rival))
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


def _biggest_round(card: Scorecard) -> str | None:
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


def _sources(card: Scorecard) -> str | None:
    """Where the first two gained on each other."""
    first, second, *_ = card.ranked()
    gains = {
        name: sum(card.known(first, source(name))) - sum(card.known(second, source(name)))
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


def _bets(card: Scorecard) -> str | None:
    clauses = [
        f"{player} won {sum(bets)} of {count(len(bets), 'bet')}"
        for player in card.ranked()
        if (bets := card.bets_won(player))
    ]
    return f"{listing(clauses)}." if clauses else None


def _shortfall(card: Scorecard) -> str | None:
    scored, rounds = card.game["rounds_scored"], len(card.rounds)
    if not 0 < scored < rounds:
        return None
    return f"Those counts may fall short: only {scored} of {rounds} rounds could be verified."
