"""Finds the likely cause of an error in a game.

A cause is offered only if it accounts exactly for what was written. It is a common scoring
mistake, a miswritten digit, a sheet that keeps running totals, or another rule set.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias, TypeVar

from haggis_replay.audits.findings import Diagnosis
from haggis_replay.audits.scores import agree, claims_of
from haggis_replay.logs.records import Game, Round
from haggis_replay.play.game import PARTS, written_scores, written_sum
from haggis_replay.play.run import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.round import Exit
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import (
    POINTS_PER_CARD_LEFT,
    Claim,
    Points,
    collectors,
    is_possible,
    lost_bets,
)
from haggis_replay.rules.standing import Figures, complete
from haggis_replay.words import count, listing

RUNNING_TOTALS = Diagnosis(
    "running_totals",
    "the sheet keeps running totals: --running-totals (in Python, running_totals=True) "
    "reads a spreadsheet that way",
)

T = TypeVar("T")
Scores: TypeAlias = list[Points]
Attempts: TypeAlias = Iterator[tuple[str, Scores]]
"""Each way to make one mistake: what the scorer did, in words, and the scores that it gives."""


def scoring_mistakes(run: Run, points: Scores) -> tuple[Diagnosis, ...]:
    """Each common mistake that turns a round's computed `points` into its written scores."""
    written = written_scores(run)
    return tuple(
        Diagnosis(slip, f"the scorer {what}")
        for slip, attempts in _MISTAKES.items()
        if (what := next((s for s, got in attempts(run, points) if agree(written, got)), None))
    )


def _changed(points: Scores, source: str, changes: Iterable[tuple[int, int]]) -> Scores:
    """The points with an amount added to one source, for each (seat, amount)."""
    result = list(points)
    for seat, change in changes:
        result[seat] = result[seat]._replace(**{source: getattr(result[seat], source) + change})
    return result


def _one_or_all(items: Sequence[T]) -> list[Sequence[T]]:
    """Each item alone, and then all together."""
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
    for part, amount in missed.items():
        what = f"left out {part} ({count(amount, 'point')} for {run.players[winner]})"
        yield what, _changed(points, "leftovers", [(winner, -amount)])


def _bomb_trick_kept(run: Run, points: Scores) -> Attempts:
    bombed = [(n, t) for n, t in enumerate(run.state.tricks, 1) if t.bombed]
    for kept in _one_or_all(bombed):
        changes = [(t.winner, t.points) for _, t in kept]
        changes += [(t.receiver or 0, -t.points) for _, t in kept]
        tricks = listing(
            f"{run.players[t.winner]} keep trick {n} ({count(t.points, 'point')})" for n, t in kept
        )
        what = f"let {tricks}, though a trick won by a bomb goes to an opponent"
        yield what, _changed(points, "bomb_gifts", changes)


def _bets(run: Run, seats: Sequence[int]) -> str:
    return listing(f"{run.players[seat]}'s bet of {run.state.stakes[seat]}" for seat in seats)


def _with_bets(points: Scores, winner: int, won: int, paid: Sequence[int]) -> Scores:
    return [
        own._replace(bet_won=won * (seat == winner), lost_bets=paid[seat])
        for seat, own in enumerate(points)
    ]


def _unpaid(run: Run, points: Scores, missed: Sequence[int]) -> Iterator[Scores]:
    """The scores with some bets left out: first as never paid, then as never made."""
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
        what = f"took {_bets(run, losers)} off the loser's score"
        unpaid = next(_unpaid(run, points, losers))
        yield f"{what}, in place of paying it out", _changed(unpaid, "lost_bets", taken)
        yield f"{what}, as well as paying it out", _changed(points, "lost_bets", taken)


def _miscounts(out: Exit) -> dict[str, list[int]]:
    """For each way to miscount the cards left when a player went out, the counts it may give."""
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


_MISTAKES: dict[str, Callable[[Run, Scores], Attempts]] = {
    "leftovers_missed": _leftovers_missed,
    "bomb_trick_kept": _bomb_trick_kept,
    "bet_missed": _bet_missed,
    "bet_subtracted": _bet_subtracted,
    "going_out_miscounted": _going_out_miscounted,
    "scores_swapped": _scores_swapped,
}


class MiswrittenFigure(NamedTuple):
    """A written figure that is one digit away from a possible one."""

    player: str
    field: str
    fixes_totals: bool
    """Whether correcting it also makes the next written total right."""
    diagnosis: Diagnosis


