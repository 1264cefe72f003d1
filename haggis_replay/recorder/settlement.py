"""Scores one round from what lies on the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.typed import read_players
from haggis_replay.recorder.tally import Facts, Pairs, Tally
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.words import count


@dataclass(frozen=True)
class Settlement:
    """One round's scores by player, and their parts: `going_out`, `cards` and `bets`."""

    scores: dict[str, int]
    parts: dict[str, dict[str, int]]
    rules: str
    notes: list[str]
    """What was worked out, or did not count."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def score(
    players: str | Sequence[str],
    *,
    out: str | Sequence[str],
    left: Mapping[str, int],
    cards: Mapping[str, int],
    bets: Mapping[str, int] | None = None,
    last: int | None = None,
    void: str | Sequence[str] = (),
    rules: str | None = None,
) -> Settlement:
    """Score one round without its moves.

    `out` names who went out, in order, and `left` gives the cards in each other hand when the
    first did. Where a second goes out, `last` is the cards then in the last hand. `cards` is the
    card points that each player took; where leftovers count, the winner's may be left out. `void`
    names those who bet only after the first had gone out.

    >>> score(["North", "East"], out="North", left={"East": 4},
    ...       cards={"North": 12, "East": 9}, bets={"North": 15, "East": 30}).scores
    {'North': 77, 'East': 9}
    """
    tally = Tally(read_seats(players), rule_set(rules))
    given = Facts(
        out=_names(out),
        left=_pairs("left", left),
        last=last,
        cards=_pairs("cards", cards),
        bets=_pairs("bets", bets or {}),
        void=_names(void),
    )
    if question := next(tally.questions(given), None):
        raise HaggisError(f"{question.text} Say so with {question.argument}=.")
    return settle(tally)


def settle(tally: Tally) -> Settlement:
    """Score a tally that has no question left."""
    points, winner = dict(zip(tally.players, tally.points(), strict=True)), tally.out[0]
    notes = [
        f"{player}'s bet of {bet} is void: {winner} was already out."
        for player, bet in tally.bets.items()
        if player in tally.void
    ]
    if tally.rules.leftovers == "first_out" and winner not in tally.cards:
        notes.append(f"{winner} takes all the card points that the others did not.")
    elif leftovers := points[winner].leftovers:
        rest = f"{count(leftovers, 'point')} from the haggis and the cards still held"
        notes.append(f"{winner}'s cards include {rest}.")
    return Settlement(
        scores={player: sum(own) for player, own in points.items()},
        parts={
            player: {"going_out": own.going_out, "cards": own.cards, "bets": own.bets}
            for player, own in points.items()
        },
        rules=tally.rules.name,
        notes=notes,
    )


def read_seats(players: str | Sequence[str]) -> list[str]:
    return read_players(players.split(",") if isinstance(players, str) else _names(players))


def _names(given: object) -> list[str]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [str(given)]
    return list(map(str, given))


def _pairs(argument: str, given: object) -> Pairs:
    if not isinstance(given, Mapping):
        raise HaggisError(f'{argument}= is a dict such as {{"East": 4}}, not {brief(given)}')
    return [(str(name), figure) for name, figure in given.items()]
