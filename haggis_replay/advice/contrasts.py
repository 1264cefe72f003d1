"""Sentences on how a better play differs from the one that was made.

Each is computed from what the player could see, so it holds whatever the hidden cards were. Where
the log has no suits, it holds whatever they were, or else says "probably".
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import reduce
from operator import and_
from typing import NamedTuple

from haggis_replay.advice.knowledge import Knowledge, Opponent, ReadPlay
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, WILDS, Cards, Ranks
from haggis_replay.rules.combinations import WILD_READINGS, Reading
from haggis_replay.rules.plays import legal_plays, natural_bombs
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT
from haggis_replay.words import count, listing

_FEW_CARDS = 5
_PROBABLE = 0.75
"""The share of the sampled suits in which a claim must hold, to be called probable."""
_POINTS_WORTH_NAMING = 5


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
        return self.after.hand

    @property
    def wilds(self) -> int:
        """How many wilds it spends."""
        return (self.cards & WILDS).bit_count()

    @property
    def is_bomb(self) -> bool:
        return self.reading is not None and self.reading.kind == "bomb"


class _Means(IntEnum):
    """What it takes to beat a play, from the rarest to the cheapest."""

    NOTHING, NATURAL_BOMB, WILD_BOMB, WILD, NATURAL_CARDS = range(5)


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
            "broke_a_combination": self._breaks_a_bomb() or self._breaks_a_combination(),
            "should_have_passed": not best.cards,
            "held_back_a_wild": best.wilds > played.wilds and best.cards & NATURALS,
            "wrong_answer": self._state.trick,
        }
        return next((kind for kind, applies in kinds.items() if applies), "wrong_lead")

    def sentences(self) -> Iterator[str]:
        """Each difference that speaks for the best move, the weightiest first."""
        if sentence := self._goes_out():
            yield sentence
            return
        for difference in (
            self._lets_opponent_out,
            self._gives_up_the_lead,
            self._spends_wilds,
            self._gives_the_trick_away,
            self._breaks_a_bomb,
            self._leaves_one_play,
            self._is_harder_to_beat,
            self._breaks_a_combination,
            lambda: self._sheds_a_single() or self._leads_lower(),
            self._sheds_more,
            self._answers_lower,
            self._may_be_beaten,
        ):
            if sentence := difference():
                yield sentence[0].upper() + sentence[1:]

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
                held = f"has {count(opponent.cards_left, 'card')} left, and might"
                if not opponent.hidden:
                    held = f"holds only {self._the(opponent.wilds)}, and can"
                return f"{opponent.name} {held} go out on {played.name}, but not on {best.name}."
        return None

    def _can_go_out(self, reading: Reading) -> list[Opponent]:
        answers = self._known.all_answers(reading)
        return [each for each, (cards, _) in answers if cards.bit_count() == each.cards_left]

    def _gives_up_the_lead(self) -> str | None:
        if self._played.cards:
            return None
        state = self._state.copy()
        assert state.turn is not None
        state.pass_turn(state.turn)
        # The opponents are in the order of play, and a pass that ends the trick is the last.
        leader = self._known.opponents[0]
        if state.trick or state.turn == self._state.turn:
            return None
        is_prize = self._trick_points >= _POINTS_WORTH_NAMING and not state.tricks[-1].bombed
        is_prize &= state.tricks[-1].winner == state.turn
        prize = f" and the trick's {self._trick_points} points" if is_prize else ""
        left = count(leader.cards_left, "card")
        return f"passing gives the lead{prize} to {leader.name}, who has {left} left."

    def _spends_wilds(self) -> str | None:
        played, best = self._played, self._best
        spent, kept = played.cards & best.left & WILDS, best.left & WILDS
        if not played.left or (played.wilds, played.cards & WILDS) <= (
            best.wilds,
            best.cards & WILDS,
        ):
            return None
        if played.wilds == best.wilds and not best.cards & NATURALS:
            return None  # a lower wild, played alone, is told as a lower play
        left, wilds = played.left, played.left & WILDS
        if left.bit_count() <= _FEW_CARDS:
            what = f"just {self._the(left)}"
        else:
            naturals = count((left & NATURALS).bit_count(), "natural card")
            what = f"{naturals} with {f'only {self._the(wilds)}' if wilds else 'no wild'}"
        keeps = f"the {c.text(kept)}{' bomb' if kept.bit_count() > 1 else ''}"
        if self._means(WILD_READINGS[kept]) < _Means.WILD:
            keeps += f", which {only_by(self._known, WILD_READINGS[kept])} can beat"
        return (
            f"{played.name} spends {self._the(spent)}, and leaves {what}; "
            f"{best.name} keeps {keeps}."
        )

    def _gives_the_trick_away(self) -> str | None:
        played, best = self._played, self._best
        given, kept = (self._trick_points + c.points(each.cards) for each in (played, best))
        if not played.is_bomb or (best.is_bomb and kept >= given):
            return None
        sentence = f"a trick that a bomb wins goes to an opponent: here {given} points"
        if best.is_bomb:
            return f"{sentence}, and only {kept} with {best.name}."
        if best.cards:
            return f"{sentence}. {best.name} is no bomb."
        if self._state.seats == 2 and any(each.kind == "bomb" for each in self._state.on_table):
            giver = self._known.opponents[0].name
            return f"{sentence}, where passing makes {giver} give you {self._trick_points}."
        return f"{sentence}."

    def _breaks_a_bomb(self) -> str | None:
        played, best = self._played, self._best
        breaks = [
            bool(natural_bombs(ours)) and not natural_bombs(theirs)
            for (_, theirs), (_, ours) in zip(played.samples, best.samples, strict=True)
        ]
        if played.is_bomb or sum(breaks) < _PROBABLE * len(breaks):
            return None
        verb = "breaks" if self._known.has_suits else "probably breaks"
        return f"{played.name} {verb} up a 3-5-7-9 bomb, which {best.name} keeps."

    def _leaves_one_play(self) -> str | None:
        played, best = self._played, self._best
        ours, theirs = best.after.last_play(), played.after.last_play()
        if ours and played.left and not theirs:
            return f"{best.name} leaves {self._the(best.left)}, to go out in one play."
        if theirs and theirs[1].kind == "bomb" and not (ours and ours[1].kind == "bomb"):
            return f"{played.name} leaves only a bomb, and a bomb's trick goes to an opponent."
        return None

    def _is_harder_to_beat(self) -> str | None:
        played, best = self._played, self._best
        if not best.reading or not played.left or self._means(best.reading) == _Means.NATURAL_CARDS:
            return None
        means = self._means(best.reading)
        if played.reading and self._means(played.reading) <= means:
            return None
        sentence = f"{only_by(self._known, best.reading)} can beat {best.name}"
        if _Means.NOTHING < means < _Means.WILD and self._state.seats == 2 and not best.is_bomb:
            sentence += ", and a bomb that wins must give you the trick"
        if not played.reading:
            return f"{sentence}."
        return f"{sentence}; {self._cheapest_answers(played.reading)} can beat {played.name}."

    def _may_be_beaten(self) -> str | None:
        played = self._played
        if self._best.cards or not played.reading or self._means(played.reading) < _Means.WILD:
            return None
        answers = self._cheapest_answers(played.reading)
        return f"{played.name} may be spent without winning the lead, since {answers} can beat it."

    def _breaks_a_combination(self) -> str | None:
        played, best = self._played, self._best
        stranded, others = _stranded(played), _stranded(best)
        if stranded.bit_count() <= others.bit_count():
            return None
        cards = self._the(_of_ranks(played.left, stranded))
        return f"{played.name} breaks up a combination, and leaves {cards} {self._alone}."

    def _sheds_a_single(self) -> str | None:
        played, best = self._played, self._best
        singles = _of_ranks(self._known.hand, _always_single(hand for hand, _ in best.samples))
        shed, others = best.cards & played.left & singles, played.cards & best.left & singles
        if not shed or not played.left or _burden(others) >= _burden(shed):
            return None
        verb = "is" if shed.bit_count() == 1 else "are"
        return f"{best.name} gets rid of {self._the(shed)}, which {verb} {self._alone}."

    def _sheds_more(self) -> str | None:
        played, best = self._played, self._best
        ours, theirs = best.cards.bit_count(), played.cards.bit_count()
        if not theirs:
            return None if best.wilds else f"{best.name} contests the trick, and costs no wild."
        if ours - best.wilds < theirs - played.wilds + 2 or ours <= theirs:
            return None
        return f"{best.name} gets rid of {ours} cards, and {played.name} of {theirs}."

    def _leads_lower(self) -> str | None:
        played, best = self._played, self._best
        if self._state.trick or played.wilds or best.wilds or played.is_bomb:
            return None
        if max(c.ranks_in(best.cards)) >= min(c.ranks_in(played.cards)):
            return None
        return (
            f"{best.name} uses the lead to get rid of lower cards, which are harder to play on "
            f"another's lead, and keeps {played.name} for later."
        )

    def _answers_lower(self) -> str | None:
        played, best = self._played, self._best
        kept = played.cards & best.left
        if not (self._state.trick and played.reading and best.reading and kept):
            return None
        if not played.reading.beats(best.reading) or played.wilds != best.wilds or played.is_bomb:
            return None
        return f"{best.name} is high enough, and keeps {self._the(kept)} for later."

    @property
    def _alone(self) -> str:
        return "in no natural set or sequence" if self._known.has_suits else "unpaired"

    def _means(self, reading: Reading) -> _Means:
        answers = self._known.all_answers(reading)
        return max((_means_of(play) for _, play in answers), default=_Means.NOTHING)

    def _cheapest_answers(self, reading: Reading) -> str:
        means, answers = self._means(reading), self._known.all_answers(reading)
        return _answer_words(reading, [pair for pair in answers if _means_of(pair[1]) == means])

    def _the(self, cards: Cards) -> str:
        return f"the {listing(self._known.text(cards).split())}"


def only_by(known: Knowledge, reading: Reading) -> str:
    """All that can beat a reading, as the subject of "can beat": "nothing", or "only East's K"."""
    answers = known.all_answers(reading)
    return f"only {_answer_words(reading, answers)}" if answers else "nothing"


def _answer_words(to_beat: Reading, answers: list[tuple[Opponent, ReadPlay]]) -> str:
    """Some possible answers to one play, in a few words, the cheapest first."""
    by_means = {
        means: [(each, play) for each, play in answers if _means_of(play) == means]
        for means in _Means
    }
    plain = by_means[_Means.NATURAL_CARDS] + by_means[_Means.WILD]
    parts = []
    if plain and to_beat.width * to_beat.length > 1:
        kind = "pair" if to_beat[:2] == ("set", 2) else to_beat.kind
        parts.append(f"a higher {kind}{'' if by_means[_Means.NATURAL_CARDS] else ' with a wild'}")
    elif plain:
        if ranks := sorted({reading.top for _, (_, reading) in by_means[_Means.NATURAL_CARDS]}):
            named = listing(map(str, ranks), "or") if len(ranks) <= 2 else f"{ranks[0]} or higher"
            parts.append(f"{'an' if ranks[0] == 8 else 'a'} {named}")
        parts += _face_up(by_means[_Means.WILD], "")
    wild_bombs, natural = by_means[_Means.WILD_BOMB], by_means[_Means.NATURAL_BOMB]
    owners = dict.fromkeys(f"{each.name}'s" for each, _ in wild_bombs)
    if plain:
        return f"{listing(parts, 'or')}{', or a bomb,' if wild_bombs or natural else ''}"
    if len(wild_bombs) > len(owners):
        parts.append(f"a bomb from {listing(owners, 'or')} wilds")
    else:
        parts += _face_up(wild_bombs, " bomb")
    if natural:
        parts.append("a suited 3-5-7-9" if to_beat.kind == "bomb" else "a 3-5-7-9 bomb")
    return listing(parts, "or")


def _face_up(answers: list[tuple[Opponent, ReadPlay]], suffix: str) -> list[str]:
    """Answers of wilds alone, with a phrase for each opponent who has any."""
    held: dict[str, list[str]] = {}
    for opponent, (cards, _) in answers:
        held.setdefault(opponent.name, []).append(c.text(cards))
    return [f"{name}'s {listing(wilds, 'or')}{suffix}" for name, wilds in held.items()]


def _means_of(answer: ReadPlay) -> _Means:
    cards, reading = answer
    if reading.kind == "bomb":
        return _Means.WILD_BOMB if cards & WILDS else _Means.NATURAL_BOMB
    return _Means.WILD if cards & WILDS else _Means.NATURAL_CARDS


def _singles(hand: Cards) -> Ranks:
    """The ranks of the natural cards that are in no set, sequence or bomb without a wild."""
    singles = hand & NATURALS
    for cards, _ in legal_plays(singles):
        if cards.bit_count() > 1:
            singles &= ~cards
    return c.ranks_of(singles)


def _always_single(hands: Iterable[Cards]) -> Ranks:
    return reduce(and_, map(_singles, hands))


def _stranded(move: Candidate) -> Ranks:
    """The ranks that a move turns into singles, in every sample of the suits."""
    return reduce(and_, (_singles(after) & ~_singles(before) for before, after in move.samples))


def _of_ranks(hand: Cards, ranks: Ranks) -> Cards:
    return sum(card for card in c.singles(hand & NATURALS) if c.ranks_of(card) & ranks)


def _burden(singles: Cards) -> int:
    """How hard some single cards are to get rid of: the lower, the harder."""
    return sum(11 - rank for rank in c.ranks_in(singles))