def miswritten_figures(
    game: Game, number: int, before: Figures, rules: RuleSet
) -> Iterator[MiswrittenFigure]:
    """Each one-digit correction that makes an impossible round possible.

    `before` has the written totals before the round. A correction must agree with the next written
    totals, or with the other figures of its score.
    """
    claims = claims_of(game.rounds[number - 1], game.players)
    gaps = _gaps_in_totals(game, number, before)
    for seat, (player, claim) in enumerate(zip(game.players, claims, strict=True)):
        if any(gaps[:seat] + gaps[seat + 1 :]):
            continue
        for field, meant, evidence in _figures_that_add_up(claim, gaps[seat]):
            written = getattr(claim, field)
            own = Claim._make((claim._asdict() | {field: meant}).values())
            corrected = (*claims[:seat], own, *claims[seat + 1 :])
            if (how := _one_edit_apart(written, meant)) and is_possible(corrected, rules):
                message = (
                    f"{player}'s {written} was meant to be {meant} ({how}): "
                    f"that makes the round possible, and agrees with {evidence}"
                )
                diagnosis = Diagnosis("digit_miswritten", message)
                yield MiswrittenFigure(player, field, bool(gaps[seat]), diagnosis)


def _gaps_in_totals(game: Game, number: int, before: Figures) -> list[int | None]:
    """By how much each player's next written total exceeds the scores that lead up to it."""
    gaps: list[int | None] = []
    for player, total in zip(game.players, before, strict=True):
        claimed = game.totals.get(player)
        for record in game.rounds[number - 1 :]:
            score = written_sum(record.scores.get(player), None)
            total = None if total is None or score is None else total + score
            if total is None or player in record.totals:
                claimed = record.totals.get(player)
                break
        gaps.append(None if claimed is None or total is None else claimed - total)
    return gaps


def _figures_that_add_up(claim: Claim, gap: int | None) -> Iterator[tuple[str, int, str]]:
    """Each field, the value of it that would make the sums right, and the evidence for that."""
    parts = {field: part for field in PARTS if (part := getattr(claim, field)) is not None}
    if gap:
        summed = parts if claim.score is None else {"score": claim.score}
        yield from ((field, part + gap, "the written totals") for field, part in summed.items())
    elif claim.score is not None and len(parts) == len(PARTS):
        excess = claim.score - sum(parts.values())
        yield from ((field, part + excess, "the written score") for field, part in parts.items())
        if gap is None:
            yield "score", claim.score - excess, "its parts"


def _one_edit_apart(written: int, meant: int) -> str | None:
    """How `meant` was miswritten as `written`; None if one edit does not do it.

    >>> [_one_edit_apart(written, 71) for written in (77, 17, 710, 62)]
    ['one digit changed', 'two digits swapped', 'a digit too many', None]
    """
    from rapidfuzz.distance import Hamming, Indel

    wrong, right = str(written), str(meant)
    if len(wrong) == len(right):
        changed = Hamming.distance(wrong, right)
        if changed == 2 and sorted(wrong) == sorted(right):
            return "two digits swapped"
        return "one digit changed" if changed == 1 else None
    if Indel.distance(wrong, right) > 1:
        return None
    if len(wrong) < len(right):
        return "a digit left out"
    return "a digit too many" if written >= 0 else "a sign too many"


def keeps_running_totals(game: Game, rules: RuleSet) -> bool:
    """Whether a sheet's scores never fall, and are more plausible as running totals."""
    rows = [_sheet_row(record, game.players) for record in game.rounds]
    if len(rows) < 2 or not all(rows):
        return False
    differences = [
        [now - then for then, now in zip(*pair, strict=True)]
        for pair in pairwise([[0] * len(game.players), *rows])
    ]
    if min(map(min, differences)) < 0:
        return False
    as_scores, as_totals = (
        sum(not is_possible(tuple(map(Claim, row)), rules) for row in reading)
        for reading in (rows, differences)
    )
    return as_totals < as_scores or (as_scores > len(rows) / 2 > 1)


def _sheet_row(record: Round, players: Sequence[str]) -> Sequence[int]:
    """A round's written scores; empty if it has moves, or if a score is missing."""
    figures = complete([written_sum(record.scores.get(player), None) for player in players])
    return figures if figures and not record.moves else ()


def other_rules(game: Game, rules: RuleSet, other: RuleSet) -> Diagnosis:
    """The diagnosis for a game that has errors under `rules` and none under `other`."""
    option = f"--rules {other.name} (in Python, rules=)"
    message = f"the whole game has no error under other rules: {option}"
    only_checks_less = other.leftovers != rules.leftovers and _mostly_adds_up(game, rules)
    if only_checks_less:
        message = (
            f"a miscount, since most rounds do add up under {rules.name}. "
            f"{option} accepts the game, but only by not checking that sum"
        )
    return Diagnosis("other_rules", message, other.name, only_checks_less)


def _mostly_adds_up(game: Game, rules: RuleSet) -> bool:
    """Whether a score sheet clearly counts leftovers, so that ignoring them only hides an error."""
    if rules.leftovers == "nobody" or any(record.moves for record in game.rounds):
        return False
    fits = [is_possible(claims_of(record, game.players), rules) for record in game.rounds]
    return sum(fits) > max(2, len(fits) / 2)
