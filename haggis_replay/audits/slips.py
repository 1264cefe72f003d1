"""The usual slips of a scorer. Each is tried, and kept if it gives exactly what was written."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias, TypeVar

from haggis_replay.audits.findings import Diagnosis
from haggis_replay.audits.scores import agree, written_scores
from haggis_replay.play.runs import Run
from haggis_replay.play.words import count, listing
from haggis_replay.rules import cards as c
from haggis_replay.rules.round import Exit
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT, Points, collectors, lost_bets

T = TypeVar("T")
Scores: TypeAlias = list[Points]
Attempts: TypeAlias = Iterator[tuple[str, Scores]]
"""What the scorer would have done, and the scores that it would have given."""


def diagnose(run: Run, points: Scores) -> tuple[Diagnosis, ...]:
    written = written_scores(run)
    return tuple(
        Diagnosis(slip, f"the scorer {story}")
        for slip, attempts in _SLIPS.items()
        if (story := next((s for s, got in attempts(run, points) if agree(written, got)), None))
    )


def _changed(points: Scores, source: str, changes: Iterable[tuple[int, int]]) -> Scores:
    result = list(points)
    for seat, change in changes:
        result[seat] = result[seat]._replace(**{source: getattr(result[seat], source) + change})
    return result


def _one_or_all(items: Sequence[T]) -> list[Sequence[T]]:
    return [[item] for item in items] + ([items] if len(items) > 1 else [])


def _leftovers_missed(run: Run, points: Scores) -> Attempts:
    state, winner = run.state, run.state.exits[0].seat
    missed = {"the haggis and the cards still held": points[winner].leftovers}
    holders = [seat for seat, left in enumerate(state.cards_left) if left]
    held = None
    if state.deal.haggis:
        held = points[winner].leftovers - c.points(state.deal.haggis)
    elif all(state.deal.hands[seat] for seat in holders):
        held = sum(c.points(state.holdable[seat]) for seat in holders)
    if held is not None and state.rules.leftovers == "first_out":
        missed |= {"the haggis": points[winner].leftovers - held, "the cards still held": held}
    for what, amount in missed.items():
        story = f"left out {what} ({count(amount, 'point')} for {run.players[winner]})"
        yield story, _changed(points, "leftovers", [(winner, -amount)])


def _bomb_trick_kept(run: Run, points: Scores) -> Attempts:
    bombed = [(n, t) for n, t in enumerate(run.state.tricks, 1) if t.bombed]
    for kept in _one_or_all(bombed):
        changes = [(t.winner, t.points) for _, t in kept]
        changes += [(t.receiver or 0, -t.points) for _, t in kept]
        tricks = listing(
            f"{run.players[t.winner]} keep trick {n} ({count(t.points, 'point')})" for n, t in kept
        )
        story = f"let {tricks}, though a trick won by a bomb goes to an opponent"
        yield story, _changed(points, "bomb_gifts", changes)


def _bets(run: Run, seats: Sequence[int]) -> str:
    return listing(f"{run.players[seat]}'s bet of {run.state.stakes[seat]}" for seat in seats)


def _with_bets(points: Scores, winner: int, won: int, paid: Sequence[int]) -> Scores:
    return [
        own._replace(bet_won=won * (seat == winner), lost_bets=paid[seat])
        for seat, own in enumerate(points)
    ]


def _unpaid(run: Run, points: Scores, missed: Sequence[int]) -> Iterator[Scores]:
    """Scores without some bets: never paid, or not even seen, so that their players collect."""
    state, winner = run.state, run.state.exits[0].seat
    stakes = [0 if seat in missed else stake for seat, stake in enumerate(state.stakes)]
    lost = sum(stakes) - stakes[winner]
    paid = [lost * collects for collects in collectors(state.stakes, winner, state.rules)]
    yield _with_bets(points, winner, stakes[winner], paid)
    yield _with_bets(points, winner, stakes[winner], lost_bets(stakes, winner, state.rules))


def _bet_missed(run: Run, points: Scores) -> Attempts:
    for missed in _one_or_all([seat for seat, stake in enumerate(run.state.stakes) if stake]):
        for scores in _unpaid(run, points, missed):
            yield f"left out {_bets(run, missed)}", scores


def _bet_subtracted(run: Run, points: Scores) -> Attempts:
    stakes, winner = run.state.stakes, run.state.exits[0].seat
    for losers in _one_or_all([s for s, stake in enumerate(stakes) if stake and s != winner]):
        taken = [(seat, -stakes[seat]) for seat in losers]
        story = f"took {_bets(run, losers)} off the loser's score"
        unpaid = next(_unpaid(run, points, losers))
        yield f"{story}, in place of paying it out", _changed(unpaid, "lost_bets", taken)
        yield f"{story}, as well as paying it out", _changed(points, "lost_bets", taken)


def _miscounts(out: Exit) -> dict[str, list[int]]:
    hands = [(n, wilds) for n, wilds in zip(out.cards_left, out.wilds_left, strict=True) if n]
    fullest = max(out.cards_left)
    return {
        "left the wilds out of the count": [
            max(n - wilds for n, wilds in hands),
            *(n - wilds for n, wilds in hands if n == fullest),
        ],
        "counted the wrong hand": [min(n for n, _ in hands)],
        "counted both hands": [sum(out.cards_left)],
    }


def _going_out_miscounted(run: Run, points: Scores) -> Attempts:
    for exits in _one_or_all(run.state.exits):
        for how, first_counts in _miscounts(exits[0]).items():
            for first_count in first_counts:
                counts = [first_count, *(_miscounts(out)[how][0] for out in exits[1:])]
                counted = list(zip(exits, counts, strict=True))
                facts = listing(
                    f"{count(n, 'card')} in place of {max(out.cards_left)} "
                    f"when {run.players[out.seat]} went out"
                    for out, n in counted
                )
                changes = [
                    (out.seat, POINTS_PER_CARD_LEFT * (n - max(out.cards_left)))
                    for out, n in counted
                ]
                yield f"{how}: {facts}", _changed(points, "going_out", changes)


def _scores_swapped(run: Run, points: Scores) -> Attempts:
    for a, b in combinations(range(len(points)), 2):
        swapped = list(points)
        swapped[a], swapped[b] = points[b], points[a]
        yield f"swapped the scores of {run.players[a]} and {run.players[b]}", swapped


_SLIPS: dict[str, Callable[[Run, Scores], Attempts]] = {
    "leftovers_missed": _leftovers_missed,
    "bomb_trick_kept": _bomb_trick_kept,
    "bet_missed": _bet_missed,
    "bet_subtracted": _bet_subtracted,
    "going_out_miscounted": _going_out_miscounted,
    "scores_swapped": _scores_swapped,
}
