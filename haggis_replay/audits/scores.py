"""Says what is wrong with a round's written scores.

With the moves, the scores are compared with the computed ones. Without them, as on a score sheet,
the scores can only be shown to be impossible.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from haggis_replay.logs.records import Itemised, Round
from haggis_replay.play.game import PARTS, Written, written_scores
from haggis_replay.play.run import Run
from haggis_replay.rules.cards import ROUND_POINTS
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import (
    POINTS_PER_CARD_LEFT,
    Claim,
    Points,
    by_source,
    card_shares,
    endings,
    first_out_bonus,
    is_possible,
)
from haggis_replay.words import figures, listing


class Discrepancy(NamedTuple):
    """One thing that is wrong with the written scores, and the field that it is in."""

    player: str | None
    """None if the figures are wrong only when taken together."""
    text: str
    field: str = "score"


def claims_of(record: Round, players: Sequence[str]) -> tuple[Claim, ...]:
    """The figures written for each player in a round."""
    return tuple(
        Claim(s.score, s.going_out, s.cards, s.bets, s.bet, s.out)
        if isinstance(s, Itemised)
        else Claim(s)
        for s in map(record.scores.get, players)
    )


def agree(written: Sequence[Written], points: Sequence[Points]) -> bool:
    """Whether every written figure equals the corresponding one of these points."""
    return not any(any(_differences(*pair)) for pair in zip(written, points, strict=True))


def mismatches(run: Run, points: Sequence[Points]) -> list[Discrepancy]:
    """A discrepancy for each player whose written score differs from the computed `points`."""
    found = []
    for seat, (player, written) in enumerate(zip(run.players, written_scores(run), strict=True)):
        if wrong := dict(
            [*_differences(written, points[seat]), *_wrong_annotations(written, run, seat)]
        ):
            text = f"{player}: {'; '.join(wrong.values())} ({by_source(points[seat])})"
            found.append(Discrepancy(player, text, next(iter(wrong))))
    return found


def _differences(written: Written, points: Points) -> Iterator[tuple[str, str]]:
    """Each wrong figure's field, and how it differs."""
    if isinstance(written, Itemised):
        for name in PARTS:
            part, real = getattr(written, name), getattr(points, name)
            if part not in (None, real):
                yield name, f"{name.replace('_', ' ')} written {part}, computed {real}"
        written = written.score
    if written not in (None, sum(points)):
        yield "score", f"written {written}, computed {sum(points)}"


def _wrong_annotations(written: Written, run: Run, seat: int) -> Iterator[tuple[str, str]]:
    """Each `bet` or `out` field that the moves contradict, and how."""
    if isinstance(written, Itemised):
        declared, first = run.state.declared.get(seat, 0), run.state.exits[0].seat
        if written.bet not in (None, declared, run.state.stakes[seat]):
            yield "bet", f"bet written {written.bet}, but {declared or 'none'} was made"
        if written.out not in (None, seat == first):
            mark = "first out" if written.out else "not first out"
            yield "out", f"marked as {mark}, but {run.players[first]} went out first"


def why_impossible(
    players: Sequence[str], claims: Sequence[Claim], rules: RuleSet
) -> list[Discrepancy]:
    """Why no round gives these figures: each that is wrong alone, or else the simplest reason."""
    written = _WrittenRound(players, claims, rules)
    alone = [
        Discrepancy(player, f"{player}: {text}", field)
        for seat, player in enumerate(players)
        for field, text in written.errors_of(seat)
    ]
    return alone or [
        Discrepancy(None, next(chain(written.errors_in_parts(), written.errors_in_sums())))
    ]


