"""The theme of an error and its reason in words, from how the played and best options differ.

Where suits are sampled, a reason says only what holds in every sample that allows both options.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from haggis_replay.engine.encoding import BOMB, CARDS, LEAD
from haggis_replay.engine.expert.evaluate import EncodedView
from haggis_replay.engine.expert.options import Option
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading, readings
from haggis_replay.rules.hands import plan
from haggis_replay.rules.plays import natural_bombs
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT
from haggis_replay.words import about, count, listing

_NEARLY_OUT = 5


class Explanation(NamedTuple):
    """The kind of an error, and why it is one."""

    theme: str
    reason: str


class _Table(NamedTuple):
    """The trick and the opponents' hand sizes at a decision."""

    is_lead: bool
    points: int
    pass_takes_points: bool
    """Whether a pass wins the points: the only opponent has bombed, and must give them away."""
    others: list[int]
    """How many cards each opponent who is not out holds."""

    @classmethod
    def of(cls, view: EncodedView) -> "_Table":
        now = view.now
        others = [int(h).bit_count() for s, h in enumerate(now["hands"]) if h and s != view.seat]
        is_gift = now["seats"] == 2 and now["table"] >= BOMB
        return cls(now["table"] == LEAD, int(now["pot"]), is_gift, others)

    @property
    def warning(self) -> str:
        fewest = min(self.others)
        return f" An opponent is down to {count(fewest, 'card')}." if fewest <= _NEARLY_OUT else ""


class _Effect(NamedTuple):
    """What a play or a pass does to the hand. The cards are those of one sample."""

    words: str
    reading: Reading | None
    cards: c.Cards
    left: c.Cards
    plays_left: int
    """How many plays the natural cards that are left would take."""
    leaves_one_play: bool
    splits: bool
    """Whether it takes only part of a combination."""
    natural_bomb_left: set[bool]
    """Whether a 3-5-7-9 bomb is left, for each sample of the suits."""

    @classmethod
    def of(cls, option: Option, hands: Mapping[int, c.Cards]) -> "_Effect":
        spent = [option.encoded[sample] & CARDS for sample in hands]
        left = [hand ^ cards for hand, cards in zip(hands.values(), spent, strict=True)]
        declared = (r for r in readings(spent[0]) if r.declaration == option.move.declared)
        return cls(
            words=option.words if spent[0] else "a pass",
            reading=next(declared, None),
            cards=spent[0],
            left=left[0],
            plays_left=round(fmean(len(plan(cards & c.NATURALS)) for cards in left)),
            leaves_one_play=all(map(readings, left)),
            splits=all(map(_splits, spent, left)),
            natural_bomb_left={any(natural_bombs(cards)) for cards in left},
        )

    @property
    def is_bomb(self) -> bool:
        return self.reading is not None and self.reading.kind == "bomb"

    @property
    def wilds(self) -> int:
        return (self.cards & c.WILDS).bit_count()

    @property
    def keeps_wild_bomb(self) -> bool:
        return (self.left & c.WILDS).bit_count() >= 2

    @property
    def leaves_only_a_bomb(self) -> bool:
        return self.keeps_wild_bomb and not self.left & c.NATURALS

    @property
    def remainder(self) -> str:
        """The hand that is left, in words."""
        if self.leaves_only_a_bomb:
            return "only a bomb, whose trick goes to an opponent"
        return "a hand that goes out in one play" if self.leaves_one_play else self.plays_needed

    @property
    def plays_needed(self) -> str:
        if not self.plays_left:
            return f"only {_the(self.left)}"
        wilds = f" besides {_the(self.left & c.WILDS)}" if self.left & c.WILDS else ""
        return f"about {count(self.plays_left, 'play')} to make{wilds}"


def explain_error(views: Sequence[EncodedView], played: Option, best: Option) -> Explanation:
    """Why the played option is worse than the best one."""
    if played.move.bet is not None:
        return _explain_bet(played, best)
    now, seat = views[0].now, views[0].seat
    hands = {n: int(views[n].now["hands"][seat]) for n in played.encoded if n in best.encoded}
    name, reason = _explain_play(
        _Effect.of(played, hands), _Effect.of(best, hands), _Table.of(views[0])
    )
    return Explanation(name, reason if now["outs"] else f"{reason} {_going_out(played, best)}")


def _going_out(played: Option, best: Option) -> str:
    if best.out_first - played.out_first >= 0.03:
        chances = f"{about(best.out_first)} to {about(played.out_first)}"
        return f"The choice cuts the chance of going out first from {chances}."
    if max(best.out_first, played.out_first) < 0.35:
        return "Going out first is unlikely either way, so the aim is to lose less."
    return "The loss is in points, not in the chance of going out first."


def _explain_bet(played: Option, best: Option) -> Explanation:
    chance = f"This hand goes out first {about(played.out_first)} of the time"
    if (best.move.bet or 0) > (played.move.bet or 0):
        return Explanation("bet_missed", f"{chance}, which is enough for a bet of {best.move.bet}.")
    return Explanation("bad_bet", f"{chance}, which is too seldom for a bet of {played.move.bet}.")


