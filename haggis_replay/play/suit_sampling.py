"""Gives random suits to bare cards, for estimates. They are never shown or stored as facts."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.logs.records import Round
from haggis_replay.play.bare_round import BareRound
from haggis_replay.play.known_cards import named_among
from haggis_replay.play.refusals import explain
from haggis_replay.play.run import Run, has_bare_ranks, run_round, without_comments
from haggis_replay.play.suit_search import (
    MAX_STEPS,
    BarePlay,
    StepLimitReached,
    SuitSearch,
    deck_with,
)
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, OF_RANK, OF_SUIT, Cards, ranks_in
from haggis_replay.rules.rulesets import RuleSet

SUIT_SAMPLES = 8
"""How many ways of filling in the suits are tried, when a record has bare ranks."""


def suit_samples(run: Run, player: str) -> list[Round]:
    """A legal round with only this player's hand: as it is or, if it lacks suits, in samples."""
    hand = run.record.hands[player]
    seen, random = Round({player: hand}, None, without_comments(run.moves_made)), Random(hand)
    if not any(map(has_bare_ranks, [hand, *(move.play for move in run.moves_made)])):
        return [seen]
    terms = seen, run.players, run.state.rules
    return [with_sampled_suits(*terms, random) for _ in range(SUIT_SAMPLES)]


def with_sampled_suits(
    record: Round, players: Sequence[str], rules: RuleSet, random: Random
) -> Round:
    """The round up to its first illegal move, with a random suit for every bare card.

    Every choice that keeps those moves legal can come up, and suits that the log does not name are
    equally likely. Otherwise the choice is only roughly uniform.
    """
    run = run_round(record, players, rules)
    if run.bad_deal:
        raise HaggisError(explain(run).message)
    state, moves = run.state, run.moves_made
    if not isinstance(state, BareRound):
        return replace(record, moves=moves)
    named = state.named
    deck = deck_with(named.cards, state.seats, random.sample(OF_SUIT, len(OF_SUIT)))
    chosen = _solve_constraints(state, deck, random)
    pool = _Pile(deck & ~named.cards & ~sum(chosen.values()), random)

    hands, unspent = {}, []
    for seat, dealt in enumerate(state.deal.hands):
        needed = sum(cards for key, cards in chosen.items() if state.constraints[key].seat == seat)
        hand = named.owned[seat] | needed
        if dealt:
            hand |= pool.draw(_lacking(ranks_in(dealt), hand))
            hands[players[seat]] = c.text(hand)
        unspent.append(_Pile(hand & ~named.spent & ~needed, random) if dealt else pool)
    listed = state.parts[-1]
    haggis = named_among(listed)
    haggis |= pool.draw(CARD_RANKS[name] for name in listed if name not in c.CARDS)

    plays = (index for index, move in enumerate(moves) if move.play)
    for index, (seat, play, _) in zip(plays, state.played(), strict=True):
        assert isinstance(play, BarePlay)
        bare = chosen.get(play.cards) or unspent[seat].draw(play.naturals.bare)
        cards = bare | play.naturals.named | play.cards & ~NATURALS
        moves[index] = replace(moves[index], play=c.text(cards))
    return replace(record, hands=hands, haggis=c.text(haggis) or None, moves=moves)


class _Pile:
    """Cards to draw from at random, by rank."""

    def __init__(self, cards: Cards, random: Random) -> None:
        self._cards, self._random = cards, random

    def draw(self, ranks: Iterable[int]) -> Cards:
        before = self._cards
        for rank in ranks:
            self._cards ^= self._random.choice(c.singles(self._cards & OF_RANK[rank]))
        return before ^ self._cards


def _solve_constraints(state: BareRound, deck: Cards, random: Random) -> dict[Cards, Cards]:
    """The cards for the bare ranks of each constrained play, keyed by its placeholders."""
    search = SuitSearch(state.deal.hands, state.named, deck, MAX_STEPS)
    with suppress(StepLimitReached):
        if (chosen := search.choose(state.constraints, random)) is not None:
            return chosen
    raise HaggisError("no suits that fit this round were found within the search's limit")


def _lacking(ranks: list[int], cards: Cards) -> list[int]:
    """The ranks that remain once one is removed for each of the cards."""
    for rank in ranks_in(cards):
        ranks.remove(rank)
    return ranks
