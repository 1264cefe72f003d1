"""The state of a round in which some cards are bare, that is, logged without a suit."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, groupby, product
from typing import Self

from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.play import suit_search
from haggis_replay.play.known_cards import named_among, without
from haggis_replay.play.suit_search import (
    BarePlay,
    Constraint,
    NamedCards,
    StepLimitReached,
    SuitSearch,
    constraints_of,
    deck_with,
    draw,
    read_bare_play,
)
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, OF_RANK, OF_SUIT, WILDS, Cards, ranks_in
from haggis_replay.rules.combinations import (
    BOMBS,
    ODD_BOMB,
    Play,
    Reading,
    Readings,
    beating,
)
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.round import Breach, Illegal, RoundState, check_deal
from haggis_replay.rules.rulesets import RuleSet

_SUITED, _RAINBOW = frozenset([1]), frozenset([4])


class BareRound(RoundState):
    """A round state that accepts a play if some choice of suits makes every move so far legal.

    The masks that it inherits hold placeholders: their ranks, wilds and points are right, but
    their suits mean nothing. What is known about suits is in `named` and `constraints`.
    """

    read = staticmethod(read_bare_play)

    def __init__(
        self, rules: RuleSet, hands: Sequence[Sequence[str]], haggis: Sequence[str], steps: int
    ) -> None:
        self.parts = [*hands, haggis]
        self.named = NamedCards(tuple(map(named_among, hands)), named_among(haggis))
        deck = deck_with(self.named.cards, len(hands))
        *placeholders, in_haggis = _with_placeholders(self.parts, deck & ~self.named.cards, deck)
        super().__init__(rules, check_deal(placeholders, in_haggis))
        self.holdable = [cards & (deck | WILDS) for cards in self.holdable]
        self.constraints: Mapping[Cards, Constraint] = {}
        """Keyed by the placeholder cards of the play that each is on."""
        self._steps_allowed = self.steps_left = min(steps, suit_search.MAX_STEPS)
        self.steps_taken = 0
        """The steps of every search so far, including those for plays that were refused."""

    @property
    def undecided(self) -> bool:
        """Whether the search reached its limit. Later plays are then checked by rank alone."""
        return self.steps_left < 0

    def play(self, seat: int, play: Play) -> None:
        assert isinstance(play, BarePlay)
        if seat != self.turn:
            self.check_first_lead()
        naturals, named, constraints = play.naturals, self.named, self.constraints
        cards = self._placeholders(seat, play)
        if naturals.named:
            named = self._named_after(seat, naturals.named)
        play = BarePlay(cards, play.size, play.points, play.readings, naturals)
        fits = beating(self.on_table, play.readings) if self.trick else play.readings
        if fits and play.size > 1:  # a single has no constraint, and follows only singles
            constraints = {**constraints, **dict(constraints_of([*self.trick, (seat, play, fits)]))}
        steps: int | None = self.steps_left
        if naturals.named or constraints != self.constraints:
            steps = self._steps_after(named, constraints)
        if not fits or steps is None:
            raise Illegal(self._breach(seat, play, named, fits))
        super().play(seat, play)
        self.named, self.constraints, self.steps_left = named, constraints, steps

    def resolved_readings(self) -> list[Reading]:
        """One reading for each play. A 3-5-7-9 is called rainbow or suited only if it must be."""
        readings = super().resolved_readings()
        for index, (_, play, _) in enumerate(self.played()):
            constraint = self.constraints.get(play.cards)
            if constraint and readings[index].bomb and constraint.suit_counts == _SUITED | _RAINBOW:
                narrowed = (constraint._replace(suit_counts=n) for n in (_SUITED, _RAINBOW))
                suited, rainbow = (
                    self._is_satisfiable(self.named, {**self.constraints, play.cards: each})
                    for each in narrowed
                )
                only = BOMBS["suited" if suited else "rainbow"]
                readings[index] = ODD_BOMB if suited == rainbow else only
        return readings

    def held(self, seat: int) -> tuple[str, ...]:
        gone: list[str] = []
        for player, play, _ in self.played():
            assert isinstance(play, BarePlay)
            if player == seat:
                gone += [*c.names(play.naturals.named), *map(str, play.naturals.bare)]
        return without(self.parts[seat], gone) + c.names(self.holdable[seat] & WILDS)

    def legal_plays(self, seat: int) -> list[tuple[tuple[str, ...], Reading]]:
        """Each legal play, with its cards as `held` names them, or bare in an unknown hand."""
        holdable = self.holdable[seat]
        ranks = _sorted_ranks(holdable & NATURALS)
        names = self.held(seat) if self.deal.hands[seat] else tuple(map(str, ranks))
        # Put in as few suits as possible, the ranks make every combination that they can.
        stacked = (draw(NATURALS, ranks) or 0) | holdable & WILDS
        candidates = {
            (naturals, c.names(cards & WILDS), reading.declaration): reading
            for cards, reading in legal_plays(stacked, self.on_table)
            for naturals in _selections(names, _sorted_ranks(cards & NATURALS))
        }
        # Plays that differ only in their wilds have the same constraint, so one trial does.
        accepted: dict[object, Reading | None] = {}
        found = []
        for (naturals, wilds, _), reading in candidates.items():
            alike = naturals, reading.kind, reading.width
            if not naturals or alike not in accepted:
                accepted[alike] = self._shown_as(seat, " ".join(naturals + wilds), reading)
            if shown := accepted[alike]:
                found.append((naturals + wilds, shown if shown.bomb else reading))
        return found

    def _shown_as(self, seat: int, cards: str, reading: Reading) -> Reading | None:
        """The reading that a play would be shown with; None if it would be refused."""
        trial = self.copy()
        try:
            trial.play(seat, read_bare_play(cards, reading.declaration))
        except Illegal:
            return None
        return trial.resolved_readings()[-1] if reading.bomb else reading

    def restarted(self) -> Self:
        return type(self)(self.rules, self.parts[:-1], self.parts[-1], self._steps_allowed)

    def _placeholders(self, seat: int, play: BarePlay) -> Cards:
        holdable, wilds = self.holdable[seat], play.cards & ~NATURALS
        naturals = draw(holdable, play.naturals.ranks)
        if naturals is None or wilds & ~holdable:
            raise Illegal(Breach.NOT_HELD)
        if not self.deal.hands[seat] and (breach := self.unknown_hand_breach(seat, naturals)):
            raise Illegal(breach)
        return naturals | wilds

    def _named_after(self, seat: int, played: Cards) -> NamedCards:
        """The named cards once a seat has played these, or `Illegal` if it cannot hold them."""
        owned, spent = self.named
        own, hand = owned[seat] | played, self.deal.hands[seat]
        if played & (spent | sum(owned) ^ owned[seat]):
            raise Illegal(Breach.NOT_HELD)
        if hand and own != owned[seat] and draw(hand, ranks_in(own)) is None:
            raise Illegal(Breach.NOT_HELD)
        if c.suit_count(self.named.cards | played) > c.SUITS_IN_PLAY[self.seats]:
            raise Illegal(Breach.FIFTH_SUIT)
        return NamedCards((*owned[:seat], own, *owned[seat + 1 :]), spent | played)

    def _steps_after(
        self, named: NamedCards, constraints: Mapping[Cards, Constraint]
    ) -> int | None:
        """The steps left after searching for suits; None if no suits meet the constraints."""
        if self.undecided or not constraints:
            return self.steps_left
        deck = deck_with(named.cards, self.seats) if named.cards else _PLAIN_DECKS[self.seats]
        search = SuitSearch(self.deal.hands, named, deck, self.steps_left)
        try:
            return None if search.choose(constraints) is None else search.steps
        except StepLimitReached:
            return search.steps
        finally:
            self.steps_taken += self.steps_left - search.steps

    def _is_satisfiable(self, named: NamedCards, constraints: Mapping[Cards, Constraint]) -> bool:
        return self._steps_after(named, constraints) is not None

    def _breach(self, seat: int, play: BarePlay, named: NamedCards, fits: Readings) -> Breach:
        """The first rule that the play breaks under every choice of suits."""
        if not self._is_satisfiable(named, self.constraints):
            return Breach.SUITS_NOT_HELD
        if not play.readings:
            return Breach.NO_COMBINATION
        if not self._is_satisfiable(
            named, {**self.constraints, **dict(constraints_of([(seat, play, play.readings)]))}
        ):
            return Breach.SUITS_DO_NOT_COMBINE
        return Breach.SUITS_DO_NOT_BEAT if fits else Breach.DOES_NOT_BEAT


_PLAIN_DECKS = {seats: sum(OF_SUIT[:suits]) for seats, suits in c.SUITS_IN_PLAY.items()}


def _with_placeholders(
    parts: Sequence[Sequence[str]], free: Cards, deck: Cards
) -> Iterator[list[str]]:
    """The parts of a deal, with a free card of the same rank in place of each bare one.

    If a rank has no free card left, a used one is repeated, so that the deal is refused.
    """
    for part in parts:
        names = list(part)
        for index, name in enumerate(part):
            if name not in c.CARDS:
                of_rank = OF_RANK[CARD_RANKS[name]]
                cards = free & of_rank or deck & of_rank
                card = cards & -cards
                free &= ~card
                names[index] = c.text(card)
        yield names


@lru_cache(maxsize=1 << 12)
def _sorted_ranks(cards: Cards) -> tuple[int, ...]:
    return tuple(sorted(ranks_in(cards)))


@lru_cache(maxsize=1 << 12)
def _selections(names: tuple[str, ...], ranks: tuple[int, ...]) -> list[tuple[str, ...]]:
    """Each distinct way to take cards of these ranks from the names."""
    choices = (
        dict.fromkeys(combinations([n for n in names if CARD_RANKS[n] == rank], len(list(same))))
        for rank, same in groupby(ranks)
    )
    return [sum(choice, ()) for choice in product(*choices)]
