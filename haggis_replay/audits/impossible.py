"""Says why no round could give the figures on a line of a score sheet."""

from collections.abc import Iterator, Sequence
from itertools import chain

from haggis_replay.audits.scores import PARTS, Objection
from haggis_replay.play.words import figures, listing
from haggis_replay.rules.cards import ROUND_POINTS
from haggis_replay.rules.possible import (
    Claim,
    card_shares,
    exits_in_a_round,
    is_possible,
    outcomes,
)
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT, first_out_bonus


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
        self.outcomes = outcomes((None,) * len(players), rules)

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
        ways = outcomes(tuple(claim.bet for claim in self.claims), self.rules)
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