def _explain_play(played: _Effect, best: _Effect, table: _Table) -> Explanation:
    if played.left and not best.left:
        points = POINTS_PER_CARD_LEFT * max(table.others)
        reason = f"{best.words} goes out at once, and scores {points} for the cards still held."
        return Explanation("missed_going_out", f"{reason} Waiting lets an opponent shed them.")
    if played.is_bomb and best.is_bomb:
        return Explanation("wrong_bomb", f"A bomb is right, but {_contrast(played, best)}.")
    if played.is_bomb:
        return Explanation("bombed_too_soon", _against_bomb(played, best, table))
    if best.is_bomb:
        reason = f"Only a higher bomb beats {best.words}, and it leaves {best.remainder}."
        return Explanation("should_have_bombed", reason + table.warning)
    if not played.cards:
        prize = f" and a trick of {count(table.points, 'point')}" if table.points else ""
        reason = f"Passing offers an opponent the lead{prize}. {_for_playing(best)}"
        return Explanation("should_have_played", reason + table.warning)
    if played.wilds > best.wilds:
        return Explanation("wasted_a_wild", _against_wilds(played, best))
    if (played.natural_bomb_left, best.natural_bomb_left) == ({False}, {True}):
        return Explanation(
            "broke_a_combination", f"It breaks up a 3-5-7-9 bomb, which {best.words} keeps."
        )
    # A pass sheds nothing, so a play should leave one play fewer than it does.
    if played.splits and played.plays_left > best.plays_left - (not best.cards):
        reason = f"It splits cards that go together, and leaves {played.plays_needed}"
        instead = (
            f"; {best.words} leaves {best.plays_needed}" if best.cards else ", no fewer than before"
        )
        return Explanation("broke_a_combination", f"{reason}{instead}.")
    if not best.cards:
        reason = f"{played.words} is worth more later than this trick is now."
        return Explanation("should_have_passed", reason)
    if best.wilds > played.wilds and best.cards & c.NATURALS:
        reason = f"It is time to spend {_the(best.cards & ~played.cards & c.WILDS)}"
        return Explanation(
            "held_back_a_wild", f"{reason}: {_contrast(played, best)}.{table.warning}"
        )
    name = "wrong_lead" if table.is_lead else "wrong_answer"
    return Explanation(name, f"{_contrast(played, best)}.")


def _against_bomb(played: _Effect, best: _Effect, table: _Table) -> str:
    points = count(table.points + c.points(played.cards), "point")
    gift = f"A bomb that wins gives the trick away, here {points}."
    if not best.cards and table.pass_takes_points:
        return f"{gift} A pass makes the opponent give you {table.points}, and keeps the bomb."
    if best.cards & played.cards:
        return f"{gift} {best.words} is no bomb, and leaves {best.remainder}."
    if not played.left:
        return f"{gift} With {best.words} first, it can still be played later."
    return f"{gift} This one leaves {played.remainder}; {best.words} saves it for later."


def _against_wilds(played: _Effect, best: _Effect) -> str:
    spent = played.cards & best.left & c.WILDS
    kept = "it stays for later" if spent.bit_count() == 1 else "they stay for later"
    if best.keeps_wild_bomb and not played.keeps_wild_bomb:
        kept = "a bomb stays in hand"
    return f"It spends {_the(spent)} too cheaply: with {best.words} instead, {kept}."


def _for_playing(best: _Effect) -> str:
    if best.cards == c.KING:
        return "Only a bomb beats the K."
    return f"{best.words} contests it, and leaves {best.remainder}."


def _contrast(played: _Effect, best: _Effect) -> str:
    """A clause that gives the simplest way in which the best play is better."""
    if best.leaves_one_play and not best.leaves_only_a_bomb:
        is_simpler = played.leaves_only_a_bomb or not played.leaves_one_play
    else:
        is_simpler = best.plays_left < played.plays_left and not played.leaves_one_play
    if is_simpler and played.left and best.remainder != played.remainder:
        return (
            f"{best.words} leaves {best.remainder}, where {played.words} leaves {played.remainder}"
        )
    if best.cards == c.KING:
        return "Only a bomb beats the K, so it is likely to win the trick and its own 5 points"
    if best.reading and played.reading and best.reading.beats(played.reading):
        return f"{best.words} is harder to beat"
    if (more := best.cards.bit_count() - played.cards.bit_count()) > 0 and not best.is_bomb:
        return f"{best.words} sheds {count(more, 'more card')}, and a long play is hard to answer"
    if wilds := played.cards & best.left & c.WILDS:
        return f"{best.words} keeps {_the(wilds)} instead"
    if not best.cards & played.cards:
        return f"{best.words} is the one to shed first, keeping {played.words} for later"
    return f"{best.words} leaves a hand that the expert rates higher"


def _splits(spent: c.Cards, left: c.Cards) -> bool:
    return any(group & spent and group & left for group in plan((spent | left) & c.NATURALS))


def _the(wilds: c.Cards) -> str:
    return f"the {listing(c.names(wilds))}"
