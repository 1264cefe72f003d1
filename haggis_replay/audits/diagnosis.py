"""The usual slips of a scorer. Each is tried, and kept if it gives exactly what was written."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, pairwise
from typing import NamedTuple, TypeAlias, TypeVar

from haggis_replay.audits.findings import Diagnosis
from haggis_replay.audits.scores import Objection, agree, claims_of, written_scores
from haggis_replay.logs.records import Game, Round
from haggis_replay.play.game import PARTS, written_sum
from haggis_replay.play.run import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import ROUND_POINTS
from haggis_replay.rules.round import Exit
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import (
    POINTS_PER_CARD_LEFT,
    Claim,
    Points,
    card_shares,
    collectors,
    endings,
    exits_in_a_round,
    first_out_bonus,
    is_possible,
    lost_bets,
)
from haggis_replay.rules.standing import Figures, complete
from haggis_replay.words import count, figures, listing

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


# FROM-DOCSTRING The likely causes of an impossible line on a score sheet: a wrong digit, or running totals.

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


# FROM-DOCSTRING Says why no round could give the figures on a line of a score sheet.


def why_impossible(
    players: Sequence[str], claims: Sequence[Claim], rules: RuleSet
) -> list[Objection]:
    """Each figure that is wrong by itself; or else the plainest fault of the whole line."""
    line = _Line(players, claims, rules)
    alone = [
        Objection(player, f"{player}: {text}", field)
        for seat, player in enumerate(players)
        for field, text in line.faults_of(seat)
    ]
    return alone or [Objection(None, next(chain(line.faults_of_parts(), line.faults_of_sums())))]


class _Line:
    def __init__(self, players: Sequence[str], claims: Sequence[Claim], rules: RuleSet) -> None:
        self.players, self.claims, self.rules = players, claims, rules
        self.held = ROUND_POINTS[len(players)]
        self.exits = exits_in_a_round(rules, len(players))
        self.bonus = first_out_bonus(rules, len(players))
        self.outcomes = endings((None,) * len(players), rules)

    def faults_of(self, seat: int) -> Iterator[tuple[str, str]]:
        """One player's figures that no round gives, whatever the others scored."""
        claim = self.claims[seat]
        going_out = {outcome.going_out[seat] for outcome in self.outcomes}
        bets = sorted({outcome.bets[seat] for outcome in self.outcomes})
        most_out = max(span[-1] for span in going_out)
        if claim.going_out and not any(claim.going_out in span for span in going_out):
            rule = f"it comes in fives: 5 for each of 1 to 17 cards{self._bonus_words()}"
            yield "going_out", f"going out written {claim.going_out}, but {rule}"
        if claim.cards and not 0 <= claim.cards <= self.held:
            yield "cards", f"cards written {claim.cards}, but they lie between 0 and {self.held}"
        if claim.bets and claim.bets not in bets:
            rule = "are never subtracted" if claim.bets < 0 else f"come to {_either(bets)}"
            yield "bets", f"bets written {claim.bets}, but they {rule}"
        if claim.bet and claim.bet not in self.rules.bet_sizes:
            yield "bet", f"bet written {claim.bet}, but a bet is {_either(self.rules.bet_sizes)}"
        if claim.score is None:
            return
        parts = [part for part in (claim.going_out, claim.cards, claim.bets) if part is not None]
        if claim.score < 0:
            yield "score", f"written {claim.score}, but no score is negative, even on a lost bet"
        elif claim.score > (most := most_out + self.held + bets[-1]):
            sources = f"going out {most_out} + cards {self.held} + bets {bets[-1]}"
            yield "score", f"written {claim.score}, but a round gives at most {most} ({sources})"
        elif sum(parts) > claim.score or (len(parts) == len(PARTS) and sum(parts) < claim.score):
            yield "score", f"written {claim.score}, but its parts add up to {sum(parts)}"

    def faults_of_parts(self) -> Iterator[str]:
        _, going_out, cards, bets, _, out = zip(*self.claims, strict=True)
        who_goes_out = ("only one player goes out", "two players go out")[self.exits - 1]
        if len(marked := self._those(out)) > 1:
            yield f"{listing(marked)} are each marked as first out"
        if all(mark is False for mark in out):
            yield "nobody is marked as first out, but somebody must have been"
        scorers = self._those(going_out)
        if not len(scorers) <= self.exits <= len(scorers) + going_out.count(None):
            written = figures(self.players, going_out)
            yield f"going out is written as {written}, but {who_goes_out}, scoring 5 or more"
        if not self._allows("going_out"):
            written = figures(self.players, going_out)
            yield f"going out is written as {written}, but it comes in fives{self._bonus_words()}"
        if not self._allows("going_out", "out"):
            yield f"going out ({figures(self.players, going_out)}) does not fit {self._marks()}"
        if not self._allows("cards"):
            total, written = sum(filter(None, cards)), figures(self.players, cards)
            yield f"card points add up to {total} ({written}), but a round holds {self.held}"
        if not self._allows("going_out", "bets", "bet", "out"):
            written = figures(self.players, bets)
            yield f"bet points are written as {written}{self._given()}, but {self._bet_rule()}"

    def faults_of_sums(self) -> Iterator[str]:
        scores = [claim.score for claim in self.claims]
        written = figures(self.players, scores)
        if self._allows("score"):
            yield f"{written} cannot be{self._given()}: {self._misfit()}"
            return
        if scores.count(None) + sum((s or 0) >= POINTS_PER_CARD_LEFT for s in scores) < self.exits:
            who = ("somebody goes out and scores", "two players go out and score")[self.exits - 1]
            yield f"{written} cannot be: {who} 5 or more"
        total = sum(filter(None, scores))
        fixed = self.held + self.bonus
        if self.rules.leftovers == "first_out" and None not in scores:
            if total < (least := fixed + self.exits * POINTS_PER_CARD_LEFT):
                yield f"{written} add up to {total}, but a round gives at least {least}"
            if (total - fixed) % POINTS_PER_CARD_LEFT:
                bonus = f", the bonus of {self.bonus}" if self.bonus else ""
                yield (
                    f"{written} add up to {total}, but a round's scores add up to {self.held} "
                    f"card points{bonus} and a multiple of 5"
                )
        if len(scores) == 2 and all((score or 0) > self.held for score in scores):
            yield (
                f"{written} cannot be: the player who does not go out scores only card points, "
                f"at most {self.held}"
            )
        yield f"{written} cannot be: {self._misfit()}"

    def _misfit(self) -> str:
        """How near the card points come, whichever way the round ended."""
        ways = endings(tuple(claim.bet for claim in self.claims), self.rules)
        splits = [shares for way in ways if (shares := card_shares(self.claims, way))]
        if not splits:
            return (
                "once going out (5 to 85, for those who went out) and the bets are taken off, "
                f"somebody's card points are not between 0 and {self.held}"
            )
        least = min(sum(share[0] for share in shares) for shares in splits)
        most = max(sum(share[-1] for share in shares) for shares in splits)
        left = "a wrong number of"
        if not least <= self.held <= most:
            left = f"at least {least}" if least > self.held else f"at most {most}"
        return f"going out and bets leave {left} card points, and a round holds {self.held}"

    def _allows(self, *fields: str) -> bool:
        """Whether these fields would be possible if nothing else were written."""
        kept = (Claim(**{field: getattr(c, field) for field in fields}) for c in self.claims)
        return is_possible(tuple(kept), self.rules)

    def _those(self, values: Sequence[object]) -> list[str]:
        return [player for player, value in zip(self.players, values, strict=True) if value]

    def _marks(self) -> str:
        if first := self._those([claim.out for claim in self.claims]):
            return f"{first[0]} first out"
        return f"{listing(self._those([c.out is False for c in self.claims]))} not first out"

    def _given(self) -> str:
        facts = [self._marks()] if any(claim.out is not None for claim in self.claims) else []
        for player, claim in zip(self.players, self.claims, strict=True):
            if claim.going_out:
                facts.append(f"{player} going out for {claim.going_out}")
            if claim.bet is not None:
                facts.append(f"{player} betting {claim.bet or 'nothing'}")
        if facts:
            return f" with {listing(facts)}"
        itemised = any(c.cards is not None or c.going_out is not None for c in self.claims)
        return " with the parts that are written" if itemised else ""

    def _bet_rule(self) -> str:
        rule = "the first player out scores every bet made"
        if self.rules.lost_bet == "winner" or len(self.players) == 2:
            return f"{rule}, and nobody else scores any"
        return f"{rule}, and a player who made none scores those that were lost"

    def _bonus_words(self) -> str:
        return f", plus {self.bonus} for the first player out" if self.bonus else ""


def _either(numbers: Sequence[int]) -> str:
    return listing(map(str, numbers), "or")
