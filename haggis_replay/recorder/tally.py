"""What lies on the table at the end of a round. Each fact is checked as it is noted."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeAlias

from haggis_replay.errors import HaggisError
from haggis_replay.logs import notation
from haggis_replay.recorder.entries import named
from haggis_replay.rules.cards import HAND_SIZE, ROUND_POINTS
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import Points, award_points
from haggis_replay.words import count, figures, listing

Pairs: TypeAlias = Sequence[tuple[str, object]]
"""Names and numbers, as typed."""


class Facts(NamedTuple):
    """The arguments of `score`, as far as they were given."""

    out: Sequence[str] = ()
    left: Pairs = ()
    last: object = None
    cards: Pairs = ()
    bets: Pairs = ()
    void: Sequence[str] = ()


class Question(NamedTuple):
    text: str
    argument: str
    """The argument of `score` that would have answered it."""
    answer: Callable[[str], None]
    """Takes the answer, or raises and leaves the question open."""


class Tally:
    def __init__(self, players: Sequence[str], rules: RuleSet) -> None:
        self.players, self.rules = players, rules
        self.out: list[str] = []
        self.left: dict[str, int] = {}
        """The cards in each other hand when the first player went out."""
        self.last: int | None = None
        """The cards in the last hand when the second player went out."""
        self.cards: dict[str, int] = {}
        self.bets: dict[str, int] = {}
        self.void: set[str] = set()
        self._two_go_out = len(players) == 3 and rules.round_ends == "last_holder"

    def questions(self, given: Facts) -> Iterator[Question]:
        """Note what is given, and ask for the rest. Answer each question before taking the next."""
        asked = False
        for question in chain(self._going_out(given), self._card_points(given)):
            asked = True
            yield question
        for name, bet in given.bets:
            self._note_bet(name, bet)
        if asked and not given.bets:  # whoever gave all the rest means that nobody bet
            yield from self._bets(ask_if_void=not given.void)
        for name in given.void:
            self._note_void(name)

    def stake(self, player: str) -> int:
        return 0 if player in self.void else self.bets.get(player, 0)

    def points(self) -> list[Points]:
        """A pile does not show which of its tricks were gifts, so all count as `tricks`."""
        sizes = [max(self.left.values()), self.last or 0]
        exits = list(zip(map(self.players.index, self.out), sizes, strict=False))
        piles = [self.cards.get(player, 0) for player in self.players]
        stakes = list(map(self.stake, self.players))
        return award_points(self.rules, exits, piles, [0] * len(piles), stakes)

    def _going_out(self, given: Facts) -> Iterator[Question]:
        for name in given.out:
            self._note_out(name)
        if not self.out:
            yield Question("Who went out first?", "out", self._note_out)
        if self._two_go_out and len(self.out) == 1:
            yield Question("Who went out second?", "out", self._note_out)
        for name, cards in given.left:
            self._note_left(name, cards)
        for player in self.players:
            if player not in (self.out[0], *self.left):
                text = f"How many cards, wilds too, did {player} hold when {self.out[0]} went out?"
                yield Question(text, "left", partial(self._note_left, player))
        if given.last is not None:
            self._note_last(given.last)
        elif self._two_go_out:
            text = f"How many cards did {self._last_holder()} hold when {self.out[1]} went out?"
            yield Question(text, "last", self._note_last)

    def _card_points(self, given: Facts) -> Iterator[Question]:
        for name, points in given.cards:
            self._note_cards(name, points)
        for player in self.players:
            takes_the_rest = player == self.out[0] and self.rules.leftovers == "first_out"
            if player not in self.cards and not takes_the_rest:
                text = f"How many card points did {player} take?"
                yield Question(text, "cards", partial(self._note_cards, player))

    def _bets(self, ask_if_void: bool) -> Iterator[Question]:
        for player in self.players:
            text = f"What did {player} bet: {self._sizes}? [0]"
            yield Question(text, "bets", partial(self._note_bet_or_none, player))
            if ask_if_void and not self._why_not_void(player):
                text = f"Did {player} bet only after {self.out[0]} went out? [no]"
                yield Question(text, "void", partial(self._note_whether_void, player))

    def _note_out(self, name: str) -> None:
        player = named(name, self.players)
        if player in self.out:
            raise HaggisError(f"{player} cannot go out twice")
        if len(self.out) == 1 + self._two_go_out:
            raise HaggisError(
                f"{player} cannot go out too: with {len(self.players)} players under "
                f"{self.rules.name} the round ends when {self.out[-1]} does"
            )
        self.out.append(player)

    def _note_left(self, name: str, typed: object) -> None:
        player, cards = self._new_in(self.left, name, "cards left"), notation.whole_number(typed)
        if self.out[:1] == [player]:
            if cards:
                raise HaggisError(f"{player} went out first, so has no cards left, not {cards}")
        elif 1 <= cards <= HAND_SIZE:
            self.left[player] = cards
        else:
            raise HaggisError(
                f"when {self.out[0]} went out, {player} held 1 to {HAND_SIZE} cards, not {cards}"
            )

    def _note_last(self, typed: object) -> None:
        cards, holder = notation.whole_number(typed), self._last_holder()
        if not self._two_go_out:
            raise HaggisError(
                f"with {len(self.players)} players under {self.rules.name} nobody goes out "
                "second, so there is no last hand to count"
            )
        if not 1 <= cards <= (most := self.left[holder]):
            raise HaggisError(
                f"{holder} held {count(most, 'card')} when {self.out[0]} went out, "
                f"so cannot have ended with {cards}"
            )
        self.last = cards

    def _note_cards(self, name: str, typed: object) -> None:
        player, points = self._new_in(self.cards, name, "card points"), notation.whole_number(typed)
        if points < 0:
            raise HaggisError(f"card points are never negative, but {player} has {points}")
        cards, held = self.cards | {player: points}, ROUND_POINTS[len(self.players)]
        if (total := sum(cards.values())) > held:
            taken = figures(list(cards), list(cards.values()))
            raise HaggisError(f"card points add up to {total} ({taken}), but a round holds {held}")
        self.cards = cards

    def _note_bet(self, name: str, typed: object) -> None:
        player, bet = self._new_in(self.bets, name, "bets"), notation.bet(typed)
        if bet not in self.rules.bet_sizes:
            raise HaggisError(
                f"{player} bets {bet}: under {self.rules.name} a bet is {self._sizes}"
            )
        self.bets[player] = bet

    def _note_void(self, name: str) -> None:
        player = named(name, self.players)
        if reason := self._why_not_void(player):
            raise HaggisError(f"{player}'s bet cannot be void: {reason}")
        self.void.add(player)

    @property
    def _sizes(self) -> str:
        return listing(map(str, self.rules.bet_sizes), "or")

    def _last_holder(self) -> str:
        return next(player for player in self.players if player not in self.out)

    def _new_in(self, noted: dict[str, int], name: str, what: str) -> str:
        if (player := named(name, self.players)) in noted:
            raise HaggisError(f"{player}'s {what} are given twice")
        return player

    def _why_not_void(self, player: str) -> str | None:
        if not (self._two_go_out and self.rules.bets == "before_own_play"):
            terms = f"with {len(self.players)} players under {self.rules.name}"
            return f"{terms} nobody can bet after a player has gone out"
        if not self.bets.get(player):
            return f"{player} made none"
        if self.left.get(player) != HAND_SIZE:
            return f"{player} had played before {self.out[0]} went out, so had bet by then"
        return None

    def _note_bet_or_none(self, player: str, typed: str) -> None:
        self._note_bet(player, typed or 0)

    def _note_whether_void(self, player: str, typed: str) -> None:
        if typed.lower() in ("y", "yes"):
            self._note_void(player)
        elif typed.lower() not in ("", "n", "no"):
            raise HaggisError("answer yes or no")
