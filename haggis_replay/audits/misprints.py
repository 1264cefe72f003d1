"""The likely causes of an impossible line on a score sheet: a wrong digit, or running totals."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from haggis_replay.audits.findings import Diagnosis
from haggis_replay.audits.ledger import Figures, complete
from haggis_replay.audits.scores import PARTS, claims_of, written_sum
from haggis_replay.logs.records import Game, Round
from haggis_replay.rules.possible import Claim, is_possible
from haggis_replay.rules.rulesets import RuleSet

RUNNING_TOTALS = Diagnosis(
    "running_totals",
    "the sheet keeps running totals: --running-totals (in Python, running_totals=True) "
    "reads a spreadsheet that way",
)


class Misprint(NamedTuple):
    player: str
    field: str
    by_totals: bool
    """Whether it also mends the next written total."""
    diagnosis: Diagnosis


def misprints(game: Game, number: int, before: Figures, rules: RuleSet) -> Iterator[Misprint]:
    """The figures, a digit away from those written, that mend a round and its written totals."""
    claims = claims_of(game.rounds[number - 1], game.players)
    gaps = _gaps_in_totals(game, number, before)
    for seat, (player, claim) in enumerate(zip(game.players, claims, strict=True)):
        if any(gaps[:seat] + gaps[seat + 1 :]):
            continue
        for field, meant, witness in _figures_that_add_up(claim, gaps[seat]):
            written = getattr(claim, field)
            own = Claim._make((claim._asdict() | {field: meant}).values())
            mended = (*claims[:seat], own, *claims[seat + 1 :])
            if (how := _slip_of_the_pen(written, meant)) and is_possible(mended, rules):
                message = (
                    f"{player}'s {written} was meant to be {meant} ({how}): "
                    f"that makes the round possible, and agrees with {witness}"
                )
                diagnosis = Diagnosis("digit_miswritten", message)
                yield Misprint(player, field, bool(gaps[seat]), diagnosis)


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
    """Each field with the value that would square the sums, and what bears that value out."""
    parts = {field: part for field in PARTS if (part := getattr(claim, field)) is not None}
    if gap:
        summed = parts if claim.score is None else {"score": claim.score}
        yield from ((field, part + gap, "the written totals") for field, part in summed.items())
    elif claim.score is not None and len(parts) == len(PARTS):
        excess = claim.score - sum(parts.values())
        yield from ((field, part + excess, "the written score") for field, part in parts.items())
        if gap is None:
            yield "score", claim.score - excess, "its parts"


def _slip_of_the_pen(written: int, meant: int) -> str | None:
    """
    >>> [_slip_of_the_pen(written, 71) for written in (77, 17, 710, 62)]
    ['one digit changed', 'two digits swapped', 'a digit too many', None]
    """
    wrong, right = str(written), str(meant)
    if len(wrong) == len(right):
        changed = sum(a != b for a, b in zip(wrong, right, strict=True))
        if changed == 2 and sorted(wrong) == sorted(right):
            return "two digits swapped"
        return "one digit changed" if changed == 1 else None
    if right in _less_one_digit(wrong):
        return "a digit too many" if written >= 0 else "a sign too many"
    return "a digit left out" if wrong in _less_one_digit(right) else None


def _less_one_digit(digits: str) -> list[str]:
    return [digits[:place] + digits[place + 1 :] for place in range(len(digits))]


def keeps_running_totals(game: Game, rules: RuleSet) -> bool:
    """Whether the scores only ever rise, and make better sense by their differences."""
    lines = [_sheet_line(record, game.players) for record in game.rounds]
    if len(lines) < 2 or not all(lines):
        return False
    steps = [
        [now - then for then, now in zip(*pair, strict=True)]
        for pair in pairwise([[0] * len(game.players), *lines])
    ]
    if min(map(min, steps)) < 0:
        return False
    as_scores, as_totals = (
        sum(not is_possible(tuple(map(Claim, line)), rules) for line in reading)
        for reading in (lines, steps)
    )
    return as_totals < as_scores or (as_scores > len(lines) / 2 > 1)


def _sheet_line(record: Round, players: Sequence[str]) -> Sequence[int]:
    figures = complete([written_sum(record.scores.get(player), None) for player in players])
    return figures if figures and not record.moves else ()
