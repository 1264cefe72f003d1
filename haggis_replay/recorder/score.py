"""Scoring one round without its moves, from who went out, the cards left, points and bets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import notation
from haggis_replay.logs.validate import read_players
from haggis_replay.play.run import Run
from haggis_replay.recorder.entries import find_player
from haggis_replay.rules.cards import HAND_SIZE, ROUND_POINTS
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.rules.scoring import Points, award_points
from haggis_replay.words import count, figures, listing

Pairs: TypeAlias = Sequence[tuple[str, object]]
"""Names and numbers, as typed."""


@dataclass(frozen=True)
class Settlement:
    """The scores of one round, as returned by `score`.

    Args:
        scores: Each player's score.
        parts: Each player's score split into `going_out`, `cards` and `bets`.
        rules: The name of the rule set that was used.
        notes: Sentences on anything that was inferred or did not count, such as a void bet.

    Example:
        >>> result = hr.score("North,East", out="North", left={"East": 4},
        ...                   cards={"North": 12, "East": 9})
        >>> result.parts["North"]
        {'going_out': 20, 'cards': 12, 'bets': 0}
    """

    scores: dict[str, int]
    parts: dict[str, dict[str, int]]
    rules: str
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as a dict, as `haggis score --json` prints them."""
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
    """Return the scores of one round, without needing its moves.

    Args:
        players: The names in seat order, as a list or joined by commas.
        out: Who went out. Give two names, in order, if play went on after the first.
        left: How many cards, wilds included, each other player held when the first went out.
        cards: The card points that each player took. If the rules give the leftover cards to
            the first player out, that player may be omitted.
        bets: The bet of each player who made one.
        last: How many cards the last player held when the second went out.
        void: The players who bet only after the first had gone out.
        rules: A rule set such as "rulebook". The default is "basic".

    Raises:
        HaggisError: If a fact is missing or impossible.

    Example:
        >>> hr.score(["North", "East"], out="North", left={"East": 4},
        ...          cards={"North": 12, "East": 9}, bets={"North": 15, "East": 30}).scores
        {'North': 77, 'East': 9}
    """
    tally = Tally(read_player_names(players), rule_set(rules))
    given = GivenFacts(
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


class GivenFacts(NamedTuple):
    """The arguments of `score` that were given, not yet checked."""

    out: Sequence[str] = ()
    left: Pairs = ()
    last: object = None
    cards: Pairs = ()
    bets: Pairs = ()
    void: Sequence[str] = ()


class Question(NamedTuple):
    """A request for a fact that scoring needs and that was not given."""

    text: str
    argument: str
    """The argument of `score` that would have answered it."""
    answer: Callable[[str], None]
    """Stores the answer, or raises HaggisError if it is impossible."""


def _question(text: str, argument: str, store: Callable[[str], None], default: object) -> Question:
    """A question that an empty line answers with `default`, unless that is None."""
    if default is None:
        return Question(text, argument, store)
    return Question(f"{text} [{default}]", argument, lambda typed: store(typed or str(default)))


def _contradiction(shown: str) -> HaggisError:
    return HaggisError(f"the moves show that {shown}. To correct them, type undo and then moves")


class RecordedFacts(NamedTuple):
    """What a round's recorded moves show, however far they go. No answer may contradict it."""

    out: Sequence[str] = ()
    left: Mapping[str, int] = {}
    """The cards in each hand when the first player went out or, until then, now."""
    cards: Mapping[str, int] = {}
    """The card points taken so far."""
    bets: Mapping[str, int] = {}
    """The stake of each player who has bet, or can no longer."""

    @classmethod
    def of(cls, run: Run) -> "RecordedFacts":
        if run.illegal:  # the later moves were never run, so only the bets are known
            return cls(bets={move.player: move.bet for move in run.record.moves or () if move.bet})
        state, players = run.state, run.players
        left = state.exits[0].cards_left if state.exits else state.cards_left
        seats = list(enumerate(players))
        return cls(
            out=[players[each.seat] for each in state.exits],
            left=dict(zip(players, left, strict=True)),
            cards={p: state.captured(at) for at, p in seats},
            bets={
                p: state.stakes[at]
                for at, p in seats
                if at in state.declared or state.too_late_to_bet(at)
            },
        )


class Tally:
    """The facts that score a round. Each is checked against the others as it is added."""

    def __init__(
        self, players: Sequence[str], rules: RuleSet, recorded: RecordedFacts | None = None
    ) -> None:
        self.players, self.rules, self._recorded = players, rules, recorded or RecordedFacts()
        self.out: list[str] = []
        self.left: dict[str, int] = {}
        """The cards in each other hand when the first player went out."""
        self.last: int | None = None
        """The cards in the last hand when the second player went out."""
        self.cards: dict[str, int] = {}
        self.bets: dict[str, int] = {}
        self.void: set[str] = set()
        self._two_go_out = len(players) == 3 and rules.round_ends == "last_holder"

    def questions(self, given: GivenFacts) -> Iterator[Question]:
        """Store the given facts, and yield a question for each missing one.

        Each question must be answered before the next is taken.
        """
        asked = False
        for question in chain(self._going_out(given), self._card_points(given)):
            asked = True
            yield question
        for name, bet in given.bets:
            self._set_bet(name, bet)
        if asked and not given.bets:  # if all the rest was given, no bets means that nobody bet
            yield from self._bets(ask_if_void=not given.void)
        for name in given.void:
            self._set_void(name)

    def stake(self, player: str) -> int:
        """Return a player's bet, or 0 if there was none or it is void."""
        return 0 if player in self.void else self.bets.get(player, 0)

    def points(self) -> list[Points]:
        """Return each seat's points. Gifts count as tricks, since a pile does not show them."""
        sizes = [max(self.left.values()), self.last or 0]
        exits = list(zip(map(self.players.index, self.out), sizes, strict=False))
        piles = [self.cards.get(player, 0) for player in self.players]
        stakes = list(map(self.stake, self.players))
        return award_points(self.rules, exits, piles, [0] * len(piles), stakes)

    def _going_out(self, given: GivenFacts) -> Iterator[Question]:
        for name in given.out:
            self._set_out(name)
        for place in ("first", "second")[len(self.out) : 1 + self._two_go_out]:
            yield _question(f"Who went out {place}?", "out", self._set_out, self._next_out())
        for name, cards in given.left:
            self._set_left(name, cards)
        for player in self.players:
            if player not in (self.out[0], *self.left):
                text = f"How many cards, wilds too, did {player} hold when {self.out[0]} went out?"
                held = self._recorded.left[player] if self._recorded.out else None
                yield _question(text, "left", partial(self._set_left, player), held)
        if given.last is not None:
            self._set_last(given.last)
        elif self._two_go_out:
            text = f"How many cards did {self._last_holder()} hold when {self.out[1]} went out?"
            yield Question(text, "last", self._set_last)

    def _card_points(self, given: GivenFacts) -> Iterator[Question]:
        for name, points in given.cards:
            self._set_cards(name, points)
        for player in self.players:
            takes_the_rest = player == self.out[0] and self.rules.leftovers == "first_out"
            if player not in self.cards and not takes_the_rest:
                text = f"How many card points did {player} take?"
                yield Question(text, "cards", partial(self._set_cards, player))

    def _bets(self, ask_if_void: bool) -> Iterator[Question]:
        for player in self.players:
            text = f"What did {player} bet: {self._bet_sizes}?"
            stake = self._recorded.bets.get(player)
            yield _question(text, "bets", partial(self._set_bet, player), stake or 0)
            if ask_if_void and stake is None and not self._why_not_void(player):
                text = f"Did {player} bet only after {self.out[0]} went out? [no]"
                yield Question(text, "void", partial(self._set_whether_void, player))

    def _set_out(self, name: str) -> None:
        player = find_player(name, self.players)
        if player in self.out:
            raise HaggisError(f"{player} cannot go out twice")
        if len(self.out) == 1 + self._two_go_out:
            raise HaggisError(
                f"{player} cannot go out too: with {len(self.players)} players under "
                f"{self.rules.name} the round ends when {self.out[-1]} does"
            )
        if self._next_out() not in (None, player):
            raise _contradiction(f"it was {self._next_out()}")
        self.out.append(player)

    def _next_out(self) -> str | None:
        return next(iter(self._recorded.out[len(self.out) :]), None)

    def _set_left(self, name: str, typed: object) -> None:
        player = self._player_not_in(self.left, name, "cards left")
        cards = notation.whole_number(typed)
        if self.out[:1] == [player]:
            if cards:
                raise HaggisError(f"{player} went out first, so has no cards left, not {cards}")
        elif 1 <= cards <= HAND_SIZE:
            held = self._recorded.left.get(player, HAND_SIZE)
            if cards > held or (self._recorded.out and cards != held):
                raise _contradiction(f"{player} was down to {count(held, 'card')}")
            self.left[player] = cards
        else:
            raise HaggisError(
                f"when {self.out[0]} went out, {player} held 1 to {HAND_SIZE} cards, not {cards}"
            )

    def _set_last(self, typed: object) -> None:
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

    def _set_cards(self, name: str, typed: object) -> None:
        player = self._player_not_in(self.cards, name, "card points")
        points = notation.whole_number(typed)
        if points < 0:
            raise HaggisError(f"card points are never negative, but {player} has {points}")
        if points < (so_far := self._recorded.cards.get(player, 0)):
            raise _contradiction(f"{player} has already taken {count(so_far, 'point')}")
        cards, held = self.cards | {player: points}, ROUND_POINTS[len(self.players)]
        if (total := sum(cards.values())) > held:
            taken = figures(list(cards), list(cards.values()))
            raise HaggisError(f"card points add up to {total} ({taken}), but a round holds {held}")
        self.cards = cards

    def _set_bet(self, name: str, typed: object) -> None:
        player, bet = self._player_not_in(self.bets, name, "bets"), notation.bet(typed)
        if bet not in self.rules.bet_sizes:
            raise HaggisError(
                f"{player} bets {bet}: under {self.rules.name} a bet is {self._bet_sizes}"
            )
        if bet != (stake := self._recorded.bets.get(player, bet)):
            raise _contradiction(f"{player} bet {stake}" if stake else f"{player} has no bet")
        self.bets[player] = bet

    def _set_void(self, name: str) -> None:
        player = find_player(name, self.players)
        if reason := self._why_not_void(player):
            raise HaggisError(f"{player}'s bet cannot be void: {reason}")
        self.void.add(player)

    @property
    def _bet_sizes(self) -> str:
        return listing(map(str, self.rules.bet_sizes), "or")

    def _last_holder(self) -> str:
        return next(player for player in self.players if player not in self.out)

    def _player_not_in(self, known: dict[str, int], name: str, what: str) -> str:
        """Return the player with this name, refusing one who is already in `known`."""
        if (player := find_player(name, self.players)) in known:
            raise HaggisError(f"{player}'s {what} are given twice")
        return player

    def _why_not_void(self, player: str) -> str | None:
        if not (self._two_go_out and self.rules.bets == "before_own_play"):
            setup = f"with {len(self.players)} players under {self.rules.name}"
            return f"{setup} nobody can bet after a player has gone out"
        if not self.bets.get(player):
            return f"{player} made none"
        if self.left.get(player) != HAND_SIZE:
            return f"{player} had played before {self.out[0]} went out, so had bet by then"
        return None

    def _set_whether_void(self, player: str, typed: str) -> None:
        if typed.lower() in ("y", "yes"):
            self._set_void(player)
        elif typed.lower() not in ("", "n", "no"):
            raise HaggisError("answer yes or no")


def settle(tally: Tally) -> Settlement:
    """Return the scores of a tally whose questions are all answered."""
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


def read_player_names(players: str | Sequence[str]) -> list[str]:
    """Return checked names, from a list or from text with commas."""
    return read_players(players.split(",") if isinstance(players, str) else _names(players))


def _names(given: object) -> list[str]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [str(given)]
    return list(map(str, given))


def _pairs(argument: str, given: object) -> Pairs:
    if not isinstance(given, Mapping):
        raise HaggisError(f'{argument}= is a dict such as {{"East": 4}}, not {brief(given)}')
    return [(str(name), figure) for name, figure in given.items()]