class _WrittenRound:
    """The written figures of a round that has no moves, and the ways they can be impossible."""

    def __init__(self, players: Sequence[str], claims: Sequence[Claim], rules: RuleSet) -> None:
        self.players, self.claims, self.rules = players, claims, rules
        self.in_deck = ROUND_POINTS[len(players)]
        """The card points in a round."""
        self.exits = rules.exits(len(players))
        self.bonus = first_out_bonus(rules, len(players))
        self.endings = endings((None,) * len(players), rules)

    def errors_of(self, seat: int) -> Iterator[tuple[str, str]]:
        """The field and the reason, for each of a player's figures that no round can give."""
        claim = self.claims[seat]
        going_out = {ending.going_out[seat] for ending in self.endings}
        bets = sorted({ending.bets[seat] for ending in self.endings})
        most_out = max(span[-1] for span in going_out)
        if claim.going_out and not any(claim.going_out in span for span in going_out):
            rule = f"it comes in fives: 5 for each of 1 to 17 cards{self._bonus_words()}"
            yield "going_out", f"going out written {claim.going_out}, but {rule}"
        if claim.cards and not 0 <= claim.cards <= self.in_deck:
            rule = f"they lie between 0 and {self.in_deck}"
            yield "cards", f"cards written {claim.cards}, but {rule}"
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
        elif claim.score > (most := most_out + self.in_deck + bets[-1]):
            sources = f"going out {most_out} + cards {self.in_deck} + bets {bets[-1]}"
            yield "score", f"written {claim.score}, but a round gives at most {most} ({sources})"
        elif sum(parts) > claim.score or (len(parts) == len(PARTS) and sum(parts) < claim.score):
            yield "score", f"written {claim.score}, but its parts add up to {sum(parts)}"

    def errors_in_parts(self) -> Iterator[str]:
        """The reasons why the players' itemised figures do not fit together, simplest first."""
        _, going_out, cards, bets, _, out = zip(*self.claims, strict=True)
        who_goes_out = ("only one player goes out", "two players go out")[self.exits - 1]
        if len(marked := self._players_with(out)) > 1:
            yield f"{listing(marked)} are each marked as first out"
        if all(mark is False for mark in out):
            yield "nobody is marked as first out, but somebody must have been"
        scorers = self._players_with(going_out)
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
            yield f"card points add up to {total} ({written}), but a round holds {self.in_deck}"
        if not self._allows("going_out", "bets", "bet", "out"):
            written = figures(self.players, bets)
            yield f"bet points are written as {written}{self._given()}, but {self._bet_rule()}"

    def errors_in_sums(self) -> Iterator[str]:
        """The reasons why the players' scores do not fit together. There is always at least one."""
        scores = [claim.score for claim in self.claims]
        written = figures(self.players, scores)
        if self._allows("score"):
            yield f"{written} cannot be{self._given()}: {self._card_points_error()}"
            return
        if scores.count(None) + sum((s or 0) >= POINTS_PER_CARD_LEFT for s in scores) < self.exits:
            who = ("somebody goes out and scores", "two players go out and score")[self.exits - 1]
            yield f"{written} cannot be: {who} 5 or more"
        total = sum(filter(None, scores))
        fixed = self.in_deck + self.bonus
        if self.rules.leftovers == "first_out" and None not in scores:
            if total < (least := fixed + self.exits * POINTS_PER_CARD_LEFT):
                yield f"{written} add up to {total}, but a round gives at least {least}"
            if (total - fixed) % POINTS_PER_CARD_LEFT:
                bonus = f", the bonus of {self.bonus}" if self.bonus else ""
                yield (
                    f"{written} add up to {total}, but a round's scores add up to {self.in_deck} "
                    f"card points{bonus} and a multiple of 5"
                )
        if len(scores) == 2 and all((score or 0) > self.in_deck for score in scores):
            yield (
                f"{written} cannot be: the player who does not go out scores only card points, "
                f"at most {self.in_deck}"
            )
        yield f"{written} cannot be: {self._card_points_error()}"

    def _card_points_error(self) -> str:
        """How far the card points are from adding up, whichever way the round ended."""
        ways = endings(tuple(claim.bet for claim in self.claims), self.rules)
        splits = [shares for way in ways if (shares := card_shares(self.claims, way))]
        if not splits:
            return (
                "once going out (5 to 85, for those who went out) and the bets are taken off, "
                f"somebody's card points are not between 0 and {self.in_deck}"
            )
        least = min(sum(share[0] for share in shares) for shares in splits)
        most = max(sum(share[-1] for share in shares) for shares in splits)
        left = "a wrong number of"
        if not least <= self.in_deck <= most:
            left = f"at least {least}" if least > self.in_deck else f"at most {most}"
        return f"going out and bets leave {left} card points, and a round holds {self.in_deck}"

    def _allows(self, *fields: str) -> bool:
        """Whether these fields would be possible if nothing else were written."""
        kept = (Claim(**{field: getattr(c, field) for field in fields}) for c in self.claims)
        return is_possible(tuple(kept), self.rules)

    def _players_with(self, values: Sequence[object]) -> list[str]:
        return [player for player, value in zip(self.players, values, strict=True) if value]

    def _marks(self) -> str:
        if first := self._players_with([claim.out for claim in self.claims]):
            return f"{first[0]} first out"
        return f"{listing(self._players_with([c.out is False for c in self.claims]))} not first out"

    def _given(self) -> str:
        """The other written figures that a message depends on, as a phrase beginning "with"."""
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
