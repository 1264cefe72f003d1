"""Sentences on how a better play differs from the one that was made.

Each is computed from what the player could see, so it holds whatever the hidden cards were. Where
the log has no suits, it holds whatever they were, or else says "probably".
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from haggis_replay.advice.reasons.answers import (
    Means,
    all_that_beats,
    any_of,
    how_beaten,
    means_to_beat,
)
from haggis_replay.advice.reasons.knowledge import Knowledge, Opponent
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, WILDS, Cards, Ranks
from haggis_replay.rules.combinations import WILD_READINGS, Reading
from haggis_replay.rules.plays import natural_bombs
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT
from haggis_replay.words import count, listing

_FEW_CARDS = 5
_PROBABLE = 0.75
"""The share of the sampled suits in which a claim must hold, to be called probable."""
_POINTS_WORTH_NAMING = 6


class Candidate(NamedTuple):
    """A play or a pass, with what the player holds after it."""

    name: str
    """The move as a sentence names it: in quotes, or "passing"."""
    cards: Cards
    reading: Reading | None
    after: Knowledge
    samples: Sequence[tuple[Cards, Cards]]
    """The hand before it and after it, in each sample of the suits."""

    @property
    def left(self) -> Cards:
        """The hand after it."""
        return self.after.hand

    @property
    def wilds(self) -> int:
        """How many wilds it spends."""
        return (self.cards & WILDS).bit_count()

    @property
    def wild_cost(self) -> tuple[int, Cards]:
        """A sort key: how many wilds it spends, and then how high they are."""
        return self.wilds, self.cards & WILDS

    @property
    def is_bomb(self) -> bool:
        return self.reading is not None and self.reading.kind == "bomb"


class Contrast:
    """Compares the played move with the best one, in the position before them."""

    def __init__(
        self, state: RoundState, known: Knowledge, played: Candidate, best: Candidate
    ) -> None:
        self._state, self._known, self._played, self._best = state, known, played, best
        self._trick_points = sum(play.points for _, play, _ in state.trick)

    def theme(self) -> str:
        """The kind of error."""
        played, best = self._played, self._best
        kinds = {
            "missed_going_out": played.left and not best.left,
            "wrong_bomb": played.is_bomb and best.is_bomb,
            "bombed_too_soon": played.is_bomb,
            "should_have_bombed": best.is_bomb,
            "should_have_played": not played.cards,
            "wasted_a_wild": played.wilds > best.wilds,
            "broke_a_combination": self._breaks_a_combination() or self._splits_a_set(),
            "should_have_passed": not best.cards,
            "held_back_a_wild": best.wilds > played.wilds and best.cards & NATURALS,
            "wrong_answer": self._state.trick,
        }
        return next((kind for kind, applies in kinds.items() if applies), "wrong_lead")

    def sentences(self, loses_cards: bool) -> Iterator[str]:
        """Each difference that speaks for the best move, the weightiest first.

        The trick's points are named only if the search finds that the move `loses_cards`.
        """
        if sentence := self._goes_out():
            yield sentence
            return
        differences: tuple[Callable[[], str | None], ...] = (
            self._lets_opponent_out,
            self._gives_up_the_lead,
            lambda: self._spends_wilds() or self._spends_a_natural_bomb(),
            lambda: self._gives_the_trick_away() if loses_cards else None,
            self._breaks_a_combination,
            self._leaves_one_play,
            self._is_harder_to_beat,
            lambda: self._splits_a_set() or self._sheds_a_single() or self._leads_lower(),
            self._sheds_more,
            self._answers_lower,
            self._may_be_beaten,
            self._shuts_out_cards,
        )
        for difference in differences:
            if found := difference():
                yield found[0].upper() + found[1:]  # so none may begin with a player's name

    # Each difference, in the order above. It gives its sentence, or None if it does not apply.

    def _goes_out(self) -> str | None:
        if self._best.left or not self._played.left:
            return None
        fullest = max(self._known.opponents, key=lambda opponent: opponent.cards_left)
        return (
            f"{self._best.name} goes out at once, and scores "
            f"{POINTS_PER_CARD_LEFT * fullest.cards_left} for {fullest.name}'s "
            f"{count(fullest.cards_left, 'card')}."
        )

    def _lets_opponent_out(self) -> str | None:
        played, best = self._played, self._best
        if not (played.reading and best.reading and played.left):
            return None
        for opponent in self._can_go_out(played.reading):
            if opponent.cards_left <= _FEW_CARDS and opponent not in self._can_go_out(best.reading):
                verb, cards = "might let", count(opponent.cards_left, "card")
                if not opponent.hidden:
                    verb, cards = "lets", self._the(opponent.wilds)
                return (
                    f"{played.name} {verb} {opponent.name} go out at once with {cards}, "
                    f"and {best.name} does not."
                )
        return None

    def _gives_up_the_lead(self) -> str | None:
        if self._played.cards:
            return None
        state = self._state.copy()
        assert state.turn is not None
        state.pass_turn(state.turn)
        if state.trick:
            return None
        leader, trick = self._known.opponents[0], state.tricks[-1]
        # A bomb would not save the points: its trick goes to an opponent too.
        gives_points = trick.winner == state.turn and not (trick.bombed or self._best.is_bomb)
        is_prize = gives_points and self._trick_points >= _POINTS_WORTH_NAMING
        prize = f" and the trick's {self._trick_points} points" if is_prize else ""
        is_nearly_out = leader.cards_left <= _FEW_CARDS + 1
        left = f", who has only {count(leader.cards_left, 'card')} left" if is_nearly_out else ""
        return f"passing gives the lead{prize} to {leader.name}{left}."

    def _spends_wilds(self) -> str | None:
        played, best = self._played, self._best
        spent, kept = played.cards & best.left & WILDS, best.left & WILDS
        if not played.left or played.wild_cost <= best.wild_cost:
            return None
        if played.wilds == best.wilds and not best.cards & NATURALS:
            return None  # a lower wild, played alone, is told as a lower play
        left, wilds = played.left, played.left & WILDS
        if left.bit_count() <= _FEW_CARDS:
            what = f"just {self._the(left)}"
        else:
            naturals = count((left & NATURALS).bit_count(), "natural card")
            what = f"{naturals} and {f'only {self._the(wilds)}' if wilds else 'no wild'}"
        keeps = f"the {c.text(kept)}{' bomb' if kept.bit_count() > 1 else ''}"
        if means_to_beat(self._known, WILD_READINGS[kept]) < Means.WILD:
            keeps += f", which {all_that_beats(self._known, WILD_READINGS[kept])} can beat"
        too = " as well" if played.cards & best.cards & WILDS else ""
        spends = f" spends {self._the(spent)}{too}, and" if played.cards != spent else ""
        return f"{played.name}{spends} leaves you {what}; {best.name} keeps {keeps}."

    def _spends_a_natural_bomb(self) -> str | None:
        played, best = self._played, self._best
        if not played.is_bomb or played.wilds or best.cards & played.cards or not played.left:
            return None
        left = count(played.left.bit_count(), "card")
        return f"{played.name} spends a bomb with {left} still to play; {best.name} keeps it."

    def _gives_the_trick_away(self) -> str | None:
        played, best = self._played, self._best
        given, kept = (self._trick_points + c.points(each.cards) for each in (played, best))
        if not played.is_bomb or given < _POINTS_WORTH_NAMING or (best.is_bomb and kept >= given):
            return None
        rival = self._known.opponents[0].name if self._state.seats == 2 else "an opponent"
        sentence = f"if your bomb wins, {rival} gets the trick's {given} points"
        if best.is_bomb:
            return f"{sentence}, but only {kept} with {best.name}."
        if best.cards:
            return f"{sentence}; {best.name} is no bomb, so if it wins, you get the trick."
        if self._state.seats == 2 and any(each.kind == "bomb" for each in self._state.on_table):
            return f"{sentence}; if you pass, {rival}'s bomb gives you {self._trick_points}."
        # After a pass the trick is lost too, so only the bomb's own points make a difference.
        return f"{sentence}, {given - kept} of them from the bomb itself."

    def _breaks_a_combination(self) -> str | None:
        return self._breaks_a_bomb() or self._strands_cards()

    def _breaks_a_bomb(self) -> str | None:
        played, best = self._played, self._best
        breaks = [
            bool(natural_bombs(after_best)) and not natural_bombs(after_played)
            for (_, after_played), (_, after_best) in zip(played.samples, best.samples, strict=True)
        ]
        if played.is_bomb or sum(breaks) < _PROBABLE * len(breaks):
            return None
        verb = "breaks" if self._known.has_suits else "probably breaks"
        return f"{played.name} {verb} up a 3-5-7-9 bomb, which {best.name} keeps."

    def _strands_cards(self) -> str | None:
        played, best = self._played, self._best
        stranded = _stranded_ranks(played) & ~_split_ranks(best)
        if played.is_bomb or stranded.bit_count() <= _stranded_ranks(best).bit_count():
            return None
        what = "a combination" if stranded & ~c.ranks_of(played.cards) else _your_sets(stranded)
        cards = _of_ranks(played.left, stranded)
        left = f"{self._the(cards)} {self._alone(cards)}"
        return f"{played.name} breaks up {what}, and leaves {left}."

    def _leaves_one_play(self) -> str | None:
        played, best = self._played, self._best
        after_best, after_played = best.after.last_play(), played.after.last_play()
        if after_best and played.cards and played.left and not after_played:
            return f"{best.name} leaves {self._the(best.left)} to go out with in one play."
        if best.is_bomb or (after_best and after_best[1].kind == "bomb"):
            return None
        if after_played and after_played[1].kind == "bomb":
            return f"{played.name} leaves only a bomb, and a bomb's trick goes to an opponent."
        return None

    def _is_harder_to_beat(self) -> str | None:
        played, best = self._played, self._best
        if not (best.reading and played.left):
            return None
        if (means := means_to_beat(self._known, best.reading)) == Means.NATURAL_CARDS:
            return None
        if played.reading and means_to_beat(self._known, played.reading) <= means:
            return None
        if means == Means.WILD and not all(o.hidden for o in self._can_go_out(best.reading)):
            return None  # that answer is face up and goes out, so its rarity is no comfort
        sentence = f"{all_that_beats(self._known, best.reading)} can beat {best.name}"
        if Means.NOTHING < means < Means.WILD and self._state.seats == 2 and not best.is_bomb:
            sentence += ", and then you get the trick's points"
        if not played.reading:
            return f"{sentence}."
        return f"{sentence}; {how_beaten(self._known, played.reading, played.name)}."

    def _splits_a_set(self) -> str | None:
        played, best = self._played, self._best
        split, others = _split_ranks(played), _split_ranks(best)
        if others or not split or not played.reading or played.reading.kind != "set":
            return None
        if self._breaks_a_combination():
            return None  # told already
        return f"{played.name} splits {_your_sets(split)}, which {best.name} keeps together."

    def _sheds_a_single(self) -> str | None:
        played, best = self._played, self._best
        shed, others = best.cards & _singles_after(played), played.cards & _singles_after(best)
        if not shed or shed == played.left or _burden(others) >= _burden(shed):
            return None
        if c.ranks_of(shed) & _stranded_ranks(played) and self._strands_cards():
            return None  # told already
        cards = "a card that" if best.cards.bit_count() == 1 else f"{self._the(shed)}, which"
        return f"{best.name} gets rid of {cards} {played.name} leaves {self._alone(shed)}."

    def _leads_lower(self) -> str | None:
        played, best = self._played, self._best
        if self._state.trick or played.wilds or best.wilds or played.is_bomb:
            return None
        if max(c.ranks_in(best.cards)) >= min(c.ranks_in(played.cards)):
            return None
        return (
            f"{best.name} gets rid of low cards while you have the lead, and keeps the "
            f"higher {played.name} for later."
        )

    def _sheds_more(self) -> str | None:
        played, best = self._played, self._best
        more, fewer = best.cards.bit_count(), played.cards.bit_count()
        if not played.cards:
            return None if best.wilds else f"{best.name} contests the trick, and costs no wild."
        if more <= fewer or (more - best.wilds) - (fewer - played.wilds) < 2:
            return None
        return f"{best.name} gets rid of {more} cards, and {played.name} of only {fewer}."

    def _answers_lower(self) -> str | None:
        played, best = self._played, self._best
        kept = played.cards & best.left
        if not (self._state.trick and played.reading and best.reading and kept):
            return None
        if not played.reading.beats(best.reading) or played.wilds != best.wilds or played.is_bomb:
            return None
        return f"{best.name} is high enough, and keeps {self._the(kept)} for later."

    def _may_be_beaten(self) -> str | None:
        name, reading = self._played.name, self._played.reading
        if self._best.cards or not reading or reading[:2] != ("set", 1):
            return None
        if means_to_beat(self._known, reading) < Means.WILD:
            return None
        return f"{name} might not win the lead: {how_beaten(self._known, reading, 'it')}."

    def _shuts_out_cards(self) -> str | None:
        played, best = self._played.reading, self._best.reading
        if not (played and best and best.beats(played) and best[:2] == ("set", 1)):
            return None
        answers = self._known.all_answers(played)
        tops = {r.top for _, (cards, r) in answers if r.kind == "set" and cards & NATURALS}
        if not (ranks := sorted(top for top in tops if top <= best.top)):
            return None
        if means_to_beat(self._known, best) < Means.NATURAL_CARDS:
            return None  # told as being harder to beat
        return (
            f"{self._played.name} lets an opponent get rid of {any_of(ranks)}, "
            f"and {self._best.name} does not."
        )

    # What several differences need.

    def _can_go_out(self, reading: Reading) -> list[Opponent]:
        """The opponents whose whole hand might beat a reading."""
        answers = self._known.all_answers(reading)
        return [each for each, (cards, _) in answers if cards.bit_count() == each.cards_left]

    def _alone(self, cards: Cards) -> str:
        """Words for cards that are in no natural set or sequence."""
        own = "on its own" if cards.bit_count() == 1 else "as singles"
        return own if self._known.has_suits else "unpaired"

    def _the(self, cards: Cards) -> str:
        """A few different cards as "the 4 and 9", and any others in quotes."""
        names = self._known.text(cards).split()
        return (
            f"the {listing(names)}"
            if len(set(names)) == len(names) <= 3
            else f"“{' '.join(names)}”"
        )


def _your_sets(ranks: Ranks) -> str:
    return f"your {listing(f'{rank}s' for rank in c.ranks_in(ranks))}"


def _single_ranks(hand: Cards) -> Ranks:
    """The ranks of the natural cards that are in no set, sequence or bomb without a wild."""
    held = combined = 0
    for suit in c.OF_SUIT:
        ranks = c.ranks_of(hand & suit)
        starts = ranks & ranks >> 1 & ranks >> 2  # the lowest cards of three in a row
        combined |= held & ranks | starts | starts << 1 | starts << 2
        held |= ranks
    for cards, _ in natural_bombs(hand)[:1]:
        combined |= c.ranks_of(cards)
    return held & ~combined


def _split_ranks(move: Candidate) -> Ranks:
    """The ranks of which a move plays some cards and keeps others."""
    return c.ranks_of(move.cards) & c.ranks_of(move.left)


def _singles_after(move: Candidate) -> Cards:
    """The cards that are singles after a move, in every sample of the suits."""
    return _of_ranks(move.left, reduce(and_, (_single_ranks(after) for _, after in move.samples)))


def _stranded_ranks(move: Candidate) -> Ranks:
    """The ranks that a move turns into singles, in every sample of the suits."""
    return reduce(
        and_, (_single_ranks(after) & ~_single_ranks(before) for before, after in move.samples)
    )


def _of_ranks(hand: Cards, ranks: Ranks) -> Cards:
    return sum(card for card in c.singles(hand & NATURALS) if c.ranks_of(card) & ranks)


def _burden(singles: Cards) -> int:
    """How hard some single cards are to get rid of: the lower, the harder."""
    return sum(11 - rank for rank in c.ranks_in(singles))
