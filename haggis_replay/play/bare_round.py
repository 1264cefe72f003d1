"""A round in play in which some cards have no suit."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, groupby, product
from typing import Self

from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.play import suit_search
from haggis_replay.play.holdings import without
from haggis_replay.play.suit_search import (
    Chooser,
    Named,
    Need,
    OutlinedPlay,
    Undecided,
    deck_with,
    draw,
    needs_of,
    ranks_in,
    read_outlined,
)
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, OF_RANK, OF_SUIT, WILDS, Cards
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

_NAME_OF = {card: name for name, card in c.CARDS.items()}
_SUITED, _RAINBOW = frozenset([1]), frozenset([4])


class BareRound(RoundState):
    """It accepts a play as long as some choice of suits makes every move so far legal.

    The masks that it inherits hold stand-ins: their ranks, wilds and points are facts, and their
    suits mean nothing. What is known of suits is in `named` and `needs`.
    """

    read = staticmethod(read_outlined)

    def __init__(
        self, rules: RuleSet, hands: Sequence[Sequence[str]], haggis: Sequence[str], steps: int
    ) -> None:
        self.parts = [*hands, haggis]
        *owned, buried = (c.mask([name for name in p if name in c.CARDS]) for p in self.parts)
        deck = deck_with(sum(owned) + buried, len(hands))
        *stand_ins, in_haggis = _with_stand_ins(self.parts, deck & ~(sum(owned) + buried), deck)
        super().__init__(rules, check_deal(stand_ins, in_haggis))
        self.holdable = [cards & (deck | WILDS) for cards in self.holdable]
        self.named = Named(tuple(owned), buried)
        self.needs: Mapping[Cards, Need] = {}
        """By the stand-ins of the play that has the need."""
        self._steps_allowed = self.steps_left = min(steps, suit_search.MAX_STEPS)
        self.steps_taken = 0
        """By every search so far, even one for a play that was then refused."""

    @property
    def undecided(self) -> bool:
        """Whether the search reached its bound. Later plays are then checked by rank alone."""
        return self.steps_left < 0

    def play(self, seat: int, play: Play) -> None:
        assert isinstance(play, OutlinedPlay)
        if seat != self.turn:
            self.check_first_lead()
        outline, named, needs = play.outline, self.named, self.needs
        cards = self._stand_ins(seat, play)
        if outline.named:
            named = self._named_after(seat, outline.named)
        play = OutlinedPlay(cards, play.size, play.points, play.readings, outline)
        fits = beating(self.on_table, play.readings) if self.trick else play.readings
        if fits and play.size > 1:  # a single asks nothing of suits, and follows only singles
            needs = {**needs, **dict(needs_of([*self.trick, (seat, play, fits)]))}
        steps: int | None = self.steps_left
        if outline.named or needs != self.needs:
            steps = self._steps_after(named, needs)
        if not fits or steps is None:
            raise Illegal(self._breach(seat, play, named, fits))
        super().play(seat, play)
        self.named, self.needs, self.steps_left = named, needs, steps

    def resolved_readings(self) -> list[Reading]:
        """A 3-5-7-9 is rainbow or suited only where the round leaves no choice."""
        readings = super().resolved_readings()
        for index, (_, play, _) in enumerate(self.played()):
            need = self.needs.get(play.cards)
            if need and readings[index].bomb and need.suit_counts == _SUITED | _RAINBOW:
                suited, rainbow = (
                    self._can_meet(self.named, {**self.needs, play.cards: narrower})
                    for narrower in (need._replace(suit_counts=n) for n in (_SUITED, _RAINBOW))
                )
                only = BOMBS["suited" if suited else "rainbow"]
                readings[index] = ODD_BOMB if suited == rainbow else only
        return readings

    def held(self, seat: int) -> tuple[str, ...]:
        gone: list[str] = []
        for player, play, _ in self.played():
            assert isinstance(play, OutlinedPlay)
            if player == seat:
                gone += [*c.names(play.outline.named), *map(str, play.outline.bare)]
        return without(self.parts[seat], gone) + c.names(self.holdable[seat] & WILDS)

    def legal_plays(self, seat: int) -> list[tuple[tuple[str, ...], Reading]]:
        """The cards are as `held` names them, or bare where the hand is not known."""
        holdable = self.holdable[seat]
        ranks = _sorted_ranks(holdable & NATURALS)
        names = self.held(seat) if self.deal.hands[seat] else tuple(map(str, ranks))
        # Stacked into as few suits as possible, the ranks make every combination that they could.
        stacked = (draw(NATURALS, ranks) or 0) | holdable & WILDS
        candidates = {
            (naturals, c.names(cards & WILDS), reading.declaration): reading
            for cards, reading in legal_plays(stacked, self.on_table)
            for naturals in _picks(names, _sorted_ranks(cards & NATURALS))
        }
        # Plays that differ only in their wilds, or in where those stand, ask the same of suits.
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
            trial.play(seat, read_outlined(cards, reading.declaration))
        except Illegal:
            return None
        return trial.resolved_readings()[-1] if reading.bomb else reading

    def restarted(self) -> Self:
        return type(self)(self.rules, self.parts[:-1], self.parts[-1], self._steps_allowed)

    def _stand_ins(self, seat: int, play: OutlinedPlay) -> Cards:
        holdable, wilds = self.holdable[seat], play.cards & ~NATURALS
        naturals = draw(holdable, play.outline.ranks)
        if naturals is None or wilds & ~holdable:
            raise Illegal(Breach.NOT_HELD)
        if not self.deal.hands[seat] and (breach := self.unknown_hand_breach(seat, naturals)):
            raise Illegal(breach)
        return naturals | wilds

    def _named_after(self, seat: int, played: Cards) -> Named:
        owned, spent = self.named
        own, hand = owned[seat] | played, self.deal.hands[seat]
        if played & (spent | sum(owned) ^ owned[seat]):
            raise Illegal(Breach.NOT_HELD)
        if hand and own != owned[seat] and draw(hand, ranks_in(own)) is None:
            raise Illegal(Breach.NOT_HELD)
        if c.suit_count(self.named.cards | played) > c.SUITS_IN_PLAY[self.seats]:
            raise Illegal(Breach.FIFTH_SUIT)
        return Named((*owned[:seat], own, *owned[seat + 1 :]), spent | played)

    def _steps_after(self, named: Named, needs: Mapping[Cards, Need]) -> int | None:
        """The steps that are left once suits have been found; None if there are none to find."""
        if self.undecided or not needs:
            return self.steps_left
        deck = deck_with(named.cards, self.seats) if named.cards else _PLAIN_DECKS[self.seats]
        search = Chooser(self.deal.hands, named, deck, self.steps_left)
        try:
            return None if search.choose(needs) is None else search.steps
        except Undecided:
            return search.steps
        finally:
            self.steps_taken += self.steps_left - search.steps

    def _can_meet(self, named: Named, needs: Mapping[Cards, Need]) -> bool:
        return self._steps_after(named, needs) is not None

    def _breach(self, seat: int, play: OutlinedPlay, named: Named, fits: Readings) -> Breach:
        """The first rule that the play breaks under every choice of suits."""
        if not self._can_meet(named, self.needs):
            return Breach.SUITS_NOT_HELD
        if not play.readings:
            return Breach.NO_COMBINATION
        if not self._can_meet(
            named, {**self.needs, **dict(needs_of([(seat, play, play.readings)]))}
        ):
            return Breach.SUITS_DO_NOT_COMBINE
        return Breach.SUITS_DO_NOT_BEAT if fits else Breach.DOES_NOT_BEAT


_PLAIN_DECKS = {seats: sum(OF_SUIT[:suits]) for seats, suits in c.SUITS_IN_PLAY.items()}


def _with_stand_ins(
    parts: Sequence[Sequence[str]], free: Cards, deck: Cards
) -> Iterator[list[str]]:
    """A free card for each bare one. Where its rank has none, one that is then dealt twice."""
    for part in parts:
        names = list(part)
        for index, name in enumerate(part):
            if name not in c.CARDS:
                of_rank = OF_RANK[CARD_RANKS[name]]
                cards = free & of_rank or deck & of_rank
                card = cards & -cards
                free &= ~card
                names[index] = _NAME_OF[card]
        yield names


@lru_cache(maxsize=1 << 12)
def _sorted_ranks(cards: Cards) -> tuple[int, ...]:
    return tuple(sorted(ranks_in(cards)))


@lru_cache(maxsize=1 << 12)
def _picks(names: tuple[str, ...], ranks: tuple[int, ...]) -> list[tuple[str, ...]]:
    """Each distinct way to take cards of these ranks from the names."""
    choices = (
        dict.fromkeys(combinations([n for n in names if CARD_RANKS[n] == rank], len(list(same))))
        for rank, same in groupby(ranks)
    )
    return [sum(choice, ()) for choice in product(*choices)]
